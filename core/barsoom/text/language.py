"""A language belongs to a viewer, not to the process: one host serves several people."""

import gettext
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from barsoom.message import Message, render

DOMAIN = "barsoom"
LOCALES = Path(__file__).parent / "locale"
LANGUAGES = ("en", "fr")


class Language:
    """Call it on a message to get its text."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._catalog = gettext.translation(DOMAIN, LOCALES, [code], fallback=code == "en")

    def __call__(self, message: Message) -> str:
        return render(message, self.code, self._catalog.gettext)


language = cache(Language)


def locale_language(environment: Mapping[str, str]) -> str | None:
    """The language that a locale asks for, if it names one."""
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if locale := environment.get(variable):
            preferred = environment.get("LANGUAGE") or locale
            return "fr" if preferred.lower().startswith("fr") else "en"
    return None
