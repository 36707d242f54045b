"""The installer, with a real venv and pip, on a tiny course with a stand-in for uv."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

from coursekit.cli import installing
from coursekit.cli.installing import Environment, InstallError

# It installs nothing. It notes its arguments, and fails if the course holds "no-uv".
UV = """
import json, os, sys
with open("uv-calls", "a") as file:
    print(json.dumps(sys.argv[1:]), file=file)
sys.exit(os.path.exists("no-uv"))
"""
PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
import shutil
def build_editable(folder, config_settings=None, metadata_directory=None):
    shutil.copy("course-1-py3-none-any.whl", folder)
    return "course-1-py3-none-any.whl"
"""


def write_wheel(folder, name, code=""):
    info = f"{name}-1.dist-info"
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr(f"{name}.py", code)
        wheel.writestr(
            f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n"
        )
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")


@pytest.fixture(scope="module")
def empty_venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    subprocess.check_call([sys.executable, "-m", "venv", folder])
    return folder


@pytest.fixture
def course(tmp_path, monkeypatch, empty_venv):
    root, wheels = tmp_path / "我的 课程", tmp_path / "wheels"
    for name, text in {
        "requirements.txt": "library==1\nuv==1\n",
        "tools/requirements.txt": "library==1\nuv==1\n",
        "pyproject.toml": PYPROJECT,
        "backend.py": BACKEND,
        "helpers/__init__.py": "from .part import ANSWER",
        "helpers/part.py": "ANSWER = 42",
        "coursekit/__init__.py": "",
        "coursekit/cli.py": "import helpers; print(helpers.ANSWER)",
    }.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, "ascii")
    wheels.mkdir()
    write_wheel(wheels, "uv", UV)
    write_wheel(wheels, "library")
    write_wheel(root, "course")
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.ini"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", wheels.as_uri())
    shutil.copytree(empty_venv, root / ".venv", symlinks=True)
    return Environment(root)


def install(course, **options):
    """Install, and return all the words that uv was given."""
    calls = course.root / "uv-calls"
    calls.write_bytes(b"")
    course.install(**options)
    return {
        word for call in calls.read_bytes().splitlines() for word in json.loads(call)
    }


def run_in(course, *arguments):
    return subprocess.check_output([course.python, "-I", *arguments], text=True)


def test_installs_from_pips_source_and_again_only_for_new_pins_or_tools(course):
    assert {"requirements.txt", os.environ["PIP_FIND_LINKS"]} <= install(course)
    assert not install(course)
    (course.folder / "mine").touch()
    (course.root / "requirements.txt").write_text("library==2\nuv==1", "ascii")
    assert "requirements.txt" in install(course)
    assert str(Path("tools/requirements.txt")) in install(course, dev=True)
    assert not install(course, dev=True) and not install(course)
    assert (course.folder / "mine").exists()


def test_the_course_is_found_with_no_pth_file(course):
    """Python skips a hidden .pth file, and on macOS iCloud hides all of .venv."""
    install(course)
    for path in course.folder.rglob("*.pth"):
        path.unlink()
    assert run_in(course, "-m", "coursekit.cli") == "42\n"


@pytest.mark.parametrize("setting", ["user = yes", "target = {}", "prefix = {}"])
def test_pip_takes_over_and_installs_into_the_venv(course, tmp_path, setting):
    setting = setting.format(tmp_path / "elsewhere")
    (tmp_path / "pip.ini").write_text(f"[global]\n{setting}\n", "locale")
    (course.root / "no-uv").touch()
    assert install(course)
    assert run_in(course, "-c", "import library, course; print(1)") == "1\n"
    assert not (tmp_path / "elsewhere").exists()


def test_a_failed_install_says_what_to_do_and_is_repaired(course):
    (course.root / "no-uv").touch()
    (course.root / "requirements.txt").write_text("absent==1\nuv==1", "ascii")
    with pytest.raises(InstallError, match="Run the same command"):
        install(course)
    (course.root / "no-uv").unlink()
    assert "--force-reinstall" in install(course)
    assert not install(course)


def test_a_venv_whose_python_was_removed_is_rebuilt(course):
    install(course)
    if os.name == "nt":
        (course.folder / "pyvenv.cfg").write_text("home = C:\\Removed\n", "ascii")
    else:  # a stand-in for the launcher that stays behind on Windows
        launcher = Path(course.python)
        launcher.unlink()
        launcher.write_text("#!/bin/sh\nexit 103\n", "ascii")
        launcher.chmod(0o755)
    assert install(course)
    assert run_in(course, "-m", "coursekit.cli") == "42\n"


def test_another_kind_of_python_rebuilds_the_venv(course, monkeypatch):
    (course.folder / "left-over").touch()
    monkeypatch.setattr(installing, "EXTENSION_SUFFIXES", [".cp399-win_amd64.pyd"])
    assert install(course) and not (course.folder / "left-over").exists()


def test_a_python_newer_than_the_pins_takes_the_ranges(course, monkeypatch, capsys):
    monkeypatch.setattr(installing, "NEWEST_PINNED", (3, 10))
    words = install(course)
    assert ".[test]" in words and "requirements.txt" not in words
    assert "newer than the course's pinned libraries" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("platform", "bits", "version", "advice"),
    [
        ("win32", 32, (3, 13, 0), "Install a 64-bit Python"),
        ("win-arm64", 64, (3, 12, 0), "Install Python 3.14"),
        ("win-arm64", 64, (3, 15, 0), "Install Python 3.14"),
    ],
)
def test_a_python_without_wheels_is_told_which_to_take(
    tmp_path, monkeypatch, platform, bits, version, advice
):
    with monkeypatch.context() as patch, pytest.raises(InstallError, match=advice):
        patch.setattr(sysconfig, "get_platform", lambda: platform)
        patch.setattr(sys, "maxsize", 2 ** (bits - 1) - 1)
        patch.setattr(sys, "version_info", version)
        Environment(tmp_path).install()
    assert not list(tmp_path.iterdir())
