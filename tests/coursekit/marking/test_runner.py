"""The sandbox and the limits, tried on files and a listener that the tests set up."""

import json
import shutil
import socket
import subprocess
import sys
import threading
from concurrent.futures import CancelledError
from contextlib import suppress

import psutil
import pytest

from coursekit.marking import process, sandbox
from coursekit.marking.limits import Limits
from coursekit.marking.probe import MIME_TYPE
from coursekit.marking.runner import Runner
from coursekit.marking.sandbox import open_sandbox
from coursekit.marking.steps import Step

from .made_up import lay_out

PATIENT = 900  # seconds, where time is not the subject


def send(expression):
    code = f"display({{{MIME_TYPE!r}: {{'is': {expression}}}}}, raw=True)"
    return Step(code, theirs=False)


def run(limits, confined, *steps, files=None):
    steps = [Step(s, n) if isinstance(s, str) else s for n, s in enumerate(steps)]
    ran = Runner(limits, confined).run(steps, files or {})
    assert ran.ending == "done"
    problems = {problem.task: problem.code for problem in ran.problems}
    return [value["is"] for value in ran.values], problems


def leaver(label):
    """Code that starts a process whose parent ends, so that it is nobody's child."""
    child = [sys.executable, "-Sc", "import time; time.sleep(600)", label]
    parent = f"import subprocess; subprocess.Popen({child!r}, start_new_session=True)"
    return (
        f"import subprocess, sys; subprocess.run([sys.executable, '-Sc', {parent!r}])"
    )


def running(label):
    everyone = psutil.process_iter(["cmdline"])
    return [one.pid for one in everyone if label in (one.info["cmdline"] or [])]


@pytest.mark.linux
def test_what_confined_code_can_reach(tmp_path, monkeypatch):
    """The private files are in a folder that the sandbox shows: the hardest case."""
    names = ["class/class.json", "work/2/a.ipynb", "all.zip", "home/diary", "open.txt"]
    lay_out(tmp_path, dict.fromkeys([*names, "notebooks/solution.ipynb"], b"text"))
    folders = {
        "data": sandbox.course_folder("data"),
        "notebooks": tmp_path / "notebooks",
    }
    monkeypatch.setattr(sandbox, "SYSTEM", (*sandbox.SYSTEM, tmp_path))
    monkeypatch.setattr(sandbox, "course_folder", folders.get)
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("TEACHERS_SETTING", "private")
    confined = open_sandbox(tmp_path / name for name in ["class", "work", "all.zip"])
    files = {p.name: str(p) for p in tmp_path.rglob("*") if p.is_file()}
    targets = [str(tmp_path / "new"), str(tmp_path / "class" / "new"), "output.txt"]
    label = str(tmp_path / "left behind")

    with socket.create_server(("127.0.0.1", 0)) as listener:
        values, problems = run(
            Limits(PATIENT, disk_megabytes=5),
            confined,
            "import os, socket\nfrom pathlib import Path\n"
            "def works(act):\n"
            "    try: return act() != b''\n"
            "    except OSError: return False",
            send(f"[n for n, p in {files}.items() if works(Path(p).read_bytes)]"),
            send(f"[p for p in {targets} if works(Path(p).touch)]"),
            send(f"works(lambda: socket.create_connection({listener.getsockname()}))"),
            send("[os.getenv('TEACHERS_SETTING'), Path('given.txt').read_text()]"),
            send("[works(lambda: Path(n).write_bytes(bytes(3 << 20))) for n in 'ab']"),
            leaver(label),
            files={"given.txt": b"given"},
        )
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    assert values == [
        ["open.txt"],
        ["output.txt"],
        False,
        [None, "given"],
        [True, False],
    ]
    assert (problems, running(label)) == ({}, [])


