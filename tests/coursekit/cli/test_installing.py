"""The installer's decisions, with a stand-in for venv, pip and uv."""

import subprocess
import sys
from pathlib import Path

import pytest

from coursekit.cli import installing
from coursekit.cli.installing import Environment, uv_settings


class Machine:
    """Records the commands that are run, and can fail those that hold a word."""

    def __init__(self, root):
        self.venv, self.commands, self.failures = Environment(root), [], {}

    def run(self, *command, cwd=None, variables=None):
        self.commands.append(command)
        if "venv" in command:
            Path(self.venv.python).parent.mkdir(parents=True, exist_ok=True)
            Path(self.venv.python).touch()
            self.made_by("{}.{}.1".format(*sys.version_info))
        for word in set(self.failures) & set(command):
            raise self.failures.pop(word)

    def made_by(self, version):
        (self.venv.folder / "pyvenv.cfg").write_text(f"home = x\nversion = {version}\n")

    def install(self, **options):
        self.commands.clear()
        self.venv.install(**options)
        return {word for command in self.commands for word in command}


@pytest.fixture
def machine(tmp_path, monkeypatch):
    machine = Machine(tmp_path)
    (tmp_path / "tools").mkdir()
    for name in ("requirements.txt", "tools/requirements.txt", "pyproject.toml"):
        (tmp_path / name).write_text("numpy==1\nuv==2\n")
    mirror = "global.index-url='https://mirror.example/simple'"
    monkeypatch.setattr(installing, "run", machine.run)
    monkeypatch.setattr(Environment, "_pip_settings", lambda self: mirror)
    return machine


def test_installs_once_with_uv_from_the_users_mirror(machine):
    assert {"venv", "uv==2", "-r", "-e"} <= machine.install()
    assert {"uv", "https://mirror.example/simple"} <= set(machine.commands[-2])
    assert machine.install() == set()


def test_the_tools_are_added_once(machine):
    machine.install()
    assert str(Path("tools/requirements.txt")) in machine.install(dev=True)
    assert machine.install(dev=True) == machine.install() == set()


@pytest.mark.parametrize("word", ["uv", "uv==2"])
def test_pip_takes_over_when_uv_fails(machine, word):
    machine.failures[word] = subprocess.CalledProcessError(1, "uv")
    machine.install()
    pins, project = machine.commands[-2:]
    assert pins[1:3] == project[1:3] == ("-m", "pip")
    assert {"--only-binary", "requirements.txt"} <= set(pins)


def test_new_pins_are_installed_into_the_same_environment(machine):
    machine.install()
    (machine.venv.root / "requirements.txt").write_text("numpy==2\nuv==2")
    words = machine.install()
    assert "-r" in words
    assert not {"venv", "--force-reinstall"} & words


def test_an_interrupted_install_is_repaired(machine):
    machine.failures["-r"] = KeyboardInterrupt()
    with pytest.raises(KeyboardInterrupt):
        machine.install()
    assert "--force-reinstall" in machine.install()
    assert machine.install() == set()


def test_a_lost_interpreter_is_replaced(machine):
    machine.install()
    Path(machine.venv.python).unlink()
    assert "venv" in machine.install()


def test_another_python_rebuilds_the_environment(machine):
    machine.install()
    machine.made_by("3.1.4")
    assert {"venv", "--clear"} <= machine.install()


def test_a_python_newer_than_the_pins_takes_the_ranges(machine, monkeypatch, capsys):
    monkeypatch.setattr(installing, "NEWEST_PINNED", (3, 10))
    words = machine.install()
    assert {".[test]", "--only-binary"} <= words
    assert "-r" not in words
    assert "newer than the course's pinned libraries" in capsys.readouterr().out


def test_pips_settings_reach_uv_in_pips_order():
    options, variables = uv_settings(
        ":env:.find-links='C:\\\\wheels'\n:env:.no-index='1'\n"
        "download.index-url='c'\nglobal.index-url='a'\ninstall.index-url='b'\n"
        "global.extra-index-url='d\\ne'\nglobal.trusted-host='f'\nglobal.cert='g h'\n"
    )
    assert " ".join(options[2:]) == (
        "--index-url b --extra-index-url d --extra-index-url e --find-links C:\\wheels "
        "--allow-insecure-host f --no-index"
    )
    assert variables == {"SSL_CERT_FILE": "g h"}
