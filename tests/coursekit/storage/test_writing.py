"""Writing while another program holds a file, as antivirus programs do on Windows."""

import os
import shutil
import threading
import time
from pathlib import Path

import pytest

from coursekit.storage.writing import write_whole


@pytest.fixture
def folder(tmp_path):
    for name in ("a", "b", "gone"):
        (tmp_path / name).write_bytes(b"old")
    return tmp_path


def hold(monkeypatch, owner, name, seconds, only=None):
    """Make an operation fail for so long, on a clock that sleeping moves forward."""
    slept, operation = [], getattr(owner, name)

    def held(*paths, **options):
        if sum(slept) < seconds and (only is None or only in paths):
            raise PermissionError(13, "The file is used by another process")
        return operation(*paths, **options)

    monkeypatch.setattr(time, "sleep", slept.append)
    monkeypatch.setattr(owner, name, held)
    return slept


def update(folder):
    write_whole({folder / "a": b"new", folder / "b": b"new", folder / "gone": None})


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("owner", "name"), [(os, "replace"), (Path, "unlink"), (shutil, "copy2")]
)
def test_a_passing_lock_is_waited_for(folder, monkeypatch, owner, name):
    slept = hold(monkeypatch, owner, name, seconds=2)
    update(folder)
    assert slept and contents(folder) == {"a": b"new", "b": b"new"}


def test_a_file_that_is_really_open_is_replaced_once_it_is_closed(folder):
    """Only on Windows does the open file stand in the way."""
    with (folder / "a").open("rb") as held:
        threading.Timer(0.3, held.close).start()
        update(folder)
    assert (folder / "a").read_bytes() == b"new"


def test_a_lasting_lock_is_soon_reported_and_changes_nothing(folder, monkeypatch):
    slept = hold(monkeypatch, os, "replace", seconds=3600, only=folder / "b")
    with pytest.raises(PermissionError):
        update(folder)
    assert sum(slept) < 5
    assert contents(folder) == {"a": b"old", "b": b"old", "gone": b"old"}
