"""Lay the findings out: as one self-contained page, or for a notebook."""

import re
from base64 import b64encode
from collections.abc import Iterator
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from helpers.translation import _, ngettext

from ..text.chinese import no_font_notice
from ..text.language import current_language
from ..text.options import Option
from ..text.punctuation import mark
from . import assumptions, figures, formatting, measures, methods, tables, wording
from .conclusions import conclusions
from .findings import Findings
from .fonts import choose_figure_names
from .paragraph import paragraph
from .saving import PAGE
from .summary import what_was_read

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
        "assumed": assumptions,
        "conclusions": conclusions,
        "paragraph": paragraph,
        "what_was_read": what_was_read,
        "Option": Option,
        "mark": mark,
    }
    environment.filters["options_as_code"] = _options_as_code
    return environment


def with_figures(findings: Findings) -> dict[str, bytes]:
    """The figures' files, and the page with its styles and figures inside it."""
    names = choose_figure_names(findings)
    plots, pictures = figures.plan_figures(findings, names), {}
    files: dict[str, bytes] = {}
    for name, plot in plots.items():
        images = figures.render(plot, names)
        svg = b64encode(images.pop("svg")).decode()
        pictures[name] = f"data:image/svg+xml;base64,{svg}"
        files |= {f"{name}.{kind}": image for kind, image in images.items()}
    template = _templates().get_template("page.html")
    page = template.render(
        findings=findings,
        language=current_language(),
        font_notice=names.language != current_language() and no_font_notice(),
        plots=plots,
        pictures=pictures,
        stand_ins=names.stand_ins,
    )
    return files | {PAGE: GAP.sub(r"\1", page).encode(errors="replace")}


def fragment(findings: Findings) -> str:
    """The text and tables for a notebook. They hold no figure, path or version."""
    template = _templates().get_template("notebook.html")
    stand_ins = choose_figure_names(findings).stand_ins
    return GAP.sub(r"\1", template.render(findings=findings, stand_ins=stand_ins))


def notebook_figures(findings: Findings) -> Iterator[tuple[bytes, str]]:
    """Rows of plots as PNG, each with its alt text."""
    names = choose_figure_names(findings)
    plots = figures.plan_figures(findings, names)
    ranking = _("How well the scores rank the samples, beginning with the ROC curve.")
    risks = _("The calibration plot and the decision curve.")
    rows = [(["forest"], _("The AUC of each subset, with its interval."))]
    later = range(2, len(findings.names) + 1) if findings.split else ()
    for suffix in ["", *(f"_model_{number}" for number in later)]:
        rows += [
            ([f"roc{suffix}", f"precision_recall{suffix}", f"scores{suffix}"], ranking),
            ([f"calibration{suffix}", f"decision_curve{suffix}"], risks),
        ]
    for wanted, alt in rows:
        if row := [plots[name] for name in wanted if name in plots]:
            yield figures.render_row(row, names), alt
