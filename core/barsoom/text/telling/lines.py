"""One line of a chase's story."""

from typing import Literal, NamedTuple

from barsoom.base.message import Message

# A "place" and a "note" tell of the stretch as its round begins.
Tone = Literal["heading", "dice", "plain", "good", "bad", "gm", "fault", "place", "note", "yours"]


class Line(NamedTuple):
    tone: Tone
    text: Message
