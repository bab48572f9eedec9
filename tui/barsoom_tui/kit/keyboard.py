"""From a terminal's bytes to events, whatever they hold. The parser is private to Textual."""

import codecs
import re

from textual._xterm_parser import XTermParser
from textual.message import Message

LONGEST_PASTE = 8192

# The oldest kind of mouse report: a button, a column and a row, each a raw byte above 32.
_OLD_MOUSE = re.compile(rb"\x1b\[M(...)", re.DOTALL)
_OLD_MOUSE_BEGUN = re.compile(rb"\x1b\[M.{0,2}\Z", re.DOTALL)
_RELEASE = 3
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"


class Keyboard:
    """A byte that is no letter in ``encoding``, or a sequence that means nothing, is dropped."""

    def __init__(self, encoding: str = "utf-8") -> None:
        self._decoder = codecs.getincrementaldecoder(encoding)("ignore")
        self._parser = XTermParser()
        self._begun = b""
        self._recent = ""
        self._pasted = 0

    def feed(self, data: bytes) -> list[Message]:
        data = _OLD_MOUSE.sub(_as_new_mouse, self._begun + data)
        begun = _OLD_MOUSE_BEGUN.search(data)
        self._begun = begun[0] if begun else b""
        text = self._decoder.decode(data.removesuffix(self._begun))
        return [event for letter in text for event in self._parse(letter)]

    def tick(self) -> list[Message]:
        """A lone Escape is only known for one once nothing has followed it."""
        return list(self._parser.tick())

    def _parse(self, letter: str) -> list[Message]:
        """One letter at a time, so that a bad sequence costs no other key."""
        self._recent = (self._recent + letter)[-len(_PASTE_END) :]
        if self._recent == _PASTE_START:
            self._pasted = 1
        elif self._recent == _PASTE_END:
            letter, self._pasted = letter if self._pasted <= LONGEST_PASTE else _PASTE_END, 0
        elif self._pasted:
            self._pasted += 1
            if self._pasted > LONGEST_PASTE:
                # The rest of a huge paste is dropped, and never taken for keys.
                return []
        try:
            return list(self._parser.feed(letter))
        except Exception:
            self._parser = XTermParser()
            return []


def _as_new_mouse(report: re.Match[bytes]) -> bytes:
    button, column, row = (byte - 32 for byte in report[1])
    if min(button + 1, column, row) < 1:
        return b""
    if button == _RELEASE:
        return b"\x1b[<0;%d;%dm" % (column, row)
    return b"\x1b[<%d;%d;%dM" % (button, column, row)
