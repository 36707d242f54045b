"""Any table as rows of text, such as a class roster."""

import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest

from coursekit.reading import limits
from coursekit.reading.source import read_rows, read_sheets
from coursekit.storage.locations import expand_home

ROSTER = [["学号", "姓名"], ["007", "王玥"], ["012", "Ann Lee"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("columns", [slice(None), slice(1), slice(1, 2)])
def test_text_rows(tmp_path, encoding, separator, columns):
    rows, path = [row[columns] for row in ROSTER], tmp_path / "roster.csv"
    path.write_bytes("\r\n\r\n".join(map(separator.join, rows)).encode(encoding))
    assert read_rows(path) == rows


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize(
    "rows",
    [
        [["007", "罗昇"], ["008", "王玥"]],
        [["id", "name", "comment"], ["s1", "罗昇", "没有说明"], ["s2", "Ann", ""]],
    ],
)
def test_a_less_common_name_is_still_chinese(tmp_path, rows, encoding):
    path = tmp_path / "roster.csv"
    path.write_bytes("\n".join(map(",".join, rows)).encode(encoding))
    assert read_rows(path) == rows


@pytest.mark.parametrize("last", ["Bo", 'Bo"'])
def test_a_stray_quotation_mark_loses_no_student(tmp_path, last):
    path = tmp_path / "roster.csv"
    path.write_text(f'id,name\ns1,"Ann\ns2,{last}\ns3,Cy\n', "utf-8")
    with pytest.raises(ValueError, match="opens on line 2"):
        read_rows(path)


@pytest.mark.parametrize(
    ("part", "before", "after"),
    [
        ("xl/workbook.xml", b"Sheet2", b"Sheet3"),
        ("xl/styles.xml", b"</fills>", b"<fill/></fills>"),
        ("xl/worksheets/sheet1.xml", b'ref="A1:B4"', b'ref="A1"'),
        ("xl/worksheets/sheet1.xml", b"<v>7</v>", b"<v>7.0</v>"),
    ],
    ids=["plain", "empty fill", "wrong dimension", "whole number with a point"],
)
def test_workbook_rows_as_excel_shows_them(tmp_path, part, before, after):
    book, rows = openpyxl.Workbook(), [["id", "name"], ["s01", "Ann"], ["s02", ""]]
    for row in [*rows, [7, "Bo"]]:
        book.active.append(row)
    book.active["A4"].number_format = "000"
    book.create_sheet("Sheet2")
    book.save(saved := io.BytesIO())
    path = tmp_path / "roster.xlsx"
    with zipfile.ZipFile(saved) as plain, zipfile.ZipFile(path, "w") as changed:
        assert before in plain.read(part)
        for name in plain.namelist():
            xml = plain.read(name)
            changed.writestr(name, xml.replace(before, after) if name == part else xml)
    assert read_rows(path) == [*rows, ["007", "Bo"]]


def test_each_visible_sheet_can_be_read(tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "class.xlsx"
    book.active.append(["Course", "Statistics"])
    students = book.create_sheet("名单")
    for row in ROSTER:
        students.append(row)
    book.copy_worksheet(students).sheet_state = "hidden"
    book.save(path)
    assert read_sheets(path) == {"Sheet": [["Course", "Statistics"]], "名单": ROSTER}


def test_only_a_home_folder_is_expanded(monkeypatch):
    # As on Windows, where any text after the tilde is taken for a user's name.
    monkeypatch.setattr("os.path.expanduser", lambda path: "home")
    for name in ("~$book.xlsx", "~scores.csv", "a/~/b.csv"):
        assert expand_home(name) == Path(name)
    assert expand_home("~/scores.csv") == Path("home")


@pytest.mark.parametrize("position", [0, 2])
@pytest.mark.parametrize(
    "text",
    [
        "a; 3 mm | 4\tcm, " * 30_000,
        "x" * 300_000,
        'He said "1, 2",\nthen\n\n0, 1, negative\n',
        "Total gastrectomy was performed, and then the patient went home.",
    ],
    ids=["separators", "one word", "lines", "like a total"],
)
def test_valid_csv_with_any_text(read, text, position):
    rows = [["label", "score"], ["Poor", 0.9], ["Good", 0.1], ["Good", 0.4]]
    for number, row in enumerate(rows):
        row.insert(position, f"{text}{number}" if number else "text")
    content = io.StringIO()
    csv.writer(content).writerows(rows)
    result = read(content.getvalue().encode(), pos_label="Poor")
    assert result.y_score.tolist() == [0.9, 0.1, 0.4]


@pytest.mark.parametrize(
    "rows",
    [
        '"a,0,0.1 / b,1,0.9 / c,0,0.4',
        '"a,0,0.1 / b",1,0.9 / c,0,0.4',
        '"a, x,0,0.1 / "b",1,0.9 / c,0,0.4',
    ],
)
def test_a_stray_quotation_mark_loses_no_row(read, rows):
    with pytest.raises(ValueError, match="opens on line 4"):
        read(f"text,label,score / y,0,0.2 / z,1,0.8 / {rows}")


def test_a_huge_line_is_refused(read, monkeypatch):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 1000)
    rows = b"0,0.1\r1,0.9\r" * 500
    assert len(read(rows).y_true) == 1000
    with pytest.raises(ValueError, match="line is too large"):
        read(rows + b"1," * 501)
