"""A screen that looks at a table, and follows it."""

from collections.abc import Iterable
from typing import NamedTuple

from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.message import Message as Signal
from textual.widget import Widget

from barsoom.session.viewer import Viewer
from barsoom.text.telling.status import moment_name
from barsoom_tui.ui.actions import Action
from barsoom_tui.ui.board import Board
from barsoom_tui.ui.canvas import Span
from barsoom_tui.ui.page import Page
from barsoom_tui.ui.widgets.bars import TitleBar
from barsoom_tui.ui.widgets.dice import DicePanel
from barsoom_tui.ui.widgets.log import LogPanel
from barsoom_tui.ui.widgets.panel import ALL_THE_WAY
from barsoom_tui.ui.widgets.pawns import PawnsPanel
from barsoom_tui.ui.widgets.stage import Stage
from barsoom_tui.ui.widgets.track import TrackPanel

WIDE = 140
LEAST_STAGE = 8
PAINTING_SECONDS = 0.015
LATEST_SECONDS = 0.5


class Rows(NamedTuple):
    """The height of each band of a board. The log, if there is one, takes the rest."""

    stage: int
    track: int
    middle: int
    log: bool = True


class TablePage(Page):
    class Changed(Signal, bubble=False):
        """Other apps and the odds thread reach a page by this message alone."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__()
        self.viewer = viewer
        self.board = Board(viewer)
        self._shown: object = None
        self._asked: object = None
        self._odds_due = False
        self._signalled = False

    def begin(self) -> None:
        self._listen()

    def on_resize(self) -> None:
        self.show()

    def on_unmount(self) -> None:
        self._stop_listening()

    def watch_table(self, viewer: Viewer) -> None:
        self._stop_listening()
        self.viewer, self.board = viewer, Board(viewer)
        self._listen()

    def fill(self) -> None:
        self.viewer.look()
        self._shown = self._standing()
        self.board = self.look()
        if (position := (self.board.moment, self.viewer.table.forecast.enabled)) != self._asked:
            self._asked = position
            # The odds thread shares the interpreter, so it starts once the roll is on screen.
            self.call_after_refresh(self.set_timer, PAINTING_SECONDS, self._ask_once)
            # Textual leaves that call with the screen in front, which a burst of keys may cover.
            self.set_timer(LATEST_SECONDS, self._ask_once)
            self._odds_due = True

    def _ask_once(self) -> None:
        if self._odds_due:
            self._odds_due = False
            self.ask_for_odds()

    def look(self) -> Board:
        return Board(self.viewer)

    def ask_for_odds(self) -> None:
        self.viewer.table.forecast.request(self.viewer.table.state)

    def chase_title(self) -> str:
        return self.viewer.table.header.scenario.title_in(self.tr.code)

    def marks(self) -> list[Span]:
        return [(self.tr(moment_name(self.board.view)), "accent")]

    def table_changed(self) -> None:
        """A page that is covered by a dialog still shows through."""
        self.viewer.look()
        self.show()
        if not self.in_front and self.app.pages[-1:] and self.app.pages[-1].SEE_THROUGH:
            self.app.pages[-1].show()

    def on_table_page_changed(self) -> None:
        self._signalled = False
        with self.app.complaining():
            self.viewer.resume()
        if self._standing() != self._shown:
            self.table_changed()

    def _standing(self) -> object:
        table = self.viewer.table
        known = table.forecast.known(table.state)
        figures = [*map(id, known.values()), *table.forecast.faults(table.state)]
        return table.revision, table.forecast.enabled, figures

    def _signal(self) -> None:
        """However many changes come in, one message waits."""
        if not self._signalled:
            self._signalled = True
            self.post_message(self.Changed())

    def _listen(self) -> None:
        self.viewer.table.listeners.append(self._signal)
        self.viewer.table.odds_listeners.append(self._signal)

    def _stop_listening(self) -> None:
        for listeners in (self.viewer.table.listeners, self.viewer.table.odds_listeners):
            if self._signal in listeners:
                listeners.remove(self._signal)


class BoardPage(TablePage):
    """The track, the dice, the pawns and the log, above what ``below`` adds."""

    def __init__(self, viewer: Viewer) -> None:
        super().__init__(viewer)
        self.stage = Stage()
        self.track = TrackPanel()
        self.dice = DicePanel("either")
        self.next_dice = DicePanel("pending")
        self.pawns = PawnsPanel()
        self.story = LogPanel()
        self.middle = Horizontal(self.dice, self.next_dice, self.pawns, classes="row")
        self._laid_out: object = None

    def below(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        yield TitleBar(self.chase_title, self.marks)
        yield from (self.stage, self.track, self.middle, self.story)
        yield from self.below()

    def fill(self) -> None:
        super().fill()
        self._lay_out()

    def scrolling(self) -> list[Action]:
        def turn(rows: int) -> None:
            for panel in (self.track, self.pawns, self.dice):
                panel.turn(rows)

        return [
            Action("up", None, lambda: turn(-1)),
            Action("down", None, lambda: turn(1)),
            Action("pageup", None, lambda: self.story.turn(3 - max(4, self.story.size.height))),
            Action("pagedown", None, lambda: self.story.turn(max(4, self.story.size.height) - 3)),
            Action("home", None, lambda: self.story.turn(-ALL_THE_WAY)),
            Action("end", None, lambda: self.story.turn(ALL_THE_WAY)),
        ]

    def share_rows(self, width: int, height: int) -> Rows:
        """First the least that each panel needs, then what is left."""
        room = height - 4
        log = 5 if room >= 17 else 3
        middle = max(5, min(9, room - log - 3))
        track = max(3, min(self.track.rows_wanted(width), room - log - middle, max(6, room // 3)))
        spare = room - log - middle - track
        pawns = len(self.board.view.pawns)
        wanted = max(2 + pawns, max(12, min(14, 2 + 2 * pawns)) if spare >= 16 else 9)
        more = max(0, min(wanted - middle, spare // 2))
        spare -= more
        stage = max(LEAST_STAGE, min(18, spare * 2 // 3)) if spare >= LEAST_STAGE + 3 else 0
        return Rows(stage, track, middle + more)

    def _lay_out(self) -> None:
        rows, wide = self.share_rows(*self.app.size), self.app.size.width >= WIDE
        if (rows, wide) != self._laid_out:
            self._laid_out = (rows, wide)
            for widget, height in zip((self.stage, self.track, self.middle), rows, strict=False):
                widget.styles.height, widget.display = height, bool(height)
            self.story.display = rows.log
            self.next_dice.display = wide
            self.dice.shows = "last" if wide else "either"
            self.pawns.styles.width = "1.2fr" if wide else "1fr"
