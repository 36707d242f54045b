"""Hand-outs and the class's record."""

import io
import json
import shutil
import zipfile

import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from coursekit.cli import main
from coursekit.marking.handouts import assign
from coursekit.marking.record import ClassRecord, load_class
from coursekit.marking.roster import Roster
from tests.paths import FIXTURES, NOTEBOOKS

from .made_up import HOMEWORK, PREDICTIONS, SECRET, contents, make_class

TWO = {"007": "张三", "0120": "李四"}


def test_each_student_gets_the_homework_and_a_file_of_their_own(tmp_path):
    make_class(tmp_path, TWO)
    given, aucs = contents(tmp_path / "handouts"), set()
    homework = json.loads((NOTEBOOKS / HOMEWORK).read_bytes())["cells"]
    assert len(given) == 12
    for who in TWO:
        cells = json.loads(given[f"{who}/{HOMEWORK}"])["cells"]
        texts = ["".join(cell["source"]) for cell in cells]
        assert not any(".ipynb)" in text for text in texts)  # such a link is broken
        assert "It builds on lesson 01 to lesson 05." in texts[0]
        for cell, original in zip(cells, homework, strict=True):
            assert cell["source"] == original["source"] or ".ipynb)" in "".join(
                original["source"]
            )
        assert not any(cell.get("outputs") for cell in cells)
        archive = zipfile.ZipFile(io.BytesIO(given[f"{who}.zip"]))
        assert {*archive.namelist()} == {n for n in given if n.startswith(f"{who}/")}
        for name in archive.namelist():
            assert archive.read(name) == given[name]
            assert SECRET.encode() not in given[name]
        table = pd.read_csv(io.BytesIO(given[f"{who}/{PREDICTIONS}"]), sep="\t")
        # 232 of the 645 biopsies are malignant, and 350 * 232 / 645 is 125.9.
        assert table["y_true"].value_counts().to_dict() == {
            "benign": 224,
            "malignant": 126,
        }
        malignant = table["y_true"] == "malignant"
        aucs.add(roc_auc_score(malignant, table["prediction_probability"]))
    assert len(aucs) == 2
    assert all(0.85 < auc < 0.98 for auc in aucs)


def test_a_file_depends_on_the_secret_and_the_id_alone(tmp_path):
    first = make_class(tmp_path / "a", TWO).predictions("0120").read_bytes()
    alone = make_class(tmp_path / "b", {"0120": ""}).predictions("0120").read_bytes()
    other = ClassRecord(tmp_path / "c", "0" * 64)
    other.add("0120", "")
    assert first == alone != other.predictions("0120").read_bytes()
    assert ClassRecord(tmp_path).secret != ClassRecord(tmp_path).secret


def test_late_students_change_nobodys_file(tmp_path):
    make_class(tmp_path, TWO)
    (tmp_path / "handouts" / "007" / HOMEWORK).write_text("the teacher's own edition")
    before = contents(tmp_path / "handouts")
    (tmp_path / "handouts" / "007" / PREDICTIONS).unlink()
    notes = assign(Roster({"9": "王五", "007": "张三"}), tmp_path)
    assert before.items() < contents(tmp_path / "handouts").items()
    assert list(load_class(tmp_path).students) == ["007", "0120", "9"]
    assert "stays in the class: 0120" in notes[-1]


def test_a_roster_that_lost_its_zeros_is_refused(tmp_path):
    make_class(tmp_path, TWO)
    before = contents(tmp_path)
    with pytest.raises(ValueError, match="write the id as 007"):
        assign(Roster({"7": "张三", "120": "李四"}), tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("stored", "reason"),
    [
        (None, "has hand-outs but no class.json"),
        ('{"format_version": 1, "secret": "ab", "stud', "damaged"),
        ('{"format_version": 1, "secret": 5, "students": []}', "damaged"),
        ('{"format_version": 2}', "newer evalcourse"),
    ],
)
def test_a_record_that_cannot_be_used_is_never_replaced(tmp_path, stored, reason):
    (tmp_path / "handouts").mkdir()
    if stored:
        (tmp_path / "class.json").write_text(stored)
    before = contents(tmp_path)
    with pytest.raises(ValueError, match=reason):
        assign(Roster(TWO), tmp_path)
    assert contents(tmp_path) == before


def test_a_stored_class_of_format_1_still_opens_and_grows(tmp_path):
    folder = shutil.copytree(FIXTURES / "class_format_1", tmp_path / "class")
    old = json.loads((folder / "class.json").read_bytes())
    kept = (folder / "predictions" / "007.txt").read_bytes()
    assign(Roster({"007": "张三", "008": "李四"}), folder)
    assert (folder / "handouts" / "007" / PREDICTIONS).read_bytes() == kept
    new = json.loads((folder / "class.json").read_bytes())
    assert {**new, "students": new["students"][:1]} == old | {"parts": "AB", "rows": {}}


def test_a_lost_file_is_made_again_only_if_it_comes_out_the_same(tmp_path):
    record = make_class(tmp_path, TWO)
    path = record.predictions("007")
    kept = path.read_bytes()
    path.write_text("changed")
    assert record.predictions("007").read_bytes() == kept
    path.unlink()
    record.secret = "0" * 64
    with pytest.raises(ValueError, match="cannot make the same file"):
        record.predictions("007")


def test_the_command(tmp_path, capsys):
    ClassRecord(tmp_path / "class", SECRET).save()
    (path := tmp_path / "名单.csv").write_bytes("学号,姓名\n007,张三\n".encode("gbk"))
    assert main(["assign", str(path), "--out", str(tmp_path / "class")]) == 0
    assert "Students added: 1." in capsys.readouterr().out
    path.write_text("id\n1\n1\n")
    assert main(["assign", str(path), "--out", str(tmp_path / "new")]) == 1
    assert not (tmp_path / "new").exists()
