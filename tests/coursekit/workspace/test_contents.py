"""Only what the list names is handed out, published or packaged."""

import shutil
import subprocess
import sys
import zipfile

import pytest

from coursekit.workspace import SOLUTION, course_files
from coursekit.workspace.contents import notes_on_contents
from tests.paths import NOTEBOOKS, ROOT
from tools.site import pages

from .made_up import cell, write_notebook

STRAYS = [
    "notebooks/06_homework_solution-Copy1.ipynb",
    "notebooks/zh/exam_key.ipynb",
    "notebooks/r/exam_key.ipynb",
    "notebooks/exam_key.py",
    "data/patients.csv",
]


def add_strays(root, names):
    for name in names:
        write_notebook(root / name, [cell("# Secret")])


def test_the_real_list_names_only_files_that_exist():
    assert not any("do not exist" in note for note in notes_on_contents(ROOT / "docs"))


def test_what_is_not_listed_stays_behind_and_is_named(course):
    unseen = ["notebooks/exercises/01.toml", "notebooks/.ipynb_checkpoints/a.ipynb"]
    add_strays(course.root, STRAYS + unseen)
    (note,) = course.publish(a="A")
    assert all(name in note for name in STRAYS) and "contents.toml" in note
    assert not any(name in note for name in unseen)
    handed_out = {path.name for path in course.folder.rglob("[!.]*")}
    assert handed_out == {"lesson.ipynb", "START_HERE.md"}


def test_the_website_is_made_from_the_list_alone(course, tmp_path, monkeypatch):
    add_strays(course.root, [*STRAYS, "docs/exam.md", f"notebooks/{SOLUTION}"])
    (course.root / "README.md").touch()
    terms = (
        "# Review\n\n| English | 中文 | Meaning |\n|-|-|-|\n| odds | 优势 | A ratio |"
    )
    course.write(a=terms)
    course.list(f'core = ["lesson.ipynb", "{SOLUTION}"]')
    monkeypatch.setattr(pages, "ROOT", course.root)
    pages.gather(source := tmp_path / "source", solution=False)
    made = {path.name: path.read_text("utf-8") for path in source.rglob("*.*")}
    assert set(made) == {"index.md", "glossary.md", "api.rst", "lesson.ipynb"}
    assert "[Review]" in made["glossary.md"]
    assert "docs/exam.md" in notes_on_contents(manual=course.root / "docs")[0]


def test_a_teacher_adds_a_lesson_with_one_line(course):
    write_notebook(course.source.with_name("my review.ipynb"), [cell("x = 1")])
    course.list('\ufeffcore = ["my review.ipynb", "lesson.ipynb", "typo.ipynb"]')
    course.write(a="# First | lesson")
    (note,) = course.start(language="zh")
    assert "notebooks/typo.ipynb" in note
    rows = [line for line in course.page.splitlines() if line.startswith("| [")]
    assert rows == [
        "| [my review](my%20review.ipynb) |  |  |",
        r"| [First \| lesson](lesson.ipynb) |  |  |",
    ]


def test_what_an_earlier_hand_out_leaked_is_named_and_not_deleted(course):
    add_strays(course.root, ["notebooks/key.ipynb"])
    course.list('core = ["lesson.ipynb", "key.ipynb"]')
    course.publish(a="A")
    course.list('core = ["lesson.ipynb"]')
    assert "not for handing out: key.ipynb." in course.start(solution=False)[0]
    assert (course.folder / "key.ipynb").exists()


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        ('core = ["a.ipynb"\n"b.ipynb"]', "line 2"),
        ('cor = ["a.ipynb"]', "“cor”"),
        ('core = "a.ipynb"', "“core”"),
        ("core = [1]", "“1”"),
        ('files = ["exercises/01.toml"]', "exercises/01.toml"),
        ('files = ["../key.txt"]', "../key.txt"),
        ('data = ["C:/patients.csv"]', "C:/patients.csv"),
    ],
)
def test_a_slip_in_the_list_is_named_before_anything_is_written(
    course, contents, cause
):
    course.list(contents)
    with pytest.raises(ValueError, match=f"contents.toml.*{cause}"):
        course.start()
    assert not course.folder.exists()


@pytest.mark.linux
def test_a_package_holds_the_list_and_no_stray_file(tmp_path):
    clone = tmp_path / "clone"
    for name in "coursekit", "helpers", "notebooks", "data":
        shutil.copytree(ROOT / name, clone / name)
    for name in "pyproject.toml", "setup.py", "README.md":
        shutil.copy(ROOT / name, clone)
    from_before = "build/lib/coursekit/course_data/patients.csv"
    add_strays(clone, [*STRAYS, "notebooks/exercises/exam_key.toml", from_before])
    pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps", "."]
    subprocess.run(pip, cwd=clone, check=True)

    wheel = zipfile.ZipFile(next(clone.glob("*.whl")))
    wanted = [*course_files().values(), *course_files("zh").values()]
    wanted += [NOTEBOOKS / "contents.toml", *NOTEBOOKS.glob("exercises/*.*")]
    packaged = {name for name in wheel.namelist() if "/course_" in name}
    assert packaged == {f"coursekit/course_{p.relative_to(ROOT)}" for p in wanted}

    wheel.extractall(installed := tmp_path / "installed")
    init = [sys.executable, "-m", "coursekit.cli", "init", tmp_path / "mine"]
    said = subprocess.check_output(init, cwd=installed)
    assert len(said.splitlines()) == 1 and (tmp_path / "mine" / SOLUTION).exists()
