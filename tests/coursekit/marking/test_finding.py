"""From a download to each student's notebook. No kernel runs here."""

import json
import zipfile
from pathlib import Path

import pytest

from coursekit.marking import listing
from coursekit.marking.listing import Entry, list_files
from coursekit.marking.notebook import answers, read_cells
from coursekit.marking.owners import Owners
from coursekit.marking.steps import local_paths, plan
from coursekit.marking.submission import file_owners, gather
from coursekit.storage.locations import course_folder
from tests.paths import NOTEBOOKS

from .conftest import NAMES
from .made_up import (
    HOMEWORK,
    PREDICTIONS,
    Work,
    contents,
    gbk_zipped,
    lay_out,
    zipped,
)

DONE, OTHER = bytes(Work().write("Mine.")), bytes(Work().write("Another try."))


def owner_of(path, names=NAMES):
    files, _, _ = Owners(names).sort([Entry(tuple(path.split("/")), Path())])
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
    assert list(Owners(names).sort(entries)[0]) == ["1", "2", "3", "4", "5"]


@pytest.fixture
def find(tmp_path, record):
    def find(files, download=tmp_path):
        before = contents(lay_out(tmp_path, files))
        owners = Owners(NAMES)
        found, _, _ = owners.sort(list_files(download, owners.has_owner, []))
        submission = gather("101", found.get("101", []), record, file_owners(record))
        assert contents(tmp_path) == before
        return submission

    return find


def codes(submission):
    return [note.code for note in submission.notes]


