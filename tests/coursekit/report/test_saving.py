"""Saving is all or nothing, and replaces only what a report wrote."""

import json
import os
from pathlib import Path

import pandas as pd
import pytest

from coursekit.cli import main
from coursekit.report import figures, saving
from helpers import evaluate


def report_files(content, *names):
    return dict.fromkeys(["report.html", *names], content)


NEW = report_files(b"new", "metrics.json", "roc.png", "roc.pdf")
EARLIER = report_files(b"earlier", "metrics.json", "roc.png", "calibration.png")
Y, SCORES = [0, 0, 1, 0, 1, 1], [1, 2, 3, 4, 5, 6]


def contents(folder):
    paths = (path for path in folder.iterdir() if path.name != saving.RECORD)
    return {path.name: path.is_file() and path.read_bytes() for path in paths}


def fill(folder, files):
    """Those of `EARLIER` as a report wrote them, and any others as a user did."""
    if any(EARLIER.get(name) == content for name, content in files.items()):
        saving.save_files(folder, EARLIER, None)
    for name, content in files.items():
        (folder / name).write_bytes(content)


def fail_once(monkeypatch, owner, name, error, call, afterwards=False):
    real, calls = getattr(owner, name), []

    def failing(*args, **kwargs):
        calls.append(args)
        if len(calls) != call or afterwards:
            real(*args, **kwargs)
        if len(calls) == call:
            raise error

    monkeypatch.setattr(owner, name, failing)


def report(*arguments):
    return main(["report", *map(str, arguments)])


def test_saving_twice_gives_the_same_files(tmp_path):
    first, second = tmp_path / "报告" / "a", tmp_path / "b"
    evaluation = evaluate(Y, SCORES)
    assert evaluation.save(str(first)) == first / "report.html"
    evaluate(Y, SCORES).save(second)
    files = contents(first)
    assert files == contents(second)
    assert json.loads(files.pop("metrics.json")) == evaluation.metrics
    for name in "roc", "precision_recall", "scores":
        assert files.pop(f"{name}.png").startswith(b"\x89PNG")
        pdf = files.pop(f"{name}.pdf")
        assert b"/FontFile2" in pdf and b"/Type3" not in pdf
    assert set(files) == {"report.html", "results_table.csv", "results_table.xlsx"}


@pytest.mark.usefixtures("quick_figures")
def test_the_saved_tables_hold_the_results_and_no_formula(tmp_path):
    by = ["=1+1"] * 6 + ["外部"] * 6
    evaluation = evaluate(Y * 2, {"007": SCORES * 2}, by=by, threshold=3)
    evaluation.save(tmp_path)
    table = evaluation.table.astype(str)
    options = {"dtype": str, "keep_default_na": False}
    sheets = pd.read_excel(
        tmp_path / "results_table.xlsx", None, engine="openpyxl", **options
    )
    assert sheets["Results"].equals(table)
    first = sheets["Numbers"].iloc[0]
    assert (first["Measure"], float(first["Estimate"])) == ("AUC", pytest.approx(8 / 9))
    text = pd.read_csv(tmp_path / "results_table.csv", **options)
    assert text["Subset"].tolist() == ["'=1+1", "外部"]
    assert text.iloc[:, 1:].equals(table.iloc[:, 1:])


@pytest.mark.parametrize("earlier", [EARLIER, {}])
@pytest.mark.parametrize("name", ["roc.png", "roc.pdf", "metrics.json", "report.html"])
def test_a_users_own_or_edited_file_is_not_replaced(tmp_path, earlier, name):
    before = earlier | {name: b'{"accuracy": 0.9}'}
    fill(tmp_path, before)
    with pytest.raises(ValueError, match=f"no report wrote.*{name}"):
        saving.save_files(tmp_path, NEW, None)
    assert contents(tmp_path) == before


def test_an_outdated_file_stays_if_it_was_edited_or_is_the_input(tmp_path):
    fill(tmp_path, EARLIER | {"calibration.png": b"edited"})
    saving.save_files(tmp_path, NEW, None)
    assert contents(tmp_path) == NEW | {"calibration.png": b"edited"}
    saving.save_files(tmp_path, report_files(b""), tmp_path / "roc.png")
    assert set(contents(tmp_path)) == {"report.html", "roc.png", "calibration.png"}


def test_a_record_cannot_remove_a_file_outside_its_folder(tmp_path):
    (tmp_path / "out").mkdir()
    saving.save_files(tmp_path / "out", report_files(b"mine", "../mine.txt"), None)
    saving.save_files(tmp_path / "out", NEW, None)
    assert (tmp_path / "mine.txt").read_bytes() == b"mine"


