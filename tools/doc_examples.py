"""The Python examples and the course's commands in the user docs."""

import re
import textwrap
from pathlib import Path

BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)
COMMAND = re.compile(r"^(?:python course\.py|evalcourse) .*", re.M)
# The first is not for users, and the Python of the second is JupyterHub's settings.
LEFT_OUT = {"maintaining.md", "jupyterhub.md"}


def doc_examples(root: Path) -> dict[str, list[str]]:
    """Each page's examples in order: a whole block of Python, or one command."""
    pages: dict[str, list[str]] = {}
    for path in [root / "README.md", *sorted(root.glob("docs/*.md"))]:
        examples: list[str] = []
        for language, block in BLOCK.findall(path.read_text("utf-8")):
            block = textwrap.dedent(block).replace("\\\n", " ")
            examples += [block] if language == "python" else COMMAND.findall(block)
        if examples and path.name not in LEFT_OUT:
            pages[path.name] = examples
    return pages
