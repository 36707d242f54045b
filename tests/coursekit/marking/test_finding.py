"""From a download to each student's notebook. The notebooks have not been run."""

import zipfile
from pathlib import Path

import pytest

from coursekit.homework.saved_notebook import read_cells
from coursekit.marking import listing
from coursekit.marking.listing import Entry, list_files
from coursekit.marking.owners import Owners
from coursekit.marking.record import ClassRecord, Student
from coursekit.marking.results import Result, judge
from coursekit.marking.submission import gather
from tests.paths import NOTEBOOKS

from .conftest import NAMES
from .made_up import (
    HOMEWORK,
    PREDICTIONS,
    Work,
    codes,
    contents,
    gbk_zipped,
    lay_out,
    zipped,
)

DONE, OTHER = bytes(Work().write("Mine.")), bytes(Work().write("Another try."))


def owners_of(names):
    students = {who: Student(who, name, "") for who, name in names.items()}
    return Owners(ClassRecord(Path(), students=students))


def owner_of(path, names=NAMES):
    files, _, _ = owners_of(names).sort([Entry(tuple(path.split("/")), Path())])
    return next(iter(files), None)


@pytest.mark.parametrize(
    ("path", "owner"),
    [
        ("101.ipynb", "101"),
        ("1010.ipynb", "1010"),
        ("hw_0101 (1).ipynb", "0101"),
        ("张三101作业.ipynb", "101"),
        ("zhangsan１０１.ipynb", "101"),
        ("LIN_06_homework.ipynb", "lin"),
        ("li/06_homework.ipynb", "li"),
        ("06/06_homework.ipynb", "06"),
        ("101/from 1010.ipynb", "101"),
        ("leeann_LATE_4321_98765_0101-1.ipynb", "0101"),
        ("Homework_1010_attempt_2026-06-06-12-06-06_06_homework.ipynb", "1010"),
        ("Ann Lee_101_assignsubmission_file_/06_homework.ipynb", "0101"),
        ("张三丰/06_homework.ipynb", "1010"),
        ("张三丰_1010_101.ipynb", "1010"),
        ("06_homework.ipynb", None),
        ("10101.ipynb", None),
        ("linda.ipynb", None),
        ("101_and_1010.ipynb", None),
    ],
)
def test_whose_file(path, owner):
    assert owner_of(path) == owner


def test_small_numbers_as_ids():
    names = {str(n): "" for n in range(1, 31)}
    assert owner_of("hw1_7.ipynb", names) == "7"
    entries = [Entry(("class 3", f"{n}.ipynb"), Path()) for n in range(1, 6)]
    assert list(owners_of(names).sort(entries)[0]) == ["1", "2", "3", "4", "5"]


def test_an_inner_id_tells_two_students_of_one_name_apart():
    names = {"101": "王伟", "102": "王伟", "103": "李四"}
    assert owner_of("王伟/102/a.ipynb", names) == "102"
    assert owner_of("王伟/103/a.ipynb", names) is None


def test_the_handouts_own_id_is_the_last_resort(record, tmp_path):
    def given(who, name):
        return (record.folder / "handouts" / who / name).read_bytes()

    files = {
        HOMEWORK: given("101", HOMEWORK),
        "mine.zip": zipped({PREDICTIONS: given("li", PREDICTIONS), "R/a.R": b""}),
        "lin.ipynb": given("1010", HOMEWORK),
        "copied.ipynb": given("lin", HOMEWORK),
        "essay.docx": b"",
    }
    owners = Owners(record)
    listed = list_files(lay_out(tmp_path, files), owners.has_owner, [])
    found, notes, strays = owners.sort(listed)
    assert {who: [*map(str, found[who])] for who in found} == {
        "101": [HOMEWORK],
        "li": [f"mine.zip/{PREDICTIONS}", "mine.zip/R/a.R"],
        "lin": ["lin.ipynb"],
    }
    assert [remark.code for remark in notes["101"]] == ["by_handout"]
    assert [stray.values["file"] for stray in strays] == ["copied.ipynb", "essay.docx"]


@pytest.fixture
def find(tmp_path, record):
    def find(files, download=tmp_path):
        before = contents(lay_out(tmp_path, files))
        owners = Owners(record)
        found, _, _ = owners.sort(list_files(download, owners.has_owner, []))
        result = Result(record.students["101"], "missing", [])
        if "101" in found:
            judge(result, gather(found["101"]), {})
        assert contents(tmp_path) == before
        return result

    return find


