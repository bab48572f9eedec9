"""What has just happened, and what the player whose turn it is can do."""

from collections.abc import Callable, Sequence

from rich.cells import cell_len

from barsoom.base.message import Message, say
from barsoom.chase.events import Rolled
from barsoom.chase.views import PawnView
from barsoom.session.quick_game import QuickGame
from barsoom.text.columns import wrap, wrap_sentences
from barsoom.text.telling import plainly
from barsoom_tui.board.dice import read_faces
from barsoom_tui.board.faces import draw_dice
from barsoom_tui.board.panel import BoardPanel
from barsoom_tui.board.pawns import meter
from barsoom_tui.kit.canvas import Canvas, Span, fit

# From this height up, dice have faces and a column of their own.
TALL = 9
_STORY_ROWS = 3


class NewsPanel(BoardPanel):
    def __init__(self, game: QuickGame) -> None:
        super().__init__()
        self._game = game

    def draw(self, canvas: Canvas) -> None:
        (last, opening), rolls = self._game.news, self._game.last_throws()
        canvas.frame(self.tr(say("What happened") if last or rolls else say("How to win")))
        view, left, top = self.board.view, 2, 1
        scores = list(map(self.tr, plainly.scores(rolls, view)))
        own = [each for each in rolls if each.roll.pawn in self._game.players]
        # The last to roll comes first, since not all of the dice may fit.
        rolls = [*reversed(own), *(each for each in rolls if each not in own)]
        if rolls and canvas.height >= TALL and canvas.width >= 120:
            left = self._draw_faces(canvas, [rolls[0], *rolls[len(own) :]])
        elif rolls and (not scores or canvas.height - 2 > len(scores) + _STORY_ROWS):
            self._draw_figures(canvas, rolls)
            top += 1
        width, room = canvas.width - left - 2, canvas.height - 1 - top
        rows = [(row, "gm") for each in scores for row in wrap(each, width)][: max(0, room - 2)]
        urgent = wrap_sentences(self.tr(opening), width, room - len(rows)) if opening else []
        told = self.tr(last or plainly.goal(view.rules.refuge_round))
        rows += [(row, "ink") for row in wrap_sentences(told, width, room - len(rows + urgent))]
        for y, row in enumerate(rows + [(row, "bad bold") for row in urgent], top):
            canvas.write(left, y, [row], canvas.width - 2)

    def _roller(self, rolled: Rolled) -> str:
        return self.tr(self.board.view.pawns[rolled.roll.pawn].label)

    def _draw_figures(self, canvas: Canvas, rolls: Sequence[Rolled]) -> None:
        """One row of dice, with the hits in reverse."""
        x = 2
        for rolled in rolls:
            name, dice = self._roller(rolled), read_faces(rolled)
            size = sum(len(str(total)) + 1 for total, _ in dice)
            if x + cell_len(name) + size < canvas.width - 1:
                x = canvas.put(x, 1, name, "dim") + 1
                draw_dice(canvas, x, 1, (size, 1), dice, paints=False)
                x += size + 2

    def _draw_faces(self, canvas: Canvas, rolls: Sequence[Rolled]) -> int:
        width = min(40, canvas.width // 2 // len(rolls))
        for rank, rolled in enumerate(rolls):
            x, room = 2 + rank * width, (width - 3, canvas.height - 3)
            canvas.put(x, 1, fit(self._roller(rolled), width - 3), "ink bold")
            draw_dice(canvas, x, 2, room, read_faces(rolled), self.app.paintbox.paints)
        return 2 + len(rolls) * width


class TurnPanel(BoardPanel):
    """``rows`` is given the width that there is, and says which of them must stay in view."""

    def __init__(
        self,
        title: Callable[[], Message],
        runner: Callable[[], PawnView | None],
        rows: Callable[[int], tuple[list[list[Span]], int]],
    ) -> None:
        super().__init__()
        self._title, self._runner, self._rows = title, runner, rows

    def draw(self, canvas: Canvas) -> None:
        canvas.frame(self.tr(self._title()), heavy=True)
        rows, follow = self._rows(canvas.width - 4)
        self._draw_meters(canvas)
        for y, index in enumerate(self.window(canvas, len(rows), canvas.height - 2, follow), 1):
            canvas.write(2, y, rows[index], canvas.width - 2)

    def _draw_meters(self, canvas: Canvas) -> None:
        if not (runner := self._runner()) or not (own := runner.character):
            return
        rules, tr = self.board.view.rules, self.tr
        tired, hurt = tr(say("fatigue")), tr(say("injury"))
        spans = [
            (f" {tired} ", "dim"),
            *meter(own.meters.exhaustion, rules.exhaustion_boxes, 8, "accent"),
            (f"  {hurt} ", "dim"),
            *meter(own.meters.wounds, rules.wound_boxes, 8, "bad"),
            (" ", "dim"),
        ]
        if own.penalty:
            spans.append((tr(say("rolls are harder by {n}", n=own.penalty)) + " ", "bad"))
        canvas.write(2, canvas.height - 1, spans, canvas.width - 2)
