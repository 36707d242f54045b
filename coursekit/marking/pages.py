"""A feedback page for each student, and one page for the teacher."""

import io
import re
from base64 import b64encode
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from helpers.translation import N_, _, ngettext

from ..homework.rubric import PICTURE_COLUMN, PICTURES, STEPS, Row, rows_of
from ..text.punctuation import comma_list, running_text
from .folder import MarksFolder
from .ledger import write_changed
from .notes import PRIVATE, Note
from .sheets import mark_text
from .totals import Line

STATUSES = {
    "marked": N_("marked"),
    "flagged": N_("flagged"),
    "by_hand": N_("to mark by hand"),
    "not_run": N_("not run"),
    "missing": N_("missing"),
    "double": N_("double"),
    "unreadable": N_("unreadable"),
    "failed": N_("failed"),
}
OUTCOMES = {
    "correct": N_("Correct"),
    "follows": N_("Counted in an earlier task"),
    "partial": N_("Partly right"),
    "wrong": N_("Not right"),
    "blank": N_("No result"),
    "other_file": N_("Another file"),
}
MISTAKES_SHOWN = 15


@dataclass(frozen=True)
class Mistake:
    task: int
    example: str
    ids: list[str]


def commonest_mistakes(lines: list[Line]) -> list[Mistake]:
    """Each slip counts where it was made, and not in the tasks that it spoilt."""
    groups: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for result in (line.result for line in lines):
        for key, verdict in result.verdicts.items():
            if verdict.outcome in {"wrong", "partial"}:
                groups[key, verdict.code].append((result.student.id, verdict.message))
    mistakes = [
        Mistake(STEPS[key].task, made[0][1], [who for who, message in made])
        for (key, code), made in groups.items()
    ]
    return sorted(mistakes, key=lambda m: (-len(m.ids), m.task))[:MISTAKES_SHOWN]


def _with_code(sentence: object) -> Markup:
    """Escape a sentence, and show what it has between backticks as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(sentence))))


def _interval(numbers: Any) -> str:
    estimate, low, high = numbers or (None, None, None)
    if estimate is None:
        return "–"
    if low is None or high is None:
        return f"{estimate:.3f}"
    return _("{estimate:.3f} ({low:.3f} to {high:.3f})").format(
        estimate=estimate, low=low, high=high
    )


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    environment.install_gettext_callables(_, ngettext, newstyle=True)  # type: ignore[attr-defined]
    environment.policies["ext.i18n.trimmed"] = True
    environment.filters |= {
        "say": _,
        "comma_list": comma_list,
        "running_text": running_text,
        "with_code": _with_code,
        "interval": _interval,
        "row_mark": _row_mark,
        "mark": lambda mark: mark_text(mark) or "–",
    }
    environment.globals |= {
        "PICTURE_COLUMN": PICTURE_COLUMN,
        "STEPS": STEPS,
        "STATUSES": STATUSES,
        "OUTCOMES": OUTCOMES,
    }
    return environment


def write_pages(lines: list[Line], strays: list[Note], folder: MarksFolder) -> None:
    rows = rows_of(lines[0].result.parts)
    links = {}
    for line in lines:
        who = line.result.student.id
        saved = {part: folder.picture(who, part) for part in PICTURES}
        saved = {part: path for part, path in saved.items() if path.exists()}
        links[who] = {part: folder.link(path) for part, path in saved.items()}
        page = _render(
            "feedback.html",
            line=line,
            notes=[remark for remark in line.notes if remark.code not in PRIVATE],
            rows=rows,
            pictures={  # inside the page, which is sent by itself
                part: "data:image/png;base64," + b64encode(path.read_bytes()).decode()
                for part, path in saved.items()
            },
        )
        write_changed({folder.feedback(who): page})
    page = _render(
        "teacher.html",
        lines=lines,
        marked=[line for line in lines if line.result.has_work],
        strays=strays,
        mistakes=commonest_mistakes(lines),
        means={row.key: _mean(lines, row) for row in rows},
        pictures=links,
        rows=rows,
    )
    write_changed({folder.teacher_page: page})


def _row_mark(line: Line, row: Row) -> float | None:
    """The teacher's mark for a picture belongs to the row of tasks 5 and 6."""
    mark = line.marks[row.key]
    if mark is None or STEPS["picture_a"] not in row.steps:
        return mark
    return mark + (line.marks[PICTURE_COLUMN] or 0)


def _mean(lines: list[Line], row: Row) -> float | None:
    given = [mark for line in lines if (mark := _row_mark(line, row)) is not None]
    return round(sum(given) / len(given), 1) if given else None


def _render(template: str, **values: object) -> bytes:
    page = io.BytesIO()  # piece by piece: as text, a large class's page is far larger
    for piece in _templates().get_template(template).generate(values):
        page.write(piece.encode(errors="replace"))
    return page.getvalue()
