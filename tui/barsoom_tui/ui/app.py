"""The app: one person's terminal, language and settings, and the order of their keys."""

import io
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar

from rich.console import Console
from textual import events
from textual.app import App
from textual.driver import Driver
from textual.filter import LineFilter

from barsoom.errors import BarsoomError
from barsoom.message import Message
from barsoom.text.language import language
from barsoom_tui.crashes import report_crash
from barsoom_tui.terminal import Terminal
from barsoom_tui.ui.page import Page
from barsoom_tui.ui.palette import palette
from barsoom_tui.ui.settings import Settings


class BarsoomApp(App[None], inherit_bindings=False):
    """Only an app that ``owns_machine`` has any action that reads or writes a file."""

    CSS_PATH = "app.tcss"
    TITLE = "Barsoom"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    QUIT_KEYS: ClassVar[tuple[str, ...]] = ("ctrl+c", "ctrl+q")

    def __init__(
        self,
        first: Callable[[], Page],
        terminal: Terminal,
        settings: Settings,
        code: str,
        *,
        owns_machine: bool = True,
        driver_class: type[Driver] | None = None,
    ) -> None:
        self.settings = settings
        self.palette = palette(settings.theme, terminal)
        super().__init__(driver_class)
        self.tr = language(code)
        self.owns_machine = owns_machine
        self.crash: Message | None = None
        self._first = first
        self._opening: list[Awaitable[object]] = []
        # The palette reduces colours for this terminal; the process's environment has no say.
        self.console = Console(file=self.console.file, color_system="truecolor", _environ={})
        # Textual would print a traceback with local variables, secrets among them.
        self.error_console = Console(file=io.StringIO())

    @property
    def pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    def get_css_variables(self) -> dict[str, str]:
        return super().get_css_variables() | self.palette.colours

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [] if self.palette.terminal == Terminal() else [self.palette]

    async def on_mount(self) -> None:
        self.open(self._first())
        if self.settings.problems:
            self.pages[-1].complain(self.settings.problems)

    def open(self, page: Page) -> None:
        self._opening.append(self.push_screen(page))

    def close(self, page: Page, then: Page | None = None) -> None:
        """Closes the page and all above it. Closing the last one ends the app."""
        pages = self.pages
        if page not in pages:
            return
        if page is pages[0] and not then:
            self.exit()
            return
        for leaving in reversed(pages[pages.index(page) :]):
            leaving.leave()
            self.pop_screen()
        if then:
            self.open(then)
        else:
            self.pages[-1].resume()

    def speak(self, code: str) -> None:
        self.tr = language(code)
        self.restyle()

    def switch_language(self) -> None:
        self.speak("fr" if self.tr.code == "en" else "en")
        self.settings.change("language", self.tr.code)

    def restyle(self) -> None:
        before, self.palette = self.palette, palette(self.settings.theme, self.palette.terminal)
        if before is not self.palette:
            self.refresh_css(animate=False)
        self.pages[-1].show()

    @contextmanager
    def complaining(self) -> Iterator[None]:
        """A refusal goes to the page in front, and the app stays up."""
        try:
            yield
        except BarsoomError as error:
            if self.pages:
                self.pages[-1].complain(error.problems)

    async def on_event(self, event: events.Event) -> None:
        """Each key is dealt with in full before the next.

        A slow line delivers keys in bursts, and Textual would hand them all to the screen that
        was in front when the burst began.
        """
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        while self._opening:
            await self._opening.pop(0)
        if self.pages and not self._exit:
            with self.complaining():
                self.receive(event)

    def receive(self, event: events.Key | events.Paste) -> None:
        page = self.pages[-1]
        if isinstance(event, events.Paste):
            page.paste(" ".join(event.text[:4000].split()))
        elif event.key in self.QUIT_KEYS:
            page.interrupt()
        elif event.is_printable and event.character != " ":
            page.press(event.character or "")
        else:
            page.press(event.key)

    def _handle_exception(self, error: Exception) -> None:
        self.crash = self.crash or report_crash(error)
        super()._handle_exception(error)
