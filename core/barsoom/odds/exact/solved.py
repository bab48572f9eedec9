"""Reads a lane's solution from where the chase stands, even in mid-round."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from barsoom.odds.exact.solver import CAUGHT, ESCAPE, Solution
from barsoom.odds.exact.start import first_flow
from barsoom.odds.model.chances import Floats, Indices
from barsoom.odds.model.itinerary import Itinerary
from barsoom.odds.model.outset import Outset
from barsoom.scenario.pawns import Pawn


class Solved(NamedTuple):
    """A solution, with the pawn on each of its axes and the rounds that it is read for."""

    solution: Solution
    pawns: list[Pawn]
    itinerary: Itinerary

    def look_up(
        self, number: int, conditions: Sequence[Indices], position: Indices
    ) -> tuple[Floats, Indices]:
        """The chance of escape and the rank of the best option, as this round starts."""
        left, solution = self.itinerary.left(number), self.solution
        opened = np.minimum(position, solution.space.positions.open - 1)
        return (
            solution.values[left][(*conditions, position, ESCAPE)],
            solution.policies[left][(*conditions, opened)],
        )


def means_of(outset: Outset, solved: Solved) -> Floats:
    """``[column]``"""
    flow = first_flow(outset, solved.solution.space, solved.pawns)
    values = solved.solution.values[solved.itinerary.left(outset.state.round + 1)]
    means = np.zeros(3)
    means[: values.shape[-1]] = flow.fallen.ravel() @ values.reshape(flow.fallen.size, -1)
    for closed in flow.closed.values():
        means[[ESCAPE, CAUGHT]] += closed[:, 0].sum(), closed[:, 1:].sum()
    return np.maximum(means, 0)
