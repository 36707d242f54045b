"""The wording of the questions that a file leaves open."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from typing import Any

from helpers.cautions import Caution
from helpers.translation import N_, _

from ..text.options import Option, Together
from .columns import Column
from .design import JOBS, Options
from .messages import listed, quoted
from .selection import as_list

MOST_LISTED = 12

_WORDING = {
    "training_rows": N_(
        "The column {column} ({values}) marks some rows as training data. A model does "
        "better on those rows, so they must not be pooled with others. "
        "Probably: {option}"
    ),
    "repeated_patients": N_(
        "The column {column} ({values}) has {count:,} different values in {rows:,} "
        "rows. Are these patients with several rows each? Probably: {option}"
    ),
    "stacked_rows": N_(
        "The column {column} ({values}) seems to have the same samples under each "
        "value. Are these models, readers or outcomes, each with results of its own? "
        "Probably: {option}"
    ),
    "subsets": N_(
        "The column {column} ({values}) divides the rows. Are these cohorts or "
        "hospitals, each with results of its own? Probably: {option}"
    ),
    "unused_column": N_(
        "The column {column} ({values}) divides the rows. May they be pooled? "
        "Probably: {option}"
    ),
    "unknown_column": N_(
        "The column {column} ({values}) divides the rows. Does it mark training rows, "
        "cohorts or hospitals? Only if it does not: {option}"
    ),
    "folds": N_(
        "The column {column} ({values}) divides the same patients several times, each "
        "time in another way. Are these the folds of a repeated cross-validation? "
        "Probably: {option}"
    ),
    "repeats": N_(
        "Patients change their fold with the column {column} ({values}). If it marks "
        "visits or slides, the models were tested on their own training patients. Only "
        "if it counts the repeats of the cross-validation: {option}"
    ),
    "recurring_ids": N_(
        "The column {column} ({values}) has the same ids under several values of "
        "{cohort}. Do these share patients? If each numbers its own, name both columns "
        "with {cluster}. Probably: {option}"
    ),
    "own_numbering": N_(
        "The column {column} ({values}) has the same ids under several values of "
        "{cohort}. Does each number its own patients? If they share patients, use "
        "{same_patients}. Probably: {option}"
    ),
    "few_clusters": N_(
        "The column {column} ({values}) has only {count:,} values, which is too few to "
        "take as patients and gives no reliable interval. Centres are better reported "
        "one by one. Probably: {option}"
    ),
    "confidence_scores": N_(
        "The predicted classes in {column} ({values}) do not follow from the scores. "
        "Is the score the confidence in whichever class was predicted? "
        "Probably: {option}"
    ),
    "other_calls": N_(
        "The predicted classes in {column} ({values}) do not follow from the scores at "
        "any threshold. Do they belong to another model? Probably: {option}"
    ),
    "censored_outcome": N_(
        "The column {column} ({values}) may be a follow-up time. If it is, patients "
        "who left early may have had the event later, and to count them as negative or "
        "to leave them out biases every result. Then give {label} an outcome known "
        "for everyone at one fixed time, or use survival methods, such as those of "
        "scikit-survival or R's timeROC. Only if it is not the follow-up of this "
        "outcome: {option}"
    ),
    "rounded_ids": N_(
        "A spreadsheet has rounded the ids in {column} ({values}), so different "
        "patients now look alike. Export the file again, with that column formatted as "
        "text. Only if every row is a different patient: {option}"
    ),
}
_NO_OPTION_MENDS = {"censored_outcome", "rounded_ids"}
ONLY_TRAINING = Caution(
    "only_training",
    N_(
        "All rows seem to be training rows, so all results are optimistic. "
        "Evaluate the model on samples that played no part in building it."
    ),
)


@dataclass(frozen=True)
class Question:
    """Something that the file leaves open, and options that would settle it."""

    caution: Caution
    answer: Options
    is_likely: bool  # otherwise the answer is the user's to give, and in no command


def ask(
    code: str,
    column: Column,
    job: str = "",
    *,
    cohort: object = None,
    is_likely: bool = True,
    **more: object,
) -> Question:
    """The answer gives the column this `job`, and sets any more options."""
    answer = dict(more)
    if job:
        answer[job] = [column.reference] if job == "ignore" else column.reference
    if job in JOBS and column.gaps(job).any():
        answer["drop_missing"] = True
    caution = Caution(
        code,
        _WORDING[code],
        column=str(column),
        values=listed(column.values, 5),
        count=len(column.values),
        rows=len(column.codes),
        cohort=str(cohort),
        option=Together(answer),
        label=Option("label"),
        cluster=Option("cluster"),
        same_patients=Option("same_patients", True),
    )
    return Question(caution, answer, is_likely)


def with_answer(options: Options, answer: Options) -> dict[str, Any]:
    """An answer adds to `ignore` and `where`, and replaces any other option."""
    merged = {**options, **answer}
    if "ignore" in answer:
        merged["ignore"] = [*as_list(options.get("ignore")), *answer["ignore"]]
    if "where" in answer:
        merged["where"] = {**options.get("where", {}), **answer["where"]}
    return merged


def likely_answers(questions: Sequence[Question]) -> Options:
    """The options to add, for the questions that have a likely answer."""
    return reduce(with_answer, (q.answer for q in questions if q.is_likely), {})


class OpenQuestionsError(ValueError):
    """Asks all the questions, and ends with the command that is probably right."""

    questions: Sequence[Question]


def unanswered(file: str, questions: Sequence[Question], command: str) -> ValueError:
    opening = _("No results yet: they depend on what these columns of {file} mean.")
    lines = [f"- {question.caution}" for question in questions[:MOST_LISTED]]
    if more := questions[MOST_LISTED:]:
        lines.append(_("- There are {n:,} more such columns.").format(n=len(more)))
    choices = _(
        "Name a column with {by} for separate results, {cluster} for patients, or "
        "{ignore} if it says nothing about the design. {where} keeps one value at a "
        "time. For cross-validation, use {folds} and {repeats}."
    )
    jobs = ("by", "cluster", "ignore", "where", "folds", "repeats")
    ending = _("If the answers above are right, run:")
    if any(question.caution.code in _NO_OPTION_MENDS for question in questions):
        ending = _("Only if the conditions above are true of your data, run:")
    if not all(question.is_likely for question in questions):
        ending = _(
            "Only you can answer some of these, and to pool training rows or hospitals "
            "would flatter the model. Add your answers to the command below. If the "
            "remaining columns say nothing about the design, add {option}."
        ).format(option=Option("ignore_others", True))
    blocks = [
        opening.format(file=quoted(file)),
        "\n".join(lines),
        choices.format(**{job: Option(job) for job in jobs}),
        ending,
        f"    {command}".rstrip(),
    ]
    error = OpenQuestionsError("\n\n".join(blocks))
    error.questions = questions
    return error


def shared_patients(column: Column) -> Caution:
    template = N_(
        "Some values of the column {column} occur both in these rows and in the "
        "training rows that were left out. A model does better on patients that it "
        "has seen, so these results are optimistic. Split the data by patient, and "
        "train again."
    )
    return Caution("shared_patients", template, column=str(column))
