"""Choose how figures name things, so that no name shows as empty boxes."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.ft2font import FT2Font

from helpers.plots.fonts import fonts_for, missing
from helpers.translation import _

from ..storage.spreadsheets import text_width
from ..text.chinese import SAMPLE, figure_language
from ..text.language import current_language, in_language
from ..text.punctuation import bracketed
from .findings import Findings

BASE_FAMILY = "DejaVu Sans"  # comes with matplotlib, so figures look alike everywhere
WIDEST_NAME = 32  # in Latin letters; more would push a legend out of its figure


@dataclass(frozen=True)
class FigureNames:
    """The fonts for a report's figures, and the names that they can draw."""

    language: str  # English, if no font can draw the report's own language
    families: list[str]
    truetype: bool  # whether a PDF can embed all of those fonts as TrueType
    models: dict[str, str]
    subsets: dict[str, str]
    classes: tuple[str, str]  # negative, positive
    stand_ins: list[tuple[str, str]]  # each replacement, and the name it stands for


def choose_figure_names(findings: Findings) -> FigureNames:
    """Use each real name that fits and has a font, and a stand-in for any other."""
    with in_language(figure_language()):
        return _choose(findings)


def _choose(findings: Findings) -> FigureNames:
    names = findings.names if findings.several else []
    values = findings.split.values if findings.split else ()
    labels = [] if values else [findings.source.neg_label, findings.source.pos_label]
    classes = [_("Negative"), _("Positive")]  # in the language of the axes
    own = SAMPLE if current_language() == "zh" else ""
    fonts = fonts_for("".join([*own, *names, *values, *labels]), [BASE_FAMILY])
    models = _shown(names, _("Model {number}"), fonts)
    subsets = _shown(values, _("Subset {number}"), fonts)
    replaced = [*models.items(), *subsets.items()]
    stand_ins = [(shown, real) for real, shown in replaced if shown != real]
    for value in findings.split.training if findings.split else ():
        subsets[value] = _("{subset} (optimistic)").format(subset=subsets[value])
    for place, label in enumerate(labels):
        if not _drawable(label, fonts) or text_width(label) > WIDEST_NAME:
            stand_ins.append((classes[place], label))
        elif label.capitalize() != classes[place]:
            classes[place] = bracketed(classes[place], label)
    return FigureNames(
        language=current_language(),
        families=list(fonts),
        truetype=all(map(_is_truetype, fonts.values())),
        models=models,
        subsets=subsets,
        classes=(classes[0], classes[1]),
        stand_ins=stand_ins,
    )


def _shown(
    names: Sequence[str], numbered: str, fonts: dict[str, FT2Font]
) -> dict[str, str]:
    short = [*map(_shortened, names)]
    shown = {}
    for number, (name, text) in enumerate(zip(names, short, strict=True), 1):
        if not _drawable(name, fonts) or (text != name and short.count(text) > 1):
            text = numbered.format(number=number)
            while text in names:
                text += "*"
        shown[name] = text
    return shown


def _shortened(name: str) -> str:
    """Without its middle if need be, since names often differ only at their ends."""
    text, kept = name, WIDEST_NAME // 2
    while text_width(text) > WIDEST_NAME:
        text, kept = f"{name[:kept]}…{name[-kept:]}", kept - 1
    return text


def _drawable(text: str, fonts: dict[str, FT2Font]) -> bool:
    return bool(text) and text.isprintable() and not missing(text, fonts)


def _is_truetype(font: FT2Font) -> bool:
    """Version 1.0 of the "maxp" table goes with TrueType outlines, 0.5 with CFF."""
    table = font.get_sfnt_table("maxp")
    return table is not None and table["version"][0] == 1
