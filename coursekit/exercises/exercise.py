"""What every kind of exercise has."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from helpers.translation import _

from .diagnosis import Diagnosis, Mistake


class DefinitionError(ValueError):
    """A fault in an exercise's file, and not in a student's answer."""


@dataclass(frozen=True)
class Exercise:
    """``diagnose`` returns what is wrong with an answer, or None.

    The texts are in English, and are translated when shown. ``solution`` shows the
    right ``letters`` of a choice, or the ``code`` that gives the answer. ``examine``
    also returns metadata to keep in the check's output, and sees blank answers too.
    """

    diagnose: Callable[..., Diagnosis | None]
    explanation: str
    hints: Sequence[str]
    mistakes: Sequence[Mistake] = ()
    parts: Sequence[str] = ()
    letters: Sequence[str] = ()
    code: str = ""
    examine: Callable[..., tuple[Diagnosis | None, dict[str, Any]]] | None = None


def only_fit(
    mistakes: Iterable[Mistake], fits: Callable[[Any], bool]
) -> Diagnosis | None:
    """The one mistake that gives this answer. If several do, naming one is a guess."""
    found = [mistake for mistake in mistakes if any(map(fits, mistake.answers))]
    return found[0].diagnosis if len(found) == 1 else None


def require_wrong(mistakes: Iterable[Mistake], passes: Callable[[Any], bool]) -> None:
    for mistake in mistakes:
        if any(map(passes, mistake.answers)):
            message = _("The mistake `{code}` has an answer that counts as right.")
            raise DefinitionError(message.format(code=mistake.diagnosis.code))


def as_text(key: str, value: object) -> str:
    """A text on one line, however its author broke it."""
    if not isinstance(value, str) or not value.strip():
        raise DefinitionError(_("`{key}` must be a text in quotes.").format(key=key))
    return " ".join(value.split())


def as_texts(key: str, value: object) -> list[str]:
    if isinstance(value, list | tuple) and {type(text) for text in value} == {str}:
        return [as_text(key, text) for text in value]
    message = _('`{key}` must be a list of texts, such as `["One.", "Two."]`.')
    raise DefinitionError(message.format(key=key))


def as_tolerance(value: object) -> float:
    if isinstance(value, int | float) and not isinstance(value, bool) and value >= 0:
        return value
    raise DefinitionError(_("`tolerance` must be a number that is not negative."))
