"""``evalcourse assign`` and ``evalcourse mark``: their arguments."""

import argparse
import os
import sys
from collections.abc import Callable
from pathlib import Path

from helpers.translation import _

from ..storage.locations import expand_home
from .limits import MEGABYTE, Limits


def positive(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        message = _("“{text}” is not a whole number above 0.")
        raise argparse.ArgumentTypeError(message.format(text=text))
    return int(text)


def add_commands(add: Callable[..., argparse.ArgumentParser]) -> None:
    _assign(add("assign", help=_("give each student of a class their own homework")))
    _mark(add("mark", help=_("mark a class's homework")))


def _assign(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=run_assign)
    add = parser.add_argument
    add("roster", type=Path, metavar="ROSTER", help=_("a CSV or xlsx file of students"))
    add(
        "--out",
        type=Path,
        required=True,
        metavar="CLASS",
        help=_("the class's folder; give the same one again to add late students"),
    )
    add(
        "--id-column",
        metavar="COLUMN",
        help=_("the header of the ids (default: a usual one, such as id or 学号)"),
    )


def _mark(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(run=run_mark)
    add = parser.add_argument
    add("folder", type=Path, metavar="CLASS", help=_("the folder that assign made"))
    add(
        "submissions",
        type=Path,
        metavar="SUBMISSIONS",
        help=_("a folder or zip of folders, zips or notebooks with ids in their names"),
    )
    add(
        "--out",
        type=Path,
        required=True,
        metavar="MARKS",
        help=_("the folder for the marks and pages; your own marks in it are kept"),
    )
    add(
        "--timeout",
        type=positive,
        default=Limits.cell_seconds,
        metavar="SECONDS",
        help=_("the time limit of one cell (default: %(default)s)"),
    )
    add(
        "--memory",
        type=positive,
        default=Limits.memory_megabytes,
        metavar="MB",
        help=_("the memory limit of one notebook (default: %(default)s)"),
    )
    add(
        "--jobs",
        type=positive,
        metavar="N",
        help=_("notebooks at a time (default: one for each core, if memory allows)"),
    )
    add("--again", action="store_true", help=_("also run the unchanged notebooks"))
    add(
        "--no-sandbox",
        action="store_true",
        help=_(
            "run students' code with all your rights, so that it can read, change and "
            "send your files; needed where there is no bubblewrap"
        ),
    )


def run_assign(args: argparse.Namespace) -> None:
    from .handouts import assign
    from .roster import read_roster

    roster = read_roster(args.roster, args.id_column)
    print(*assign(roster, expand_home(args.out)), sep="\n")


def run_mark(args: argparse.Namespace) -> None:
    from .marks import mark

    if args.no_sandbox:
        warning = _(
            "There is no sandbox: students' code can read, change and send your files, "
            "the class secret and the other submissions."
        )
        print(warning, file=sys.stderr)
    try:
        summary = mark(
            *map(expand_home, (args.folder, args.submissions, args.out)),
            limits=Limits(args.timeout, args.memory),
            jobs=args.jobs or _default_jobs(args.memory),
            confined=not args.no_sandbox,
            again=args.again,
        )
    except KeyboardInterrupt:
        advice = _("The finished notebooks are kept. Run the same command to go on.")
        print(f"\n{advice}", file=sys.stderr)
        raise
    print(*summary, sep="\n")


def _default_jobs(memory_megabytes: int) -> int:
    import psutil

    cores = os.cpu_count() or 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    room = psutil.virtual_memory().total // (memory_megabytes * MEGABYTE)
    return max(1, min(cores, room))
