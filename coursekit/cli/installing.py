"""Keep a clone's .venv up to date. This runs before anything has been installed."""

import hashlib
import os
import re
import subprocess
import sys
import sysconfig
from dataclasses import dataclass
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from helpers.translation import _

from ..storage.writing import locked
from .pip_settings import UnclearSettingError, uv_settings

OLDEST_PINNED, NEWEST_PINNED = (3, 11), (3, 15)
PINNED_ON_WINDOWS_ARM = ((3, 13), (3, 14))  # tools/pins.py checks this
# Compiling needs tools that students lack, and fails only after many minutes.
WHEELS_ONLY = ["--only-binary", ":all:"]
# The suffix of compiled modules names the Python's version and its kind of processor.
SHOW_SUFFIX = "import importlib.machinery as m; print(m.EXTENSION_SUFFIXES[0])"
# An editable install rests on a .pth file. Python skips that file if it is hidden, and
# iCloud hides everything in .venv. A hidden module is still imported.
SIGNPOST = """\
import importlib.util
import sys

spec = importlib.util.spec_from_file_location(__name__, {path!a})
sys.modules[__name__] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""


class InstallError(Exception):
    """The course is not installed. The message says what to do."""


@dataclass(frozen=True)
class Environment:
    """The virtual environment of the clone in `root`."""

    root: Path

    @property
    def folder(self) -> Path:
        return self.root / ".venv"

    @property
    def python(self) -> str:
        name = "Scripts/python.exe" if os.name == "nt" else "bin/python"
        return str(self.folder / name)

    def install(self, *, dev: bool = False) -> None:
        """Install what is missing or out of date, and repair an interrupted try."""
        _refuse_a_python_without_wheels()
        try:
            # A second command would take a running install for an interrupted one.
            with locked(self.root / ".venv.lock"):
                self._install(dev)
        except (subprocess.CalledProcessError, KeyboardInterrupt) as error:
            message = _(
                "\nThe installation did not finish, and the reason is above. Run the "
                "same command to go on.\nIf downloads are slow or blocked, set a "
                "mirror:  python -m pip config set global.index-url URL\nIf Windows "
                'says "No such file", move the course to a short path, such as '
                'C:\\evalcourse\nIf Debian or Ubuntu says "ensurepip is not '
                'available", install the package python3-venv.'
            )
            raise InstallError(message) from error
        except OSError as error:
            message = _(
                "The course could not be installed: {error}\nClose any program that "
                "uses .venv, such as JupyterLab, and check that you may write to the "
                "course's folder. Then run the same command again."
            )
            raise InstallError(message.format(error=error)) from error

    def _install(self, dev: bool) -> None:
        unfinished = self.folder / "evalcourse-unfinished"
        stamps = {each: self._stamp(each) for each in {False, dev}}
        usable = self._answer("-I", "-S", "-c", SHOW_SUFFIX) == EXTENSION_SUFFIXES[0]
        current = all(_read(path) == text for path, text in stamps.values())
        if usable and current and not unfinished.exists():
            return
        print(_("The course is being installed into .venv. Please wait."), flush=True)
        if not (usable and self._answer("-m", "pip", "--version")):
            run(sys.executable, "-m", "venv", "--clear", str(self.folder))
        # An interrupted install can leave a package that looks whole and is not.
        repair = ["--force-reinstall"] if unfinished.exists() else []
        unfinished.touch()
        self._install_packages(dev, repair)
        self._write_signposts()
        for path, text in stamps.values():
            path.write_text(text, "ascii")
        unfinished.unlink()

    def _answer(self, *arguments: str) -> str | None:
        """What the environment's Python prints, or None if it does not run."""
        try:
            return subprocess.check_output(
                [self.python, *arguments],
                stdin=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"PYTHONIOENCODING": "utf-8"},
                encoding="utf-8",
            ).strip()
        except (OSError, subprocess.CalledProcessError):
            return None

    def _pins(self, dev: bool) -> Path:
        return self.root / ("tools/requirements.txt" if dev else "requirements.txt")

    def _stamp(self, dev: bool) -> tuple[Path, str]:
        recipe = self._pins(dev).read_bytes()
        recipe += (self.root / "pyproject.toml").read_bytes()
        # The folder counts too: an editable install breaks when the course is moved.
        digest = hashlib.sha256(recipe + os.fsencode(self.root)).hexdigest()
        return self.folder / f"evalcourse-{'tools' if dev else 'course'}.sha256", digest

    def _install_packages(self, dev: bool, repair: list[str]) -> None:
        if sys.version_info[:2] > NEWEST_PINNED:
            note = _(
                "This Python is newer than the course's pinned libraries, so newer "
                "ones are used. A last digit may differ from the lessons' text."
            )
            print(note, flush=True)
            wanted = ["-e", ".[test,site,dev]" if dev else ".[test]"]
            steps = [[*repair, *WHEELS_ONLY, *wanted]]
        else:
            pins = str(self._pins(dev).relative_to(self.root))
            # An older pip would apply its `target` setting to an isolated build.
            course = ["--no-deps", "--no-build-isolation", "-e", "."]
            steps = [[*repair, *WHEELS_ONLY, "-r", pins], course]
        pip = [self.python, "-m", "pip", "install", "--disable-pip-version-check"]
        # Whatever pip's own settings say, the packages belong in .venv.
        pip += ["--no-user", "--target=", f"--prefix={self.folder}"]
        try:
            listed = self._answer("-m", "pip", "config", "list")
            options, variables = uv_settings(listed or "")
            pinned_uv = re.findall(r"^uv==\S+", _read(self._pins(False)), re.M)
            run(*pip, "--quiet", *WHEELS_ONLY, *pinned_uv)
            # Otherwise each module is compiled once, at its first import.
            options += ["--compile-bytecode"] * sys.dont_write_bytecode
            uv = [self.python, "-m", "uv", "pip", "install", "--python", self.python]
            for step in steps:
                run(*uv, *options, *step, cwd=self.root, variables=variables)
        except (subprocess.CalledProcessError, UnclearSettingError):
            print(_("The fast installer cannot be used, so pip is used."), flush=True)
            for step in steps:
                run(*pip, *step, cwd=self.root)

    def _write_signposts(self) -> None:
        packages = sysconfig.get_path("purelib", "venv", {"base": str(self.folder)})
        for name in ("helpers", "coursekit"):
            signpost = SIGNPOST.format(path=str(self.root / name / "__init__.py"))
            Path(packages, f"{name}.py").write_text(signpost, "ascii")


def _refuse_a_python_without_wheels() -> None:
    if sys.maxsize < 2**32:
        message = _(
            "This is a 32-bit Python, and the course's libraries need a 64-bit one. "
            "Install a 64-bit Python from python.org, then run this command with it."
        )
        raise InstallError(message)
    on_windows_arm = sysconfig.get_platform() == "win-arm64"
    if on_windows_arm and sys.version_info[:2] not in PINNED_ON_WINDOWS_ARM:
        message = _(
            "The course's libraries are not available for this ARM64 Python. Install "
            "Python {version} from python.org, then run this command with it."
        )
        version = "{}.{}".format(*PINNED_ON_WINDOWS_ARM[-1])
        raise InstallError(message.format(version=version))


def run(
    *command: str, cwd: Path | None = None, variables: dict[str, str] | None = None
) -> None:
    subprocess.check_call(command, cwd=cwd, env=os.environ | (variables or {}))


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() else ""
