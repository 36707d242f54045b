"""Writing files so that nobody ever finds half of them."""

import os
import shutil
import sys
import time
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")
# On Windows, an antivirus program or OneDrive holds a new file for a moment.
PAUSES_IN_SECONDS = (0.02, 0.1, 0.4, 1, 1.5)


def write_whole(contents: Mapping[Path, bytes | None]) -> None:
    """Replace all of the files or, after an error or Ctrl+C, none. None removes one."""
    # A draft's name is its writer's alone, so two writers cannot mix their bytes. It is
    # beside its target, since a rename is atomic only within one file system.
    drafts = {t: t.with_name(f".{uuid.uuid4().hex[:12]}.part") for t in contents}
    earlier = {target: draft.with_suffix(".old") for target, draft in drafts.items()}
    new_folders = {p for target in contents for p in target.parents if not p.exists()}
    begun = []
    try:
        for target, content in contents.items():
            if content is not None:
                target.parent.mkdir(parents=True, exist_ok=True)
                _write_to_disk(drafts[target], content)
            if os.path.lexists(target):
                _patiently(shutil.copy2, target, earlier[target], follow_symlinks=False)
        for target, content in contents.items():
            begun.append(target)
            if content is None:
                _patiently(target.unlink, missing_ok=True)
            else:
                _patiently(drafts[target].replace, target)
    except BaseException:
        # If even this fails, the earlier files survive under their ".old" names.
        for target in begun:
            untouched = target if contents[target] is None else drafts[target]
            if not os.path.lexists(untouched):
                _put_back(target, earlier[target])
        _remove([*drafts.values(), *earlier.values()])
        for folder in sorted(new_folders, reverse=True):
            with suppress(OSError):
                folder.rmdir()
        raise
    try:
        _remove(earlier.values())
    except KeyboardInterrupt:  # too late to go back: the new files are all in place
        _remove(earlier.values())
        raise


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Wait for any other process that holds this file. A crash releases it too."""
    with _patiently(lambda: path.open("ab")) as file:
        if sys.platform == "win32":
            import errno
            import msvcrt

            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError as error:  # it gives up after ten seconds
                    if error.errno != errno.EDEADLOCK:
                        raise
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def _patiently(action: Callable[P, T], *args: P.args, **options: P.kwargs) -> T:
    """Do something to a file, and wait a little if another program holds it."""
    for pause in PAUSES_IN_SECONDS:
        with suppress(PermissionError):
            return action(*args, **options)
        time.sleep(pause)
    return action(*args, **options)


def _write_to_disk(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _put_back(target: Path, earlier: Path) -> None:
    if os.path.lexists(earlier):
        _patiently(earlier.replace, target)
    else:
        _patiently(target.unlink, missing_ok=True)


def _remove(paths: Iterable[Path]) -> None:
    for path in paths:
        with suppress(OSError):
            _patiently(path.unlink)
