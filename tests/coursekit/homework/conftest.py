"""A student who does the real notebook in this process, with their own answers."""

import functools
import re

import nbformat
import pytest

from coursekit.homework.judging import judge_records, row_marks
from coursekit.homework.records import KEY, read_record
from coursekit.homework.truth import load_truth
from coursekit.storage.locations import own_predictions
from tests.paths import NOTEBOOKS
from tools.handout import ANSWER

from .kernel import Kernel

TOOLS = """
from scipy import stats
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.frozen import FrozenEstimator
from sklearn.linear_model import LinearRegression
from sklearn.metrics import RocCurveDisplay, confusion_matrix, roc_auc_score, roc_curve
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from helpers import ConfusionCounts, proportion_ci
"""


@functools.cache
def solution_code():
    """The code up to the last task, with each cell's task: 0 before the first."""
    found = []
    for cell in nbformat.read(NOTEBOOKS / "06_homework_solution.ipynb", 4).cells:
        tags = " ".join(cell.metadata.get("tags", []))
        if "after-tasks" in tags:
            return found
        if cell.cell_type == "code" and "06-predict" not in cell.source:
            found.append((int(re.sub(r"\D", "", tags) or 0), cell.source))


class Student:
    """``shown`` holds what the checks said, and ``verdicts`` what is marked."""

    def __init__(self):
        self.kernel, self.shown, self.records, self.printed = Kernel(), {}, {}, ""
        self.names = self.kernel.names
        exec(TOOLS, self.names)

    def do(self, tasks, answers=None, edit=lambda code: code):
        """Run these tasks. In an answer, SOLUTION stands for the solution's lines."""
        for task in [0, *tasks]:
            for owner, code in solution_code():
                if owner == task:
                    self._answer(edit(code), (answers or {}).get(task))
        self.verdicts = judge_records(self.records, load_truth(own_predictions()))
        self.total = sum(row_marks(self.verdicts).values())
        return self

    @property
    def observations(self):
        return {key: record.observations[key] for key, record in self.records.items()}

    def _answer(self, code, answer):
        if answer is not None:
            code = ANSWER.sub(lambda found: answer.replace("SOLUTION", found[0]), code)
        error = self.run(code)
        assert answer or not error, error
        if error and "\ncheck(" in code:  # the student asks the check what is wrong
            self.run(code[code.index("\ncheck(") :])

    def run(self, code):
        """Run one cell, and return its error, if it has one."""
        self.kernel.shown.clear()
        stream, *outputs = self.kernel.run(code)
        self.printed += stream["text"]
        for output, feedback in zip(outputs, self.kernel.shown, strict=False):
            if stored := output["metadata"].get(KEY):
                self.records[stored["step"]] = read_record(stored)
                self.shown[stored["step"]] = feedback
        return outputs and outputs[-1].get("evalue")

    def assert_result(self, key, code="", outcome=None):
        """The notebook and the marking give this code: "" for a right answer."""
        verdict = self.verdicts[key]
        assert verdict.code == code, verdict.message
        assert outcome is None or verdict.outcome == outcome, verdict
        assert "{" not in verdict.message
        if key in self.shown:
            diagnosis = self.shown[key].diagnosis
            assert (diagnosis.code if diagnosis else "") == code
        else:
            assert code, "a right answer reaches its check"


@pytest.fixture
def student(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Student()
