"""The chase in sentences. Only the rows on show are ever told, however long it gets."""

from barsoom.base.message import say
from barsoom.chase.history import Moment
from barsoom.text.columns import wrap
from barsoom_tui.ui.canvas import Canvas, Span
from barsoom_tui.ui.widgets.board_panel import BoardPanel
from barsoom_tui.ui.widgets.text import TONES, inked

_SIGNS = {"good": "+", "bad": "!", "gm": "»", "fault": "!"}


class LogPanel(BoardPanel):
    """``first_row`` counts down from 0 at the newest row."""

    def __init__(self) -> None:
        super().__init__()
        self._setting: object = None
        self._newest: Moment | None = None
        self._told: dict[Moment, list[Span]] = {}

    def draw(self, canvas: Canvas) -> None:
        board, width, room = self.board, canvas.width - 4, max(0, canvas.height - 2)
        if (setting := (width, self.tr, board.viewer.secrets)) != self._setting:
            self._setting, self._told = setting, {}
        if board.moment is not self._newest:
            self._newest, self.first_row = board.moment, 0
        back = max(0, -self.first_row)
        rows: list[Span] = []
        told = {}
        for depth in range(board.moment.depth, -1, -1):
            moment = board.viewer.table.history.path[depth]
            # Before the first pace roll, a later choice can still change a heading.
            known = self._told.get(moment) if moment.before.under_way else None
            told[moment] = known or self._tell(moment, width)
            rows[:0] = told[moment]
            if len(rows) >= room + back:
                break
        self._told = told
        back = min(back, max(0, len(rows) - room))
        self.first_row = -back
        canvas.frame(self.tr(say("Log")), self.pointed_at)
        for y, row in enumerate(rows[max(0, len(rows) - back - room) : len(rows) - back], 1):
            canvas.write(2, y, [row], canvas.width - 2)
        if back:
            canvas.put_right(canvas.width - 2, canvas.height - 1, f" ▼{back} ", "accent")

    def _tell(self, moment: Moment, width: int) -> list[Span]:
        rows: list[Span] = []
        if not moment.depth:
            description = moment.state.scenario.description_in(self.tr.code)
            rows = inked(wrap(" ".join(description.split()), width), "dim") if description else []
        for line in self.board.viewer.log_entry(moment.depth):
            text = self.tr(line.text)
            text = (
                f"── {text} ──"
                if line.tone == "heading"
                else f"{_SIGNS.get(line.tone, ' ')} {text}"
            )
            rows += [(row, TONES[line.tone]) for row in wrap(text, width, "    ")]
        return rows
