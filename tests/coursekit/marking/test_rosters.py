"""Rosters as teachers and platforms save them. All the people are made up."""

import csv
from pathlib import Path

import pytest
from openpyxl import Workbook, load_workbook

from coursekit.marking.handouts import assign
from coursekit.marking.listing import Entry
from coursekit.marking.owners import Owners
from coursekit.marking.record import ClassRecord, Student, load_class
from coursekit.marking.roster import other_ids, read_roster
from tests.paths import FIXTURES

from .made_up import HOMEWORK, contents, lay_out, mark, type_in

ROSTERS = FIXTURES / "rosters"
TWO = {"007": "张三", "0120": "李四"}


def roster(tmp_path, text, encoding="utf-8", **options):
    (path := tmp_path / "roster.csv").write_bytes(text.encode(encoding))
    return read_roster(path, **options).names


@pytest.mark.parametrize("encoding", ["gbk", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "学号,姓名\r\n007,张三\r\n0120,李四\r\n",
        "医学统计学选课名单,,\n序号,姓 名,学 号\n1,张三,007\n,,\n2,李四, 0120\n",
        "Name,ID,Student ID\n张三,1,007\n李四,2,0120\n",
        "学号（必填）,姓名\n００７,张三\n0120,李四\n",
        "007,张三\n0120,李四\n",
    ],
)
def test_rosters_as_teachers_save_them(tmp_path, text, encoding):
    assert roster(tmp_path, text, encoding) == TWO


def test_a_workbook_keeps_long_ids_and_formatted_zeros(tmp_path):
    book = Workbook()
    for row in [
        ("学号", "姓名"),
        (7, "张三"),
        (202101010101, "李四"),
        ("0120", "王五"),
    ]:
        book.active.append(row)
    book.active["A2"].number_format = "000"
    book.save(tmp_path / "roster.xlsx")
    assert list(read_roster(tmp_path / "roster.xlsx").names) == [
        "007",
        "202101010101",
        "0120",
    ]


def test_a_bare_list_and_a_named_column(tmp_path):
    assert roster(tmp_path, "s01\ns02\n") == {"s01": "", "s02": ""}
    assert roster(tmp_path, "Login,Room\nann,1\n", id_column="login") == {"ann": ""}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("id,name\na1,Ann\nA1,Al\n", "twice.*a1, Ann.*A1, Al"),
        ("id,name\n,Ann\n", "“Ann” has no id"),
        ("id,name\n2.02101E+11,Ann\n", "into the number"),
        ("Login,Room\nann,1\n", "--id-column"),
        ("id,name\n", "no students"),
        ("Student ID,Username\n101,ann\n,tom\n", "“tom” has no id.*--id-column"),
        ("学号,姓名\n101,张三\n102,李四\n人数,2\n", "“人数, 2” a student"),
        ("2027级名单\n101\n102\n", "“2027级名单” a student"),
        ("学号,姓名,学号,姓名\n101,张三,,李四\n", "“李四” has no id"),
        *(
            (f"id,name\n{bad},Ann\n", "cannot be the name of a folder")
            for bad in ["../x", "a/b", "a b", "=1", "NUL", "a.", "a.zip", "x" * 65]
        ),
    ],
)
def test_a_bad_roster_is_explained(tmp_path, text, reason):
    with pytest.raises(ValueError, match=reason):
        roster(tmp_path, text)


@pytest.mark.parametrize(
    ("name", "students", "notes"),
    [
        ("canvas.csv", {"20270011": "Arden, Mira", "20270012": "Bellweather, Tom"}, 2),
        ("blackboard.csv", {"marden": "Mira Arden", "tbell": "Tom Bellweather"}, 0),
        ("moodle.csv", {"20270011": "Mira Arden", "20270012": "Tom Bellweather"}, 0),
        ("github_classroom.csv", {"20270011": "Mira Arden", "20270012": ""}, 0),
        ("rain_classroom.xlsx", {"2027010011": "甲一", "2027010012": "乙二"}, 1),
        ("total_row.csv", {"2021001": "张三", "2021002": "李四"}, 1),
        (
            "two_blocks.csv",
            {
                "2021001": "张三",
                "2021002": "李四",
                "2021003": "王五",
                "2021004": "赵六",
            },
            0,
        ),
    ],
)
def test_the_platforms_rosters(name, students, notes):
    found = read_roster(ROSTERS / name)
    assert (found.names, len(found.notes)) == (students, notes)


@pytest.mark.parametrize(
    "text",
    [
        "序号,学号,姓名,序号,学号,姓名\n1,007,张三,3,,\n2,0120,李四,4,,\n",
        "学号,姓名,,学 号,姓 名\n007,张三,,0120,李四\n",
        "学号,姓名\n007,张三\n姓名,学号\n李四,0120\n",
        "Mark,ID,Student\n100,,Points Possible\n,007,张三\n,0120,李四\n",
        "编号,BIO1,\n学号,姓,名\n007,张,三\n0120,李,四\n",
    ],
)
def test_printed_lists(tmp_path, text):
    assert roster(tmp_path, text) == TWO