@pytest.mark.linux
def test_the_sandbox_has_no_solution_and_nothing_else_to_write_to():
    code = """if True:
        import json, os, sys
        from coursekit.storage.locations import course_folder
        mounts = [line.split() for line in open("/proc/self/mounts")]
        print(json.dumps([
            [m[1] for m in mounts if m[3].startswith("rw") and os.path.isdir(m[1])],
            [str(p) for p in course_folder("notebooks").glob("*")],
            (course_folder("data") / "BreastCancer.csv").is_file(),
        ]))"""
    command = [*open_sandbox([]).command(1), sys.executable, "-c", code]
    writable, notebooks, has_data = json.loads(subprocess.check_output(command))
    assert set(writable) - {"/dev/pts"} == {"/scratch"}  # /dev/pts can hold no file
    assert (notebooks, has_data) == ([], True)


@pytest.mark.linux
def test_each_excess_costs_only_its_own_cell():
    values, problems = run(
        Limits(PATIENT, memory_megabytes=1024, output_megabytes=1, processes=8),
        open_sandbox([]),
        "import os, subprocess, time; kept = [0]",
        "os._exit(1)",
        "[subprocess.Popen(['sleep', '600']) for _ in range(9)]; time.sleep(600)",
        "kept.append(3); bytearray(2 << 30)",
        "kept.append(4)\nwhile True: print('x' * 100_000); time.sleep(0.01)",
        "kept.append(5); input()",
        "kept.append(6)",
        send("kept"),
    )
    assert values == [[0, 3, 5, 6]]
    assert problems == {1: "died", 2: "processes", 3: "memory", 4: "output", 5: "error"}


@pytest.mark.linux
def test_endless_loops():
    """Only the loops are timed: the other steps have the marker's own long limit."""
    values, problems = run(
        Limits(cell_seconds=1, grace_seconds=5),
        open_sandbox([]),
        Step("import signal, time; kept = [0]", theirs=False),
        "while True: time.sleep(0.1)",
        Step(
            "signal.signal(signal.SIGINT, signal.SIG_IGN)\nwhile True: time.sleep(0.1)",
            task=2,
            repair="kept.append('repaired')",
        ),
        send("kept"),
    )
    assert (values, problems) == ([[0, "repaired"]], {1: "time", 2: "time"})


@pytest.mark.linux
def test_without_a_sandbox_limits_hold_and_no_process_is_left(tmp_path):
    label = str(tmp_path / "left behind")
    values, problems = run(
        Limits(PATIENT, disk_megabytes=5),
        None,
        leaver(label),
        "import pathlib, time\n"
        "for n in 'abc': pathlib.Path(n).write_bytes(bytes(3 << 20))\n"
        "time.sleep(600)",
        send("1 + 1"),
    )
    assert (values, problems, running(label)) == ([2], {1: "disk"}, [])


@pytest.mark.linux
def test_stopping_ends_the_kernel(monkeypatch):
    stop, family = threading.Event(), []

    def stop_once_it_runs(driver, limits):
        family[:] = driver.family.children(recursive=True)
        with suppress(psutil.NoSuchProcess):
            if any(child.name() == "sleep" for child in family):
                stop.set()

    monkeypatch.setattr(process.Driver, "excess", stop_once_it_runs)
    runner = Runner(Limits(PATIENT), open_sandbox([]), stop=stop)
    with pytest.raises(CancelledError):
        runner.run([Step("import subprocess; subprocess.run(['sleep', '600'])")], {})
    assert family
    assert not any(map(process._is_alive, family))


@pytest.mark.linux
def test_a_driver_that_cannot_start_says_why(monkeypatch):
    monkeypatch.setattr(process, "__package__", "nowhere")
    ran = Runner(Limits(PATIENT), None).run([Step("1")], {})
    assert ran.ending == "not_started"
    assert "No module named 'nowhere'" in ran.problems[0].text


def test_no_bubblewrap_means_no_marking_until_the_teacher_says_so(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda name: None)
    with pytest.raises(ValueError, match=r"(?s)--no-sandbox.*all your rights"):
        open_sandbox([])


@pytest.mark.linux
def test_a_bubblewrap_that_cannot_run_is_reported(tmp_path, monkeypatch):
    (broken := tmp_path / "bwrap").write_text(
        "#!/bin/sh\necho no namespaces >&2; exit 1"
    )
    broken.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ValueError, match="It said: no namespaces"):
        open_sandbox([])
