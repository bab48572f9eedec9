"""Reads a lane's solution from where the chase stands, even in mid-round."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import product
from typing import NamedTuple

import numpy as np

from barsoom.odds.exact.solver import ESCAPE, Solution
from barsoom.odds.model.chances import Floats, Indices, joint_successes
from barsoom.odds.model.itinerary import Itinerary, appears_on, zone_of
from barsoom.odds.model.outset import Outset
from barsoom.rules.zones import Ground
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
    start = next_round(outset, solved)
    values = solved.solution.values[solved.itinerary.left(outset.state.round + 1)]
    return np.asarray(np.maximum(start.ravel() @ values.reshape(start.size, -1), 0))


def next_round(outset: Outset, solved: Solved) -> Floats:
    """The chance of each state at the start of the next round."""
    space, positions = solved.solution.space, solved.solution.space.positions
    start = np.zeros((*space.shape, positions.count))
    now = []
    quarry, *pursuers = solved.pawns
    # For each pawn and each ground that it may lose, the chance of each of its conditions.
    by_ground: list[dict[Ground, Floats]] = []
    for conditions, pawn in zip(space.conditions, solved.pawns, strict=True):
        now.append(conditions.index[outset.paced[pawn.id]])
        ends: dict[Ground, Floats] = defaultdict(np.zeros(len(conditions)).copy)
        for (end, ground), chance in outset.prospects[pawn.id].items():
            ends[ground][conditions.index[end]] += chance
        by_ground.append(ends)
    if (hidden := outset.hiding.get(quarry.id)) is not None:
        start[tuple(now)][positions.open :] = hidden, 1 - hidden
        return start
    after_pace = _after_pace(outset, solved)
    state = outset.state
    ambushes = positions.after_ambushes(tuple(appears_on(state, p, state.round) for p in pursuers))
    start[tuple(now)][positions.open :] = after_pace[positions.open :]
    for grounds in product(*by_ground):
        spreads = [ends[ground] for ends, ground in zip(by_ground, grounds, strict=True)]
        moved = ambushes[positions.after_falls(grounds)]
        fallen = np.bincount(moved, after_pace[: positions.open], positions.count)
        start += reduce(np.multiply.outer, [*spreads, np.asarray(fallen, float)])
    return start


def _after_pace(outset: Outset, solved: Solved) -> Floats:
    """The chance of each position once this round's pace is settled."""
    quarry, *pursuers = (pawn.id for pawn in solved.pawns)

    def successes(pawn: int, opponents: list[int]) -> Floats:
        counts, targets = zip(*(outset.reading(pawn, each) for each in opponents), strict=True)
        if roll := outset.owed[pawn]:
            return joint_successes(roll.dice, tuple(target or 0 for target in targets))
        known = np.zeros([(count or 0) + 1 for count in counts])
        known.flat[-1] = 1
        return known

    chased = [
        successes(each, [quarry]) if outset.races(quarry, each) else None for each in pursuers
    ]
    starts = [[zone_of(outset.state, quarry, each)] for each in pursuers]
    positions = solved.solution.space.positions
    return np.asarray(positions.after_pace(successes(quarry, pursuers), chased, starts)[0])
