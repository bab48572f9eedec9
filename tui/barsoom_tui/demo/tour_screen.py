"""The tour on screen: the real board, and a guide that points at it."""

import asyncio
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from textual.widget import Widget

from barsoom.base.message import Message, join, say
from barsoom.session import odds
from barsoom.session.odds_thread import ask
from barsoom.session.table import Table, seed_or_fresh
from barsoom_tui.board.board import Board
from barsoom_tui.board.board_page import BoardPage, Rows
from barsoom_tui.demo.chapters import new_tour
from barsoom_tui.demo.tally import Tally
from barsoom_tui.demo.tour import HERO
from barsoom_tui.features.chase.rolling import RollPrompt
from barsoom_tui.kit.bars import KeyBar
from barsoom_tui.kit.canvas import Span
from barsoom_tui.kit.dialogs import Choice
from barsoom_tui.kit.prompt import PromptPanel
from barsoom_tui.kit.shortcuts import Shortcut
from barsoom_tui.kit.text import TextPanel
from barsoom_tui.shell.chase_keys import CHASE_KEYS

GUIDE_ROWS = 7


class Stand(NamedTuple):
    """What a tour at a convention answers to. A kiosk has no ``quit``."""

    tally: Tally
    reset: Callable[[], object]
    quit: Callable[[], object] | None
    idle_seconds: float


