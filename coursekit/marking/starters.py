"""What a hand-out adds to the notebook, and reading R Markdown back as cells."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from jinja2 import Environment

from helpers.translation import _

from ..homework.rubric import rubric_table
from ..homework.saved_notebook import Cell, handout_cells
from ..text.language import LANGUAGES, in_language

STARTER = "homework.Rmd"
CHUNK = re.compile(r"^```+ *\{.*?\}[ \t]*\n(.*?)^```+[ \t]*$", re.M | re.S)
LOCAL_LINK = re.compile(r"\[([^][]+)\]\((?!https?:)[^()]+\)")


def starter(parts: str) -> str:
    """The starter in the current language."""
    template = Path(__file__).with_name(STARTER).read_text(encoding="utf-8")
    environment = Environment(trim_blocks=True, keep_trailing_newline=True)
    return environment.from_string(template).render(_=_, parts=parts)


def part_a_notice() -> str:
    return _(
        "**Your teacher has set only part A.** Part B and its sitting are left out of "
        "this copy, so you hand in one picture and one written answer."
    )


def without_links(text: str) -> str:
    """A hand-out has a folder of its own, from which no link finds the lessons."""
    return LOCAL_LINK.sub(r"\1", text)


def as_cells(text: str) -> list[Cell]:
    """A cell for each chunk of code, and one for the text under each heading."""
    cells = []
    for number, piece in enumerate(CHUNK.split(text)):
        if number % 2:
            cells.append(Cell(piece.strip(), is_code=True))
        else:
            cells += [Cell(part.strip()) for part in re.split(r"(?m)^(?=#+ )", piece)]
    return cells


@cache
def given_cells() -> list[Cell]:
    """Everything that students are given to write in, in every language."""
    cells = list(handout_cells())
    cells += [replace(cell, source=without_links(cell.source)) for cell in cells]
    for language in LANGUAGES:
        with in_language(language):
            cells += [*as_cells(starter("AB")), Cell(part_a_notice())]
            cells.append(Cell(rubric_table("A")))
    return cells
