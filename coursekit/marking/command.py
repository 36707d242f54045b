"""``evalcourse assign`` and ``evalcourse mark``: their arguments."""

import argparse
from collections.abc import Callable
from pathlib import Path

from helpers.translation import _

from ..storage.locations import expand_home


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
    add("--sheet", metavar="NAME", help=_("the workbook's sheet of students"))
    add("--part", choices=["A"], help=_("set only part A of the homework"))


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


def run_assign(args: argparse.Namespace) -> None:
    from .handouts import assign
    from .roster import read_roster

    roster = read_roster(args.roster, args.id_column, args.sheet)
    print(*assign(roster, expand_home(args.out), args.part), sep="\n")


def run_mark(args: argparse.Namespace) -> None:
    from .marks import mark

    print(*mark(*map(expand_home, (args.folder, args.submissions, args.out))), sep="\n")
