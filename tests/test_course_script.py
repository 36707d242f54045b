"""course.py as a newcomer runs it. tests/test_docs.py runs the other commands."""

import ast
import json
import os
import runpy
import subprocess
import sys
import time
import urllib.request
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.paths import ROOT

SCRIPT = ROOT / "course.py"
# What course.py hands over to. In a conda environment, it would first make a .venv.
COURSE = [sys.executable, "-P", "-m", "coursekit.cli.clone", "python", "course.py"]


def before_any_install(*words):
    """-S takes every installed package away."""
    return subprocess.run(
        [sys.executable, "-S", "-X", "utf8", SCRIPT, *words],
        env=os.environ | {"NO_COLOR": "1", "PYTHONIOENCODING": "utf-8"},
        capture_output=True,
        encoding="utf-8",
    )


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("--help", "write a report"),
        ("lab --help", "--folder DIR"),
        ("test --help", "--all"),
        ("report --help", "--pos-label"),
        ("mark --help", "SUBMISSIONS"),
        pytest.param("--help --language zh", "批改", marks=pytest.mark.chinese),
    ],
)
def test_help_needs_no_install(typed, shown):
    result = before_any_install(*typed.split())
    assert (result.returncode, result.stderr) == (0, "")
    assert shown in result.stdout and "being installed" not in result.stdout


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("", "Name a command"),
        ("labb", "labb"),
        ("setup --devv", "--devv"),
        ("init", "DIR"),
        ("lab --edit --folder x", "--edit"),
    ],
)
def test_a_mistake_is_named_before_the_install(typed, cause):
    result = before_any_install(*typed.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr.splitlines()[-1]


def test_an_old_python_is_told_so(monkeypatch):
    ast.parse(SCRIPT.read_bytes(), feature_version=(3, 6))
    with (
        monkeypatch.context() as old,
        pytest.raises(SystemExit, match=r"3\.11 or newer"),
    ):
        old.setattr(sys, "version_info", (3, 10, 4))
        runpy.run_path(str(SCRIPT))


def test_lab_sends_the_browser_to_the_start_page(tmp_path):
    browser, opened = tmp_path / "browser.py", tmp_path / "opened"
    browser.write_text(
        "import os, pathlib, sys\n"
        "pathlib.Path('../draft').write_text(sys.argv[1], 'utf-8')\n"
        "os.replace('../draft', '../opened')\n",
        "ascii",
    )
    private = {f"JUPYTER_{x}_DIR": str(tmp_path / x) for x in ("CONFIG", "RUNTIME")}
    command = [*COURSE, "lab", "--port", "0"]
    command += [
        "--folder",
        tmp_path / "我的 课程",
        "--ServerApp.use_redirect_file=False",
    ]
    command += ["--browser", f'"{sys.executable}" "{browser}" %s']
    server = subprocess.Popen(
        command, env=os.environ | private, stdin=subprocess.DEVNULL
    )
    try:
        deadline = time.monotonic() + 300
        while not opened.exists():
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.1)
        address = urlsplit(opened.read_text("utf-8"))
        assert (address.hostname, address.path) == (
            "127.0.0.1",
            "/lab/tree/START_HERE.md",
        )
        (token,) = parse_qs(address.query)["token"]
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        opener.addheaders = [("Authorization", f"token {token}")]
        api = f"http://{address.netloc}/api"
        page = json.load(opener.open(f"{api}/contents/START_HERE.md"))
        assert "(01_splitting.ipynb)" in page["content"]
        opener.open(f"{api}/shutdown", data=b"")
        assert server.wait(120) == 0
    finally:
        server.kill()
