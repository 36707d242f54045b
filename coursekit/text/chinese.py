"""A notebook's language, and whether the computer has a font to draw it."""

import functools
import warnings

from helpers.plots import fonts
from helpers.translation import _

from .language import current_language, use_language

# The last few are simplified forms, which a Japanese or traditional font lacks.
SAMPLE = "灵敏度，阈值风险训练"


def set_language(language: str) -> None:
    """Choose the language of feedback, controls, figures and reports.

    It is English until you choose, whatever the computer's own language is. Names in
    code, such as arguments and columns, stay English. If the computer has no Chinese
    font, this function says once how to install one.

    Parameters
    ----------
    language : {"en", "zh"}
        English, or Simplified Chinese.

    Examples
    --------
    >>> set_language("en")
    """
    use_language(language)
    if figure_language() != language:
        _explain_missing_font()
    elif language == "zh":
        fonts.use_fallback_fonts()


def figure_language() -> str:
    """The current language, or English if the installed fonts cannot draw it."""
    if current_language() == "en" or fonts.missing(SAMPLE, fonts.fonts_for(SAMPLE, [])):
        return "en"
    return current_language()


def no_font_notice() -> str:
    return _(
        "This computer has no Chinese font, so the figures have English labels. For "
        "Chinese labels, install a font such as Noto Sans CJK SC, and start again."
    )


@functools.cache
def _explain_missing_font() -> None:
    """Said once, in place of matplotlib's warning for each character."""
    warnings.filterwarnings("ignore", "Glyph .* missing from font")
    message = _(
        "This computer has no Chinese font, so figures show boxes in place of Chinese "
        "characters. Install Noto Sans CJK SC (on Debian or Ubuntu: sudo apt install "
        "fonts-noto-cjk), then restart the kernel."
    )
    print(message)
