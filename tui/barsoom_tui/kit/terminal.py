"""What a terminal can show, judged from its own environment: one host serves many."""

import os
import sys
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Literal, NamedTuple

Colours = Literal["truecolor", "256", "16", "none"]

SCREENLESS_TERMS = ("dumb", "unknown")
_BARE_TERMS = ("dumb", "vt52", "vt100", "vt102", "vt220")
_TRUECOLOR_TERMS = ("direct", "kitty", "alacritty", "foot", "wezterm", "ghostty")
_LOOKALIKES = {
    "-": "─–—−□╌╸", "=": "━▔", "|": "│┃▌▐▏▕▎▊", "+": "╭╮╰╯┌┐└┘┏┓┗┛├┤┬┴┼†±",
    "#": "█■▓▇▆▉", "@": "●", "o": "○", ".": "·…░▁▂", ":": "▒▃▅", "_": "▄", '"': "▀“”«»",
    "'": "‘’", ">": "▶►→›≥", ")": "▷", "<": "◀◄←‹", "^": "▲↑", "v": "▼↓", "*": "★◆•",
    "x": "×", "~": "≈", " ": "\xa0\u202f", "e": "œ",
}  # fmt: skip
_ASCII = {glyph: plain for plain, glyphs in _LOOKALIKES.items() for glyph in glyphs}
# The usual fonts of the Linux console lack these.
_CONSOLE = str.maketrans("▀▄▔▌▐▏▕▎▊▉▓▁▂▃▅▆▇□▷○◆►◄★", '"_=││││││█▒__░▒▒█·>o●▶◀*')


class Terminal(NamedTuple):
    colours: Colours = "truecolor"
    unicode: bool = True
    linux_console: bool = False

    @classmethod
    def of(cls, environment: Mapping[str, str]) -> "Terminal":
        console = environment.get("TERM", "").startswith("linux")
        return cls(_colours(environment), _has_unicode(environment), console)

    @classmethod
    def here(cls) -> "Terminal":
        # A Windows console has every colour, and sets no variable to say so.
        usual = {"COLORTERM": "truecolor"} if sys.platform == "win32" else {}
        return cls.of({**usual, **os.environ})

    @property
    def has_blocks(self) -> bool:
        """Whether pictures and large letters can be made of half cells."""
        return self.unicode and not self.linux_console

    def spell(self, text: str) -> str:
        if not self.unicode:
            return to_ascii(text)
        return text.translate(_CONSOLE) if self.linux_console else text


def to_ascii(text: str) -> str:
    """The nearest ASCII, in as many cells, so that columns stay aligned."""
    return text if text.isascii() else "".join(map(_ascii_cells, text.replace(" · ", " - ")))


@lru_cache(maxsize=1024)
def _ascii_cells(glyph: str) -> str:
    if unicodedata.category(glyph) in ("Mn", "Me", "Cf"):
        return ""
    if unicodedata.east_asian_width(glyph) in "WF":
        return "??"
    bare = unicodedata.normalize("NFKD", glyph)[0]
    return _ASCII.get(glyph) or (bare if bare.isascii() else "?")


def _colours(environment: Mapping[str, str]) -> Colours:
    term = environment.get("TERM", "")
    if environment.get("NO_COLOR") or term in _BARE_TERMS:
        return "none"
    if environment.get("COLORTERM") in ("truecolor", "24bit"):
        return "truecolor"
    if any(name in term for name in _TRUECOLOR_TERMS):
        return "truecolor"
    return "256" if "256" in term else "16"


def _has_unicode(environment: Mapping[str, str]) -> bool:
    if environment.get("BARSOOM_ASCII") or environment.get("TERM") in _BARE_TERMS:
        return False
    ctype = environment.get("LC_CTYPE")
    # Python itself sets this one when it finds the C locale.
    if ctype == "C.UTF-8" and environment.get("LANG") in ("C", "POSIX"):
        ctype = None
    locale = environment.get("LC_ALL") or ctype or environment.get("LANG") or "utf"
    return "utf" in locale.lower()
