"""An option that a message mentions, spelt for whoever reads the message.

Only the standard library is imported here, so that the command starts quickly.
"""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

_as_flags: ContextVar[bool] = ContextVar("as_flags", default=False)


@dataclass(frozen=True)
class Option:
    """``pos_label='Poor'`` in Python, and ``--pos-label Poor`` inside `as_flags`.

    `name` is the Python argument. With no `value`, only the name is spelt.
    """

    name: str
    value: object = None

    def __str__(self) -> str:
        if not _as_flags.get():
            return f"{self.name}={'' if self.value is None else repr(self.value)}"
        name = self.name.replace("_", "-")
        if self.value is None or isinstance(self.value, bool):
            return f"--no-{name}" if self.value is False else f"--{name}"
        # After a space, argparse would take a value such as -ve for another flag.
        return " ".join(
            f"--{name}{'=' if text.startswith('-') else ' '}{shell_word(text)}"
            for text in _flag_values(self.value)
        )


@contextmanager
def as_flags() -> Iterator[None]:
    """Spell options as command-line flags, in this thread only."""
    token = _as_flags.set(True)
    try:
        yield
    finally:
        _as_flags.reset(token)


@dataclass(frozen=True)
class Together:
    """Several options as they are typed together. One that is None is left out."""

    options: Mapping[str, object]

    def __str__(self) -> str:
        given = (Option(*item) for item in self.options.items() if item[1] is not None)
        return (" " if _as_flags.get() else ", ").join(map(str, given))


def pastes_anywhere(text: str) -> bool:
    """Whether bash, cmd and PowerShell all leave the text alone in double quotes."""
    return text.isprintable() and not re.search(r'["“”„$`!]|%.*%|\\(?:\\|$)', text)


def shell_word(text: str, *, windows: bool = os.name == "nt") -> str:
    """The text as one argument that can be pasted into a terminal."""
    if re.fullmatch(r"[\w.=:/+-]+", text):  # PowerShell reads a bare comma as a list
        return text
    if pastes_anywhere(text):
        return f'"{text}"'
    if not windows:
        return shlex.quote(text)
    if "PROMPT" not in os.environ and re.search("[$`“”„]", text):  # only cmd sets it
        return "'" + re.sub("['‘’]", r"\g<0>\g<0>", text) + "'"
    # A backslash before the closing mark would escape it.
    return '"' + re.sub(r"\\+$", r"\g<0>\g<0>", text).replace('"', '""') + '"'


def _flag_values(value: object) -> list[str]:
    """A list repeats the flag, and a mapping gives KEY=VALUE,VALUE for each key."""
    if isinstance(value, Mapping):
        return [f"{key}={','.join(_flag_values(v))}" for key, v in value.items()]
    return [*map(str, value)] if isinstance(value, list | tuple) else [str(value)]
