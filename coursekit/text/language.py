"""Choosing the language. `course.py` uses this before anything has been installed."""

import argparse
import gettext
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from helpers import translation
from helpers.translation import _

LANGUAGES = ("en", "zh")
LOCALE = Path(__file__).resolve().parents[1] / "locale"


def use_language(language: str) -> None:
    """Make this the language of every message from now on."""
    translation.chosen = _load(language)


@contextmanager
def in_language(language: str | None) -> Iterator[None]:
    """Use another language for a while, in this thread only. None changes nothing."""
    token = translation.for_now.set(_load(language or current_language()))
    try:
        yield
    finally:
        translation.for_now.reset(token)


def current_language() -> str:
    return translation.catalogue().info().get("language", "en")[:2]


def add_language_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language", choices=LANGUAGES, help=_("en for English, zh for Chinese (中文)")
    )


def language_in(words: Sequence[str]) -> str | None:
    """The language that a command line names. Even its help needs to know that."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    add_language_option(parser)
    language: str | None = parser.parse_known_args(words)[0].language
    return language


def _load(language: str) -> gettext.NullTranslations:
    if language not in LANGUAGES:
        message = _('The language must be "en" or "zh", and it is {language!r}.')
        raise ValueError(message.format(language=language))
    if language == "en":
        return gettext.NullTranslations()
    return gettext.translation("messages", LOCALE, [language])
