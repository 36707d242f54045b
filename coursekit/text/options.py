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


def shell_word(text: str, *, windows: bool = os.name == "nt") -> str:
    """The text as one argument that can be pasted into a terminal."""
    # PowerShell reads a bare comma as a list, and cmd knows only double quotes.
    if re.fullmatch(r"[\w.=:/+-]+" if windows else r"[\w.=:/+,-]+", text):
        return text
    return '"' + text.replace('"', '""') + '"' if windows else shlex.quote(text)


def _flag_values(value: object) -> list[str]:
    """A list repeats the flag, and a mapping gives KEY=VALUE,VALUE for each key."""
    if isinstance(value, Mapping):
        return [f"{key}={','.join(_flag_values(v))}" for key, v in value.items()]
    return [*map(str, value)] if isinstance(value, list | tuple) else [str(value)]
