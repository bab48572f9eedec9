"""An amendment under way: what it asks, what it would change, and a last yes."""

from collections.abc import Iterator

from barsoom.base.message import say
from barsoom.text import words
from barsoom.text.telling.amendments import changes, correction, dropped_lines, question_lines
from barsoom_tui.features.chase.live_page import LivePage
from barsoom_tui.kit.canvas import Span
from barsoom_tui.kit.dialogs import Typing
from barsoom_tui.kit.shortcuts import Shortcut
from barsoom_tui.kit.text import BLANK, HEADING, inked


class AmendDialog(Typing):
    def __init__(self, chase: LivePage) -> None:
        super().__init__(say("Amend a roll"), self._lines)
        self.viewer = chase.viewer

    def shortcuts(self) -> list[Shortcut]:
        asks = self.viewer.amending and self.viewer.amending[1].question
        return [
            Shortcut("enter", say("roll") if asks else say("amend"), self._go_on),
            Shortcut("escape", say("give up"), self.close),
        ]

    def press(self, key: str) -> None:
        if key in ("up", "down", "pageup", "pagedown"):
            self.text.turn_by_key(key)
        else:
            super().press(key)

    def leave(self) -> None:
        self.viewer.amending = self.viewer.waiting = None

    def _go_on(self) -> None:
        if not self.viewer.amending or self.viewer.waiting:
            return
        if self.viewer.amending[1].question:
            self.viewer.answer_amendment(self.line.value)
        else:
            self.viewer.confirm_amendment()
        self.line.rewrite("")
        if not self.viewer.amending:
            self.close()

    def _lines(self) -> Iterator[Span]:
        viewer, tr = self.viewer, self.tr
        if viewer.waiting or not viewer.amending:
            yield tr(words.THINKING), "dim"
            return
        order, amendment = viewer.amending
        yield tr(correction(amendment, order.dice)), "ink bold"
        if amendment.question:
            yield from inked(map(tr, question_lines(amendment, viewer.secrets)), HEADING)
            yield tr(say("Enter rolls, or type your dice:")), "dim"
            return
        yield tr(say("Nothing is written until you press Enter.")), "dim"
        changed = changes(amendment, viewer.view, viewer.secrets)
        for old, new in changed:
            yield from [(f"  {tr(old)}", "dim"), (f"→ {tr(new)}", "ink bold")]
        if not changed:
            yield tr(say("The chase stands as it did.")), "ink bold"
        if dropped := dropped_lines(amendment, viewer.secrets):
            yield from [BLANK, *inked(map(tr, dropped), "bad")]
