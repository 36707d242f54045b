"""A command-line parser whose own words follow ``--language``, not the system.

`course.py` uses this before anything has been installed.
"""

import argparse
import re
from collections.abc import Iterable
from typing import Any

from helpers.translation import N_, _, ngettext

# argparse's own messages, as far as our commands can reach them.
WORDS = (
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("ignored explicit argument %r"),
    N_("not allowed with argument %s"),
    N_("ambiguous option: %(option)s could match %(matches)s"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
)
WIDE = re.compile("([\u2e80-\u9fff\uff01-\uff60])")


class _Formatter(argparse.HelpFormatter):
    """argparse counts characters. A filler makes each wide one count as two."""

    def _format_usage(
        self, usage: Any, actions: Iterable[Any], groups: Iterable[Any], prefix: Any
    ) -> str:
        prefix = _filled(_("usage: ")) if prefix is None else prefix
        return super()._format_usage(usage, actions, groups, prefix)

    def _split_lines(self, text: str, width: int) -> list[str]:
        return super()._split_lines(_filled(text), width)

    def _fill_text(self, text: str, width: int, indent: str) -> str:
        return super()._fill_text(_filled(text), width, indent)

    def format_help(self) -> str:
        return super().format_help().replace("\0", "")


def _filled(text: str) -> str:
    return WIDE.sub("\0\\1", text)


class Parser(argparse.ArgumentParser):
    """Its subcommands' parsers are of this class too."""

    def __init__(self, *args: Any, **options: Any) -> None:
        vars(argparse).update(_=_, ngettext=ngettext)  # it has no other hook
        options.setdefault("formatter_class", _Formatter)
        super().__init__(*args, **options)
