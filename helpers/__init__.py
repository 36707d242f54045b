"""Tested functions for evaluating classifiers.

This folder holds the statistics and their plots. ``__init__.pyi`` lists the public
names, with those that come from the course's machinery in ``coursekit``. Each loads on
first use, so the statistics never pull in matplotlib.
"""

import ast
import importlib
from pathlib import Path

_FOLDER = Path(__file__).resolve().parent
_HOMES = {
    name.name: "." * line.level + str(line.module)
    for line in ast.parse((_FOLDER / "__init__.pyi").read_bytes()).body
    if isinstance(line, ast.ImportFrom)
    for name in line.names
}
__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    globals()[name] = getattr(importlib.import_module(_HOMES[name], __name__), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
