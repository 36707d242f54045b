"""A student's copy as a whole: its choices, its other files, and what goes wrong."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from coursekit.cli import main
from coursekit.workspace import RECORD, SOLUTION, START_PAGE, copy_course, copying
from coursekit.workspace.handouts import cell_digests
from coursekit.workspace.record import RELEASED_CELLS
from tests.paths import ROOT

from .made_up import read_cells, work_in


def test_lessons_come_without_outputs(tmp_path):
    folder = tmp_path / "我的 课程"
    assert main(["init", str(folder)]) == 0
    assert (folder / "data/aSAH.csv").is_file()
    lessons = sorted(folder.glob("*.ipynb"))
    assert len(lessons) > 10
    for path in lessons:
        for cell in read_cells(path):
            assert not cell.get("outputs") and not cell.get("execution_count")


def test_the_solution_stays_out_until_it_is_asked_for(tmp_path):
    companion = tmp_path / "r" / "companion.ipynb"
    main(["init", str(tmp_path), "--no-solution"])
    main(["init", str(tmp_path)])
    (tmp_path / RECORD).unlink()  # hidden files get lost when a folder is passed on
    main(["init", str(tmp_path)])
    assert not (tmp_path / SOLUTION).exists()
    assert b"BreastCancer_predict" not in companion.read_bytes()
    main(["init", str(tmp_path), "--solution"])
    assert (tmp_path / SOLUTION).exists()
    assert b"BreastCancer_predict" in companion.read_bytes()
    (tmp_path / "backups").mkdir()
    (tmp_path / "backups" / SOLUTION).touch()
    assert (
        f"{SOLUTION}, backups/{SOLUTION}." in copy_course(tmp_path, solution=False)[1]
    )


def test_an_interrupted_first_copy_still_brings_the_solution(tmp_path, monkeypatch):
    def stop_at_the_solution(contents, write=copying.write_whole):
        if tmp_path / SOLUTION in contents:
            raise KeyboardInterrupt
        write(contents)

    with monkeypatch.context() as patch:
        patch.setattr(copying, "write_whole", stop_at_the_solution)
        assert main(["init", str(tmp_path)]) == 130
    main(["init", str(tmp_path)])
    assert (tmp_path / SOLUTION).exists()


def test_several_copies_at_once_take_turns(tmp_path):
    command = [sys.executable, "-m", "coursekit.cli", "init", tmp_path]
    started = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    said = [process.communicate()[0] for process in started]
    assert [process.returncode for process in started] == [0, 0, 0]
    assert sum(b"(0 files" in text for text in said) == 2


def test_a_file_in_place_of_the_folder_is_one_clear_message(tmp_path, capsys):
    (tmp_path / "a").write_text("mine")
    assert main(["init", str(tmp_path / "a")]) == 1
    assert capsys.readouterr().err.endswith("is a file. Give the name of a folder.\n")
    assert (tmp_path / "a").read_text() == "mine"


def test_a_newer_record_is_refused_and_left_alone(course):
    course.publish(a="a = 1")
    (record := course.folder / RECORD).write_text('{"format_version": 99}')
    with pytest.raises(ValueError, match="newer version"):
        course.publish(a="a = 2")
    assert (record.read_text(), course.sources()) == (
        '{"format_version": 99}',
        ["a = 1"],
    )


def test_a_start_with_no_news_writes_nothing(course):
    def files():
        stats = {
            path: path.stat() for path in [course.folder, *course.folder.rglob("*")]
        }
        return {path: (s.st_ino, s.st_mtime_ns) for path, s in stats.items()}

    course.publish(a="a = ...")
    course.edit(a="a = 1")
    for source in "a = ...", "b = ...":
        course.publish(a=source)
        before = files()
        assert course.start() == [] and files() == before


def test_a_changed_data_file_is_kept_and_said_to_differ_once(course):
    course.list('core = ["lesson.ipynb"]\ndata = ["a.csv"]')
    ours, theirs = course.root / "data/a.csv", course.folder / "data/a.csv"
    for content in b"first", b"second":
        ours.write_bytes(content)
        assert course.publish(a="A") == [] and theirs.read_bytes() == content
    theirs.write_bytes(b"mine")
    assert course.start() == []
    ours.write_bytes(b"third")
    assert "data/a.csv" in course.start()[0]
    assert course.start() == [] and theirs.read_bytes() == b"mine"


@pytest.mark.parametrize("name", ["03_scores.ipynb", "06_homework.ipynb", START_PAGE])
def test_a_file_that_cannot_be_opened_stops_nothing(name, tmp_path, monkeypatch):
    def locked(path, read=Path.read_bytes):
        if path == tmp_path / name:
            raise PermissionError(13, "Permission denied")
        return read(path)

    copy_course(tmp_path)
    (last := tmp_path / "13_external_validation.ipynb").unlink()
    monkeypatch.setattr(Path, "read_bytes", locked)
    assert f"{name} was not updated" in copy_course(tmp_path)[1]
    assert last.exists()


def test_a_damaged_notebook_of_the_course_stops_nothing(course):
    course.list('core = ["broken.ipynb", "lesson.ipynb"]')
    course.source.with_name("broken.ipynb").write_bytes(b"<<<<<<< HEAD")
    (note,) = course.publish(a="# Sound")
    assert "broken.ipynb cannot be read" in note and "[Sound]" in course.page


@pytest.mark.parametrize("release", ["4e3a5f3", "7dadc93"])
def test_a_released_folder_that_lost_its_record_is_still_updated(release, tmp_path):
    zipfile.ZipFile(
        ROOT / "tests/releases" / release / "student_folder.zip"
    ).extractall(tmp_path)
    (tmp_path / RECORD).unlink()
    known = json.loads(RELEASED_CELLS.read_bytes())
    for path in tmp_path.glob("*.ipynb"):
        assert cell_digests(read_cells(path)) in known[path.name]
        work_in(path, lambda cells: None)
    copy_course(tmp_path)
    copy_course(fresh := tmp_path / "fresh")
    assert not list(tmp_path.glob("*_update_*"))
    for path in fresh.glob("*.ipynb"):
        updated = read_cells(tmp_path / path.name)
        assert cell_digests(updated) == cell_digests(read_cells(path))
