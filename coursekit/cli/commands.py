"""The ``evalcourse`` command.

`course.py` builds these parsers before anything is installed, so they, and all that
they import, need only the standard library.
"""

import argparse
import io
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from helpers.translation import _

from ..marking import command as marking
from ..report import command as report
from ..storage.locations import expand_home
from ..text.language import add_language_option, in_language, language_in, use_language


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="evalcourse", description=_("A course on evaluating classifiers.")
    )
    lab = add_commands(parser.add_subparsers(dest="command", required=True).add_parser)
    _add_folder(lab)
    lab.add_argument("--as-is", action="store_true", help=_("copy nothing into DIR"))
    return parser


def add_commands(
    add_parser: Callable[..., argparse.ArgumentParser],
) -> argparse.ArgumentParser:
    """Add the commands, and return ``lab``, whose folder the caller declares."""

    def add(name: str, **options: object) -> argparse.ArgumentParser:
        command = add_parser(name, **options)
        add_language_option(command)
        return command

    lab = add(
        "lab",
        help=_("open your own copy of the notebooks in JupyterLab"),
        epilog=_(
            "Other options, such as --port 8890 or --no-browser, go to JupyterLab."
        ),
    )
    lab.set_defaults(run=_lab, passes_on=True, as_is=False, original=None)
    init = add("init", help=_("copy the notebooks and data into a folder"))
    init.set_defaults(run=_init)
    _add_folder(init)
    for command in (lab, init):
        command.add_argument(
            "--solution",
            action=argparse.BooleanOptionalAction,
            help=_("include the homework solution (default: as before, else yes)"),
        )
    report_parser = add("report", help=_("write a report on a predictions file"))
    report.add_arguments(report_parser)
    report_parser.set_defaults(run=report.run)
    marking.add_commands(add)
    return lab


def _add_folder(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "folder", metavar="DIR", type=Path, help=_("your work in it is kept")
    )


def _init(args: argparse.Namespace) -> None:
    from ..workspace import copy_course

    folder = expand_home(args.folder)
    language = _language(args, folder)
    with in_language(language):
        print(*copy_course(folder, solution=args.solution, language=language), sep="\n")


def _lab(args: argparse.Namespace) -> None:
    from ..lab.launching import open_lab

    for word in args.passed_on:  # JupyterLab would serve it, and not the user's copy
        if not word.startswith("-") and not Path(word).suffix:
            message = _(
                "“{word}” seems to be a second folder. With course.py, name your "
                "folder with --folder."
            )
            raise ValueError(message.format(word=word))
    if not (args.as_is or args.original):
        _init(args)
    folder = args.original or expand_home(args.folder)
    language = _language(args, folder)
    use_language(language)  # the server answers from many threads
    with in_language(language):
        open_lab(folder, args.passed_on, language)


def _language(args: argparse.Namespace, folder: Path) -> str:
    from ..workspace.record import read_record

    return args.language or read_record(folder).language


def main(
    argv: Sequence[str] | None = None,
    make_parser: Callable[[], argparse.ArgumentParser] = make_parser,
    program: Sequence[str] = ("evalcourse",),
) -> int:
    """Run a command, and return its exit status. `program` is how it was called."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A Windows code page may lack a label's characters.
            stream.reconfigure(errors="backslashreplace", line_buffering=True)
    words = list(sys.argv[1:] if argv is None else argv)
    typed = [*program, *words]
    with in_language(language_in(words)):
        if words[:1] == ["lab"]:
            from ..lab.launching import join_values

            words = join_values(words)
        args = parse(make_parser(), words)
        args.typed = typed
        return _run(args)


def parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """Unknown words are refused, unless the command passes them on to a program."""
    args, rest = parser.parse_known_args(words)
    if "passes_on" not in args:
        return parser.parse_args(words)
    args.passed_on = rest
    return args


def _run(args: argparse.Namespace) -> int:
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
