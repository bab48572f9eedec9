"""The day's tally at the stand. It outlives a restart, and starts afresh each day."""

from contextlib import suppress
from datetime import date

import msgspec

from barsoom.base.errors import SaveError
from barsoom.base.message import Message, join, say
from barsoom.storage.files import write_over
from barsoom.text.telling.figures import percent
from barsoom_tui.home_folder import home_folder


class Day(msgspec.Struct):
    day: date
    chases: int = 0
    escapes: int = 0
    luckiest: str = ""
    odds: float = 1.0


class Tally:
    def __init__(self) -> None:
        self._path = home_folder() / "tally.json"
        self._day = Day(date.today())
        with suppress(OSError, msgspec.MsgspecError):
            self._day = msgspec.json.decode(self._path.read_bytes(), type=Day)

    @property
    def today(self) -> Day:
        if self._day.day != date.today():
            self._day = Day(date.today())
        return self._day

    def count(self, name: str, escaped: bool, lowest_odds: float) -> None:
        today = self.today
        today.chases += 1
        today.escapes += escaped
        if escaped and lowest_odds <= today.odds:
            today.luckiest, today.odds = name, lowest_odds
        # The stand goes on even if the disk does not.
        with suppress(SaveError):
            write_over(self._path, msgspec.json.encode(today))

    def summary(self) -> Message:
        today = self.today
        counts = say(
            "Today: {chases} {chases:chase|chases}, {escapes} {escapes:escape|escapes}.",
            chases=today.chases,
            escapes=today.escapes,
        )
        if not today.luckiest:
            return counts
        luck = say("Luckiest: {name}, from {odds}.", name=today.luckiest, odds=percent(today.odds))
        return join(counts, luck)
