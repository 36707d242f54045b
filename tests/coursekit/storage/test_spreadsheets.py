"""Tables leave as CSV and xlsx with their text intact, and never as formulas."""

import csv
import io
import zipfile

import numpy as np
import openpyxl
import pandas as pd

from coursekit.storage.spreadsheets import csv_bytes, original_text, xlsx_bytes

FORMULAS = ["=1+1", "+A1", "-A1", "@SUM(A1)", " =1", "\t=1", "\uff1d1"]
TEXTS = ["007", "张三", 'a,"b"\nc', "#N/A", "1-2"]


def csv_rows(table):
    data = csv_bytes(table)
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def sheet_of(table):
    return openpyxl.load_workbook(io.BytesIO(xlsx_bytes({"表": table})))["表"]


def test_csv_disarms_formulas_and_changes_no_other_text():
    rows = csv_rows(pd.DataFrame({"=head": FORMULAS + TEXTS}))
    disarmed = [f"'{text}" for text in ["=head", *FORMULAS]]
    assert [cell for (cell,) in rows] == disarmed + TEXTS


def test_the_original_text_can_be_read_back():
    texts = [*FORMULAS, *TEXTS, "'=1", "'quoted'"]
    rows = csv_rows(pd.DataFrame({"text": texts}))[1:]
    assert [original_text(cell) for (cell,) in rows] == texts


def test_xlsx_keeps_all_text_as_text():
    cells = sheet_of(pd.DataFrame({"=head": FORMULAS + TEXTS}))["A"]
    assert [cell.value for cell in cells] == ["=head", *FORMULAS, *TEXTS]
    assert {cell.data_type for cell in cells} == {"s"}


def test_numbers_stay_numbers_and_missing_values_are_empty():
    table = pd.DataFrame({"n": [-3, 4], "x": [-0.25, np.nan], "y": [np.inf, 1.5]})
    assert csv_rows(table)[1:] == [["-3", "-0.25", "inf"], ["4", "", "1.5"]]
    assert list(sheet_of(table).values)[1:] == [(-3, -0.25, "inf"), (4, None, 1.5)]


def test_characters_that_xml_forbids_become_spaces():
    table = pd.DataFrame({"name": ["a\x07b\udcffc"]}, dtype=object)
    assert csv_rows(table)[1] == [sheet_of(table)["A2"].value] == ["a b c"]


def test_a_workbook_holds_no_time_of_day():
    with zipfile.ZipFile(
        io.BytesIO(xlsx_bytes({"a": pd.DataFrame({"x": []})}))
    ) as book:
        assert {entry.date_time[0] for entry in book.infolist()} == {1980}
        assert book.read("docProps/core.xml").count(b"1980-01-01") == 2
