"""The marker's side of a student's kernel. Their code can reach all of it."""

import base64
import gc
import io
from contextlib import suppress
from pathlib import Path
from typing import Any

MIME_TYPE = "application/vnd.evalcourse+json"
PICTURE_PIXELS = 600


def _shell() -> Any:
    from IPython.core.interactiveshell import InteractiveShell

    return InteractiveShell.instance()


def prepare() -> None:
    """Run before the first cell."""
    gc.set_threshold(50_000)  # imports take most of the time, and leave no waste
    import helpers

    from ..homework import observing  # noqa: F401 (outside the cells' time)
    from ..homework.rubric import PREDICTIONS
    from .paths import redirect_missing_paths

    redirect_missing_paths()
    own_file = Path(PREDICTIONS).resolve()

    def find_file(result: object) -> None:
        named = _shell().user_ns.get("PREDICTIONS_FILE")
        if isinstance(named, str | Path) and not Path(named).exists():
            _shell().user_ns["PREDICTIONS_FILE"] = own_file

    _shell().events.register("post_run_cell", find_file)
    # exit() would end the kernel a moment later, in the middle of an innocent cell.
    _shell().ask_exit = lambda: None
    # Nobody sees the notebook's figures or its own verdicts, so they are not made.
    _shell().display_formatter.active_types = ["text/plain"]
    for name in "check", "hint", "solution":  # the sandbox has no exercise files
        vars(helpers)[name] = lambda *answer, **given: None


def repair(statements: list[str]) -> None:
    """Define the given names that a failed cell has left undefined."""
    names = _shell().user_ns
    for statement in statements:
        with suppress(Exception):
            scope = dict(names)
            exec(statement, scope)
            names.update({name: scope[name] for name in scope.keys() - names.keys()})
    Path("output").mkdir(exist_ok=True)


def observe(task: int) -> None:
    """Send what the student's variables hold at the end of a task."""
    from ..homework.observing import observe_task
    from ..homework.rubric import PICTURES, STEPS

    names = _shell().user_ns
    pictures = {
        step.part: _thumbnail(
            names.get(step.variables["file"], Path("output", PICTURES[step.part]))
        )
        for step in STEPS.values()
        if step.task == task and "file" in step.variables
    }
    found = {"observations": observe_task(task, names), "pictures": pictures}
    _shell().display_pub.publish({MIME_TYPE: found})


def _thumbnail(file: Any) -> str | None:
    from PIL import Image

    small = io.BytesIO()
    try:
        with Image.open(file) as picture:
            picture.thumbnail((PICTURE_PIXELS, PICTURE_PIXELS))
            picture.save(small, "PNG", compress_level=1)
    except Exception:  # whatever the student's variable holds
        return None
    return base64.b64encode(small.getvalue()).decode()
