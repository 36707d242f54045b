"""The ``evalcourse`` command. It imports no scientific library until it needs one."""

import argparse
import io
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from helpers.translation import _

from ..lab.launching import join_values, open_lab
from ..marking import command as marking
from ..report import command as report
from ..text.language import add_language_option, in_language, language_in, use_language
from ..workspace import copy_course
from ..workspace.record import read_record
from .arguments import Parser


def make_parser() -> argparse.ArgumentParser:
    parser = Parser(
        prog="evalcourse", description=_("A course on evaluating classifiers.")
    )
    commands = parser.add_subparsers(dest="command", required=True)
    add = commands.add_parser
    init = add("init", help=_("copy the notebooks and data into a folder"))
    lab = add(
        "lab",
        help=_("do the same, then open the folder in JupyterLab"),
        epilog=_(
            "Other options, such as --port 8890 or --no-browser, go to JupyterLab."
        ),
    )
    for command in (init, lab):
        command.add_argument(
            "folder", metavar="DIR", type=Path, help=_("your work in it is kept")
        )
        command.add_argument(
            "--solution",
            action=argparse.BooleanOptionalAction,
            help=_("include the homework solution (default: as before, else yes)"),
        )
        command.set_defaults(run=_copy_and_open)
    lab.add_argument("--as-is", action="store_true", help=_("copy nothing into DIR"))
    report_parser = add("report", help=_("write a report on a predictions file"))
    report.add_arguments(report_parser)
    report_parser.set_defaults(run=report.run)
    marking.add_commands(add)
    for command in commands.choices.values():
        add_language_option(command)
    return parser


def _copy_and_open(args: argparse.Namespace) -> None:
    folder = args.folder.expanduser()
    language = args.language or read_record(folder).language
    with in_language(language):
        if not getattr(args, "as_is", False):
            notes = copy_course(folder, solution=args.solution, language=language)
            print(*notes, sep="\n")
        if args.command == "lab":
            use_language(language)  # the server answers from many threads
            open_lab(folder, args.for_jupyter, language)


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows code page may lack a label's characters.
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    words = list(sys.argv[1:] if argv is None else argv)
    with in_language(language_in(words)):
        return _run(words)


def _run(words: list[str]) -> int:
    parser = make_parser()
    if words[:1] == ["lab"]:
        args, rest = parser.parse_known_args(join_values(words))
        args.for_jupyter = rest
        for word in rest:  # JupyterLab would serve it, and not the folder just updated
            if not word.startswith("-") and not Path(word).suffix:
                message = _(
                    "“{word}” seems to be a second folder. With course.py, name your "
                    "folder with --folder."
                )
                parser.error(message.format(word=word))
    else:
        args = parser.parse_args(words)
    # Being terminated then cleans up just as Ctrl+C does.
    previous = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        args.run(args)
    except (ValueError, OSError) as error:
        print(f"evalcourse: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(_("evalcourse: interrupted."), file=sys.stderr)
        return 130
    finally:
        signal.signal(signal.SIGTERM, previous)
    return 0
