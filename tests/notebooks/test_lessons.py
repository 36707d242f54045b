"""What nbval cannot see: the state in which the notebooks are stored."""

import itertools
import json
import re

import nbformat
import pytest

from coursekit.exercises.registry import all_exercises, exercise_files, names_in
from coursekit.workspace import HANDOUT, SOLUTION
from tests.paths import NOTEBOOKS
from tools.handout import make_handout
from tools.prose import unbacked_numbers

from .kinds import IN_PYTHON, LESSONS, PRESENTED

LOCAL_PATH = re.compile(
    r"/(home|Users|root|tmp|work|opt|usr|var)/|\b[A-Z]:\\\\|site-packages"
)


def name_of(path):
    return f"{path.parent.name}-{path.stem}"


every_lesson = pytest.mark.parametrize("path", LESSONS, ids=name_of)
every_notebook = pytest.mark.parametrize(
    "path", [*IN_PYTHON, *NOTEBOOKS.glob("r/*.ipynb")], ids=name_of
)


def read(path):
    return nbformat.read(path, as_version=4)


def cells(path, kind):
    return [cell for cell in read(path).cells if cell.cell_type == kind]


def text(path, kind):
    return "\n".join(cell.source for cell in cells(path, kind))


@every_notebook
def test_every_cell_ran_once_and_in_order(path):
    counts = [cell.execution_count for cell in cells(path, "code")]
    assert counts == list(range(1, len(counts) + 1))


@every_notebook
def test_no_error_stderr_or_local_path_is_stored(path):
    for cell in cells(path, "code"):
        for output in cell.outputs:
            assert output.output_type != "error", cell.source
            assert output.get("name") != "stderr", cell.source
            output.get("data", {}).pop("image/png", None)
        assert not LOCAL_PATH.search(json.dumps(cell)), cell.source


@every_notebook
def test_no_cell_hides_from_nbval(path):
    assert "nbval" not in path.read_text(encoding="utf-8").lower()


@every_notebook
def test_numbers_in_the_text_are_in_the_outputs(path):
    assert unbacked_numbers(read(path)) == []


@every_notebook
def test_every_figure_has_alt_text(path):
    for cell in cells(path, "code"):
        for output in cell.outputs:
            if "image/png" in output.get("data", {}):
                stored = output.metadata.get("image/png", {}).get("alt")
                assert stored and stored == cell.metadata.get("alt"), cell.source
    assert "![](" not in text(path, "markdown")


@every_notebook
def test_a_figure_is_on_the_slide_of_the_text_after_it(path):
    for figure, after in itertools.pairwise(read(path).cells):
        if "alt" in figure.metadata and after.cell_type == "markdown":
            starts_slide = after.metadata.get("slideshow") == {"slide_type": "slide"}
            assert not starts_slide or after.source.startswith("#"), after.id


@every_notebook
def test_links_lead_somewhere(path):
    prose = re.sub(r"`[^`]*`", "", text(path, "markdown"))
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        name, _, heading = link.partition("#")
        target = (path.parent / name).resolve() if name else path
        # A student's copy holds the notebooks and nothing else.
        assert target.is_file() and target.is_relative_to(NOTEBOOKS.resolve()), link
        assert target.name != SOLUTION, "the solution is not always handed out"
        if heading:
            headings = re.findall(r"^#+ (.*)", text(target, "markdown"), re.M)
            assert heading in [h.replace(" ", "-") for h in headings], link


@pytest.mark.parametrize("path", PRESENTED, ids=name_of)
def test_every_cell_has_a_place_in_the_slides(path):
    kinds = [
        c.metadata.get("slideshow", {}).get("slide_type") for c in read(path).cells
    ]
    assert kinds[0] == "slide"
    # "" continues a slide. jupyterlab-deck hides a cell marked "-".
    cure = f"Run: python -m tools.refresh notebooks/{path.name}"
    assert set(kinds) <= {"slide", "", "skip"}, cure


@pytest.mark.parametrize("path", IN_PYTHON, ids=name_of)
def test_uses_all_of_its_own_exercises_and_a_lesson_has_three(path):
    checked = set(re.findall(r'check\(\s*"([^"]+)"', text(path, "code")))
    stems = {path.stem, path.stem.partition("_")[0]}
    files = [file for file in exercise_files() if file.stem in stems]
    assert {name for file in files for name in names_in(file)} <= checked
    assert checked <= set(all_exercises())
    assert len(checked) >= 3 or path not in LESSONS
    if checked:
        set_up = cells(path, "code")[0].source
        assert {"check", "hint", "solution"} <= set(re.findall(r"\w+", set_up))


@every_lesson
def test_ends_with_its_terms_in_english_and_chinese(path):
    prose = text(path, "markdown")
    assert re.search(r"^\| (English|英文) \| 中文 \| (Meaning|含义) \|", prose, re.M)
    assert "精度" not in prose.replace("“精度”", "")


def test_the_handout_matches_the_solution():
    def content(notebook):
        return [(c.cell_type, c.source, c.metadata) for c in notebook.cells]

    expected = make_handout(read(NOTEBOOKS / SOLUTION))
    assert content(read(NOTEBOOKS / HANDOUT)) == content(expected)
