"""Chances of escape over two values. Each cell has its figure, so colour only helps."""

from collections.abc import Mapping, Sequence

from barsoom.odds.results import LaneOdds
from barsoom.text.telling.figures import chance_in
from barsoom_tui.kit.canvas import Canvas, fit
from barsoom_tui.kit.panel import Panel

# From sure capture to sure escape.
_PAPERS = ("bad", "tuft", "moss", "die", "good")


class HeatMap(Panel):
    def __init__(self, rows: Sequence[str], columns: Sequence[str]) -> None:
        super().__init__()
        self.rows = rows
        self.columns = columns
        self.cells: Mapping[tuple[str, str], LaneOdds] = {}
        self.styles.height = len(rows) + 2

    def draw(self, canvas: Canvas) -> None:
        left = 2 + min(12, max(map(len, self.rows)))
        width = max(5, min(9, (canvas.width - left - 1) // len(self.columns)))
        for at, column in enumerate(self.columns):
            canvas.put_right(left + (at + 1) * width - 1, 0, fit(column, width - 1), "dim")
        for y, index in enumerate(self.window(canvas, len(self.rows), canvas.height - 2), 1):
            canvas.put_right(left - 1, y, fit(self.rows[index], 12), "dim")
            for at, column in enumerate(self.columns):
                if odds := self.cells.get((self.rows[index], column)):
                    figure = "".join(self.tr(chance_in(odds, odds.escape, 0)).split())
                    figure = figure.removesuffix("%" * (width < 7)) + "≈" * (not odds.exact)
                    paper = _PAPERS[min(len(_PAPERS) - 1, int(odds.escape * len(_PAPERS)))]
                    canvas.put(left + at * width, y, f"{figure:>{width - 1}} ", "pip", paper)
