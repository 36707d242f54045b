"""Lessons read the course's example, and only the homework reads the student's file."""

import json
import zipfile

import pytest

from coursekit.storage.locations import RECORD, course_folder, own_predictions
from helpers import data_path
from tests.paths import NOTEBOOKS
from tests.releases import RELEASES

NAME = "BreastCancer_predict.txt"
EXAMPLE = course_folder("data") / NAME
OWN = "y_true\tprediction_probability\n0\t0.1\n1\t0.9\n0\t0.4\n1\t0.6\n"
COPIES = {each.name: each / "student_folder.zip" for each in RELEASES}


def test_the_students_file_is_the_nearest_one(tmp_path, monkeypatch):
    inner, uploaded = tmp_path / "mine", tmp_path / "data" / NAME
    inner.mkdir()
    uploaded.parent.mkdir()
    uploaded.touch()
    monkeypatch.chdir(inner)
    assert own_predictions() == EXAMPLE  # this is no copy of the course yet
    (tmp_path / RECORD).touch()
    assert own_predictions().samefile(uploaded)
    (inner / NAME).touch()
    assert own_predictions().samefile(inner / NAME)


def test_no_file_of_the_students_stands_in_for_a_lessons_data(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAME, "aSAH.csv":
        (tmp_path / name).touch()
        assert data_path(name) == course_folder("data") / name


@pytest.mark.parametrize("place", [".", "data"])
@pytest.mark.parametrize("copy", ["today", *COPIES])
def test_only_the_homework_reads_an_uploaded_file(copy, place, tmp_path, monkeypatch):
    (tmp_path / "data").mkdir()
    (tmp_path / RECORD).touch()
    (tmp_path / place / NAME).write_text(OWN, encoding="ascii")
    monkeypatch.chdir(tmp_path)
    folder = NOTEBOOKS if copy == "today" else zipfile.Path(COPIES[copy])

    def run_until_it_reads(notebook):
        """Return the variables, and the file that a student's next line would read."""
        names = {}
        for cell in json.loads((folder / notebook).read_bytes())["cells"]:
            if cell["cell_type"] == "code":
                exec(source := "".join(cell["source"]), names)
                if f'data_path("{NAME}")' in source:
                    return names, eval(f"data_path({NAME!r})", names)

    names, later = run_until_it_reads("06_homework.ipynb")
    assert names["PREDICTIONS_FILE"] == later and later.samefile(f"{place}/{NAME}")
    names, later = run_until_it_reads("03_scores.ipynb")
    assert later == EXAMPLE and len(names["predictions"]) == 350
