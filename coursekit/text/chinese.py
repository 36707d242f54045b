"""A notebook's language, and English labels where no font has the Chinese ones."""

from helpers.plots import fonts
from helpers.translation import _

from .language import current_language, use_language
from .phrase_book import to_english

# The last few are simplified forms, which a Japanese or traditional font lacks.
SAMPLE = "灵敏度，阈值风险训练"


def set_language(language: str) -> None:
    """Choose the language of feedback, controls, figures and reports.

    It is English until you choose, whatever the computer's own language is. Names in
    code, such as arguments and columns, stay English. If the computer has no Chinese
    font, figures get English labels, and this function says so once.

    Parameters
    ----------
    language : {"en", "zh"}
        English, or Simplified Chinese.

    Examples
    --------
    >>> set_language("en")
    """
    use_language(language)
    if language == "zh" and fonts.to_english is not to_english:
        fonts.to_english = to_english
        if figure_language() != language:
            print(no_font_notice())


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
