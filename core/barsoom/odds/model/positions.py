"""The positions of the pursuers in one lane, and how each step of a round moves them."""

from functools import cache, lru_cache
from itertools import product

import numpy as np

from barsoom.odds.model.chances import Indices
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
    """The ``open`` ones are numbered from 0. Then comes ``escaped``, and one for each captor."""

    def __init__(self, pursuers: int, rules: Ruleset) -> None:
        self.rules = rules
        self.zones = range(QUARRY_ZONE + 1, rules.lost_zone + 1)
        every = list(product(range(QUARRY_ZONE, rules.lost_zone + 1), repeat=pursuers))
        self._open = [zones for zones in every if not outcome_of(min(zones), rules)]
        self.open = self.escaped = len(self._open)
        # By the first pursuer. Between equals, the first is the captor.
        self.caught = self.escaped + 1
        self.count = self.caught + pursuers
        numbers = {zones: number for number, zones in enumerate(self._open)}
        index = [
            self.caught + zones.index(QUARRY_ZONE)
            if QUARRY_ZONE in zones
            else numbers.get(zones, self.escaped)
            for zones in every
        ]
        # [zone of each pursuer]
        self.index = np.zeros((rules.lost_zone + 1,) * pursuers, np.intp)
        on_the_track = self.index[(slice(QUARRY_ZONE, None),) * pursuers]
        on_the_track[:] = np.reshape(index, on_the_track.shape)
        # [open position, pursuer]
        self.zones_in = np.array(self._open)
        self.nearest = self.zones_in.min(axis=1)
        self.after_falls = cache(self._after_falls)
        self.after_ambushes = cache(self._after_ambushes)

    def _after_falls(self, grounds: tuple[Ground, ...]) -> Indices:
        """Where each open position is, once each pawn has lost this ground, the quarry first."""
        moved = [EFFORT.move(zones, grounds[0], grounds[1:], self.rules) for zones in self._open]
        return np.asarray(self.index[tuple(np.array(moved).T)])

    def _after_ambushes(self, appear_on: tuple[int, ...]) -> Indices:
        """``[position]``, once each pursuer with a zone here has appeared in the open ones."""
        zones = np.where(appear_on, appear_on, self.zones_in)
        return np.concatenate([self.index[tuple(zones.T)], np.arange(self.open, self.count)])


positions_of = lru_cache(maxsize=8)(Positions)
