"""Lay the findings out: as one self-contained page, or for a notebook."""

import re
from base64 import b64encode
from collections.abc import Iterator, Mapping
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from helpers.translation import _, ngettext

from ..text.chinese import no_font_notice
from ..text.language import current_language
from ..text.punctuation import comma_list, mark
from . import formatting, measures, methods, tables, wording
from .figures import plan_figures, render_row
from .findings import Findings
from .fonts import FigureNames, choose_figure_names
from .paragraph import passages

OPTION = re.compile(r"(?<= )(--[a-z][a-z-]+|[a-z_]+=(?:True|False)?)")
# The templates put a space between sentences, and Chinese has none.
GAP = re.compile(r"(。(?:</strong>)?)\s+")


def _options_as_code(sentence: str) -> Markup:
    """Escape a sentence, and keep each option in it from breaking at a hyphen."""
    return Markup(OPTION.sub(r"<code>\1</code>", str(escape(sentence))))


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_callables(_, ngettext, newstyle=True)  # type: ignore[attr-defined]
    environment.globals |= {
        "write": formatting,
        "say": wording,
        "measures": measures,
        "methods": methods,
        "tables": tables,
        "passages": passages,
        "mark": mark,
        "comma_list": comma_list,
    }
    environment.filters["options_as_code"] = _options_as_code
    return environment


def document(
    findings: Findings, names: FigureNames, svgs: Mapping[str, bytes], record: str
) -> str:
    """report.html, with its styles and figures inside it."""
    pictures = {
        name: f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
        for name, svg in svgs.items()
    }
    template = _templates().get_template("page.html")
    page = template.render(
        findings=findings,
        language=current_language(),
        font_notice=names.language != current_language() and no_font_notice(),
        pictures=pictures,
        stand_ins=names.stand_ins,
        record=Markup(record),
    )
    return GAP.sub(r"\1", page)


def fragment(findings: Findings) -> str:
    """The text and tables for a notebook. They hold no figure, path or version."""
    template = _templates().get_template("notebook.html")
    stand_ins = choose_figure_names(findings).stand_ins
    return GAP.sub(r"\1", template.render(findings=findings, stand_ins=stand_ins))


def notebook_figures(findings: Findings) -> Iterator[tuple[bytes, str]]:
    """Rows of plots as PNG, each with its alt text."""
    names = choose_figure_names(findings)
    plots = plan_figures(findings, names)
    ranking = _("The ROC curves and the precision-recall curves.")
    if "scores" in plots:
        ranking = _(
            "The ROC curve, the precision-recall curve and the scores by class."
        )
    risks = _("The calibration plot and the decision curve.")
    later = range(2, len(findings.names) + 1) if findings.split else ()
    for suffix in ["", *(f"_model_{number}" for number in later)]:
        for kinds, alt in [
            (("roc", "precision_recall", "scores"), ranking),
            (("calibration", "decision_curve"), risks),
        ]:
            if row := [
                plots[kind + suffix] for kind in kinds if kind + suffix in plots
            ]:
                yield render_row(row, names), alt
