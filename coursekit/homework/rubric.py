"""What the homework asks for, and what each part of it is worth."""

from collections.abc import Mapping
from dataclasses import dataclass

from helpers.translation import N_, _

from ..text.punctuation import comma_list

PREDICTIONS = "BreastCancer_predict.txt"
PICTURES = {"A": "roc_part_a.png", "B": "roc_part_b.png"}
THRESHOLD = 0.5
PICTURE_COLUMN = "task_6"  # the teacher marks the picture that comes with a sheet
LAST_TASK_OF_PART_A = 7


def part_of(task: int) -> str:
    return "A" if task <= LAST_TASK_OF_PART_A else "B"


@dataclass(frozen=True)
class Step:
    """One automatic check. ``variables`` names the notebook's variable in each role."""

    key: str
    task: int
    exercise: str
    marks: int
    needs: tuple[str, ...]
    variables: Mapping[str, str]

    @property
    def part(self) -> str:
        return part_of(self.task)

    @property
    def answer_roles(self) -> tuple[str, ...]:
        """The roles that the student fills in, in the order that `check` takes them."""
        return _ANSWER_ROLES.get(self.exercise, ("answer",))

    @property
    def answer_names(self) -> list[str]:
        return [self.variables[role] for role in self.answer_roles]


_ANSWER_ROLES = {
    "06-read": ("table",),
    "06-labels": ("y_true", "y_score"),
    "06-counts": ("tp", "fp", "fn", "tn"),
    "06-explore": ("n_missing", "n_repeats"),
    "06-split": ("train", "test"),
    "06-model": ("model",),
    "06-test-scores": ("y_true", "y_score"),
}


def _same_names(*names: str) -> dict[str, str]:
    return {name: name for name in names}


_A = _same_names("y_true", "y_score")
_B = {"y_true": "y_test", "y_score": "test_score"}
_CUT = {"threshold": "THRESHOLD"}
_COUNTS = _same_names("tp", "fp", "fn", "tn")
_SETS = _same_names("train", "test")

# fmt: off
STEPS = {step.key: step for step in (
    Step("read", 1, "06-read", 5, (), _same_names("table")),
    Step("labels", 2, "06-labels", 5, ("read",), _A),
    Step("counts", 3, "06-counts", 7, ("labels",), {**_COUNTS, **_A, **_CUT}),
    Step("metrics_a", 4, "06-metrics", 8, ("labels", "counts"),
         {"answer": "metrics", **_A, **_CUT}),
    Step("auc_a", 5, "06-auc", 7, ("labels",), {"answer": "auc_a", **_A}),
    Step("picture_a", 6, "06-picture", 8, ("labels",),
         {"answer": "ax", "file": "picture_a", **_A}),
    Step("explore", 8, "06-explore", 5, (), _same_names("n_missing", "n_repeats")),
    Step("split", 9, "06-split", 10, (), _SETS),
    Step("model", 10, "06-model", 10, ("split",), {"model": "model", **_SETS}),
    Step("test_scores", 11, "06-test-scores", 5, ("model",),
         {**_B, **_same_names("model", "test")}),
    Step("auc_b", 12, "06-auc", 3, ("test_scores",), {"answer": "auc_b", **_B}),
    Step("metrics_b", 12, "06-metrics", 3, ("test_scores",),
         {"answer": "metrics_b", **_B, **_CUT}),
    Step("picture_b", 13, "06-picture", 4, ("test_scores",),
         {"answer": "ax", "file": "picture_b", **_B}),
)}
# fmt: on


@dataclass(frozen=True)
class Row:
    """A row of the rubric. The teacher gives the marks of a written answer."""

    tasks: tuple[int, ...]
    criterion: str
    written_marks: int = 0

    @property
    def key(self) -> str:
        word = "task" if len(self.tasks) == 1 else "tasks"
        return "_".join([word, *map(str, self.tasks)])

    @property
    def part(self) -> str:
        return part_of(self.tasks[0])

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for step in STEPS.values() if step.task in self.tasks)

    @property
    def marks(self) -> int:
        return self.written_marks + sum(step.marks for step in self.steps)

    @property
    def is_written(self) -> bool:
        return self.written_marks > 0


ROWS = (
    Row((1, 2), N_("Every row is read, and malignant is the positive class.")),
    Row((3, 4), N_("The four counts are right, and each metric has its interval.")),
    Row((5, 6), N_("The AUC has its interval, and the labelled curve is saved.")),
    Row((7,), N_("You give the sizes, threshold and intervals, and a reason."), 10),
    Row((8, 9), N_("The counts are right, and the split is stratified and by id.")),
    Row((10,), N_("The pipeline fills and scales, and learns from `train` only.")),
    Row((11, 12, 13), N_("The test results have intervals, and the curve is saved.")),
    Row((14,), N_("A reader could repeat the work, and you name a limitation."), 10),
)
WRITTEN_TASKS = [row.tasks[0] for row in ROWS if row.is_written]


def rows_of(parts: str) -> list[Row]:
    """The rows of a homework that has the parts "A" or "AB"."""
    return [row for row in ROWS if row.part in parts]


def rubric_table(parts: str = "AB") -> str:
    """The rubric in Markdown, as the notebook shows it."""
    lines = [_("| Tasks | Marks | For full marks |"), "|---|---|---|"]
    for row in rows_of(parts):
        tasks = comma_list(row.tasks)
        lines.append(f"| {tasks} | {row.marks} | {_(row.criterion)} |")
    return "\n".join(lines)
