"""The app: one person's terminal, language and settings, and the order of their keys."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import ClassVar

from textual import events
from textual.driver import Driver
from textual.filter import LineFilter

from barsoom.base.faults import problems_in
from barsoom.text.language import language
from barsoom_tui.terminal import Terminal
from barsoom_tui.ui.page import Page
from barsoom_tui.ui.palette import palette
from barsoom_tui.ui.settings import Settings
from barsoom_tui.ui.tenant import TenantApp

# The kitty protocol may give these by name alone.
_KEYPAD = {
    "add": "+", "subtract": "-", "multiply": "*", "divide": "/", "decimal": ".", "equal": "=",
    "separator": ",",
}  # fmt: skip
_MODIFIERS = ("left_", "right_", "iso_level", "caps_lock", "num_lock")


class BarsoomApp(TenantApp):
    """Only an app that ``owns_machine`` has any action that reads or writes a file."""

    CSS_PATH = Path(__file__).with_name("app.tcss")
    TITLE = "Barsoom"
    QUIT_KEYS: ClassVar[tuple[str, ...]] = ("ctrl+c", "ctrl+q")

    def __init__(
        self,
        first: Page,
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
        # What must end well before the process does, such as a host with guests to see out.
        self.farewells: list[Callable[[], Awaitable[object]]] = []
        self._first = first
        self._opening: list[Awaitable[object]] = []
        self._usual_theme = settings.theme

    @property
    def pages(self) -> list[Page]:
        return [screen for screen in self.screen_stack if isinstance(screen, Page)]

    def get_css_variables(self) -> dict[str, str]:
        return super().get_css_variables() | self.palette.colours

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [] if self.palette.terminal == Terminal() else [self.palette]

    async def on_mount(self) -> None:
        self.open(self._first)
        if self.settings.problems:
            self.pages[-1].complain(self.settings.problems)

    def open(self, page: Page) -> None:
        self._opening.append(self.push_screen(page))

    def close(self, page: Page, then: Page | None = None) -> None:
        """Closes the page and all above it. Closing the last one ends the app."""
        pages = self.pages
        if page not in pages:
            return
        closing = pages[pages.index(page) :]
        for leaving in reversed(closing):
            leaving.leave()
        if page is pages[0] and not then:
            self.exit()
            return
        for _ in closing:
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

    def switch_contrast(self) -> None:
        """For this sitting only, as when a projector is plugged in."""
        usual = self._usual_theme if self._usual_theme != "contrast" else "moon"
        self.settings.theme = usual if self.settings.theme == "contrast" else "contrast"
        self.restyle()

    def restyle(self) -> None:
        before, self.palette = self.palette, palette(self.settings.theme, self.palette.terminal)
        if before is not self.palette:
            self.refresh_css(animate=False)
        for page in self.pages:
            page.show()

    @contextmanager
    def complaining(self) -> Iterator[None]:
        """A refusal, or a fault of ours, goes to the page in front, and the app stays up."""
        try:
            yield
        except Exception as error:
            problems = problems_in(error)
            if self.pages:
                self.pages[-1].complain(problems)

    async def on_event(self, event: events.Event) -> None:
        """Each key is dealt with in full before the next.

        A slow line delivers keys in bursts, and Textual would hand them all to the screen that
        was in front when the burst began.
        """
        if isinstance(event, events.MouseDown) and self.pages:
            self.pages[-1].point(event.screen_offset)
        if not isinstance(event, events.Key | events.Paste):
            await super().on_event(event)
            return
        while self._opening:
            await self._opening.pop(0)
        if self.pages and self.return_code is None:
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
        elif not event.key.startswith(_MODIFIERS):
            page.press(_KEYPAD.get(event.key, event.key))
