"""The chases that the fast engine is still playing."""

from collections.abc import Mapping

import numpy as np

from barsoom.odds.model.chances import Indices
from barsoom.odds.model.itinerary import Option
from barsoom.odds.sampling.counting import UNFINISHED
from barsoom.scenario.pawns import PawnId

Pair = tuple[PawnId, PawnId]


class Batch:
    """They are in round ``number``. Each array but the ``ends`` has an entry for each."""

    def __init__(
        self,
        runs: int,
        random: np.random.Generator,
        number: int,
        conditions: Mapping[PawnId, int],
        zones: Mapping[Pair, int],
    ) -> None:
        self.random = random
        self.number = number
        self.runs = np.arange(runs)
        self.conditions = {pawn: np.full(runs, each) for pawn, each in conditions.items()}
        self.zones = {pair: np.full(runs, zone) for pair, zone in zones.items()}
        self.open = {quarry: np.ones(runs, bool) for quarry, _ in zones}
        # For each lane: [captor, cause, round or quarry's condition; run]
        self.ends = {quarry: np.zeros((4, runs), np.intp) for quarry in self.open}
        for captors, *_ in self.ends.values():
            captors[:] = UNFINISHED
        # Each pawn's options in this round, and the rank of the one taken where there is a choice.
        # In the round under way there are none: the outset says what is left of it.
        self.options: dict[PawnId, tuple[Option, ...]] = {}
        self.taken: dict[PawnId, Indices] = {}

    def keep(self, rows: Indices) -> None:
        self.runs = self.runs.take(rows)
        self.conditions = {key: each.take(rows) for key, each in self.conditions.items()}
        self.zones = {key: each.take(rows) for key, each in self.zones.items()}
        self.open = {key: each.take(rows) for key, each in self.open.items()}

    def of_option(self, pawn: PawnId, values: list[int]) -> Indices | int:
        """In each run, the value that goes with the option that this pawn has taken."""
        if pawn not in self.taken or len(set(values)) == 1:
            return values[0]
        return np.array(values).take(self.taken[pawn])
