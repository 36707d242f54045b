"""Set up the course in .venv, then run one of its commands."""

# Only the standard library, and only syntax that Python 3.6 can read: an old Python
# must get as far as the message that says it is too old.
import argparse
import os
import signal
import subprocess
import sys
from pathlib import Path

# No catalogue can be loaded by a Python that is too old, so both languages stand here.
TOO_OLD = {
    "en": "This course needs Python 3.11 or newer, and this is Python {version}. "
    "Install a newer one from python.org, then run this command with it.",
    "zh": "本课程需要 Python 3.11 或更新的版本，当前版本是 Python {version}。"
    "请从 python.org 安装较新的版本，再用它运行这条命令。",
}
if sys.version_info < (3, 11):  # noqa: UP036
    language = "zh" if {"zh", "--language=zh"} & set(sys.argv) else "en"
    sys.exit(TOO_OLD[language].format(version=sys.version.split()[0]))

ROOT = Path(__file__).resolve().parent
sys.path.insert(0, str(ROOT))

from coursekit.cli.arguments import Parser  # noqa: E402
from coursekit.cli.installing import Environment  # noqa: E402
from coursekit.text.language import add_language_option, language_in, use_language  # noqa: E402
from helpers.translation import _  # noqa: E402

VENV = Environment(ROOT)


def hand_over(*arguments: str) -> None:
    """Run the environment's Python in place of this one."""
    if os.name != "nt":
        os.execv(VENV.python, [VENV.python, *arguments])
    # Ctrl+C reaches the child as well; leave the answer to it.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    sys.exit(subprocess.call([VENV.python, *arguments]))


def make_parser() -> argparse.ArgumentParser:
    parser = Parser(
        description=_("Set up the course in .venv, then run one of its commands.")
    )
    add = parser.add_subparsers(dest="command").add_parser
    lab = add(
        "lab",
        help=_("open your own copy of the notebooks in JupyterLab"),
        epilog=_(
            "Other options, such as --port 8890 or --no-browser, go to JupyterLab."
        ),
    )
    where = lab.add_mutually_exclusive_group()
    where.add_argument("--folder", help=_("where your copy is (default: my_notebooks)"))
    where.add_argument(
        "--edit", action="store_true", help=_("open the tracked notebooks")
    )
    add("test", help=_("run the unit tests and every notebook; options go to pytest"))
    for name, purpose in {
        "report": _("write a report on a predictions file"),
        "init": _("copy the notebooks and data into a folder"),
        "assign": _("give each student of a class their own homework"),
        "mark": _("mark a class's homework"),
        "site": _("build the course as a static website"),
    }.items():
        add(name, help=purpose, add_help=False)
    setup = add("setup", help=_("only install"))
    setup.add_argument(
        "--dev", action="store_true", help=_("add the maintainers' tools")
    )
    for command in (lab, setup):
        add_language_option(command)
    return parser


def main() -> None:
    use_language(language_in(sys.argv[1:]) or "en")
    parser = make_parser()
    args, rest = parser.parse_known_args()
    if args.command is None or (args.command == "setup" and rest):
        parser.error(_("Name a command. --help lists the commands and their options."))
    try:
        VENV.install(dev=args.command == "site" or getattr(args, "dev", False))
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        sys.exit(
            _(
                "\nThe installation did not finish, and the reason is above. Run the "
                "same command to go on.\nIf downloads are slow or blocked, set a "
                "mirror:  python -m pip config set global.index-url URL\nIf Windows "
                'says "No such file", move the course to a short path, such as '
                'C:\\evalcourse\nIf Debian or Ubuntu says "ensurepip is not '
                'available", install the package python3-venv.'
            )
        )
    # -P keeps a helpers.py in the user's own folder from hiding the course's.
    evalcourse = ["-P", "-m", "coursekit.cli", args.command]
    if args.command == "lab" and args.language:
        rest += ["--language", args.language]
    if args.command == "lab" and args.edit:
        hand_over(*evalcourse, str(ROOT / "notebooks"), "--as-is", *rest)
    elif args.command == "lab":
        hand_over(*evalcourse, args.folder or str(ROOT / "my_notebooks"), *rest)
    elif args.command == "test":
        os.chdir(ROOT)
        # loadscope keeps each notebook's cells together, in order, on one worker.
        workers = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadscope"]
        workers.append("--no-loadscope-reorder")  # the slow browser tests start first
        hand_over("-m", "pytest", "--nbval", *workers, *rest)
    elif args.command == "site":
        os.environ["PYTHONPATH"] = str(ROOT)  # tools is not an installed package
        hand_over("-P", "-m", "tools.build_site", *rest)
    elif args.command == "setup":
        print(_("The course is installed. Open it with: python course.py lab"))
    else:
        hand_over(*evalcourse, *rest)


if __name__ == "__main__":
    main()
