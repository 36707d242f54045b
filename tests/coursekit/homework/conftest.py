"""A student who does the real notebook in this process, with their own answers."""

import contextlib
import functools
import json
import re
import warnings

import matplotlib.pyplot as plt
import nbformat
import pytest

from coursekit.exercises.feedback import grade
from coursekit.homework import notebook
from coursekit.homework.cells import cell_tasks
from coursekit.homework.judging import judge_all, row_marks
from coursekit.homework.observing import observe_task
from coursekit.homework.rubric import STEPS
from coursekit.homework.truth import load_truth
from coursekit.storage.locations import own_predictions
from tests.paths import NOTEBOOKS
from tools.handout import ANSWER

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
    cells = nbformat.read(NOTEBOOKS / "06_homework_solution.ipynb", as_version=4).cells
    return [
        (task, cell.source)
        for cell, task in zip(cells, cell_tasks(cells), strict=True)
        if cell.cell_type == "code" and "06-predict" not in cell.source
    ]


class Student:
    """``shown`` holds what the checks said, and ``verdicts`` what is marked."""

    def __init__(self):
        self.names, self.shown, self.observations = {}, {}, {}
        exec(TOOLS, self.names)

    def do(self, tasks, answers=None, edit=lambda code: code):
        """Run these tasks. In an answer, SOLUTION stands for the solution's lines."""
        for task in [0, *tasks]:
            self.waiting = [step.key for step in STEPS.values() if step.task == task]
            for owner, code in solution_code():
                if owner == task:
                    self._run(edit(code), (answers or {}).get(task))
            observed = json.dumps(observe_task(task, self.names), allow_nan=False)
            self.observations |= json.loads(observed)
        truth = load_truth(own_predictions())
        self.verdicts = judge_all(self.observations, truth)
        self.total = sum(row_marks(self.verdicts).values())
        return self

    def _run(self, code, answer):
        if answer is not None:
            code = ANSWER.sub(lambda found: answer.replace("SOLUTION", found[0]), code)
        code = re.sub(r"^check\(", "record(", code, flags=re.M).replace("=300", "=60")
        self.names["record"] = self._record
        # As in a notebook, a cell that fails does not stop the next one.
        may_fail = (
            contextlib.suppress(Exception) if answer else contextlib.nullcontext()
        )
        with warnings.catch_warnings(), may_fail:
            warnings.simplefilter("ignore")
            exec(code, self.names)

    def _record(self, name, answer, **given):
        feedback = grade(name, answer, **given)
        if self.waiting and STEPS[self.waiting[0]].exercise == name:
            self.shown[self.waiting.pop(0)] = feedback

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
    monkeypatch.setattr(notebook, "session", notebook.Session())
    monkeypatch.setattr(plt, "show", lambda: plt.close("all"))  # as Jupyter does
    return Student()
