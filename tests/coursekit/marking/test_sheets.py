"""The teacher's marks, through late work, new versions and every way of saving."""

import shutil
import threading
from pathlib import Path

import pytest
from openpyxl import load_workbook

from coursekit.cli import main
from coursekit.homework.rubric import ROWS
from coursekit.marking import marks
from coursekit.marking.folder import MarksFolder
from coursekit.marking.handouts import assign
from coursekit.marking.record import load_class
from coursekit.marking.roster import Roster
from coursekit.storage.writing import locked
from tests.paths import FIXTURES, ROOT

from .made_up import Page, Work, contents, lay_out, make_class, mark, type_in

NAMES = {"007": "张三", "202101010101": "=1+1", "009": "李四"}
FIRST, SECOND, LATE = NAMES
SCRIPT = b"x <- 1\n"


class Teacher:
    def __init__(self, path, capsys):
        self.path, self.capsys = path, capsys
        self.folder = MarksFolder(path / "marks")
        self.sheet = self.folder.sheet

    def download(self, files):
        shutil.rmtree(self.path / "work", ignore_errors=True)
        lay_out(self.path / "work", files)

    def mark(self, who=FIRST):
        """The student's total, and whether it is final."""
        self.rows = mark(self.path)
        self.told = self.capsys.readouterr().out
        return self.rows[who]["total"], self.rows[who]["final"]

    def refusal(self, class_folder="class"):
        """What the teacher is told. No file may change."""
        before = contents(self.folder.path)
        paths = [self.path / class_folder, self.path / "work"]
        assert main(["mark", *map(str, paths), "--out", str(self.folder.path)]) == 1
        after = contents(self.folder.path)
        assert after | {".marking/lock": b""} == before | {".marking/lock": b""}
        return self.capsys.readouterr().err

    def type(self, who=FIRST, **cells):
        type_in(self.sheet, who, **cells)

    def page(self, who=FIRST):
        return Page(self.folder.feedback(who)).text


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """A marked class, and two versions of the first student's work, both worth 80."""
    path = tmp_path_factory.mktemp("marked")
    work = Work().run(make_class(path / "class", NAMES).predictions(FIRST))
    texts = [bytes(work.copy().write(text, text)) for text in ("Old text", "New text")]
    lay_out(path / "work", {"007.ipynb": texts[0], f"{SECOND}.R": SCRIPT})
    mark(path)
    return path, texts


@pytest.fixture
def teacher(marked, tmp_path, capsys):
    teacher = Teacher(shutil.copytree(marked[0], tmp_path / "own"), capsys)
    teacher.old, teacher.new = ({"007.ipynb": text} for text in marked[1])
    return teacher


@pytest.fixture
def finished(teacher):
    teacher.type(task_7=8, task_14=9, comment="On the old text.", group="A")
    assert teacher.mark() == ("97", "yes")
    return teacher


def test_the_sheet_holds_nothing_that_mark_works_out(teacher):
    sheet = load_workbook(teacher.sheet).active
    assert [[cell for cell in row if cell] for row in sheet.values][1:] == [
        [who, name, 1] for who, name in NAMES.items()
    ]
    assert sheet["B3"].data_type == "s"
    assert sheet.column_dimensions["A"].number_format == "@"


def test_a_partial_sum_is_never_final(teacher):
    teacher.type(task_7="７,5")
    teacher.type(SECOND, task_7=8, task_14=9)
    teacher.type(LATE, adjustment=5)
    assert teacher.mark() == ("87.5", "no")
    assert teacher.rows[FIRST]["to_do"] == "task_14"
    assert "so far: 87.5" in teacher.page() and "Total" not in teacher.page()
    assert "87.5 so far" in Page(teacher.folder.teacher_page).text
    assert teacher.rows[SECOND]["total"] == teacher.rows[LATE]["total"] == ""
    assert "87.5" not in teacher.folder.gradebooks[0].read_text(encoding="utf-8")
    assert "3 students' work needs your marks" in teacher.told


def test_late_work_leaves_the_others_results_and_feedback(finished):
    page = finished.folder.feedback(FIRST).read_bytes()
    finished.download({"009.R": SCRIPT})
    assert finished.mark() == ("97", "yes")
    assert finished.folder.feedback(FIRST).read_bytes() == page
    assert "keep their results: 007, 202101010101" in finished.told
    assert finished.rows[LATE]["status"] == "by_hand"
    assert "version" not in finished.rows[LATE]["to_do"]


def test_marks_for_the_old_text_do_not_count_for_a_new_one(finished):
    stale = finished.sheet.read_bytes()
    finished.download(finished.new)
    assert finished.mark() == ("80", "no")
    assert "007 (97 → ?)" in finished.told and "enter 2 in" in finished.told
    assert "New text" in finished.page() and "On the old" not in finished.page()
    assert finished.rows[FIRST]["group"] == "A"
    finished.type(task_7=10, version=2)
    assert finished.mark() == ("99", "yes")

    finished.download(finished.old)  # the first download is marked once more
    assert finished.mark() == ("99", "yes")
    assert "earlier submission" in finished.rows[FIRST]["notes"]
    finished.sheet.write_bytes(stale)
    assert finished.mark() == ("80", "no")