LAYOUTS = {
    "checkpoints": {f"101/{HOMEWORK}": DONE, "101/.ipynb_checkpoints/a.ipynb": OTHER},
    "mac": {"101.zip": zipped({"a/hw.ipynb": DONE, "__MACOSX/a/._hw.ipynb": b"\0"})},
    "zip in zip": {"all.zip": zipped({"x/101.zip": zipped({HOMEWORK: DONE})})},
    "gbk": {"all.zip": gbk_zipped("张三/作业乗.ipynb", DONE)},  # 乗 ends in a backslash
    "backslashes": {"all.zip": zipped({"101\\hw.ipynb": DONE})},
    "byte order mark": {"101.ipynb": b"\xef\xbb\xbf" + DONE},
    "whole course": {
        "101/mine.ipynb": DONE,
        **{f"101/{p.name}": p.read_bytes() for p in NOTEBOOKS.glob("0[456]*.ipynb")},
    },
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_notebook_is_found(find, layout):
    submission = find(LAYOUTS[layout])
    assert (submission.status, codes(submission)) == ("marked", [])
    assert answers(submission.cells) == {7: "Mine.", 14: ""}


def test_the_download_may_be_a_zip(find, tmp_path):
    files = {"class 101.zip": zipped({"101.ipynb": DONE, "li.ipynb": OTHER})}
    assert find(files, tmp_path / "class 101.zip").status == "marked"


FAULTS = {
    "missing": ({"1010.ipynb": DONE}, "missing"),
    "double": ({"101.ipynb": DONE, "101 (1).ipynb": OTHER}, "double"),
    "repeated": ({"101/a.ipynb": DONE, "101.zip": zipped({"a.ipynb": DONE})}, "marked"),
    "no_notebook": ({"101.pdf": b"%PDF"}, "unreadable"),
    "bad_notebook": ({"101.ipynb": DONE[:500]}, "unreadable"),
    "not_homework": ({"101.ipynb": b'{"cells": []}'}, "unreadable"),
    "bad_zip": ({"101.zip": zipped({HOMEWORK: DONE})[:-30]}, "unreadable"),
    "other_archive": ({"101.rar": b"Rar!"}, "unreadable"),
    "unsafe_zip": ({"101.zip": zipped({"../a.ipynb": DONE})}, "unreadable"),
}


@pytest.mark.parametrize("code", FAULTS)
def test_each_fault_has_a_status_and_a_reason(find, code):
    files, status = FAULTS[code]
    submission = find(files)
    assert (submission.status, codes(submission)) == (status, [code])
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
    assert find({"101.zip": zipped({HOMEWORK: DONE, "a.zip": half})}).notes == []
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
    submission = find({})
    assert codes(submission) == ["link"]
    assert "notes.txt" not in submission.files


def test_what_is_put_beside_the_notebook(find, record):
    names = ["my_own.py", "helpers.py", "pandas/a.py", "output/roc_part_a.png", "m.pkl"]
    files = {f"101/{name}": b"x" for name in [*names, PREDICTIONS, "BreastCancer.csv"]}
    given = find({**files, f"101/{HOMEWORK}": DONE, "1010/theirs.py": b""}).files
    assert given == {
        "my_own.py": b"x",
        PREDICTIONS: record.predictions("101").read_bytes(),
        "BreastCancer.csv": (course_folder("data") / "BreastCancer.csv").read_bytes(),
    }


def test_a_notebook_runs_on_the_classmates_file_that_it_used(find, record):
    own, theirs = (record.predictions(who).read_bytes() for who in ("101", "1010"))
    path = f'PREDICTIONS_FILE = "D:/qq/1010/{PREDICTIONS}"'
    by_path = find({"101_a.ipynb": Work().before("^table =", path)})
    assert by_path.files[PREDICTIONS] == theirs
    assert find({"101_a.ipynb": DONE}).files[PREDICTIONS] == own
    resaved = theirs.replace(b"\n", b"\r\n")
    assert find({f"101_{PREDICTIONS}": resaved}).files[PREDICTIONS] == theirs
    assert find({"101_mine.txt": own}).files[PREDICTIONS] == own


def test_stored_output_from_a_classmates_file_raises_a_flag(find, record):
    prints = {who: code for code, who in file_owners(record).items()}
    for who, status in [("101", "marked"), ("li", "flagged")]:
        work = Work()
        output = {"output_type": "stream", "text": [f"Fingerprint: {prints[who]}\n"]}
        work.cell(r"describe_predictions\(")["outputs"] = [output]
        assert find({"101.ipynb": work}).status == status


@pytest.mark.parametrize(
    ("typed", "run"),
    [
        (r'f = r"D:\作业\BreastCancer_predict (1).txt"', f"f = '{PREDICTIONS}'"),
        ("read('../data/BreastCancer.csv')", "read('BreastCancer.csv')"),
        ('Path("/Users/li/hw/output")', "Path('output')"),
        ('save("C:\\\\hw\\\\roc_part_a.png")', "save('output/roc_part_a.png')"),
        ('Path("D:/hw") / name', "Path('.') / name"),
        ('os.chdir(r"C:\\Users\\li.ming")', "os.chdir('.')"),
        ('"D:/hw/" + name', "'./' + name"),
        ('folder + "/BreastCancer.csv"', None),
        ('read("D:/hw/x/mine.txt")', "read('x/mine.txt')"),
        (r'read("x\\mine.txt")', "read('x/mine.txt')"),
        (r'save("output\\roc_part_b.png")', "save('output/roc_part_b.png')"),
        ('OUTPUT / "roc_part_a.png"', None),
        (r're.split(r"\s+\.png", "a\nb")', None),
        ('read("x/mine.txt", sep="\\t")', None),
        ('print("TP/FP: it\'s", a / "b")', None),
    ],
)
def test_paths_on_the_students_computer(typed, run):
    assert local_paths(typed, {"x/mine.txt"}) == (run or typed)


def test_an_answer_in_a_code_cell_and_half_a_character():
    work = Work().write("", "\ud83d is half an emoji")
    at = max(n for n, c in enumerate(work.cells) if "task-7" in str(c["metadata"]))
    work.cells.insert(at + 1, {"cell_type": "code", "source": "# My answer."})
    found = answers(read_cells(json.dumps(work.notebook).encode()))
    assert found == {7: "# My answer.", 14: "? is half an emoji"}


def test_merged_cells_are_observed_and_the_last_cells_are_not_run():
    cells = read_cells(DONE)
    kept = [
        c for c in cells if not {"task-4", "task-5"} & {*(c["metadata"]["tags"] or [])}
    ]
    steps = plan(kept, {})
    observed = [step.task for step in steps if ".observe(" in step.code]
    assert observed == [1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 13]
    assert [step.task for step in steps] == sorted(step.task for step in steps)
    assert any("evaluate(" in cell["source"] for cell in cells)
    assert not any("evaluate(" in step.code for step in steps)
