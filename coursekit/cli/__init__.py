"""The command line, and the set-up that `course.py` runs before it."""

from .commands import main

__all__ = ["main"]
