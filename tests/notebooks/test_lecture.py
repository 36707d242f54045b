"""The lecture fits one class, and the R on its slides gives Python's numbers."""

import itertools
import re
import shutil
import subprocess
from decimal import Decimal

import nbformat
import pytest

from tests.paths import NOTEBOOKS, ROOT
from tools.lesson_time import minutes
from tools.prose import NUMBER

CELLS = nbformat.read(NOTEBOOKS / "lecture.ipynb", as_version=4).cells
MOST_SLIDES, CLASS_MINUTES, VOTE_MINUTES = 40, 90, 2
# R and Python draw different resamples, which moves a limit by one patient in 41.
BOOTSTRAP_TOLERANCE = Decimal("0.03")
NEXT_BLOCK = "-- next block --"


def r_blocks(cells):
    """Each block of R, by the id of the cell before it."""
    return {
        before.id: block
        for before, cell in itertools.pairwise(cells)
        for block in re.findall(r"```r\n(.*?)```", cell.source, re.S)
    }


def run_r(blocks, folder):
    """What each block prints, when they run in order beside the course's data."""
    if not shutil.which("Rscript"):
        pytest.skip("needs R and its packages: see docs/maintaining.md")
    shutil.copytree(ROOT / "data", folder / "data")
    script = f'cat("{NEXT_BLOCK}")\n'.join(blocks.values())
    (folder / "lecture.R").write_text(script, encoding="utf-8")
    ran = subprocess.run(
        ["Rscript", "lecture.R"], cwd=folder, capture_output=True, encoding="utf-8"
    )
    if "no package called" in ran.stderr:
        pytest.skip("needs R's packages: see docs/maintaining.md")
    assert ran.returncode == 0, ran.stderr
    return dict(zip(blocks, ran.stdout.split(NEXT_BLOCK), strict=True))


def numbers(printed):
    """Without the level of an interval, or R's [1] at the start of a line."""
    results = re.sub(r"95% CI|1/e|^\[\d+\] ", "", printed, flags=re.M)
    return [Decimal(match[1]) for match in NUMBER.finditer(results)]


def disagreements(printed_by_r):
    """The cells whose numbers R does not print, in that order and at that rounding."""
    found = []
    for cell in (cell for cell in CELLS if cell.id in printed_by_r):
        from_r = iter(numbers(printed_by_r[cell.id]))
        for value in numbers("".join(o.get("text", "") for o in cell.outputs)):
            tolerance = Decimal(5).scaleb(value.as_tuple().exponent - 1)
            if value == int(value):
                tolerance = 0
            elif '"bootstrap"' in cell.source:
                tolerance = BOOTSTRAP_TOLERANCE
            if not any(abs(value - other) <= tolerance for other in from_r):
                found.append(cell.id)
                break
    return found


def test_it_fits_one_class_with_its_votes():
    slides = [c for c in CELLS if c.metadata.slideshow.slide_type == "slide"]
    votes = [c for c in slides if "Vote:" in c.source]
    assert len(slides) <= MOST_SLIDES
    assert minutes(CELLS) + VOTE_MINUTES * len(votes) <= CLASS_MINUTES
    assert f"About {CLASS_MINUTES} minutes" in CELLS[0].source


def test_all_python_that_a_slide_shows_has_its_r():
    code = [cell for cell in CELLS if cell.cell_type == "code"]
    shown = [c.id for c in code if "hide-input" not in c.metadata.get("tags", [])]
    assert list(r_blocks(CELLS)) == shown


@pytest.mark.linux
def test_r_prints_pythons_numbers_and_saves_its_picture(tmp_path):
    assert disagreements(run_r(r_blocks(CELLS), tmp_path)) == []
    assert (tmp_path / "output" / "lecture_roc.png").stat().st_size > 10_000


@pytest.mark.linux
def test_a_slip_in_the_r_is_noticed(tmp_path):
    slips = {
        "layouts-code": ("table(truth, call)", "table(call, truth)"),
        "by-hand-code": ("sqrt(prod(", "(prod("),
        "library-code": (', positive = "1"', ""),
        "all-intervals-code": ('"wilson"', '"exact"'),
        "points-code": ("specificities = 0.9", "specificities = 0.8"),
        "compare-code": ("other)", "other, paired = FALSE)"),
    }
    blocks = r_blocks(CELLS)
    blocks |= {name: blocks[name].replace(*slip) for name, slip in slips.items()}
    assert disagreements(run_r(blocks, tmp_path)) == list(slips)


@pytest.mark.chinese
def test_the_chinese_edition_shows_the_same_r():
    def without_comments(cells):
        return [re.sub("#.*", "", block) for block in r_blocks(cells).values()]

    chinese = nbformat.read(NOTEBOOKS / "zh" / "lecture.ipynb", as_version=4).cells
    assert without_comments(chinese) == without_comments(CELLS)
