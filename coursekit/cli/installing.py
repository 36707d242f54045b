"""Keep a clone's .venv up to date. This runs before anything has been installed."""

import ast
import hashlib
import os
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from helpers.translation import _

from ..storage.writing import locked

OLDEST_PINNED, NEWEST_PINNED = (3, 11), (3, 15)
# Compiling needs tools that students lack, and fails only after many minutes.
WHEELS_ONLY = ["--only-binary", ":all:"]
# uv does not read pip's settings, so we pass on those that say where packages are.
PIP_SETTINGS_WITH_VALUES = {
    "index-url": "--index-url",
    "extra-index-url": "--extra-index-url",
    "find-links": "--find-links",
    "trusted-host": "--allow-insecure-host",
}
PIP_SETTINGS_AS_VARIABLES = {"cert": "SSL_CERT_FILE", "proxy": "ALL_PROXY"}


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
        # A second command would take a running install for an interrupted one.
        with locked(self.root / ".venv.lock"):
            self._install(dev)

    def _install(self, dev: bool) -> None:
        unfinished = self.folder / "evalcourse-unfinished"
        stamps = {each: self._stamp(each) for each in {False, dev}}
        usable = self._has_this_python() and Path(self.python).exists()
        current = all(_read(path) == text for path, text in stamps.values())
        if usable and current and not unfinished.exists():
            return
        print(_("The course is being installed into .venv. Please wait."), flush=True)
        if not (usable and self._has_pip()):
            run(sys.executable, "-m", "venv", "--clear", str(self.folder))
        # An interrupted install can leave a package that looks whole and is not.
        repair = ["--force-reinstall"] if unfinished.exists() else []
        unfinished.touch()
        self._install_packages(dev, repair)
        for path, text in stamps.values():
            path.write_text(text)
        unfinished.unlink()

    def _has_this_python(self) -> bool:
        version = r"^version\w* = {}\.{}\b".format(*sys.version_info)
        return bool(re.search(version, _read(self.folder / "pyvenv.cfg"), re.M))

    def _has_pip(self) -> bool:
        try:
            self._pip_settings()
        except (OSError, subprocess.CalledProcessError):
            return False
        return True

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
            steps = [[*repair, *WHEELS_ONLY, "-r", pins], ["--no-deps", "-e", "."]]
        pip = [self.python, "-m", "pip", "install", "--disable-pip-version-check"]
        try:
            pinned_uv = re.findall(r"^uv==\S+", _read(self._pins(False)), re.M)
            run(*pip, "--quiet", *WHEELS_ONLY, *pinned_uv)
            options, variables = uv_settings(self._pip_settings())
            # Otherwise each module is compiled once, at its first import.
            options += ["--compile-bytecode"] * sys.dont_write_bytecode
            uv = [self.python, "-m", "uv", "pip", "install", "--python", self.python]
            for step in steps:
                run(*uv, *options, *step, cwd=self.root, variables=variables)
        except subprocess.CalledProcessError:
            print(_("The fast installer failed, so pip is tried next."), flush=True)
            for step in steps:
                run(*pip, *step, cwd=self.root)

    def _pip_settings(self) -> str:
        command = [self.python, "-X", "utf8", "-m", "pip", "config", "list"]
        return subprocess.check_output(command, encoding="utf-8")


def uv_settings(pip_config_list: str) -> tuple[list[str], dict[str, str]]:
    """uv's options and environment variables for what `pip config list` printed."""
    settings = {
        name: ast.literal_eval(value)
        for section in ("global", "install", ":env:")  # in pip's order of precedence
        for name, value in re.findall(
            rf"^{section}\.([\w-]+)=(.*)$", pip_config_list, re.M
        )
    }
    # Like pip, look in every index and not only in the first that knows a package.
    options = ["--index-strategy", "unsafe-best-match"]
    for name, option in PIP_SETTINGS_WITH_VALUES.items():
        for value in settings.get(name, "").split():
            options += [option, value]
    if settings.get("no-index", "").lower() in {"1", "true", "yes", "on"}:
        options.append("--no-index")
    variables = {
        variable: settings[name]
        for name, variable in PIP_SETTINGS_AS_VARIABLES.items()
        if name in settings
    }
    return options, variables


def run(
    *command: str, cwd: Path | None = None, variables: dict[str, str] | None = None
) -> None:
    subprocess.check_call(command, cwd=cwd, env=os.environ | (variables or {}))


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() else ""
