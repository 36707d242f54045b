"""Judge observations against the data files. Nothing here runs a student's code.

A slip is counted once. A step that is rightly worked from an earlier wrong result keeps
its marks, provided that the earlier slip has already cost some step its marks.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from helpers.translation import N_

from ..exercises.diagnosis import Diagnosis
from .estimates import Basis, auc_slip, counts_slip, metrics_slip
from .models import (
    PART_A_VALUES,
    REFITTED,
    expected_test_scores,
    judge_model,
    judge_test_scores,
)
from .pictures import NOT_REDRAWN, picture_slip
from .plain import Seen, column
from .records import Record, up_to
from .rubric import ROWS, STEPS, THRESHOLD, Step
from .scores import FEWEST_ROWS, OTHER_FILE, judge_labels, judge_table
from .splits import judge_exploring, judge_split
from .truth import Truth
from .verdicts import (
    CREDIT,
    NOT_ATTEMPTED,
    NOT_CHECKED,
    Finding,
    Outcome,
    Slip,
    Traced,
    Verdict,
    found,
    needs,
    wrong,
)

Observations = Mapping[str, Any]
MOST_ROWS = 2000  # resampling more would let one record hold up a class
RESULTS: dict[str, Callable[[Seen, Basis, str], Slip | None]] = {
    "06-counts": counts_slip,
    "06-metrics": metrics_slip,
    "06-auc": auc_slip,
    "06-picture": picture_slip,
}
UNREADABLE = wrong(
    "unreadable",
    N_("The check cannot read this answer. Compare its form with what the task asks."),
)
FOLLOWS = N_(
    "This task is rightly worked, but from a wrong result of task {earlier}. Correct "
    "that task, and then run this one again."
)
CHANGED = N_(
    "This task starts from a wrong result of task {earlier}, which may have been "
    "changed after its check."
)


def judge_records(records: Mapping[str, Record], truth: Truth) -> dict[str, Verdict]:
    """The verdict on each step: what its record's check says, given this file."""
    unchecked = Verdict(NOT_CHECKED.outcome, NOT_CHECKED.diagnosis)
    verdicts = dict.fromkeys(STEPS, unchecked)
    observations: Observations = {}
    judged: dict[str, Verdict] = {}
    for key in (key for key in reversed(STEPS) if key in records):
        # A later record usually has the same earlier steps, which are judged once.
        if records[key].observations != up_to(key, observations):
            observations = records[key].observations
            judged = judge_all(observations, truth)
        verdicts[key] = judged[key]
    if verdicts["test_scores"].code == REFITTED.code and verdicts["model"].credit:
        verdicts["model"] = Verdict(Outcome.WRONG, REFITTED.diagnosis)
    return verdicts


def judge_all(observations: Observations, truth: Truth) -> dict[str, Verdict]:
    """The verdict on each step of observations that were made together."""
    work = _Work(observations, truth)
    verdicts: dict[str, Verdict] = {}
    counted: set[tuple[int, str]] = set()
    for step in STEPS.values():
        finding = work.findings[step.key] = work.judge(step)
        verdicts[step.key] = _verdict(finding, counted)
        counted |= {(task, slip.code) for task, slip in finding.passed_on(step.task)}
    # A refit costs the pipeline's marks, in whichever of the two cells it is made.
    is_only_slip = work.findings["test_scores"].own == (REFITTED,)
    is_new = verdicts["test_scores"].points_to is None
    if is_only_slip and is_new and verdicts["model"].credit:
        verdicts["test_scores"] = Verdict(Outcome.FOLLOWS, REFITTED.diagnosis, 10)
    source = [verdicts[key].outcome for key in ("read", "labels")]
    if Outcome.OTHER_FILE in source and source[-1] is not Outcome.CORRECT:
        return without_part_a(verdicts)
    return verdicts


def without_part_a(verdicts: Mapping[str, Verdict]) -> dict[str, Verdict]:
    """The verdicts of a student who did part A on another file than their own."""
    lost = Verdict(OTHER_FILE.outcome, OTHER_FILE.diagnosis)
    return {key: lost if STEPS[key].part == "A" else verdicts[key] for key in verdicts}


def row_marks(verdicts: Mapping[str, Verdict]) -> dict[str, float]:
    """The marks in each row of the rubric that has a verdict."""
    judged = {row.key: [s for s in row.steps if s.key in verdicts] for row in ROWS}
    return {
        key: sum(step.marks * verdicts[step.key].credit for step in steps)
        for key, steps in judged.items()
        if steps
    }


def _verdict(finding: Finding, counted: set[tuple[int, str]]) -> Verdict:
    new = [(t, slip) for t, slip in finding.inherited if (t, slip.code) not in counted]
    slips: list[tuple[int | None, Slip]] = [*new, *((None, s) for s in finding.own)]
    if slips:
        task, slip = min(slips, key=lambda pair: CREDIT.get(pair[1].outcome, 0))
        diagnosis = _with(CHANGED, task, slip) if task else slip.diagnosis
        return Verdict(slip.outcome, diagnosis, task)
    if finding.inherited:
        return following(*finding.inherited[0])
    return Verdict(Outcome.CORRECT)


def following(task: int, slip: Slip) -> Verdict:
    """The verdict on a step that is rightly worked from this task's slip."""
    return Verdict(Outcome.FOLLOWS, _with(FOLLOWS, task, slip), task)


def _with(template: str, task: int, slip: Slip) -> Diagnosis:
    cause = slip.diagnosis
    parameters = {**cause.parameters, "earlier": task}
    return Diagnosis(cause.code, template, *cause.templates, **parameters)


