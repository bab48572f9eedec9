"""The app at a convention: the attract loop, a tour for each visitor, and the kiosk's lock."""

from random import Random
from time import monotonic

from textual import events

from barsoom.base.reading import fold
from barsoom_tui.demo.attract import AttractScreen
from barsoom_tui.demo.tally import Tally
from barsoom_tui.demo.tour_screen import Stand, TourScreen
from barsoom_tui.kit.keyed_screen import KeyedScreen
from barsoom_tui.kit.terminal import Terminal
from barsoom_tui.router import Router
from barsoom_tui.shell.app import BarsoomApp
from barsoom_tui.shell.routes import Outing
from barsoom_tui.shell.settings import Settings


class StandApp(BarsoomApp):
    """With an ``exit_phrase`` it is a kiosk: only that phrase ends it."""

    def __init__(
        self,
        terminal: Terminal,
        settings: Settings,
        code: str,
        seed: int,
        idle_seconds: float,
        exit_phrase: str | None,
        outing: Outing | None = None,
    ) -> None:
        """The ``outing`` has the presenter's own scenario and rules, if any."""
        self._outing = outing = outing or Outing()
        self.tally = Tally()
        self.attract = AttractScreen(seed, outing, self.tally, self.welcome, self.quick_game)
        super().__init__(self.attract, Router(), terminal, settings, code, owns_machine=False)
        self._usual = (code, settings.theme)
        self._seeds = Random(seed)
        self._idle_seconds = idle_seconds
        self._last_key = monotonic()
        self._phrase = exit_phrase and _letters(exit_phrase)
        self._typed = ""

    def on_ready(self) -> None:
        self.set_interval(min(1, self._idle_seconds / 2), self._reset_if_idle)
        if not self._phrase and not self._outing.scenario:
            self.welcome()

    def welcome(self) -> None:
        self._last_key = monotonic()
        stand = Stand(
            self.tally, self._new_outing, None if self._phrase else self.exit, self._idle_seconds
        )
        self.open(TourScreen(self._seeds.getrandbits(53), stand))

    def quick_game(self) -> None:
        self._last_key = monotonic()
        self.open(self.routes.quick_game(self._new_outing()))

    def receive(self, event: events.Key | events.Paste) -> None:
        self._last_key = monotonic()
        key = event if isinstance(event, events.Key) else None
        if self._phrase and key and key.is_printable:
            self._typed = (self._typed + _letters(key.character or ""))[-len(self._phrase) :]
        if self._typed == self._phrase:
            self.exit()
        else:
            super().receive(event)

    def close(self, page: KeyedScreen, then: KeyedScreen | None = None) -> None:
        if page is not self.attract or not self._phrase:
            super().close(page, then)
        if self.pages == [self.attract]:
            # Nothing of the last visitor is left, not even their language.
            code, self.settings.theme = self._usual
            self.speak(code)

    def _new_outing(self) -> Outing:
        return self._outing._replace(
            seed=self._seeds.getrandbits(53),
            tally=lambda review: self.tally.count(review, review.lanes),
        )

    def _reset_if_idle(self) -> None:
        if len(self.pages) > 1 and monotonic() - self._last_key > self._idle_seconds:
            self.close(self.pages[1])


def _letters(text: str) -> str:
    return "".join(fold(letter) for letter in text)
