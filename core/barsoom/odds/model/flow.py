"""Where the chances of a lane go in a round."""

from collections import defaultdict
from functools import partial

import numpy as np

from barsoom.odds.model.chances import Floats
from barsoom.odds.model.space import Space
from barsoom.rules.zones import Cause


class Flow:
    def __init__(self, space: Space) -> None:
        self._open = space.positions.open
        # [condition of each pawn, position], once the falls are settled
        self.fallen = np.zeros((*space.shape, space.positions.count))
        # What closes before them: [quarry's condition, closed position]
        shape = (space.shape[0], space.positions.count - self._open)
        self.closed: dict[Cause, Floats] = defaultdict(partial(np.zeros, shape))

    @property
    def going(self) -> Floats:
        """The open states in which the next round starts."""
        return self.fallen[..., : self._open]

    def endings(self) -> dict[Cause, Floats]:
        by_falls = self.fallen[..., self._open :]
        return {**self.closed, "falls": by_falls.sum(axis=tuple(range(1, by_falls.ndim - 1)))}