@dataclass
class _Work:
    """One student's observations, and what has been found in them so far."""

    observations: Observations
    truth: Truth
    findings: dict[str, Finding] = field(default_factory=dict)

    def judge(self, step: Step) -> Finding:
        seen = self.observations.get(step.key)
        try:
            if seen is None or seen.get("blank"):
                return found(NOT_ATTEMPTED)
            with np.errstate(all="ignore"):
                return self._judge(step, seen)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            # Observations come from the student's process, and can hold anything.
            return found(UNREADABLE)

    def _judge(self, step: Step, seen: Seen) -> Finding:
        match step.key:
            case "read":
                return judge_table(seen, self.truth)
            case "labels":
                table = self.observations.get("read", {}).get("table")
                return judge_labels(seen, self.truth, table, self.findings["read"])
            case "explore":
                return judge_exploring(seen)
            case "split":
                return judge_split(seen)
            case "model":
                return judge_model(seen)
            case "test_scores":
                fitted = self.observations.get("model", {})
                if "train" not in fitted:
                    return found(needs(10))
                return judge_test_scores(
                    seen, fitted, self.findings["model"], self.truth
                )
        return self._judge_result(step, seen)

    def _judge_result(self, step: Step, seen: Seen) -> Finding:
        """Find the basis on which a result is right. If there is none, say why not."""

        def slip_on(basis: Basis) -> Slip | None:
            return RESULTS[step.exercise](seen, basis, step.part)

        def fits(slip: Slip | None) -> bool:
            return slip is None or slip.outcome is Outcome.PARTIAL

        source = STEPS[step.needs[0]]
        finding, nearest = found(needs(source.task)), None
        for basis, inherited, is_given in self._bases(step, source, seen):
            slip = slip_on(basis)
            if slip is None:
                nearest = found(inherited=inherited)
                break
            # Rounding can let a result half fit one basis, and wholly fit a later one.
            if fits(slip):
                nearest = nearest or found(slip, inherited=inherited)
            elif is_given or finding.own[0].outcome is Outcome.BLANK:
                finding = found(slip, inherited=inherited)
        finding = nearest or self._unusable(source, seen) or finding
        slips = [*finding.own, *(slip for _task, slip in finding.inherited)]
        is_suspect = step.part == "B" and (
            PART_A_VALUES in slips or not all(map(fits, finding.own))
        )
        if is_suspect and fits(slip_on(Basis(self.truth.labels, self.truth.scores))):
            # Both picture tasks use `ax`, so a cell that stopped leaves the old one.
            is_left_over = step.key == "picture_b" and seen["file"]["B"] != "this"
            return found(NOT_REDRAWN if is_left_over else PART_A_VALUES)
        # The threshold is set in the task of the counts, so it is that task's own slip.
        own = [slip for task, slip in finding.inherited if task == step.task]
        rest = tuple(pair for pair in finding.inherited if pair[0] != step.task)
        return found(*own, *finding.own, inherited=rest)

    def _unusable(self, source: Step, seen: Seen) -> Finding | None:
        """Point back to a slip that leaves no labels and scores to judge on."""
        slips = self.findings[source.key].passed_on(source.task)
        if slips and not _basis(seen["y_true"], seen["y_score"]):
            return found(needs(slips[-1][0]))
        return None

    def _bases(
        self, step: Step, source: Step, seen: Seen
    ) -> Iterator[tuple[Basis, tuple[Traced, ...], bool]]:
        """What a result may be worked from, with its slips: the truth comes first."""
        earlier = self.observations.get(source.key) or {}
        if step.part == "A":
            yield Basis(self.truth.labels, self.truth.scores), (), False
        elif (
            needs(10) in self.findings[source.key].own or "model_on_test" not in earlier
        ):
            return
        elif basis := _basis(*expected_test_scores(earlier)):
            scoring = self.findings[source.key]
            leak = [(source.task, slip) for slip in scoring.own if slip == REFITTED]
            yield basis, (*scoring.inherited, *leak), False
        if not (given := _basis(seen["y_true"], seen["y_score"])):
            return
        now = {**earlier, "y_true": seen["y_true"], "y_score": seen["y_score"]}
        inherited = self._judge(source, now).passed_on(source.task)
        if any(slip.outcome is Outcome.BLANK for _task, slip in inherited):
            return
        yield given, inherited, True
        threshold = seen.get("threshold")
        if isinstance(threshold, float) and threshold != THRESHOLD:
            text = N_(
                "`THRESHOLD` is {given:g}, but the homework fixes it at {fixed:g}. "
                "Change it back."
            )
            slip = wrong("threshold_changed", text, given=threshold, fixed=THRESHOLD)
            moved = (*inherited, (STEPS["counts"].task, slip))
            yield replace(given, threshold=threshold), moved, False
        if "counts" in step.needs and (counts := self._given_counts(len(given.labels))):
            slips = self.findings["counts"].passed_on(STEPS["counts"].task)
            yield replace(given, given_counts=counts), slips, False

    def _given_counts(self, rows: int) -> tuple[int, int, int, int] | None:
        """The counts of task 3, if they are wrong but could be those of these rows."""
        names = STEPS["counts"].answer_roles
        counts = column([self.observations.get("counts", {}).get(x) for x in names])
        if counts is None or counts.min() < 0 or counts.sum() != rows:
            return None
        tp, fp, fn, tn = map(int, counts)
        return (tp, fp, fn, tn) if self.findings["counts"].own else None


def _basis(labels: Any, scores: Any) -> Basis | None:
    y, score = column(labels), column(scores)
    if y is None or score is None or len(y) != len(score) or set(y) != {0, 1}:
        return None
    return Basis(y, score) if FEWEST_ROWS <= len(y) <= MOST_ROWS else None