def test_a_sheet_that_was_never_saved_follows_the_new_version(teacher):
    left_open = teacher.sheet.read_bytes()
    teacher.download(teacher.new)
    teacher.mark()
    teacher.type(task_7=8, task_14=9)
    assert teacher.mark() == ("97", "yes")
    teacher.sheet.write_bytes(left_open)
    teacher.type(task_7=1, task_14=1)
    assert teacher.mark() == ("80", "no")


def test_zeros_for_missing_work_do_not_stay_when_it_comes(teacher):
    teacher.type(LATE, task_7=0, task_10=0)
    teacher.download({"009.R": SCRIPT})
    teacher.mark()
    assert teacher.rows[LATE]["to_do"].startswith("version")


def test_work_that_cannot_be_marked_is_shown_and_displaces_nothing(finished):
    for files in (
        finished.old | {"007 (1).ipynb": finished.new["007.ipynb"]},
        {"007.pdf": b"%"},
    ):
        finished.download(files)
        assert finished.mark() == ("", "no")
    finished.download(finished.old)
    assert finished.mark() == ("97", "yes")


def test_a_later_pdf_counts_only_once_it_is_marked_in_full(finished):
    finished.download({"007.pdf": b"%"})
    finished.type(version=2)
    assert finished.mark() == ("", "no")
    finished.download({"009.R": SCRIPT})
    assert finished.mark() == ("80", "no")
    finished.download({"007.pdf": b"%"})
    finished.type(**{row.key: 5 for row in ROWS})
    assert finished.mark() == ("40", "yes")
    finished.download(finished.old)
    assert finished.mark() == ("40", "yes")


def test_another_class_with_the_same_ids_inherits_nothing(finished):
    assign(Roster(NAMES), finished.path / "other")
    assert "another class" in finished.refusal("other")
    finished.folder.ledger.unlink()
    for path in (finished.folder.table, *finished.folder.gradebooks):
        path.unlink()
    assert "may be another class's" in finished.refusal("other")


def test_an_older_copy_changes_no_automatic_mark_and_is_reported(teacher):
    older = teacher.sheet.read_bytes()
    teacher.type(task_7=8, task_14=9, adjustment=-2)
    assert teacher.mark() == ("95", "yes")
    latest = teacher.sheet.read_bytes()
    teacher.sheet.write_bytes(older)
    assert teacher.mark() == ("80", "no")
    assert "007 (95 → ?)" in teacher.told and "older copy" in teacher.told
    assert latest in contents(teacher.folder.backups).values()


def test_a_saved_workbook_is_never_written(finished):
    book = load_workbook(finished.sheet)
    book.active.insert_rows(1)
    book.active["A1"] = "Marks for homework 6"
    book.active.append(["平均", None, 8])
    book.create_sheet("mine", 0)["A1"] = "=1+1"
    book.save(finished.sheet)
    saved = finished.sheet.read_bytes()
    finished.download({"009.R": SCRIPT})
    assert finished.mark() == ("97", "yes")
    assert finished.sheet.read_bytes() == saved
    assert "do not count: 平均" in finished.told


def test_a_changed_automatic_mark_stays_until_it_is_cleared(finished):
    finished.type(task_10=4)
    assert finished.mark() == ("91", "yes")
    assert finished.rows[FIRST]["notes"] == "The teacher changed task_10 from 10 to 4."
    assert "007 (97 → 91)" in finished.told
    finished.type(task_10=None, task_6=5)
    assert finished.mark() == ("97", "no")
    assert "task_6 does not count" in finished.told


def test_a_student_who_joins_later_needs_a_row(finished):
    assign(Roster({"010": "王五"}), finished.path / "class")
    finished.download({"010.R": SCRIPT})
    finished.mark()
    assert "Add one with the id 010" in finished.told
    finished.type("010", comment="Welcome.")
    finished.mark()
    assert "Welcome." in finished.page("010")


@pytest.mark.parametrize("typed", [11, -1, "8分", "nan", "#DIV/0!", "=3+4"])
def test_a_mark_that_cannot_be_is_named(teacher, typed):
    teacher.type(task_7=typed)
    assert f"task_7 of 007 is “{typed}”" in teacher.refusal()


@pytest.mark.parametrize(
    ("cell", "typed", "reason"),
    [("A3", FIRST, "two rows for 007"), ("F1", "bonus", "columns: adjustment")],
)
def test_a_sheet_that_could_be_misread_is_refused(teacher, cell, typed, reason):
    book = load_workbook(teacher.sheet)
    book.active[cell] = typed
    book.save(teacher.sheet)
    assert reason in teacher.refusal()


