"""What a student calls: `check`, `hint` and `solution`."""

import html
import re
import traceback
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from helpers.translation import N_, _

from ..text.punctuation import mark, running_text
from ..workspace.start_page import note_correct
from .comparing import is_blank
from .diagnosis import Diagnosis, NotAttemptedError, StudentCodeError
from .exercise import Exercise
from .registry import find

GREEN, ORANGE, GREY = "#009E73", "#E69F00", "#999999"
NOT_ATTEMPTED = Diagnosis("not_attempted", N_("Replace each `...` and run again."))
COMMENT = re.compile(r"(?<=# ).+")  # in a solution's code; each is a message
_hints_shown: Counter[str] = Counter()


class Verdict(StrEnum):
    """How an answer was judged."""

    CORRECT = "correct"
    NOT_YET = "not_yet"
    NOT_ATTEMPTED = "not_attempted"
    STOPPED = "stopped"

    @property
    def label(self) -> str:
        """The verdict in the current language."""
        return {
            Verdict.CORRECT: _("Correct"),
            Verdict.NOT_YET: _("Not yet"),
            Verdict.NOT_ATTEMPTED: _("Not attempted yet"),
            Verdict.STOPPED: _("Your code stopped"),
        }[self]


@dataclass(frozen=True, repr=False)
class Box:
    """A heading, a message and perhaps some code, as a notebook shows them."""

    heading: str
    message: str
    code: str = ""
    border: str = GREY

    def __repr__(self) -> str:
        text = running_text([self.heading + mark("."), self.message])
        return f"{text}\n{self.code}".strip()

    def _repr_html_(self) -> str:
        message = html.escape(self.message, quote=False)
        message = re.sub(r"`([^`]+)`", r"<code>\1</code>", message)
        code = f"<pre>{html.escape(self.code)}</pre>" if self.code else ""
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="padding:2px 10px;'
            f'border-left:4px solid {self.border}">'
            f"<b>{html.escape(self.heading)}{mark('.')}</b> {message}{code}</div>"
        )


@dataclass(frozen=True, repr=False)
class Feedback:
    """The verdict on one answer. ``diagnosis`` is None only when it is correct."""

    exercise: str
    verdict: Verdict
    diagnosis: Diagnosis | None = None
    code: str = ""
    metadata: dict[str, Any] = field(default_factory=dict)

    @property
    def message(self) -> str:
        """The reason for the verdict, in the current language."""
        if self.diagnosis is None:
            return _explanation(find(self.exercise))
        if self.verdict is Verdict.STOPPED:
            return self.diagnosis.message
        ask = _('`hint("{name}")` gives a hint.').format(name=self.exercise)
        return running_text([self.diagnosis.message, ask])

    def _box(self) -> Box:
        borders = {Verdict.CORRECT: GREEN, Verdict.NOT_ATTEMPTED: GREY}
        border = borders.get(self.verdict, ORANGE)
        return Box(self.verdict.label, self.message, self.code, border)

    def __repr__(self) -> str:
        return repr(self._box())

    def _repr_html_(self) -> str:
        return self._box()._repr_html_()


def grade(name: str, answer: object, /, **given: object) -> Feedback:
    """Judge an answer without showing or recording anything."""
    exercise = find(name)
    if exercise.examine:
        return _examined(name, *exercise.examine(answer, **given))
    try:
        if is_blank((answer, *given.values())):
            raise NotAttemptedError
        diagnosis = exercise.diagnose(answer, **given)
    except NotAttemptedError:
        return Feedback(name, Verdict.NOT_ATTEMPTED, NOT_ATTEMPTED)
    except StudentCodeError as stopped:
        return _explain(name, stopped)
    return Feedback(name, Verdict.NOT_YET if diagnosis else Verdict.CORRECT, diagnosis)


def _examined(name: str, found: Diagnosis | None, metadata: dict[str, Any]) -> Feedback:
    if found and found.code == NOT_ATTEMPTED.code:
        return Feedback(name, Verdict.NOT_ATTEMPTED, NOT_ATTEMPTED, metadata=metadata)
    verdict = Verdict.NOT_YET if found else Verdict.CORRECT
    return Feedback(name, verdict, found, metadata=metadata)


def _explain(name: str, stopped: StudentCodeError) -> Feedback:
    error = stopped.__cause__
    assert error is not None
    # The bare word is also in NumPy's message about an index that is not an integer.
    if re.search(r"'ellipsis'|type ellipsis", str(error)):
        return Feedback(name, Verdict.NOT_ATTEMPTED, NOT_ATTEMPTED)
    # The first frame outside this package is the student's own function.
    frames = traceback.extract_tb(error.__traceback__)
    own = [f for f in frames if Path(f.filename).parent != Path(__file__).parent]
    line = own[0].line if own else ""
    diagnosis = Diagnosis(
        "stopped",
        N_("That happens to everyone. Trying `{call}`, your function raised this:"),
        call=str(stopped),
    )
    code = f"{line or ''}\n{type(error).__name__}: {error}".strip()
    return Feedback(name, Verdict.STOPPED, diagnosis, code)


def _explanation(exercise: Exercise) -> str:
    letters = [f"({letter})" for letter in exercise.letters]
    return " ".join([*letters, _(exercise.explanation)])


def _show(box: Box | Feedback) -> None:
    from IPython.display import display  # slow to import

    if isinstance(box, Feedback) and box.metadata:
        display(box, metadata=box.metadata)
    else:
        display(box)


def check(name: str, answer: object, /, **given: object) -> None:
    """Say whether an answer is right and, if it is not, what probably went wrong.

    Parameters
    ----------
    name : str
        The exercise's name, as its cell gives it.
    answer
        A number, a letter or a function. ``...`` means not attempted.
    **given
        The data that a homework answer was computed from.

    Examples
    --------
    >>> check("03-mcc", ...)
    Not attempted yet. Replace each `...` and run again. `hint("03-mcc")` gives a hint.
    """
    feedback = grade(name, answer, **given)
    if feedback.verdict is Verdict.CORRECT:
        note_correct(name, part=given.get("part"))
    _show(feedback)


def hint(name: str) -> None:
    """Show an exercise's next hint. After the last one they start again.

    Examples
    --------
    >>> hint("03-mcc")  # doctest: +ELLIPSIS
    Hint 1 of ...
    """
    hints = find(name).hints
    number = _hints_shown[name] % len(hints) + 1
    _hints_shown[name] += 1
    more = _("Run this again for the next hint.")
    if number == len(hints):
        more = _('That was the last hint; there is still `solution("{name}")`.')
    heading = _("Hint {number} of {total}").format(number=number, total=len(hints))
    _show(Box(heading, running_text([_(hints[number - 1]), more.format(name=name)])))


def solution(name: str) -> None:
    """Show an exercise's worked solution.

    Examples
    --------
    >>> solution("03-mcc")  # doctest: +ELLIPSIS
    Solution. ...
    """
    exercise = find(name)
    code = COMMENT.sub(lambda comment: _(comment[0]), exercise.code)
    _show(Box(_("Solution"), _explanation(exercise), code))
