"""The installed fonts to which matplotlib can fall back for Chinese text."""

import functools
import logging
from collections.abc import Iterable
from contextlib import suppress

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

# A list, not a search: a "last resort" font claims every character and draws boxes.
FALLBACK_FAMILIES: tuple[str, ...] = (
    # Windows
    "Microsoft YaHei",
    "DengXian",
    "SimHei",
    "SimSun",
    # macOS
    "PingFang SC",
    "Hiragino Sans GB",
    "Heiti SC",
    "Songti SC",
    "Arial Unicode MS",
    # Linux. Before 3.11, matplotlib lists Noto's collection under its JP name only.
    "Noto Sans CJK SC",
    "Noto Sans CJK JP",
    "Noto Sans SC",
    "Source Han Sans SC",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Droid Sans Fallback",
    # Traditional Chinese, Japanese and Korean on Windows
    "Microsoft JhengHei",
    "Yu Gothic",
    "Malgun Gothic",
)


def use_fallback_fonts() -> None:
    """Let later figures take from an installed font what their own font lacks."""
    installed = _installed_fallbacks()
    if not installed and _add_new_fonts():
        installed = _installed_fallbacks()
    families = [*mpl.rcParams["font.family"], *installed]
    mpl.rcParams["font.family"] = list(dict.fromkeys(families))


def fonts_for(text: str, families: Iterable[str]) -> dict[str, FT2Font]:
    """The fonts of these families, then the installed ones that the text needs too."""
    fonts = {name: font for name in families if (font := _open(name))}
    for family in FALLBACK_FAMILIES:
        lacking = missing(text, fonts)
        if not lacking:
            break
        font = _open(family)
        if font and missing(lacking, {family: font}) != lacking:
            fonts[family] = font
    if missing(text, fonts) and _add_new_fonts():
        return fonts_for(text, fonts)
    return fonts


def missing(text: Iterable[str], fonts: dict[str, FT2Font]) -> set[str]:
    """The characters that none of the fonts has."""
    return {
        character
        for character in text
        if not any(font.get_char_index(ord(character)) for font in fonts.values())
    }


def _installed_fallbacks() -> list[str]:
    listed = {font.name for font in font_manager.fontManager.ttflist}
    return [name for name in FALLBACK_FAMILIES if name in listed and _open(name)]


def _open(family: str) -> FT2Font | None:
    wanted = font_manager.FontProperties(family=[family])
    with suppress(OSError, RuntimeError, ValueError):  # absent, removed or damaged
        path = font_manager.findfont(wanted, fallback_to_default=False)
        return font_manager.get_font(path)
    return None


def _add_new_fonts() -> bool:
    """Whether a font was installed after matplotlib made its list, which it keeps."""
    listed = font_manager.fontManager.ttflist
    count = len(listed)
    for path in sorted(_untried_fonts() - {font.fname for font in listed}):
        _untried_fonts().discard(path)
        with suppress(Exception):  # as matplotlib does: a bad file can raise anything
            font_manager.fontManager.addfont(path)
    return len(listed) > count


@functools.cache
def _untried_fonts() -> set[str]:
    return set(font_manager.findSystemFonts())


def _is_worth_showing(record: logging.LogRecord) -> bool:
    """Several Chinese fonts have one weight only, which matplotlib would report."""
    about_fallback = any(name in record.getMessage() for name in FALLBACK_FAMILIES)
    return not (about_fallback and "font weight" in str(record.msg))


logging.getLogger(font_manager.__name__).addFilter(_is_worth_showing)
