"""A student's first day in a fresh clone, on any system: set-up, report and lab."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from pathlib import Path

COURSE = [sys.executable, "course.py"]
TOKEN = "first-day"


def report(folder: Path, language: str, expected: str) -> None:
    command = [*COURSE, "report", "data/BreastCancer_predict.txt", "--out", str(folder)]
    printed = subprocess.check_output([*command, "--language", language], text=True)
    print(printed)
    assert expected in printed and "0.953" in printed
    assert expected in (folder / "report.html").read_text(encoding="utf-8")


def lab() -> None:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    opener.addheaders = [("Authorization", f"token {TOKEN}")]
    address = f"http://127.0.0.1:{port}"
    server = subprocess.Popen(
        [*COURSE, "lab", "--no-browser", "--port", str(port)],
        env=os.environ | {"JUPYTER_TOKEN": TOKEN},
    )
    deadline = time.monotonic() + 300
    while True:
        try:
            page = json.load(opener.open(f"{address}/api/contents/START_HERE.md"))
            break
        except urllib.error.URLError:
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(1)
    try:
        assert "(01_splitting.ipynb)" in page["content"]
        assert b'"name": "evalcourse"' in opener.open(f"{address}/lab").read()
    finally:
        opener.open(f"{address}/api/shutdown", data=b"")
    assert server.wait(120) == 0


def notebook() -> None:
    python = Path(".venv", "Scripts/python.exe" if os.name == "nt" else "bin/python")
    run_all = (
        "import nbclient, nbformat; "
        "nbclient.execute(nbformat.read('02_confusion_matrix.ipynb', 4))"
    )
    subprocess.check_call([python.absolute(), "-c", run_all], cwd="my_notebooks")


subprocess.check_call([*COURSE, "setup"])
# Where iCloud has hidden this file, Python skips it. Nothing may depend on it.
for editable_install in Path(".venv").rglob("__editable__*.pth"):
    editable_install.unlink()
with tempfile.TemporaryDirectory() as scratch:
    report(Path(scratch, "报告"), "en", "Sensitivity")
    report(Path(scratch, "报告"), "zh", "灵敏度")
lab()
notebook()
print("Set-up, report, lab and a lesson work.")