LAYOUTS = {
    "checkpoints": {f"101/{HOMEWORK}": DONE, "101/.ipynb_checkpoints/a.ipynb": OTHER},
    "mac": {"101.zip": zipped({"a/hw.ipynb": DONE, "__MACOSX/a/._hw.ipynb": b"\0"})},
    "zip in zip": {"all.zip": zipped({"x/101.zip": zipped({HOMEWORK: DONE})})},
    "gbk": {"all.zip": gbk_zipped("张三/作业乗.ipynb", DONE)},  # 乗 ends in a backslash
    "backslashes": {"all.zip": zipped({"101\\hw.ipynb": DONE})},
    "backups": {f"101/{HOMEWORK}": DONE, "101/backups/06_homework_1.ipynb": OTHER},
    "saved as json": {"101.ipynb.json": DONE},
    "saved as text": {f"101/{HOMEWORK}.txt": DONE},
    "byte order mark": {"101.ipynb": b"\xef\xbb\xbf" + DONE},
    "whole course": {
        "101/mine.ipynb": DONE,
        **{f"101/{p.name}": p.read_bytes() for p in NOTEBOOKS.glob("0[456]*.ipynb")},
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_notebook_is_found(find, layout):
    submission = find(LAYOUTS[layout])
    assert (submission.status, codes(submission)) == ("not_run", ["not_run"])
    assert submission.answers == {7: "Mine.", 14: ""}


def test_the_download_may_be_a_zip(find, tmp_path):
    files = {"class 101.zip": zipped({"101.ipynb": DONE, "li.ipynb": OTHER})}
    assert find(files, tmp_path / "class 101.zip").status == "not_run"


FAULTS = {
    "double": ({"101.ipynb": DONE, "101 (1).ipynb": OTHER}, "double"),
    "repeated": (
        {"101/a.ipynb": DONE, "101.zip": zipped({"a.ipynb": DONE})},
        "not_run",
    ),
    "no_work": ({"101.pdf": b"%PDF"}, "unreadable"),
    "bad_notebook": ({"101.ipynb": DONE[:500]}, "unreadable"),
    "bad_zip": ({"101.zip": zipped({HOMEWORK: DONE})[:-30]}, "unreadable"),
    "other_archive": ({"101.rar": b"Rar!"}, "unreadable"),
    "unsafe_zip": ({"101.zip": zipped({"../a.ipynb": DONE})}, "unreadable"),
}


@pytest.mark.parametrize("code", FAULTS)
def test_each_fault_has_a_status_and_a_reason(find, code):
    files, status = FAULTS[code]
    submission = find(files)
    assert (submission.status, codes(submission)[0]) == (status, code)
    assert str(submission.notes[0]).endswith(".")


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"cells": [3]}', b"[" * 100_000], ids=len
)
def test_json_that_is_no_notebook(content):
    with pytest.raises(ValueError):
        read_cells(content)


@pytest.mark.parametrize("name", ["/a.py", "C:/a.py", "..\\a.py", "a/../../a.py"])
def test_no_path_leads_out_of_a_zip(find, name):
    assert codes(find({"101.zip": zipped({name: b"", HOMEWORK: DONE})})) == [
        "unsafe_zip"
    ]


def test_the_size_limit_counts_what_inner_zips_unpack_to(find):
    half = zipped({"zeros": bytes(26 * 2**20)})
    one = find({"101.zip": zipped({HOMEWORK: DONE, "a.zip": half})})
    assert codes(one) == ["not_run"]
    both = find({"101.zip": zipped({HOMEWORK: DONE, "a.zip": half, "b.zip": half})})
    assert "b.zip is over the limit of 50 MB" in str(both.notes[0])
    many = zipped({f"{n}.ipynb": b"" for n in range(listing.ZIP_FILES + 1)})
    assert codes(find({"101.zip": many})) == ["too_large"]
    unbounded = zipped({HOMEWORK: DONE}, zipfile.ZIP_BZIP2)
    assert codes(find({"101.zip": unbounded})) == ["bad_zip"]


@pytest.mark.linux
def test_a_link_is_not_followed(find, tmp_path):
    lay_out(tmp_path, {"101/a.ipynb": DONE, "private.txt": b"private"})
    (tmp_path / "101" / "notes.txt").symlink_to(tmp_path / "private.txt")
    assert codes(find({})) == ["link", "not_run"]


@pytest.mark.parametrize(
    ("path", "named"),
    [
        ("Ann Lee.zip/work/a.csv", ["Ann Lee.zip"]),
        ("Ann Lee.zip/101/a.csv", ["Ann Lee.zip"]),
        ("Ann Lee.zip/0101/a.csv", []),
    ],
)
def test_a_match_by_name_is_noted_unless_the_id_bears_it_out(path, named):
    _, notes, _ = owners_of(NAMES).sort([Entry(tuple(path.split("/")), Path())])
    assert [note.values["file"] for note in notes["0101"]] == named
