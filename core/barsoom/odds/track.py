"""The positions of the pursuers in one lane, and how a round moves them."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import numpy as np

from barsoom.odds.chances import Floats, Indices
from barsoom.odds.runners import Ground
from barsoom.rules.ruleset import Ruleset
from barsoom.rules.zones import QUARRY_ZONE, after_falls, after_pace


@lru_cache(maxsize=32)
def pace_table(rules: Ruleset) -> Indices:
    """``[zone, lead + lost_zone]`` is the new zone. A greater lead changes nothing more."""
    lost = rules.lost_zone
    leads = range(-lost, lost + 1)
    return np.array([[after_pace(zone, lead, rules) for lead in leads] for zone in range(lost + 1)])


class Track:
    """Open positions are numbered from 0; ``escaped`` and ``caught`` follow them."""

    def __init__(self, pursuers: int, rules: Ruleset) -> None:
        self.rules = rules
        self.zones = range(QUARRY_ZONE + 1, rules.lost_zone + 1)
        self.positions = list(product(self.zones, repeat=pursuers))[:-1]
        self.escaped = len(self.positions)
        self.caught = self.escaped + 1
        self.index = np.full((rules.lost_zone + 1,) * pursuers, self.caught)
        free = (slice(QUARRY_ZONE + 1, None),) * pursuers
        self.index[free] = np.arange(self.escaped + 1).reshape((len(self.zones),) * pursuers)
        self._reached = self.index[(slice(QUARRY_ZONE, None),) * pursuers].ravel()
        self._steps = np.eye(rules.lost_zone)[pace_table(rules) - QUARRY_ZONE]
        self.falls = lru_cache(maxsize=None)(self._falls)

    def pace(
        self, fled: Floats, chased: Sequence[Floats | None], starts: Sequence[Sequence[int]]
    ) -> Floats:
        """The chance of each position after the pace rolls, from each combination of ``starts``.

        ``fled`` has an axis of the quarry's successes against each pursuer, and ``chased``
        each pursuer's own, or None for a pursuer that stays where it is.
        """
        lost, moves = self.rules.lost_zone, fled
        for count, own, zones in zip(fled.shape, chased, starts, strict=True):
            if own is None:
                steps = self._steps[zones][:, [lost] * count]
            else:
                leads = np.clip(np.arange(count)[:, None] - np.arange(len(own)), -lost, lost)
                steps = own @ self._steps[zones][:, leads + lost]
            moves = moves.reshape(count, -1).T @ steps.transpose(1, 0, 2).reshape(count, -1)
        axes = 2 * len(starts)
        moves = moves.reshape([size for zones in starts for size in (len(zones), lost)])
        moves = moves.transpose([*range(0, axes, 2), *range(1, axes, 2)])
        moves = moves.reshape(-1, len(self._reached))
        captured = self._reached == self.caught
        return np.column_stack([moves[:, ~captured], moves[:, captured].sum(axis=1)])

    def _falls(self, quarry: Ground, pursuers: tuple[Ground, ...]) -> Indices:
        """Where each open position is after these falls."""
        moved = [after_falls(zones, quarry, pursuers, self.rules) for zones in self.positions]
        return np.asarray(self.index[tuple(np.array(moved).T)])


track_of = lru_cache(maxsize=8)(Track)
