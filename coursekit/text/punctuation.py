"""The marks between translated pieces. Chinese has full-width ones, and no spaces."""

import re
from collections.abc import Iterable

from .language import current_language

FULL_WIDTH = {".": "。", ", ": "，", "; ": "；", ": ": "：", " (": "（", ")": "）"}
ENDS_A_SENTENCE = re.compile(r"[。！？：][”）]?$")


def mark(english: str) -> str:
    """One of the marks in `FULL_WIDTH`, as the current language writes it."""
    return FULL_WIDTH[english] if current_language() == "zh" else english


def bracketed(text: str, remark: str) -> str:
    """As in ``text (remark)``."""
    return f"{text}{mark(' (')}{remark}{mark(')')}"


def comma_list(items: Iterable[object]) -> str:
    """As in ``a, b, c``. Chinese has a comma of its own for lists."""
    return ("、" if current_language() == "zh" else ", ").join(map(str, items))


def running_text(sentences: Iterable[object]) -> str:
    """The sentences one after another, with a space wherever one is needed."""
    text = ""
    for sentence in map(str, sentences):
        text += " " if text and not ENDS_A_SENTENCE.search(text) else ""
        text += sentence
    return text
