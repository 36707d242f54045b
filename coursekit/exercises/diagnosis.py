"""What is wrong with an answer, as data that can be counted, stored and translated."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from helpers.translation import _

from ..text.punctuation import running_text

Parameter = str | int | float


class NotAttemptedError(Exception):
    """The answer is still the ``...`` that was handed out."""


class StudentCodeError(Exception):
    """The student's function raised ``__cause__`` on the call in the message."""


@dataclass(frozen=True, init=False)
class Diagnosis:
    """A stable code, the sentences that explain it, and the values of their fields.

    Examples
    --------
    >>> print(Diagnosis("wrong_rows", "The table has {n} rows.", n=3))
    The table has 3 rows.
    """

    code: str
    templates: tuple[str, ...]
    parameters: Mapping[str, Parameter] = field(hash=False)

    def __init__(self, code: str, /, *templates: str, **parameters: Parameter) -> None:
        # A NumPy scalar becomes a plain number, which JSON can hold.
        plain = {
            name: value.item() if hasattr(value, "item") else value
            for name, value in parameters.items()
        }
        vars(self).update(code=code, templates=templates, parameters=plain)

    @property
    def message(self) -> str:
        """The explanation, in the current language."""
        return running_text(self._filled(_(template)) for template in self.templates)

    def _filled(self, text: str) -> str:
        # A teacher's sentence has no fields, and may hold braces of its own.
        has_fields = any("{" + name in text for name in self.parameters)
        return text.format(**self.parameters) if has_fields else text

    def __str__(self) -> str:
        return self.message

    def to_json(self) -> dict[str, Any]:
        """Plain values, which `from_json` reads back."""
        return {
            "code": self.code,
            "templates": list(self.templates),
            "parameters": dict(self.parameters),
        }

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """The diagnosis that `to_json` stored."""
        return cls(stored["code"], *stored["templates"], **stored["parameters"])


class Mistake:
    """A known slip: its code, its explanation, and each answer that it leads to."""

    def __init__(self, code: str, template: str, answer: Any, /, *also: Any) -> None:
        self.diagnosis = Diagnosis(code, template)
        self.answers = (answer, *also)
