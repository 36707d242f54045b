"""The bubblewrap command that confines one student's code."""

import os
import shutil
import site
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import helpers
from helpers.translation import _

from ..storage.locations import course_folder
from .limits import MEGABYTE

SCRATCH = "/scratch"
SYSTEM = (
    *("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"),
    *("/etc/ld.so.cache", "/etc/alternatives", "/etc/fonts", "/var/cache/fontconfig"),
)
PACKAGES = (
    Path(helpers.__file__).resolve().parent,
    Path(__file__).resolve().parents[1],
)
# Bubblewrap before 0.8 lacks these. It still confines, so it is used without them.
NEWER_OPTIONS = ("--size", "--disable-userns")


def import_path() -> list[str]:
    """Where Python finds the course, once it has lost the teacher's home folder."""
    folders = [str(package.parent) for package in PACKAGES] + _user_packages()
    return list(dict.fromkeys(folders))


def _user_packages() -> list[str]:
    return [path for path in [site.getusersitepackages()] if path in sys.path]


@dataclass(frozen=True)
class Sandbox:
    program: str
    mounts: tuple[str, ...]
    newer_options: tuple[str, ...]

    def command(self, disk_megabytes: int) -> list[str]:
        """What to put before a command. It gets the caller's environment."""
        size = ["--size", str(disk_megabytes * MEGABYTE)]
        return [
            self.program,
            *("--unshare-all", "--unshare-user", "--cap-drop", "ALL"),
            *(set(self.newer_options) & {"--disable-userns"}),
            *("--die-with-parent", "--new-session"),
            *self.mounts,
            *("--proc", "/proc", "--remount-ro", "/proc"),
            *("--dev", "/dev", "--remount-ro", "/dev"),
            *(size if "--size" in self.newer_options else []),
            *("--tmpfs", SCRATCH, "--chdir", SCRATCH, "--remount-ro", "/"),
            "--",
        ]


def open_sandbox(private: Iterable[Path]) -> Sandbox:
    """A sandbox that was seen to work, and in which the private paths are hidden."""
    without = _(
        "With --no-sandbox, students' code runs with all your rights: it can read, "
        "change and send your files, the class secret and the other submissions. Use "
        "it only in a virtual machine or an account that holds nothing of value."
    )
    program = shutil.which("bwrap") if sys.platform == "linux" else None
    if program is None:
        absent = _(
            "Marking runs students' code, and confines it with bubblewrap, which is "
            "not on this computer. On Linux, install the package bubblewrap. Other "
            "systems have none, and need the option --no-sandbox."
        )
        raise ValueError(f"{absent}\n{without}")
    usage = subprocess.run([program, "--help"], capture_output=True).stdout.decode()
    known = tuple(option for option in NEWER_OPTIONS if option in usage)
    sandbox = Sandbox(program, tuple(_mounts(private)), known)
    trial = subprocess.run(
        [*sandbox.command(1), sys.executable, "-c", "pass"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
    )
    if trial.returncode:
        broken = _(
            "Bubblewrap cannot run on this computer. It said: {reason}\n"
            "A container or a security setting may forbid user namespaces. Ask the "
            "computer's administrator, or mark on another computer."
        ).format(reason=trial.stderr.decode(errors="replace").strip())
        raise ValueError(f"{broken}\n{without}")
    return sandbox


def _links(path: Path) -> list[Path]:
    """A path and each one that it leads to, as a virtual environment's Python does."""
    if not path.is_symlink():
        return [path]
    return [path, *_links(Path(os.path.normpath(path.parent / path.readlink())))]


def _mounts(private: Iterable[Path]) -> list[str]:
    """Show the system, Python and the course. Cover what is private among them."""
    python = [
        Path(prefix, name)
        for prefix in {sys.prefix, sys.base_prefix}
        for name in ("bin", "lib", "lib64", "pyvenv.cfg")
    ]
    shown = {*map(Path, (*SYSTEM, *_user_packages())), *python, *PACKAGES}
    shown |= {*_links(Path(sys.executable)), course_folder("data")}
    shown = {path for path in shown if path.exists()}
    secret = {*private, Path.home(), course_folder("notebooks")}
    if (checkout := PACKAGES[1].parent).joinpath("course.py").exists():
        secret.add(checkout)  # its tests and its history hold the solution too
    # A folder can be shown under a second name, as /lib is /usr/lib.
    covered = {
        path / hidden.relative_to(path.resolve()): hidden
        for hidden in (hidden.resolve() for hidden in secret if hidden.exists())
        for path in shown
        if path.resolve() in hidden.parents
    }
    arguments, folders = [], []
    for path in sorted({*shown, *covered}):  # a folder sorts before what is in it
        if path not in covered:
            if not (path.is_symlink() and any(up in shown for up in path.parents)):
                arguments += ["--ro-bind", str(path), str(path)]
        elif covered[path].is_dir():
            arguments += ["--tmpfs", str(path)]
            folders += ["--remount-ro", str(path)]
        else:
            arguments += ["--ro-bind", os.devnull, str(path)]
    return arguments + folders
