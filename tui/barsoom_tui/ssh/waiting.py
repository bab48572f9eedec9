"""What a guest of a kept table sees between two chases."""

from textual.app import ComposeResult

from barsoom.base.message import say
from barsoom_tui.kit.bars import KeyBar, TitleBar
from barsoom_tui.kit.page import Page
from barsoom_tui.kit.shortcuts import Shortcut
from barsoom_tui.kit.text import BLANK, TextPanel

WAITING = say("The GM is preparing the next chase. Stay connected: it will start here.")


class WaitingScreen(Page):
    def __init__(self) -> None:
        super().__init__()
        self.text = TextPanel()

    def compose(self) -> ComposeResult:
        yield from (TitleBar(lambda: self.tr(say("Between two chases"))), self.text, KeyBar())

    def fill(self) -> None:
        self.text.set_text([BLANK, (self.tr(WAITING), "ink")])

    def shortcuts(self) -> list[Shortcut]:
        return [Shortcut("q", say("quit"), self.close)]
