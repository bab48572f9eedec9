"""A chase with no GM. It asks each player for one choice and one roll, and rolls all the rest."""

from functools import partial
from itertools import groupby
from typing import Literal

from barsoom.base.message import Message
from barsoom.chase.commands import ChooseWay, RollDice
from barsoom.chase.events import Rolled
from barsoom.chase.options import Move, moves
from barsoom.chase.owed import Roll
from barsoom.chase.state import State
from barsoom.chase.views import without_ambushes
from barsoom.rules.round import PACE
from barsoom.scenario.course import way_word
from barsoom.scenario.pawns import Character, PawnId
from barsoom.scenario.scenario import Scenario
from barsoom.session.table import Table
from barsoom.session.viewer import Viewer
from barsoom.text.story.tale import paragraph

Asking = Literal["way", "move", "roll", "nothing"]


class QuickGame:
    """``news`` tells the last round, and any ambush that opens this one."""

    def __init__(self, scenario: Scenario, seed: int) -> None:
        self.table = Table.start(scenario, seed)
        # The odds come only after a choice, and only for who has made it.
        self.table.forecast.enabled = False
        self.viewer = Viewer(self.table)
        self.viewer.hide(True)
        self.players = [
            pawn.id
            for pawn in scenario.pawns
            if pawn.side == "pursued" and isinstance(pawn, Character)
        ]
        self.taken: dict[PawnId, Move] = {}
        self.news: tuple[Message | None, Message | None] = (None, None)
        self._round = 0
        self._real_dice: set[PawnId] = set()
        self._go_on()

    @property
    def state(self) -> State:
        """As the players know it."""
        return without_ambushes(self.table.state)

    @property
    def roll(self) -> Roll | None:
        """The one that a player must make."""
        return next((roll for roll in self.viewer.view.owed if self._is_for_a_player(roll)), None)

    @property
    def asking(self) -> Asking:
        if not (roll := self.roll):
            return "nothing"
        if self.viewer.view.awaits_way:
            return "way"
        return "move" if self.state.pacing and roll.pawn not in self.taken else "roll"

    def moves(self) -> list[Move]:
        assert self.roll
        return moves(self.state, self.roll.pawn)

    def last_throws(self) -> list[Rolled]:
        """The rolls for pace of the last round in which a player has made one."""
        backwards = reversed(self.table.history.path)
        for _, moments in groupby(backwards, lambda moment: moment.before.round):
            rolls = filter(None, (moment.rolled for moment in moments))
            throws = [each for each in rolls if each.roll.kind == PACE.name]
            if any(each.roll.pawn in self.players for each in throws):
                return throws[::-1]
        return []

    def take_way(self, rank: int) -> None:
        self.viewer.submit(ChooseWay(way_word(self.state.course[self._round - 1], rank)))

    def take(self, move: Move) -> None:
        assert self.roll
        self.taken[self.roll.pawn] = move
        for choice in move.choices:
            self.viewer.submit(choice)

    def throw(self, dice: str) -> None:
        """Whoever types real dice is asked for their other rolls of the round too."""
        assert self.roll
        pawn = self.viewer.chosen = self.roll.pawn
        self.viewer.roll(dice)
        if dice:
            self._real_dice.add(pawn)
        else:
            self._real_dice.discard(pawn)
        self._go_on()

    def _is_for_a_player(self, roll: Roll) -> bool:
        return roll.pawn in (self.players if self.table.state.pacing else self._real_dice)

    def _go_on(self) -> None:
        while True:
            if (state := self.table.state).round != self._round:
                self._round, self.taken, self._real_dice = state.round, {}, set()
                told = partial(paragraph, self.table.history.path)
                self.news = told(state.round - 1, opening=False), told(state.round)
            if self.roll or not any(state.opponents(state.pawns[each]) for each in self.players):
                return
            self.viewer.submit(RollDice(self.viewer.view.owed[0].pawn))
