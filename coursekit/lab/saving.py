"""What the Jupyter server does when it saves a notebook."""

from pathlib import Path
from typing import Any

from ..workspace.live_outputs import replace_live_outputs
from ..workspace.start_page import note_saved


def before_saving(model: dict[str, Any], **others: object) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        replace_live_outputs(model["content"])


def after_saving(os_path: str, model: dict[str, Any], **others: object) -> None:
    if model.get("type") == "notebook":
        note_saved(Path(os_path))
