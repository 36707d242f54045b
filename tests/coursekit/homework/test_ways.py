"""The homework's checks accept each right way in ways.py, and refuse each wrong one."""

import matplotlib.pyplot as plt
import pytest

from coursekit.exercises.feedback import Verdict
from coursekit.homework.rubric import STEPS

from .ways import RIGHT, USUAL, WRONG

MORE_TOOLS = """
from scipy.stats import mannwhitneyu
from sklearn.base import clone
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB
from sklearn.preprocessing import RobustScaler
from statsmodels.stats.proportion import proportion_confint
"""


def work(student, cells):
    """Do the changed tasks, and the tasks whose results they use."""
    exec(MORE_TOOLS, student.names)
    keys = set(cells)
    for step in reversed(STEPS.values()):
        if step.key in keys:
            keys |= set(step.needs) | ({"explore"} if step.part == "B" else set())
    answers = {}
    for key, code in (USUAL | cells).items():
        task = STEPS[key].task
        answers[task] = f"{answers.get(task, '')}{code}\n"
    student.do(sorted({STEPS[key].task for key in keys}), answers)
    plt.close("all")


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_way_is_correct(student, name):
    work(student, RIGHT[name])
    for key in RIGHT[name]:
        student.assert_result(key, outcome="correct")


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_way_is_refused(student, name):
    key, cells = WRONG[name]
    work(student, cells)
    assert student.shown[key].verdict is Verdict.NOT_YET
    # A second fit in task 11 costs the pipeline's marks.
    is_refitted = student.verdicts[key].code == "refitted_on_test"
    assert student.verdicts["model" if is_refitted else key].credit < 1
