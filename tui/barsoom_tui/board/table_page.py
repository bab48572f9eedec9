"""A screen that looks at a table, and follows it."""

from textual.message import Message as Signal

from barsoom.session.viewer import Viewer
from barsoom.text.telling.status import moment_name
from barsoom_tui.board.board import Board
from barsoom_tui.kit.canvas import Span
from barsoom_tui.kit.page import Page
from barsoom_tui.shell.app import BarsoomApp

PAINTING_SECONDS = 0.015
LATEST_SECONDS = 0.5


class TablePage(Page):
    app: BarsoomApp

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
        if (position := (self.board.bookmark, self.viewer.table.forecast.enabled)) != self._asked:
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
        known = table.forecast.known(table.state, self.viewer.secrets)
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
