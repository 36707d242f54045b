"""How the reader's notes and errors are filled in."""

from collections.abc import Iterable, Mapping
from itertools import islice

from helpers.translation import _

from ..text.options import Option
from ..text.punctuation import comma_list, mark

_OPTIONS = ("label", "score", "pos_label", "where", "confidence_of")


def fill(message: str, /, **fields: object) -> str:
    """Any message may also name an option, in a field such as {score_option}."""
    return message.format(
        **{f"{name}_option": Option(name) for name in _OPTIONS} | fields
    )


def refusal(message: str, /, **fields: object) -> ValueError:
    return ValueError(fill(message, **fields))


def quoted(text: str) -> str:
    """A file's text, shortened and with control characters made visible."""
    return repr(text if len(text) <= 50 else f"{text[:47]}...")


def listed(texts: Iterable[str], most: int = 8) -> str:
    """The first few texts, each quoted."""
    shown = [quoted(text) for text in islice(texts, most + 1)]
    return comma_list([*shown[:most], *(["..."] if shown[most:] else [])])


def describe_jobs(file: str, jobs: Mapping[str, Iterable[str]]) -> str:
    """One sentence on which columns of a file did which job."""
    return _("Read {file}: {jobs}.").format(file=file, jobs=list_jobs(jobs))


def list_jobs(jobs: Mapping[str, Iterable[str]]) -> str:
    wording = {
        "label": _("labels from {columns}"),
        "score": _("scores from {columns}"),
        "by": _("subsets from {columns}"),
        "cluster": _("patients from {columns}"),
        "folds": _("folds from {columns}"),
        "repeats": _("repeats from {columns}"),
        "ignore": _("ignoring {columns}"),
    }
    parts = (wording[job].format(columns=listed(jobs[job], 10)) for job in jobs)
    return mark("; ").join(parts)
