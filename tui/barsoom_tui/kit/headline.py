"""A few words, to be read from across a room."""

from collections.abc import Callable

from barsoom_tui.kit.canvas import Canvas, Span
from barsoom_tui.kit.letters import draw_largest
from barsoom_tui.kit.panel import Panel


class Headline(Panel):
    def __init__(self, words: Callable[[], Span]) -> None:
        super().__init__()
        self._words = words

    def draw(self, canvas: Canvas) -> None:
        draw_largest(canvas, *self._words(), self.app.paintbox.terminal.has_blocks)
