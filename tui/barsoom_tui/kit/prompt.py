"""Two rows that say what is pending and what to do about it."""

from collections.abc import Callable

from barsoom_tui.kit.canvas import Canvas, Span
from barsoom_tui.kit.panel import Panel


class PromptPanel(Panel):
    def __init__(self, rows: Callable[[int], list[list[Span]]]) -> None:
        """``rows`` is given the width that there is."""
        super().__init__()
        self._rows = rows

    def draw(self, canvas: Canvas) -> None:
        for y, spans in enumerate(self._rows(canvas.width - 2)):
            canvas.write(1, y, spans, canvas.width - 1)
