"""A lane's states, with the rounds that lead from one to another."""

from functools import cache

from barsoom.odds.model.itinerary import Stage
from barsoom.odds.model.round import Hiding, Round
from barsoom.odds.model.space import Space


class Chain:
    def __init__(self, space: Space) -> None:
        self.space = space
        self._round = cache(lambda options: Round(space, options))
        self._hiding = cache(lambda option: Hiding(space, option))

    def runs(self, stage: Stage) -> list[Round]:
        """One for each option in which the quarry runs."""
        pursuers = [options[0] for options in stage[1:]]
        return [self._round((option, *pursuers)) for option in stage[0] if option.tactic != "hide"]

    def rounds(self, stage: Stage) -> list[Round | Hiding]:
        """One for each of the quarry's options. Hiding is always the last."""
        last = stage[0][-1]
        return [*self.runs(stage), *([self._hiding(last)] if last.tactic == "hide" else [])]
