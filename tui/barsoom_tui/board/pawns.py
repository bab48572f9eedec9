"""Every pawn, with its meters, its penalty and whether it owes a roll."""

from rich.cells import cell_len

from barsoom.base.message import join, say
from barsoom.chase.views import PawnView
from barsoom.scenario.pawns import Character, Group, Pawn
from barsoom.text import words
from barsoom.text.telling.choices import choice_made
from barsoom_tui.board.panel import SIDE_INKS, BoardPanel
from barsoom_tui.kit.canvas import Canvas, Span, fit

OWN_DICE = "*"
ONLINE = "@"
CHOSEN = "+"


def meter(ticked: int, boxes: int, width: int, ink: str) -> list[Span]:
    if boxes > width:
        return [(f"{ticked}/{boxes}", ink if ticked else "dim")]
    return [("■" * ticked, ink), ("□" * (boxes - ticked), "frame")]


class PawnsPanel(BoardPanel):
    def __init__(self) -> None:
        super().__init__()
        self._followed: object = None

    def draw(self, canvas: Canvas) -> None:
        view, pending = self.board.view, self.board.pending
        pawns = list(view.pawns.values())
        wide = canvas.width >= 56
        boxes = max(view.rules.exhaustion_boxes, view.rules.wound_boxes)
        self._meter = max(11 if wide else 7, boxes + 1 if boxes <= canvas.width // 5 else 0)
        longest = max(
            (cell_len(self.tr(pawn.label) + self._marks(pawn)) for pawn in pawns), default=0
        )
        self._left = 7 + max(6, min(longest, canvas.width - 2 * self._meter - 13 - 14 * wide))
        canvas.frame(self.tr(say("Pawns")), self.pointed_at)
        heads = (say("exhaustion") if wide else say("tired"), say("wounds"))
        for rank, head in enumerate(heads):
            canvas.put(self._left + rank * self._meter - 1, 0, f" {self.tr(head)} ", "dim")
        rows = self._rows(paired=len(view.names) > canvas.height - 2)
        follow = None
        if pending and pending != self._followed:
            follow = next(at for at, row in enumerate(rows) if view.pawns[pending.pawn] in row)
        self._followed = pending
        roomy = wide and 2 * len(rows) <= canvas.height - 2
        for rank, index in enumerate(self.window(canvas, len(rows), canvas.height - 2, follow)):
            y = 1 + rank * (1 + roomy)
            match rows[index]:
                case [PawnView() as pawn]:
                    self._draw_pawn(canvas, y, pawn, wide)
                    if roomy:
                        canvas.write(6, y + 1, [(self._details(pawn), "dim")], canvas.width - 2)
                case [PawnView() as left, PawnView() as right]:
                    self._draw_group(canvas, 0, y, left)
                    self._draw_group(canvas, canvas.width // 2 - 1, y, right)
                case [Character() | Group() as waiting]:
                    self._draw_waiting(canvas, y, waiting)

    def rows_needed(self) -> int:
        return 2 + len(self._rows(paired=True))

    def _rows(self, paired: bool) -> list[list[PawnView | Pawn]]:
        """Groups have no meters, so two can share a row."""
        view = self.board.view
        rows: list[list[PawnView | Pawn]] = []
        shares = False
        for pawn in view.pawns.values():
            plain = paired and not pawn.character and not pawn.modifier
            if plain and shares:
                rows[-1].append(pawn)
            else:
                rows.append([pawn])
            shares = plain and not shares
        return rows + [[pawn] for pawn in view.waiting.values()]

    def _draw_group(self, canvas: Canvas, x: int, y: int, pawn: PawnView) -> None:
        self._draw_name(canvas, x, y, pawn, canvas.width // 2 - 11)
        canvas.put_right(x + canvas.width // 2 - 1, y, pawn.speed, "dim")

    def _draw_name(self, canvas: Canvas, x: int, y: int, pawn: PawnView, room: int) -> None:
        board, marks = self.board, self._marks(pawn)
        if board.view.owed_by(pawn.id):
            is_next = board.pending and board.pending.pawn == pawn.id
            canvas.put(x + 2, y, "▶" if is_next else "▷", "accent bold" if is_next else "dim")
        canvas.put(x + 4, y, pawn.letter, SIDE_INKS[pawn.side])
        name = fit(self.tr(pawn.label), room - len(marks))
        canvas.write(x + 6, y, [(name, "ink" if pawn.running else "dim"), (marks, "gm bold")])

    def _marks(self, pawn: PawnView) -> str:
        view, own = self.board.view, pawn.character
        chosen = bool(view.is_choosing and own and own.decided and view.owed_by(pawn.id))
        return OWN_DICE * pawn.own_dice + ONLINE * (pawn.id in self.board.online) + CHOSEN * chosen

    def _draw_waiting(self, canvas: Canvas, y: int, pawn: Pawn) -> None:
        when = say("ambush: round {n}", n=pawn.joins or 1)
        canvas.write(4, y, [("? ", "gm bold"), (fit(self.tr(pawn.label), self._left - 7), "gm")])
        canvas.write(self._left, y, [(self.tr(when), "gm")], canvas.width - 2)

    def _draw_pawn(self, canvas: Canvas, y: int, pawn: PawnView, wide: bool) -> None:
        board, own, rules = self.board, pawn.character, self.board.view.rules
        self._draw_name(canvas, 0, y, pawn, self._left - 7)
        rest: list[Span] = []
        if own:
            room = self._meter - 1
            tired = meter(own.meters.exhaustion, rules.exhaustion_boxes, room, "accent")
            canvas.write(self._left, y, tired)
            hurt = meter(own.meters.wounds, rules.wound_boxes, room, "bad")
            canvas.write(self._left + self._meter, y, hurt)
            if own.collapsed:
                rest.append((self.tr(say("down")) + " ", "bad bold"))
            elif own.penalty:
                rest.append((f"+{own.penalty} ", "bad bold"))
        else:
            speed = self.tr(say("speed {speed}", speed=pawn.speed))
            canvas.write(self._left, y, [(speed, "dim")], canvas.width - 2)
        if pawn.modifier:
            rest.append((f"({pawn.modifier:+d}) ", "gm bold"))
        x = canvas.write(self._left + 2 * self._meter, y, rest, canvas.width - 1)
        if pawn.running and (tactic := choice_made(pawn, board.view)):
            canvas.write(x, y, [(self.tr(tactic), "gm")], canvas.width - 1)
        elif own and not own.collapsed:
            gait = self.tr(join(pawn.speed, words.GAITS[own.gait]) if wide else join(pawn.speed))
            start = max(x, self._left + 2 * self._meter + 3)
            if wide or start + len(gait) < canvas.width:
                canvas.write(start, y, [(gait, "dim")], canvas.width - 1)

    def _details(self, pawn: PawnView) -> str:
        own = pawn.character
        if not own:
            parts = [words.count_dice(self.board.view.rules.ladder[pawn.speed])]
        else:
            parts = [
                say("{skill}: {mastery}", skill=words.SKILLS[skill], mastery=words.MASTERIES[level])
                for skill, level in own.masteries.items()
            ]
        return " · ".join([*map(self.tr, parts), *filter(None, [pawn.modifier_reason])])
