"""``evalcourse report``: from a predictions file to a saved report."""

import argparse
import gc
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from helpers.translation import _

from ..storage.locations import expand_home
from ..text.language import current_language
from ..text.options import Together, as_flags, shell_word
from .saving import METRICS, PAGE, check_folder

# Those of `auc_ci`, which is too slow to import for --help.
AUC_METHODS = ("auto", "delong", "delong-logit", "newcombe", "bootstrap")


def number(text: str) -> float:
    """An option's value, with advice for those who type 0,5 or 1%."""
    try:
        return float(text)
    except ValueError:
        template = _(
            "{text!r} is not a plain number. Write 0.5 for 0,5 and 0.01 for 1%."
        )
        raise argparse.ArgumentTypeError(template.format(text=text)) from None


def named_number(text: str) -> tuple[str | None, float]:
    """``NAME=T`` for one model, or ``T`` for all."""
    name, equals, value = text.rpartition("=")
    return name if equals else None, number(value)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments to its parser."""
    # `run` asks for it, since "--lower-is-positive FILE" hands it to that option.
    parser.add_argument(
        "file",
        type=Path,
        metavar="FILE",
        help=_("a text or Excel table with a true label and a score for each sample"),
    ).required = False
    parser.set_defaults(usage_error=parser.error)
    parser.add_argument(
        "--out",
        type=Path,
        required=True,
        metavar="DIR",
        help=_("the folder for report.html, the table, the figures and metrics.json"),
    )
    _add_reading(parser)
    _add_analysis(parser)


def _add_reading(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(_("reading the file")).add_argument
    add("--label", metavar="COLUMN", help=_("the column of true labels"))
    add(
        "--score",
        action="append",
        metavar="COLUMN",
        help=_("the column of scores; repeat it to compare models"),
    )
    add("--pos-label", metavar="LABEL", help=_("the label of the positive class"))
    add(
        "--one-vs-rest",
        action="store_true",
        help=_("take every class other than --pos-label as negative"),
    )
    add(
        "--confidence-of",
        metavar="COLUMN",
        help=_("the score is the confidence in the class that this column predicts"),
    )
    add(
        "--where",
        action="append",
        metavar="COLUMN=VALUE[,VALUE]",
        help=_("keep only these rows; repeat it for another column"),
    )
    add(
        "--drop-missing",
        action="store_true",
        help=_("leave out rows that lack a label or a score, and count them"),
    )
    add = parser.add_argument_group(_("cohorts, patients and folds")).add_argument
    add("--by", metavar="COLUMN", help=_("give results for each cohort or subgroup"))
    add(
        "--threshold-from",
        metavar="VALUE",
        help=_("choose Youden's threshold in this value of --by, and apply it to all"),
    )
    add(
        "--cluster",
        action="append",
        metavar="COLUMN",
        help=_(
            "the patient of each row, so that intervals allow for repeated rows; "
            "repeat it with the hospital if each one numbers its own patients"
        ),
    )
    add(
        "--same-patients",
        action="store_true",
        help=_("equal ids in different cohorts are the same patient"),
    )
    add("--folds", metavar="COLUMN", help=_("each row's fold in a cross-validation"))
    add("--repeats", metavar="COLUMN", help=_("each row's repeat of those folds"))
    add(
        "--ignore",
        action="append",
        metavar="COLUMN",
        help=_("this column says nothing about the design; repeat it for another"),
    )
    add(
        "--ignore-others",
        action="store_true",
        help=_("ask about no other column; those with usual names still do their jobs"),
    )


def _add_analysis(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group(_("the analysis")).add_argument
    add(
        "--threshold",
        type=named_number,
        action="append",
        metavar="T",
        help=_(
            "classify a score of T or more as positive; write NAME=T for one model "
            "(default: 0.5 for probabilities, otherwise Youden's, marked as optimistic)"
        ),
    )
    add(
        "--prevalence",
        type=number,
        metavar="P",
        help=_("also give PPV and NPV at this prevalence, such as 0.01"),
    )
    add(
        "--lower-is-positive",
        action="append",
        nargs="?",
        metavar="NAME",
        help=_(
            "for a marker that falls in disease: classify a score of T or less as "
            "positive; with a NAME, for that model only"
        ),
    )
    add(
        "--probabilities",
        action=argparse.BooleanOptionalAction,
        help=_(
            "whether the scores are risks (default: yes if they lie from 0 to 1 under "
            "a name such as risk or prob)"
        ),
    )
    add(
        "--auc-method",
        choices=AUC_METHODS,
        default="auto",
        help=_("the interval of the AUC; delong is that of pROC (default: auto)"),
    )
    add(
        "--confidence-level",
        type=number,
        default=0.95,
        metavar="LEVEL",
        help=_("the level of every interval (default: 0.95)"),
    )
    add(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help=_("the seed of the resampled intervals (default: 0)"),
    )


@contextmanager
def _asking_with_command(file: str, typed: list[str]) -> Iterator[None]:
    """End the reader's questions with the user's own command and the likely answers."""
    from ..reading.asking import OpenQuestionsError, likely_answers, unanswered

    try:
        yield
    except OpenQuestionsError as error:
        answers = likely_answers(error.questions)
        replaced = argparse.ArgumentParser(add_help=False)
        for option in answers.keys() & {"by", "cluster"}:
            replaced.add_argument(f"--{option}")
        typed = replaced.parse_known_args(typed)[1]
        command = " ".join([*map(shell_word, typed), str(Together(answers))])
        raise unanswered(file, error.questions, command) from None


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """Python would spend a tenth of a run searching fresh imports for garbage."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_fewer_collections()
def run(args: argparse.Namespace) -> None:
    """Read, evaluate, save and summarise. User errors are ValueError or OSError."""
    file, falling = args.file, list(args.lower_is_positive or [])
    if file is None:
        if not any(falling):
            args.usage_error(_("the following arguments are required: FILE"))
        place = max(place for place, name in enumerate(falling) if name)
        file, falling[place] = Path(falling[place]), None
    path, folder = expand_home(file), expand_home(args.out)
    check_folder(folder, path, [PAGE, METRICS])
    if args.seed < 0:
        raise ValueError(_("--seed must be 0 or more, not {n}.").format(n=args.seed))

    from ..reading.predictions import read_predictions

    with as_flags(), _asking_with_command(path.name, args.typed):
        predictions = read_predictions(
            path,
            label=args.label,
            score=args.score,
            pos_label=args.pos_label,
            drop_missing=args.drop_missing,
            where=args.where,
            by=args.by,
            cluster=args.cluster,
            one_vs_rest=args.one_vs_rest,
            confidence_of=args.confidence_of,
            folds=args.folds,
            repeats=args.repeats,
            same_patients=args.same_patients,
            ignore=args.ignore,
            ignore_others=args.ignore_others,
        )

        from .evaluation import evaluate

        named = dict(args.threshold or [])
        for_all = dict.fromkeys(predictions.score_columns, named.pop(None, None))
        report = evaluate(
            predictions,
            threshold=for_all | named,
            threshold_from=args.threshold_from,
            prevalence=args.prevalence,
            probabilities=args.probabilities,
            lower_is_positive=None in falling or falling,
            auc_method=args.auc_method,
            confidence_level=args.confidence_level,
            random_state=args.seed,
        )
        saved = report.save(folder)
        ending = _("Full report, with its assumptions: {path}").format(path=saved)
        print(f"{report.summary()}\n\n{ending}")

    from ..text.chinese import figure_language, no_font_notice

    if figure_language() != current_language():
        print(no_font_notice())
