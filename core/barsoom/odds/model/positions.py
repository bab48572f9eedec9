"""The positions of the pursuers in one lane, and how each step of a round moves them."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import product

import numpy as np

from barsoom.odds.model.chances import Floats, Indices
from barsoom.rules.round import EFFORT, PACE
from barsoom.rules.ruleset import Ruleset
from barsoom.rules.zones import QUARRY_ZONE, Ground, outcome_of


@lru_cache(maxsize=32)
def pace_table(rules: Ruleset) -> Indices:
    """``[zone, lead + widest]`` is the new zone. A lead beyond ``widest`` changes nothing more."""
    leads = range(-widest_lead(rules), widest_lead(rules) + 1)
    zones = range(rules.lost_zone + 1)
    return np.array([[PACE.move(zone, lead, rules) for lead in leads] for zone in zones])


def widest_lead(rules: Ruleset) -> int:
    return max(rules.lost_zone, len(rules.shift_by_margin))


class Positions:
    """The ``open`` ones are numbered from 0. ``escaped`` and ``caught`` follow them."""

    def __init__(self, pursuers: int, rules: Ruleset) -> None:
        self.rules = rules
        self.zones = range(QUARRY_ZONE + 1, rules.lost_zone + 1)
        every = list(product(range(QUARRY_ZONE, rules.lost_zone + 1), repeat=pursuers))
        outcomes = [outcome_of(min(zones), rules) for zones in every]
        self._open = [zones for zones, outcome in zip(every, outcomes, strict=True) if not outcome]
        self.open = self.escaped = len(self._open)
        self.caught = self.escaped + 1
        self.count = self.caught + 1
        numbers = iter(range(self.open))
        closed = {"escaped": self.escaped, "caught": self.caught}
        self._numbers = np.array([closed[each] if each else next(numbers) for each in outcomes])
        # [zone of each pursuer]
        self.index = np.pad(self._numbers.reshape((rules.lost_zone,) * pursuers), (1, 0))
        # [zone, lead, new zone - 1], where one entry of the last axis is 1
        self._steps = np.eye(rules.lost_zone)[pace_table(rules) - QUARRY_ZONE]
        self.after_falls = cache(self._after_falls)
        self.after_ambushes = cache(self._after_ambushes)
        self.nearest = np.array(list(map(min, self._open)))

    def after_pace(
        self, fled: Floats, chased: Sequence[Floats | None], starts: Sequence[Sequence[int]]
    ) -> Floats:
        """``[start, position]``, for each combination of the pursuers' ``starts``.

        ``fled`` has an axis of the quarry's successes against each pursuer. ``chased`` holds
        each pursuer's own, or None for a pursuer that stays where it is.
        """
        widest, moves = widest_lead(self.rules), fled
        # Each pass sums out the first axis of successes, and appends that pursuer's two axes.
        for counts, own, zones in zip(fled.shape, chased, starts, strict=True):
            if own is None:
                steps = self._steps[zones][:, [widest] * counts]
            else:
                leads = np.clip(np.arange(counts)[:, None] - np.arange(len(own)), -widest, widest)
                steps = own @ self._steps[zones][:, leads + widest]
            # steps is [start zone, quarry's successes, new zone]
            moves = moves.reshape(counts, -1).T @ steps.transpose(1, 0, 2).reshape(counts, -1)
        by_pursuer = [size for zones in starts for size in (len(zones), self.rules.lost_zone)]
        starts_first = [*range(0, len(by_pursuer), 2), *range(1, len(by_pursuer), 2)]
        # [start, new zones]
        moves = moves.reshape(by_pursuer).transpose(starts_first).reshape(-1, len(self._numbers))
        captured = self._numbers == self.caught
        return np.column_stack([moves[:, ~captured], moves[:, captured].sum(axis=1)])

    def _after_falls(self, grounds: tuple[Ground, ...]) -> Indices:
        """Where each open position is, once each pawn has lost this ground, the quarry first."""
        moved = [EFFORT.move(zones, grounds[0], grounds[1:], self.rules) for zones in self._open]
        return np.asarray(self.index[tuple(np.array(moved).T)])

    def _after_ambushes(self, appear_on: tuple[int, ...]) -> Indices:
        """``[position]``, once each pursuer with a zone here has appeared in the open ones."""
        zones = np.where(appear_on, appear_on, self._open)
        return np.append(self.index[tuple(zones.T)], [self.escaped, self.caught])


positions_of = lru_cache(maxsize=8)(Positions)
