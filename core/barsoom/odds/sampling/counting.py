"""Counts how sampled chases end, in memory that does not grow with their number."""

from collections.abc import Mapping

import numpy as np
from msgspec import Struct

from barsoom.chase.state import State
from barsoom.odds.model.chances import Indices
from barsoom.odds.results import LaneSample, Sample, interval
from barsoom.scenario.pawns import PawnId, carrier_of


class Endings(Struct):
    """How one lane ended, in each run of a batch. An unfinished one has neither ending."""

    escaped: Indices
    caught: Indices
    rounds: Indices
    exhaustion: Indices
    wounds: Indices


class _LaneCount:
    def __init__(self, boxes: int) -> None:
        self.escaped = self.caught = self.wounds = 0
        self.lengths = np.zeros(0, np.intp)
        self.exhaustion = np.zeros(boxes + 1, np.intp)

    def add(self, ends: Endings) -> None:
        closed = ends.escaped | ends.caught
        self.escaped += int(np.count_nonzero(ends.escaped))
        self.caught += int(np.count_nonzero(ends.caught))
        rounds, exhaustion, wounds = (
            each if closed.all() else each[closed]
            for each in (ends.rounds, ends.exhaustion, ends.wounds)
        )
        self.wounds += int(wounds.sum())
        lengths = np.bincount(rounds, minlength=len(self.lengths))
        lengths[: len(self.lengths)] += self.lengths
        self.lengths = lengths
        self.exhaustion += np.bincount(exhaustion, minlength=len(self.exhaustion))

    def report(self, name: str, runs: int, harm: bool) -> LaneSample:
        closed = self.escaped + self.caught
        harm &= closed > 0

        def mean(counts: Indices) -> float:
            return float(counts @ np.arange(len(counts)) / closed)

        return LaneSample(
            name=name,
            escape=self.escaped / runs,
            escape_interval=interval(self.escaped, runs),
            caught=self.caught / runs,
            unfinished=(runs - closed) / runs,
            mean_rounds=mean(self.lengths) if closed else None,
            mean_exhaustion=mean(self.exhaustion) if harm else None,
            mean_wounds=self.wounds / closed if harm else None,
            exhaustion=(self.exhaustion / closed).tolist() if harm else [],
            lengths=(self.lengths / closed).tolist() if closed else [],
        )


class Count:
    def __init__(self, state: State) -> None:
        self.state = state
        self.runs = self.all_escaped = self.unfinished = 0
        self.lanes = {quarry: _LaneCount(state.rules.exhaustion_boxes) for quarry in state.lanes}

    def add(self, runs: int, batch: Mapping[PawnId, Endings]) -> None:
        escaped, closed = np.ones(runs, bool), np.ones(runs, bool)
        for quarry, ends in batch.items():
            self.lanes[quarry].add(ends)
            escaped &= ends.escaped
            closed &= ends.escaped | ends.caught
        self.runs += runs
        self.all_escaped += int(np.count_nonzero(escaped))
        self.unfinished += runs - int(np.count_nonzero(closed))

    def report(self, seconds: float, interrupted: bool) -> Sample:
        lanes = [
            self.lanes[owner].report(pawn.name, self.runs, harm=owner == pawn.id)
            for pawn in self.state.pawns.values()
            if (owner := carrier_of(pawn) or pawn.id) in self.lanes
        ]
        return Sample(
            runs=self.runs,
            seconds=seconds,
            all_escape=self.all_escaped / self.runs,
            all_escape_interval=interval(self.all_escaped, self.runs),
            unfinished_runs=self.unfinished,
            interrupted=interrupted,
            lanes=lanes,
        )
