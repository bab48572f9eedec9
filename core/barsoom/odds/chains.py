"""Every condition that a pawn can reach, as arrays."""

from collections.abc import Iterable
from itertools import groupby

import numpy as np

from barsoom.odds.chances import Floats, Indices
from barsoom.odds.runners import Condition, Ground, Outcomes, Runner
from barsoom.rules.dice import SIDES
from barsoom.rules.gaits import Gait
from barsoom.rules.mastery import MASTERIES

_RANKS = {mastery: SIDES * rank for rank, mastery in enumerate(MASTERIES)}


def _depth(condition: Condition) -> int:
    """Rises with every change, since meters only fill and mastery only rises."""
    meters, leap, flight = condition
    return sum(meters) + _RANKS[leap.mastery] + leap.eased + _RANKS[flight.mastery] + flight.eased


class Chain:
    """For each gait: ``chances[condition, ground, k]`` of going to ``successors[condition, k]``."""

    def __init__(self, runner: Runner, gaits: tuple[Gait, ...], roots: Iterable[Condition]) -> None:
        self.runner = runner
        self.gaits = gaits
        found = _explore(runner, gaits, roots)
        self.conditions = sorted(found, key=lambda each: (_depth(each), each))
        self.index = {condition: number for number, condition in enumerate(self.conditions)}
        self.outcomes = [[found[each][g] for each in self.conditions] for g in range(len(gaits))]
        self.grounds: list[Ground] = [0]
        if runner.is_character:
            self.grounds = [*sorted({0, *runner.rules.fall_zones.values()}), None]
        self.handicaps = np.array([runner.pace_handicap(each) for each in self.conditions])
        self.meters = np.array([each.meters for each in self.conditions])
        self.successors, self.chances = zip(*map(self._tabulate, self.outcomes), strict=True)

    def levels(self) -> list[Indices]:
        """Conditions that never lead to one another, the last to be reached first."""
        in_play = (
            number
            for number, condition in enumerate(self.conditions)
            if self.runner.pawn.side == "pursuers" or not self.runner.collapsed(condition)
        )
        levels = groupby(in_play, key=lambda number: _depth(self.conditions[number]))
        return [np.array(list(level)) for _, level in levels][::-1]

    def _tabulate(self, rows: list[Outcomes]) -> tuple[Indices, Floats]:
        """A condition's first successor is itself."""
        ground_index = {ground: number for number, ground in enumerate(self.grounds)}
        entries = []
        for row, outcomes in enumerate(rows):
            slots = {row: 0}
            for (end, ground), chance in outcomes.items():
                successor = self.index[end]
                slot = slots.setdefault(successor, len(slots))
                entries.append((row, ground_index[ground], slot, successor, chance))
        *columns, weights = zip(*entries, strict=True)
        start, lost, place, end_index = map(np.array, columns)
        successors = np.repeat(np.arange(len(rows))[:, None], place.max() + 1, axis=1)
        successors[start, place] = end_index
        chances = np.zeros((len(rows), len(self.grounds), successors.shape[1]))
        chances[start, lost, place] = weights
        return successors, chances


def _explore(
    runner: Runner, gaits: tuple[Gait, ...], roots: Iterable[Condition]
) -> dict[Condition, list[Outcomes]]:
    found: dict[Condition, list[Outcomes]] = {}
    frontier = set(roots)
    while frontier:
        reached = {start: [runner.effort(start, gait) for gait in gaits] for start in frontier}
        found |= reached
        frontier = {end for row in reached.values() for outcomes in row for end, _ in outcomes}
        frontier -= found.keys()
    return found
