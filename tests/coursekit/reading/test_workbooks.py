"""Excel workbooks, written here by openpyxl."""

import datetime
import zipfile

import openpyxl
import pytest

from coursekit.reading import limits
from helpers import read_predictions

ROWS = [["label", "score"], [False, 0.1], [True, 0.9], [False, 1 / 3], [True, 1e-20]]


@pytest.fixture
def book():
    workbook = openpyxl.Workbook()
    workbook.active.title = "Results"
    for row in ROWS:
        workbook.active.append(row)
    return workbook


@pytest.fixture
def path(tmp_path):
    return tmp_path / "book.xlsx"


def read(book, path, **options):
    book.save(path)
    return read_predictions(path, **options)


def test_a_table_away_from_the_corner(book, path):
    book.active.move_range("A1:B5", rows=3, cols=2)
    book.active["A1"] = "Made-up cohort"
    result = read(book, path)
    assert result.y_true.tolist() == [0, 1, 0, 1]
    assert result.y_score.tolist() == [0.1, 0.9, 1 / 3, 1e-20]
    assert "Took row 4 as the header." in result.notes


def test_a_stored_number_is_never_ambiguous(book, path):
    for row, value in enumerate([1.234, 850, 2.125, 12], start=2):
        book.active.cell(row, 2, value)
    assert read(book, path).y_score.tolist() == [1.234, 850, 2.125, 12]


def test_sheets_without_a_table_are_passed_over(book, path):
    book.create_sheet("Read me", 0).append(["Version", 2])
    book.create_sheet("Empty")
    notes = " ".join(read(book, path).notes)
    assert "sheet 'Results'" in notes
    assert "'Read me', 'Empty'" in notes


def test_two_tables_are_refused_unless_one_is_hidden(book, path):
    other = book.copy_worksheet(book.active)
    with pytest.raises(ValueError, match="'Results', 'Results Copy'"):
        read(book, path)
    other.sheet_state = "hidden"
    assert len(read(book, path).y_true) == 4


def test_hidden_rows_are_read_and_noted(book, path):
    book.active.row_dimensions[3].hidden = True
    result = read(book, path)
    assert len(result.y_true) == 4
    assert "hidden" in " ".join(result.notes)


def test_a_row_of_errors_is_not_a_blank_row(book, path):
    book.active.append(["#N/A", "#DIV/0!"])
    with pytest.raises(ValueError, match=r"row 6 \('#N/A'\)"):
        read(book, path)
    assert read(book, path, drop_missing=True).n_dropped == 1


def test_a_formula_with_no_result_is_not_a_missing_score(book, path):
    book.active.append([True, "=B2*2"])
    book.active["D2"] = "=SUM(B2:B6)"
    with pytest.raises(ValueError, match=r"'=B2\*2' on row 6"):
        read(book, path, drop_missing=True)


def test_a_score_that_excel_turned_into_a_date(book, path):
    book.active["B3"] = datetime.date(2024, 5, 1)
    with pytest.raises(ValueError, match=r"'2024-05-01.*' on row 3"):
        read(book, path)


def test_a_stray_cell_far_away_is_refused_before_it_fills_the_memory(book, path):
    book.active["XFD1048576"] = "x"
    with pytest.raises(ValueError, match=r"too large.*cells between A1"):
        read(book, path)


def test_the_unpacked_size_is_limited(book, path, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_WORKBOOK_BYTES", 100_000)
    book.save(path)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 200_000)
    with pytest.raises(ValueError, match="once unpacked"):
        read_predictions(path)


def test_damaged_and_other_formats(book, path):
    book.save(path)
    for content in (path.read_bytes()[:-100], b"\xd0\xcf\x11\xe0" + bytes(600)):
        path.write_bytes(content)
        with pytest.raises(ValueError, match=r"not a readable \.xlsx"):
            read_predictions(path)


def test_the_content_decides_and_not_the_name(path):
    path.write_text("label\tscore\n0\t0.1\n1\t0.9\n")
    assert read_predictions(path).y_score.tolist() == [0.1, 0.9]
