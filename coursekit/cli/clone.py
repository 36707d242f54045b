"""``python course.py``: the commands of ``evalcourse``, and those that need a clone."""

import argparse
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from helpers.translation import _

from ..text.language import add_language_option, in_language, language_in
from .commands import add_commands, main, parse
from .installing import Environment, InstallError

ROOT = Path(__file__).resolve().parents[2]
VENV = Environment(ROOT)
QUICK_TESTS = [
    "notebooks/*.ipynb",
    "tests/test_course_script.py",
    "tests/test_docs.py",
    "tests/helpers",
    "helpers",
]


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python course.py",
        description=_("Set up the course in .venv, then run one of its commands."),
    )
    parser.set_defaults(dev=False)
    add = parser.add_subparsers(dest="command").add_parser
    where = add_commands(add).add_mutually_exclusive_group()
    where.add_argument(
        "--folder",
        metavar="DIR",
        type=Path,
        default=ROOT / "my_notebooks",
        help=_("where your copy is (default: my_notebooks)"),
    )
    where.add_argument(
        "--edit",
        dest="original",
        action="store_const",
        const=ROOT / "notebooks",
        help=_("open the tracked notebooks"),
    )
    test = add(
        "test",
        help=_("test the helpers, the English notebooks and each command"),
        epilog=_("Other options, such as -k roc or a file's path, go to pytest."),
        allow_abbrev=False,
    )
    test.add_argument(
        "--all",
        dest="dev",
        action="store_true",
        help=_("add the maintainers' tools, and run every test"),
    )
    test.set_defaults(run=_test, passes_on=True)
    site = add("site", help=_("build the course as a static website"), add_help=False)
    site.set_defaults(run=_build_site, passes_on=True, dev=True)
    setup = add("setup", help=_("only install"))
    setup.add_argument(
        "--dev", action="store_true", help=_("add the maintainers' tools")
    )
    setup.set_defaults(run=_say_installed)
    for command in (test, setup):
        add_language_option(command)
    return parser


def install_and_run(words: list[str]) -> None:
    """Bring .venv up to date with the user's Python, then run the command in it."""
    with in_language(language_in(words)):
        # Help and mistakes are answered before the wait for an install.
        parser = make_parser()
        args = parse(parser, words)
        if args.command is None:
            parser.error(
                _("Name a command. --help lists the commands and their options.")
            )
        try:
            VENV.install(dev=args.dev)
        except InstallError as error:
            sys.exit(str(error))
    # -P keeps a helpers.py in the user's own folder from hiding the course's.
    _hand_over(VENV.python, "-P", "-m", __name__, _python_name(), sys.argv[0], *words)


def _python_name() -> str:
    """The word that starts this Python, for commands that we suggest to the user."""
    for name in ("python", "python3"):
        if (found := shutil.which(name)) and Path(found) == Path(sys.executable):
            return name
    if os.name == "nt":
        return "py" if shutil.which("py") else "python"
    return sys.executable


def _test(args: argparse.Namespace) -> None:
    os.chdir(ROOT)
    for library in ("OMP", "OPENBLAS"):  # the workers fill the cores already
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    # loadscope keeps each notebook's cells together, in order, on one worker.
    options = ["--nbval", "-n", "auto", "--maxprocesses", "4", "--dist", "loadscope"]
    options.append("--no-loadscope-reorder")  # the slow tests start first
    if not args.dev:  # pytest ignores testpaths if the user names a path
        options += ["-o", f"testpaths={' '.join(QUICK_TESTS)}"]
    _hand_over(sys.executable, "-m", "pytest", *options, *args.passed_on)


def _build_site(args: argparse.Namespace) -> None:
    os.environ["PYTHONPATH"] = str(ROOT)  # tools is not an installed package
    _hand_over(sys.executable, "-P", "-m", "tools.build_site", *args.passed_on)


def _say_installed(args: argparse.Namespace) -> None:
    print(_("The course is installed. Open it with: python course.py lab"))


def _hand_over(*command: str) -> None:
    """Run another program in place of this one."""
    if os.name != "nt":
        os.execv(command[0], command)
    # Ctrl+C reaches the child as well; leave the answer to it.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    python, script, *words = sys.argv[1:]
    sys.exit(main(words, make_parser, program=[python, script]))
