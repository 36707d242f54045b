"""A feedback page for each student, and one page for the teacher."""

import re
from base64 import b64encode
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from helpers.translation import N_, _, ngettext

from ..homework.rubric import LAST_TASK_OF_PART_A, PICTURES, ROWS, STEPS
from ..storage.writing import write_whole
from ..text.punctuation import comma_list, running_text
from .folder import MarksFolder
from .ledger import TOTAL, mark_text
from .limits import Limits
from .notes import PRIVATE, Note
from .runner import Problem
from .sheets import Line

STATUSES = {
    "marked": N_("marked"),
    "flagged": N_("flagged"),
    "missing": N_("missing"),
    "double": N_("double"),
    "unreadable": N_("unreadable"),
    "failed": N_("failed"),
}
OUTCOMES = {
    "correct": N_("Correct"),
    "follows": N_("Follows from an earlier slip"),
    "partial": N_("Partly right"),
    "wrong": N_("Not right"),
    "blank": N_("No result"),
    "other_file": N_("Another file"),
}
PROBLEMS = {
    "error": N_("A cell stopped with an error."),
    "time": N_("A cell was stopped, because it ran for more than {seconds} seconds."),
    "output": N_("A cell was left out, because it showed more than {output} MB."),
    "memory": N_("A cell needed more than {memory} MB of memory."),
    "processes": N_("A cell was left out, because it started too many processes."),
    "disk": N_("A cell was left out, because it wrote more than {disk} MB."),
    "died": N_("A cell was left out, because Python ended while it ran."),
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
        "mark": lambda mark: mark_text(mark) or "–",
    }
    environment.globals |= {
        "ROWS": ROWS,
        "TOTAL": TOTAL,
        "LAST_TASK_OF_PART_A": LAST_TASK_OF_PART_A,
        "STATUSES": STATUSES,
        "OUTCOMES": OUTCOMES,
    }
    return environment


def write_pages(
    lines: list[Line], strays: list[Note], folder: MarksFolder, limits: Limits
) -> None:
    def explain(problem: Problem) -> str:
        return _(PROBLEMS[problem.code]).format(
            seconds=limits.cell_seconds,
            output=limits.output_megabytes,
            memory=limits.memory_megabytes,
            disk=limits.disk_megabytes,
        )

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
            explain=explain,
            pictures={  # inside the page, which is sent by itself
                part: "data:image/png;base64," + b64encode(path.read_bytes()).decode()
                for part, path in saved.items()
            },
        )
        write_whole({folder.feedback(who): page})
    page = _render(
        "teacher.html",
        lines=lines,
        marked=[line for line in lines if line.result.marks],
        strays=strays,
        mistakes=commonest_mistakes(lines),
        means=_means(lines),
        pictures=links,
        explain=explain,
    )
    write_whole({folder.teacher_page: page})


def _means(lines: list[Line]) -> Mapping[str, float | None]:
    means = {}
    for row in ROWS:
        given = [mark for line in lines if (mark := line.marks[row.key]) is not None]
        means[row.key] = round(sum(given) / len(given), 1) if given else None
    return means


def _render(template: str, **values: object) -> bytes:
    page = _templates().get_template(template).render(values)
    return page.encode(errors="replace")
