"""Any table as rows of text, such as a class roster."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest

from coursekit.reading import limits
from coursekit.reading.source import read_rows
from coursekit.storage.locations import expand_home

ROSTER = [["学号", "姓名"], ["007", "王玥"], ["012", "Ann Lee"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("columns", [slice(None), slice(1), slice(1, 2)])
def test_text_rows(tmp_path, encoding, separator, columns):
    rows, path = [row[columns] for row in ROSTER], tmp_path / "roster.csv"
    path.write_bytes("\r\n\r\n".join(map(separator.join, rows)).encode(encoding))
    assert read_rows(path) == rows


def test_workbook_rows_as_excel_shows_them(tmp_path):
    book, rows = openpyxl.Workbook(), [["id", "name"], ["s01", "Ann"], ["s02", ""]]
    for row in rows:
        book.active.append(row)
    book.active.append([7, "Bo"])
    book.active["A4"].number_format = "000"
    book.create_sheet("Sheet2")
    book.save(tmp_path / "roster.xlsx")
    assert read_rows(tmp_path / "roster.xlsx") == [*rows, ["007", "Bo"]]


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


def test_a_huge_line_is_refused_before_it_is_decoded(read, monkeypatch):
    monkeypatch.setattr(limits, "LINE_BYTES", 1000)
    rows = b"0,0.1\r1,0.9\r" * 500
    assert len(read(rows).y_true) == 1000
    monkeypatch.delattr("coursekit.reading.delimited.to_utf8")
    with pytest.raises(ValueError, match="line is too large"):
        read(rows + b"1," * 501)