class TourScreen(BoardPage):
    def __init__(self, seed: int | None = None, stand: Stand | None = None) -> None:
        self.tour = new_tour(seed_or_fresh(seed))
        super().__init__(self.tour.viewer)
        self.stand = stand
        self.prompt = RollPrompt()
        self.guide = TextPanel()
        self._option = 0
        self._counted: Table | None = None

    def below(self) -> Iterable[Widget]:
        return [self.guide, PromptPanel(self._prompt_rows), KeyBar(kept=2)]

    def leave(self) -> None:
        self.tour.close()

    def chase_title(self) -> str:
        return self.tr(say("The tour"))

    def marks(self) -> list[Span]:
        marks = super().marks() if self.viewer is self.tour.chase else []
        if self.stand:
            idle = say("resets after {n} s idle", n=round(self.stand.idle_seconds))
            marks.append((self.tr(idle), "dim"))
        return marks

    def look(self) -> Board:
        board = Board(self.viewer)
        board.pending = self.tour.roll
        board.typed = self.prompt.dice_begun(self.viewer)
        return board

    def fill(self) -> None:
        tour = self.tour
        if self.viewer is not tour.viewer:
            self.watch_table(tour.viewer)
        super().fill()
        part = tour.chapter.points_at(tour)
        # While a chapter waits for its first roll, that roll is what the dice panel shows.
        if not self.next_dice.display and tour.roll and not tour.rolled:
            self.board.typed = self.board.typed or " "
        dice = self.next_dice if self.next_dice.display and tour.roll else self.dice
        # A stage that has the screen to itself needs no pointing at.
        stage = self.stage if self.middle.display else None
        meant = {"stage": stage, "track": self.track, "dice": dice, "pawns": self.pawns}[part]
        for panel in (self.stage, self.track, self.dice, self.next_dice, self.pawns):
            panel.pointed_at = panel is meant
        lines = [(self.tr(join(*tour.chapter.text(tour))), "ink bold")]
        if self._finished and self.stand:
            self._count(self.stand.tally)
            lines.append((self.tr(self.stand.tally.summary()), "accent"))
        self.guide.set_text(
            lines, f"{tour.at + 1}/{len(tour.chapters)} · {self.tr(tour.chapter.title)}"
        )

    def share_rows(self, width: int, height: int) -> Rows:
        """The guide takes the log's place. A small screen shows the stage only when it is meant."""
        room = height - 4 - GUIDE_ROWS
        if room >= 24:
            track = self.track.rows_wanted(width)
            return Rows(room - track - 12, track, 12, log=False)
        if self.tour.chapter.points_at(self.tour) == "stage":
            return Rows(max(1, room), 0, 0, log=False)
        return Rows(0, 3, max(1, min(12, room - 3)), log=False)

    def shortcuts(self) -> list[Shortcut]:
        at, stand = self.tour.at, self.stand
        shortcuts = [
            Shortcut("enter space", None, self._go_on),
            Shortcut("right down tab", None, partial(self._turn, 1)),
            Shortcut("left up shift+tab", None, partial(self._turn, -1)),
            Shortcut("f", CHASE_KEYS["language"].label, self.app.switch_language),
            Shortcut("b pageup", say("step back"), partial(self._go, at - 1)),
            Shortcut("s pagedown", say("skip"), partial(self._go, at + 1)),
            Shortcut("c", say("chapters"), self._chapters),
        ]
        if not stand:
            return [*shortcuts, Shortcut("q escape", say("leave"), self.close)]
        shortcuts.append(Shortcut("k", say("contrast"), self.app.switch_contrast))
        shortcuts.append(Shortcut("escape", say("next visitor"), stand.reset))
        return [*shortcuts, Shortcut("q", say("quit"), stand.quit)] if stand.quit else shortcuts

    def press(self, key: str) -> None:
        self.prompt.tell()
        if self.tour.roll and self.prompt.press(key):
            self.show()
        else:
            super().press(key)

    def complain(self, problems: Iterable[Message]) -> None:
        self.prompt.tell(*problems, ink="bad bold")
        self.show()

    @property
    def _finished(self) -> bool:
        return self.tour.done and self.tour.at == len(self.tour.chapters) - 1

    def _count(self, tally: Tally) -> None:
        table = self.viewer.table
        if table is not self._counted:
            self._counted = table
            states = [moment.state for moment in table.history.path if moment.rolled]
            escaped = table.state.lanes[HERO].outcome == "escaped"
            lowest = ask(lambda: min(odds.lane(state, HERO).escape for state in states))
            # It is counted even if the next visitor comes at once.
            self.app.run_worker(self._counting(tally, self.tour.hero.name, escaped, lowest))

    async def _counting(
        self, tally: Tally, name: str, escaped: bool, lowest: Future[float]
    ) -> None:
        with self.app.complaining():
            tally.count(name, escaped, await asyncio.wrap_future(lowest))
            self.show()

    def _turn(self, step: int) -> None:
        if options := self.tour.options:
            self._option = (self._option + step) % len(options)
        else:
            self.guide.turn(step)

    def _go(self, chapter: int) -> None:
        if chapter < len(self.tour.chapters):
            self.tour.go(chapter)
            self.prompt.typed, self.guide.first_row, self._option = "", 0, 0
            self.show()

    def _go_on(self) -> None:
        tour = self.tour
        self.guide.first_row = 0
        if tour.options:
            tour.take(tour.options[self._option % len(tour.options)])
            if tour.done and not tour.chapter.text(tour):
                self._go(tour.at + 1)
        elif tour.roll:
            self.prompt.roll(tour.viewer)
        elif not self._finished:
            self._go(tour.at + 1)
        elif self.stand:
            self.stand.reset()
        else:
            self.close()

    def _chapters(self) -> None:
        answers = [
            (join(f"{at + 1:>2}", chapter.title), partial(self._go, at))
            for at, chapter in enumerate(self.tour.chapters)
        ]
        self.app.open(Choice(say("Jump to a chapter"), answers))

    def _prompt_rows(self, width: int) -> list[list[Span]]:
        tour, tr = self.tour, self.tr
        if options := tour.options:
            chosen = self._option % len(options)
            row: list[Span] = []
            for at, option in enumerate(options):
                text = f"▶ {tr(option.label)} " if at == chosen else f"  {tr(option.label)} "
                row += [(text, "accent bold reverse" if at == chosen else "ink"), (" ", "ink")]
            return [
                row,
                [(tr(say("← → then Enter.")) + " ", "gm"), (tr(options[chosen].hint), "dim")],
            ]
        if tour.roll:
            return self.prompt.rows(tour.viewer, tr, width, [])
        last = say("Enter ends the tour.") if self._finished else say("Enter goes on.")
        return [[("▶ ", "accent bold"), (tr(last), "ink bold")]]