@pytest.mark.parametrize("damage", [b"", b"PK\x03\x04 cut", b"id,total\nstranger,3\n"])
def test_a_damaged_sheet_is_left_alone_and_comes_back(finished, damage):
    finished.sheet.write_bytes(damage)
    assert "was not changed" in finished.refusal()
    finished.sheet.unlink()
    assert finished.mark() == ("97", "yes")
    assert "A" in [*load_workbook(finished.sheet).active.values][1]


@pytest.mark.parametrize("name", ["marks.csv", "gradebook.csv"])
def test_what_is_typed_in_our_tables_is_neither_used_nor_lost(finished, name):
    path = finished.folder.path / name
    path.write_bytes(path.read_bytes().replace(b"97", b"99"))
    assert "mark reads only" in finished.refusal()
    path.unlink()
    assert finished.mark() == ("97", "yes")


def test_a_table_that_is_open_on_windows_loses_nothing(finished, monkeypatch):
    finished.type(task_7=10)
    replace = Path.replace

    def as_on_windows(source, target):
        if target == finished.folder.table:
            raise PermissionError(13, "in use", str(source), None, str(target))
        return replace(source, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", as_on_windows)
        patch.setattr("time.sleep", lambda seconds: None)
        with pytest.raises(AssertionError):
            finished.mark()
    assert "marks.csv could not be replaced" in finished.capsys.readouterr().err
    assert finished.mark() == ("99", "yes")


@pytest.mark.parametrize("name", ["teacher.json", "results/007.json"])
def test_a_damaged_record_is_never_replaced(finished, name):
    (finished.folder.ledger.parent / name).write_bytes(b"{")
    assert "is damaged" in finished.refusal()


def test_a_second_command_waits_for_the_first(teacher):
    teacher.download({f"{SECOND}.R": SCRIPT})
    folders = [teacher.path / name for name in ("class", "work", "marks")]
    second = threading.Thread(target=marks.mark, args=folders)
    with locked(teacher.folder.lock):
        second.start()
        second.join(2)
        assert second.is_alive()
    second.join()
    assert "007,张三,marked,80," in teacher.folder.table.read_text(encoding="utf-8")


@pytest.fixture
def released(tmp_path, capsys):
    """The release made it. Its totals are 97, 77.5, 45, 94 and none."""
    archive = ROOT / "tests" / "releases" / "marked_by_7dadc93.tar.xz"
    shutil.unpack_archive(archive, tmp_path, filter="data")
    (tmp_path / "submissions").rename(tmp_path / "work")
    return Teacher(tmp_path, capsys)


def test_what_was_typed_after_the_releases_last_marking_is_kept(released):
    released.type("001", adjustment=-7, comment='- 很好\n"Why?"', group="007")
    released.type("001", version="second", weight="1.234")
    table = released.folder.table
    table.write_bytes(table.read_bytes().replace(b"missing,,,", b"missing,,6,"))
    old = [released.sheet.read_bytes(), table.read_bytes()]
    for _ in range(2):
        assert released.mark("001") == ("90", "yes")
        assert released.rows["001"]["comment"] == '\'- 很好\n"Why?"'
        added = [released.rows["001"][c] for c in ("group", "version (old)", "weight")]
        assert added == ["007", "second", "1.234"]
        assert released.rows["005"]["tasks_1_2"] == released.rows["005"]["total"] == "6"
    assert set(old) <= set(contents(released.folder.backups).values())
    released.sheet.write_bytes(old[0])
    assert "earlier release's" in released.refusal()


def test_a_released_folder_may_first_meet_late_work(released):
    before = Page(released.folder.feedback("001"))
    released.download({"005.R": SCRIPT})
    assert released.mark("001") == ("97", "yes")
    after = Page(released.folder.feedback("001"))
    assert after.pictures == before.pictures
    assert "No written answer" not in after.text


def test_a_released_folder_notices_new_text(released):
    released.download({"001.ipynb": Work().write("Something else.", "And again.")})
    assert released.mark("001") == ("", "no")


def test_a_released_folder_that_leaves_a_doubt_is_not_upgraded(released):
    assign(
        Roster(dict.fromkeys(load_class(released.path / "class").students, "")),
        released.path / "other",
    )
    assert "another class" in released.refusal("other")
    released.type("001", task_10=0, total=8)
    assert "may be an older copy" in released.refusal()
    released.type("001", total=None)
    assert released.mark("001") == ("87", "yes")


def test_marks_that_the_release_lost_to_late_work_come_back(tmp_path, capsys):
    """It had turned 97 into 17. Its teacher gave an R script 85 as an adjustment."""
    shutil.unpack_archive(FIXTURES / "late_work_marked_by_7dadc93.zip", tmp_path)
    teacher = Teacher(tmp_path, capsys)
    teacher.download({"009.R": SCRIPT})
    assert teacher.mark() == ("97", "yes")
    assert "007 (17 → 97)." in teacher.told
    assert teacher.mark("009") == ("85", "no")
    assert teacher.rows["008"]["total"] == "4"
