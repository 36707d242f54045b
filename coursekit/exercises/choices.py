"""Judging an answer that is one letter, or several."""

import re
import string
import unicodedata
from collections.abc import Sequence

from helpers.translation import N_

from .diagnosis import Diagnosis, Mistake
from .exercise import only_fit


def letters_in(answer: object) -> set[str]:
    """The letters of an answer such as ``"a, c and d"``, ``"ACD"`` or a list."""
    text = re.sub(r"\band\b|和", "", _typed_text(answer))
    # A hyphen stays, so that the range "a-h" is not read as two letters.
    return set(re.findall(r"[\w-]", text))


def diagnose_letter(
    right: str, mistakes: Sequence[Mistake], given: object
) -> Diagnosis | None:
    letter = _typed_text(given).strip(string.whitespace + "()[]【】.。,、'\"“”‘’")
    if letter == right:
        return None
    return only_fit(mistakes, lambda wrong: wrong == letter) or Diagnosis(
        "not_an_option",
        N_("Answer with one of {options}, in quotes."),
        options=", ".join(f'"{option}"' for option in _options([right], mistakes)),
    )


def diagnose_letters(
    right: Sequence[str],
    mistakes: Sequence[Mistake],
    parts: Sequence[str],
    given: object,
) -> Diagnosis | None:
    """Name the first wrong letter, or else advise on the first that is missing."""
    letters, options = letters_in(given), _options(right, mistakes)
    if not letters or not letters <= set(options):
        return Diagnosis(
            "not_an_option",
            N_("Give letters from {first} to {last}, in one string with quotes."),
            first=options[0],
            last=options[-1],
        )
    if wrong := letters - set(right):
        return only_fit(mistakes, lambda letter: letter == min(wrong))
    missed = [i for i, letter in enumerate(right) if letter not in letters]
    if not missed:
        return None
    return Diagnosis(
        f"missed_{right[missed[0]]}",
        N_("You have found {found} of the {total} right letters."),
        *([parts[missed[0]]] if parts else []),
        found=len(letters),
        total=len(right),
    )


def _options(right: Sequence[str], mistakes: Sequence[Mistake]) -> list[str]:
    return sorted([*right, *(mistake.answers[0] for mistake in mistakes)])


def _typed_text(answer: object) -> str:
    """An answer of letters, or a collection of them, as one lower-case string."""
    if hasattr(type(answer), "tolist"):
        answer = answer.tolist()  # type: ignore[attr-defined]
    if isinstance(answer, tuple | list | set | frozenset):
        return " ".join(map(_typed_text, answer))
    if not isinstance(answer, str | int | float):
        return ""
    # Chinese keyboards type full-width letters, brackets and commas.
    return unicodedata.normalize("NFKC", str(answer)).lower()
