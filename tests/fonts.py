"""Made-up fonts, so that a test does not depend on those of the computer."""

import re
from unittest import mock

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from matplotlib import font_manager, rcParams, rcParamsDefault
from matplotlib.backends.backend_agg import FigureCanvasAgg, RendererAgg

from helpers.plots import fonts

CJK = re.compile("[\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe30-\uffef]+")


def make_font(folder, characters, truetype=True):
    """The family and the file of a font with just these characters."""
    family = f"Made up {folder.name}"
    cmap = {ord(char): f"uni{ord(char):04X}" for char in characters}
    names = [".notdef", *cmap.values()]
    pen = TTGlyphPen(None) if truetype else T2CharStringPen(1000, None)
    pen.moveTo((0, 0))
    pen.lineTo((400, 700))
    pen.lineTo((800, 0))
    pen.closePath()
    builder = FontBuilder(1000, isTTF=truetype)
    builder.setupGlyphOrder(names)
    builder.setupCharacterMap(cmap)
    if truetype:
        builder.setupGlyf(dict.fromkeys(names, pen.glyph()))
    else:
        builder.setupCFF("MadeUp", {}, dict.fromkeys(names, pen.getCharString()), {})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable(
        {"familyName": family, "styleName": "Regular", "psName": "MadeUp"}
    )
    builder.setupOS2(sTypoAscender=800, sTypoDescender=-200)
    builder.setupPost()
    path = folder / ("font.ttf" if truetype else "font.otf")
    builder.save(path)
    return family, path


def hide_fonts(monkeypatch):
    """As on a computer with no Chinese font."""
    manager = font_manager.fontManager
    # A fixture with a wider scope may have added the computer's fonts to this list.
    monkeypatch.setitem(rcParams, "font.family", rcParamsDefault["font.family"])
    monkeypatch.setattr(manager, "ttflist", list(manager.ttflist))
    monkeypatch.setattr(fonts, "FALLBACK_FAMILIES", ())
    monkeypatch.setattr(fonts, "_untried_fonts", set)


def install_font(monkeypatch, folder, characters, truetype=True):
    """Make a font with just these characters, and make it the only fallback."""
    hide_fonts(monkeypatch)
    family, path = make_font(folder, characters, truetype)
    font_manager.fontManager.addfont(path)
    monkeypatch.setattr(fonts, "FALLBACK_FAMILIES", ("Not installed", family))


def drawn_texts(figure):
    """Each line of text that reaches the renderer."""
    real = RendererAgg.draw_text
    with mock.patch.object(RendererAgg, "draw_text", autospec=True) as draw:
        draw.side_effect = real
        FigureCanvasAgg(figure).draw()
    return {call.args[4] for call in draw.call_args_list}
