"""A screen whose keys come from a list of actions, and whose panels it repaints itself."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, TypeVar

from textual.geometry import Offset
from textual.screen import Screen

from barsoom.base.faults import log_fault
from barsoom.base.message import Message
from barsoom.text.language import Language
from barsoom_tui.ui.actions import Action
from barsoom_tui.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from barsoom_tui.ui.app import BarsoomApp

Result = TypeVar("Result")


class Page(Screen[object], inherit_bindings=False):
    app: "BarsoomApp"
    AUTO_FOCUS = "LineInput"
    # Whether autoplay keeps rolling while this page is in front.
    LETS_PLAY_GO_ON = True
    SEE_THROUGH = False

    def __init__(self) -> None:
        super().__init__()
        self._panels: list[Panel] = []
        self._faulted = False
        self._awaited: Future[Any] | None = None

    @property
    def tr(self) -> Language:
        return self.app.tr

    @property
    def in_front(self) -> bool:
        return self.app.screen_stack[-1:] == [self]

    def actions(self) -> list[Action]:
        raise NotImplementedError

    def on_mount(self) -> None:
        self._panels = list(self.query(Panel))
        with self.app.complaining():
            self.begin()
        self.show()

    def begin(self) -> None:
        """The page's widgets exist."""

    def resume(self) -> None:
        """The page above has closed."""
        self.show()

    def leave(self) -> None:
        """The page is closing."""

    def fill(self) -> None:
        """Bring the widgets up to date."""

    def show(self) -> None:
        pages = self.app.pages
        if (
            self._panels
            and self in pages
            and all(p.SEE_THROUGH for p in pages[pages.index(self) + 1 :])
        ):
            try:
                self.fill()
            except Exception as error:
                self._report(log_fault(error))
            for panel in self._panels:
                panel.repaint()

    def _report(self, fault: Message) -> None:
        """Once, since the same fault would come back with every repaint."""
        if not self._faulted:
            self._faulted = True
            self.app.call_later(Page.complain, self, [fault])

    def close(self) -> None:
        self.app.close(self)

    def interrupt(self) -> None:
        """Ctrl-C leaves the page, as its last action does."""
        self.actions()[-1].run()

    def press(self, key: str) -> None:
        # Lower case, since Caps Lock gives an AZERTY keyboard its digits.
        action = next((each for each in self.actions() if key.lower() in each.keys.split()), None)
        if action:
            self.run(action)
        else:
            self.press_other(key)

    def run(self, action: Action) -> None:
        action.run()
        if self.in_front:
            self.show()

    def press_other(self, key: str) -> None:
        """A key that is no action's."""

    def point(self, at: Offset) -> None:
        """The mouse was pressed here. This comes before any later key, unlike a widget's click."""

    def paste(self, text: str) -> None:
        """Pasted text never runs an action."""

    def complain(self, problems: Sequence[Message]) -> None:
        from barsoom_tui.ui.dialogs import Notice

        self.app.open(Notice(problems))

    def await_answer(self, future: Future[Result], done: Callable[[Result], object]) -> None:
        """A later call cancels this one's work, and so does leaving the page."""

        async def wait() -> None:
            with self.app.complaining():
                done(await asyncio.wrap_future(future))
                self.show()

        self.stop_waiting()
        self._awaited = future
        self.run_worker(wait, exclusive=True)  # type: ignore[arg-type]

    def stop_waiting(self) -> None:
        if self._awaited:
            self._awaited.cancel()

    def on_unmount(self) -> None:
        self.stop_waiting()