def test_moving_an_edited_page_away_is_enough(tmp_path):
    fill(tmp_path, EARLIER | {"report.html": b"earlier, with my remarks"})
    with pytest.raises(ValueError, match=r"changed since: report\.html\. "):
        saving.save_files(tmp_path, NEW, None)
    (tmp_path / "report.html").unlink()
    saving.save_files(tmp_path, NEW, None)
    assert contents(tmp_path) == NEW


def test_a_page_that_holds_its_own_record_is_kept_under_another_name(tmp_path):
    # As 7dadc93 wrote it: sha256(b"earlier") begins with these digits.
    page = b'<meta name="evalcourse-files" content="roc.png:2a51d3547c23a8de">'
    fill(tmp_path, {"report.html": page})
    (tmp_path / "roc.png").write_bytes(b"earlier")
    for _ in range(2):
        saving.save_files(tmp_path, NEW, None)
        assert contents(tmp_path) == NEW | {"earlier_report.html": page}


def test_a_new_report_replaces_the_earlier_one_and_nothing_else(tmp_path):
    fill(tmp_path, EARLIER | {"notes.txt": b"mine"})
    saving.save_files(tmp_path, NEW, None)
    assert contents(tmp_path) == NEW | {"notes.txt": b"mine"}


@pytest.mark.parametrize("before", [EARLIER, {}])
@pytest.mark.parametrize("call", [1, 3, 4])
@pytest.mark.parametrize(
    ("owner", "name", "error", "afterwards"),
    [
        (os, "fsync", OSError(28, "No space left on device"), False),
        (Path, "replace", OSError(5, "Input/output error"), False),
        (Path, "replace", KeyboardInterrupt(), False),
        (Path, "replace", KeyboardInterrupt(), True),
    ],
)
def test_a_failed_save_changes_nothing(
    tmp_path, monkeypatch, before, call, owner, name, error, afterwards
):
    fill(tmp_path, before | {"notes.txt": b"mine"})
    fail_once(monkeypatch, owner, name, error, call, afterwards)
    with pytest.raises(OSError if isinstance(error, OSError) else KeyboardInterrupt):
        saving.save_files(tmp_path, NEW, None)
    assert contents(tmp_path) == before | {"notes.txt": b"mine"}


def test_an_interruption_while_tidying_leaves_only_the_new_report(
    tmp_path, monkeypatch
):
    fill(tmp_path, EARLIER)
    fail_once(monkeypatch, os, "unlink", KeyboardInterrupt(), 2)
    with pytest.raises(KeyboardInterrupt):
        saving.save_files(tmp_path, NEW, None)
    assert contents(tmp_path) == NEW


def test_a_failed_first_save_leaves_no_folder(tmp_path, monkeypatch):
    fail_once(monkeypatch, os, "fsync", OSError(28, "No space left on device"), 2)
    with pytest.raises(OSError, match=r"on device\. Nothing was changed"):
        saving.save_files(tmp_path / "a" / "b", NEW, None)
    assert contents(tmp_path) == {}


def test_a_figure_that_fails_changes_nothing(tmp_path, monkeypatch):
    fill(tmp_path, EARLIER)
    fail_once(monkeypatch, figures, "render", MemoryError(), 1)
    with pytest.raises(MemoryError):
        evaluate([0, 1, 1], [1, 2, 3]).save(tmp_path)
    assert contents(tmp_path) == EARLIER


@pytest.mark.usefixtures("quick_figures")
@pytest.mark.parametrize("name", ["report.html", "results_table.csv"])
@pytest.mark.parametrize("linked", [False, True])
def test_the_input_is_never_overwritten(tmp_path, capsys, name, linked):
    source = tmp_path / ("scores.csv" if linked else name)
    source.write_text("label,score\n0,1\n1,2\n")
    if linked:
        os.link(source, tmp_path / name)
    before = contents(tmp_path)
    assert report(source, "--out", tmp_path / ".") == 1
    assert "overwrite its own input" in capsys.readouterr().err
    assert contents(tmp_path) == before


def test_a_file_or_folder_in_the_way_is_refused(tmp_path):
    (tmp_path / "roc.pdf").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(ValueError, match="is a folder"):
        saving.save_files(tmp_path, NEW, None)
    with pytest.raises(ValueError, match="is a file"):
        saving.save_files(tmp_path / "file", NEW, None)
