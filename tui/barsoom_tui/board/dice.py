"""A roll: its faces, its target against each opponent, and its successes."""

from collections.abc import Mapping
from typing import Literal

from rich.cells import cell_len

from barsoom.base.errors import InvalidInputError
from barsoom.base.grammar import Persona
from barsoom.base.message import join, say
from barsoom.chase.events import Rolled
from barsoom.chase.owed import Roll, Target
from barsoom.rules.dice import count_successes
from barsoom.scenario.pawns import PawnId
from barsoom.text import words
from barsoom.text.parsing.typed_dice import read_dice
from barsoom.text.telling.narration import verdict
from barsoom.text.telling.status import roll_title, target_sum
from barsoom_tui.board.faces import Die, draw_dice
from barsoom_tui.board.panel import BoardPanel
from barsoom_tui.board.tones import TONES
from barsoom_tui.kit.canvas import Canvas, Span, fit, pad


def read_faces(rolled: Rolled) -> list[Die]:
    """A die is a hit if it reaches any target. With no target to see, none stands out."""
    totals = [target.total for target in rolled.roll.targets]
    if not totals:
        return [(die, "die") for die in rolled.dice]
    return [(die, "hit" if count_successes([die], min(totals)) else "miss") for die in rolled.dice]


class DicePanel(BoardPanel):
    """``either`` shows the last roll, or the pending one while its dice are being typed."""

    def __init__(self, shows: Literal["last", "pending", "either"]) -> None:
        super().__init__()
        self.shows = shows

    def draw(self, canvas: Canvas) -> None:
        board = self.board
        last, pending = board.last_roll, board.pending
        wants_pending = self.shows == "pending" or (
            self.shows == "either" and bool(board.typed or not last)
        )
        if pending and wants_pending:
            self._draw_roll(canvas, pending, None, board.view.cast)
        elif last and last.rolled and self.shows != "pending":
            self._draw_roll(canvas, last.rolled.roll, last.rolled, last.cast)
        else:
            canvas.frame(self.tr(say("Dice")), self.pointed_at)
            waits = self.shows == "pending"
            nothing = say("No roll is pending.") if waits else say("No roll has been made yet.")
            canvas.write(2, 1, [(self.tr(nothing), "dim")], canvas.width - 2)

    def _draw_roll(
        self, canvas: Canvas, roll: Roll, rolled: Rolled | None, cast: Mapping[PawnId, Persona]
    ) -> None:
        title = roll_title(roll, cast)
        canvas.frame(self.tr(title if rolled else say("Next: {roll}", roll=title)), self.pointed_at)
        width, height = canvas.width - 4, canvas.height - 2
        lines = self._readings(roll, rolled, cast, width)
        dice = read_faces(rolled) if rolled else self._typed_faces(roll)
        room = (width, max(min(3, height - 1), height - len(lines)))
        used = draw_dice(canvas, 2, 1, room, dice, self.app.paintbox.paints) if dice else 0
        top = 1 + used + (used + len(lines) < height and used in (1, 3))
        shown = self.window(canvas, len(lines), canvas.height - 1 - top)
        for y, index in enumerate(shown, top):
            canvas.write(2, y, lines[index], canvas.width - 2)
        notes = self._notes(roll, rolled)
        if top + len(lines) < canvas.height - 1:
            canvas.write(2, top + len(lines), [(notes, "dim")], canvas.width - 2)
        elif notes and len(shown) == len(lines):
            canvas.put(1, canvas.height - 1, f" {fit(notes, width)} ", "dim")

    def _typed_faces(self, roll: Roll) -> list[Die]:
        sixes = self.board.sixes
        try:
            typed = (sixes.command.dice or ()) if sixes else read_dice(self.board.typed)
        except InvalidInputError:
            typed = ()
        return [(die, "die") for die in (*typed, *[0] * roll.dice)[: roll.dice]]

    def _readings(
        self, roll: Roll, rolled: Rolled | None, cast: Mapping[PawnId, Persona], width: int
    ) -> list[list[Span]]:
        labels = [self._label(target, cast) for target in roll.targets]
        sums = [target_sum(target) for target in roll.targets]
        lines: list[list[Span]] = [] if sums else [[(self.tr(say("a secret target")), "dim")]]
        sum_width = max(map(len, sums), default=0)
        needs = self.tr(say("needs")) + " " if roll.kind == "pace" else ""
        counts = [self.tr(words.count_successes(n)) for n in (rolled.successes if rolled else ())]
        against = " " + self.tr(say("vs")) + " " if needs else ""
        room = (
            width
            - len(against)
            - sum_width
            - len(needs)
            - max(map(len, counts), default=0)
            - (1 if needs else 3)
        )
        label_width = max(4, min(room, max(map(cell_len, labels), default=0)))
        for at, target in enumerate(roll.targets):
            label = (pad(labels[at], label_width) + " ", "gm" if roll.secret else "ink")
            line = [label, (f"{sums[at]:<{sum_width}}  ", "ink bold")]
            if needs:
                # The panel's title says who rolls.
                line = [
                    (needs, "dim"),
                    (f"{sums[at]:<{sum_width}}", "ink bold"),
                    (against, "dim"),
                    label,
                ]
            if rolled and counts:
                if room - label_width > roll.dice:
                    hits = (count_successes([die], target.total) for die in rolled.dice)
                    line.append(("".join("○●"[hit] for hit in hits) + " ", "hit"))
                line.append((counts[at], "accent bold" if rolled.successes[at] else "dim"))
            lines.append(line)
        if rolled and (result := verdict(rolled)):
            lines.append([(self.tr(result.text), f"{TONES[result.tone]} bold")])
        return lines

    def _label(self, target: Target, cast: Mapping[PawnId, Persona]) -> str:
        if target.opponent is not None:
            return self.tr(cast[target.opponent].label)
        return self.tr(words.SOURCES[target.parts[0][0]])

    def _notes(self, roll: Roll, rolled: Rolled | None) -> str:
        """What is added to every target, and where the dice came from."""
        parts = roll.targets[0].parts[1:] if roll.targets else ()
        notes = [join(f"{amount:+d}", words.SOURCES[source]) for source, amount in parts]
        if rolled and rolled.origin != "rolled":
            notes.append(say("real dice") if rolled.dice else say("decided by the GM"))
        return " · ".join(map(self.tr, notes))
