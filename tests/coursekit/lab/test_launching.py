"""What `lab` asks of JupyterLab, with a stand-in for the server."""

import os
from types import SimpleNamespace

import pytest
from jupyterlab.labapp import LabApp

from coursekit.cli import clone, main
from coursekit.text.language import current_language
from tests.paths import NOTEBOOKS


@pytest.fixture
def given(monkeypatch, tmp_path):
    """The server's options, with the language that it would speak."""
    options = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setattr(
        LabApp,
        "launch_instance",
        lambda words: options.extend([current_language(), *words]),
    )
    return options


@pytest.mark.parametrize(
    ("typed", "passed_on"),
    [
        ("--port 8890 DIR", {"--port=8890"}),
        ("--no-browser DIR --port 8890", {"--no-browser", "--port=8890"}),
        (
            "--ServerApp.port 1 --browser firefox DIR",
            {"--ServerApp.port=1", "--browser=firefox"},
        ),
    ],
)
def test_an_options_value_is_never_the_folder(typed, passed_on, given, tmp_path):
    (tmp_path / "DIR").mkdir()
    assert main(["lab", "--as-is", *typed.split()]) == 0
    assert {f"--ServerApp.root_dir={tmp_path / 'DIR'}", *passed_on} <= set(given)


def test_edit_opens_the_tracked_notebooks_and_copies_nothing(given):
    assert main(["lab", "--edit"], clone.make_parser) == 0
    assert f"--ServerApp.root_dir={NOTEBOOKS}" in given
    assert not (NOTEBOOKS / "START_HERE.md").exists()


def test_a_second_folder_is_refused_before_anything_is_copied(given, tmp_path, capsys):
    assert main(["lab", "my_notebooks", "my_course"]) == 1
    assert "--folder" in capsys.readouterr().err and not list(tmp_path.iterdir())


@pytest.mark.chinese
def test_the_server_speaks_the_language_that_the_folder_remembers(given):
    assert main(["init", "mine", "--language", "zh"]) == 0
    assert main(["lab", "mine"]) == 0
    assert given[0] == "zh"


@pytest.mark.linux
@pytest.mark.parametrize(
    ("shells", "direct"),
    [
        ({0: "/bin/bash", 1000: "/bin/bash", 65534: "/usr/sbin/nologin"}, True),
        ({0: "/bin/bash", 1000: "/bin/bash", 1001: "/bin/bash"}, False),
        ({0: "/bin/bash"}, False),  # the user's account is on the network
    ],
)
def test_the_browser_gets_the_address_unless_others_could_read_its_token(
    shells, direct, given, monkeypatch
):
    """Snap browsers and WSL cannot read the file that would redirect them."""
    accounts = [SimpleNamespace(pw_uid=k, pw_shell=v) for k, v in shells.items()]
    monkeypatch.setattr("pwd.getpwall", lambda: accounts)
    monkeypatch.setattr(os, "getuid", lambda: 1000)
    assert main(["lab", "--as-is", "."]) == 0
    assert ("--ServerApp.use_redirect_file=False" in given) == direct