def test_naming_the_column_answers_the_question_about_an_odd_id(tmp_path):
    assert len(roster(tmp_path, "id\ns1\ns2\nguest\n", id_column="id")) == 3


def test_sheets_with_different_students_are_asked_about(tmp_path):
    book = Workbook()
    for title, row in ("一班", ("007", "张三")), ("二班", ("0120", "李四")):
        book.create_sheet(title).append(["学号", "姓名"])
        book[title].append(row)
    book.save(path := tmp_path / "roster.xlsx")
    with pytest.raises(ValueError, match=r"different students: 一班, 二班.*--sheet"):
        read_roster(path)
    assert read_roster(path, sheet="二班").names == {"0120": "李四"}
    with pytest.raises(ValueError, match="no sheet “三班”"):
        read_roster(path, sheet="三班")


def test_only_what_tells_students_apart_is_another_id(tmp_path):
    text = (
        "序号,id,First name,GitHub,Section,Mark,Remark,Last access\n"
        "1,s1,Mira,mira-a,BIO,100,late,2027-01-01 10:00\n"
        "2,s2,Tom,tb2027,BIO,85.5,,2027-01-01 11:00\n"
    )
    (path := tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    values = {value for who, value in other_ids(read_roster(path).rows)}
    assert values == {"mira-a", "tb2027"}


@pytest.mark.parametrize(
    ("name", "path", "owner"),
    [
        ("canvas", "ardenmira_4101_771001_06_homework-1.ipynb", "20270011"),
        ("canvas", "renamed_LATE_4102_771002_06_homework.ipynb", "20270012"),
        ("canvas", "ardenmira_4101_4102_20270012.ipynb", "20270011"),
        ("canvas", "studenttest_4199_771003_06_homework.ipynb", None),
        (
            "blackboard",
            "Homework 6_marden_attempt_2027-01-02-09-15-44_06_homework.ipynb",
            "marden",
        ),
        ("moodle", f"Mira Arden_55101_assignsubmission_file_/{HOMEWORK}", "20270011"),
        ("moodle", "Mira Arden_5_assignsubmission_file_/20270012/a.R", "20270011"),
        ("moodle", "Mira Arden 20270012.ipynb", None),
        ("moodle", "Tom Other.ipynb", None),
        ("github_classroom", f"homework-6-mira-a/{HOMEWORK}", "20270011"),
        ("github_classroom", f"homework-6/homework-6-tb2027/{HOMEWORK}", "20270012"),
    ],
)
def test_the_platforms_names_for_submissions(name, path, owner):
    found = read_roster(ROSTERS / f"{name}.csv")
    students = {who: Student(who, name, "") for who, name in found.names.items()}
    owners = Owners(ClassRecord(Path(), students=students, rows=found.rows))
    files, _, strays = owners.sort([Entry(tuple(path.split("/")), Path())])
    assert (list(files), len(strays)) == (([owner], 0) if owner else ([], 1))


def test_the_roster_comes_back_with_the_final_totals(tmp_path):
    assign(read_roster(ROSTERS / "canvas.csv"), tmp_path / "class", "A")
    lay_out(tmp_path / "work", {"ardenmira_4101_1_a.R": b"a", "tbell.R": b"b"})
    mark(tmp_path)
    marks = {"tasks_1_2": 10, "tasks_3_4": 15, "tasks_5_6": 12.5}
    type_in(tmp_path / "marks" / "marks.xlsx", "20270011", **marks, task_7=8)
    type_in(tmp_path / "marks" / "marks.xlsx", "20270012", **marks)
    mark(tmp_path)

    def rows(path):
        return list(csv.reader(path.read_text(encoding="utf-8-sig").splitlines()))

    header, _, mira, tom, _ = rows(ROSTERS / "canvas.csv")
    assert rows(tmp_path / "marks" / "gradebook.csv") == [
        [*header, "homework_total"],
        [*mira, "45.5"],
        [*tom, ""],
    ]
    sheet = load_workbook(tmp_path / "marks" / "gradebook.xlsx").active
    assert (sheet["C2"].value, sheet["H2"].value) == ("20270011", 45.5)


def test_another_column_of_ids_invents_nobody(tmp_path):
    assign(read_roster(ROSTERS / "canvas.csv"), tmp_path)
    before = contents(tmp_path)
    with pytest.raises(ValueError, match="write the id as 20270011"):
        assign(read_roster(ROSTERS / "blackboard.csv"), tmp_path)
    assert contents(tmp_path) == before
    assert load_class(tmp_path).rows["20270012"]["ID"] == "4102"
