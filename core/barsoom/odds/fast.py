"""The fast engine: a whole batch of chases, one round at a time, in numpy."""

from collections.abc import Mapping
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from barsoom.chase.state import State
from barsoom.odds.advice import Solved, guides, look_up
from barsoom.odds.budget import entrant
from barsoom.odds.chances import Indices
from barsoom.odds.draws import Lottery, random_bits, threshold
from barsoom.odds.outset import Outset
from barsoom.odds.runners import Outcomes
from barsoom.odds.tally import Endings
from barsoom.odds.track import pace_table
from barsoom.rules.harm import Meters
from barsoom.rules.zones import QUARRY_ZONE, after_falls, reaches_refuge
from barsoom.scenario.pawns import Character, Pawn, PawnId

Pair = tuple[PawnId, PawnId]
Counts = Mapping[Pair, NDArray[np.int8] | int]


class _Tables:
    """One pawn's rules, ready to be indexed by arrays."""

    def __init__(self, outset: Outset, pawn: Pawn) -> None:
        self.chain = chain = entrant(outset.state, pawn, outset.roots[pawn.id]).chain()
        self.now = chain.index[chain.runner.condition_of(pawn)]
        first = outset.outcomes[pawn.id]
        self.grounds = list(dict.fromkeys([*chain.grounds, *(ground for _, ground in first)]))
        self.speeds = np.array([chain.runner.speed(gait) for gait in chain.gaits])
        self.first = Lottery([self._row(first)])
        self.effort = Lottery([self._row(row) for rows in chain.outcomes for row in rows])

    def thresholds(self, opponent: "_Tables") -> NDArray[np.uint32]:
        """``[opponent's gait, own condition]``."""
        targets = opponent.speeds[:, None] + self.chain.handicaps
        return np.array([[threshold(each) for each in row] for row in targets.tolist()], np.uint32)

    def _row(self, outcomes: Outcomes) -> list[tuple[int, int, float]]:
        index, grounds = self.chain.index, self.grounds
        return [(index[end], grounds.index(ground), p) for (end, ground), p in outcomes.items()]


class _Batch:
    """The runs that are still going."""

    def __init__(self, engine: "FastEngine", runs: int) -> None:
        state = engine.outset.state
        self.runs = np.arange(runs)
        self.conditions = {
            pawn: np.full(runs, tables.now)
            for pawn, tables in engine.tables.items()
            if tables.chain.runner.is_character
        }
        self.zones = {
            pair: np.full(runs, state.lanes[pair[0]].zones[pair[1]]) for pair in engine.pairs
        }
        self.rounds = {quarry: np.full(runs, state.round) for quarry in engine.lanes}

    def keep(self, rows: Indices) -> None:
        self.runs = self.runs.take(rows)
        self.conditions = {key: each.take(rows) for key, each in self.conditions.items()}
        self.zones = {key: each.take(rows) for key, each in self.zones.items()}
        self.rounds = {key: each.take(rows) for key, each in self.rounds.items()}


class FastEngine:
    def __init__(self, state: State, last_round: int) -> None:
        self.last_round = last_round
        quarries = [state.pawns[each] for each, lane in state.lanes.items() if not lane.outcome]
        self.outset = outset = Outset(state, quarries)
        self.rules = rules = state.rules
        self.tables = {pawn.id: _Tables(outset, pawn) for pawn in outset.pawns}
        self.lanes = {quarry.id: state.opponents(quarry) for quarry in quarries}
        self.pairs = [(quarry, each) for quarry, lane in self.lanes.items() for each in lane]
        self._thresholds: dict[PawnId, dict[PawnId, NDArray[np.uint32]]] = {}
        for pair in self.pairs:
            for pawn, other in (pair, pair[::-1]):
                table = self.tables[pawn].thresholds(self.tables[other])
                self._thresholds.setdefault(pawn, {})[other] = table
        # A captor stays on the quarry's zone, so a closed lane needs no mask.
        self._pace = pace_table(rules).copy()
        self._pace[QUARRY_ZONE] = QUARRY_ZONE
        self._falls = {pair: self._fall_table(pair) for pair in self.pairs}
        self._guides = {
            quarry.id: [(each, self._axes(each)) for each in guides(state, quarry, outset.roots)]
            for quarry in quarries
            if len(self.tables[quarry.id].speeds) > 1
        }

    def play(self, runs: int, random: np.random.Generator) -> dict[PawnId, Endings]:
        state, batch = self.outset.state, _Batch(self, runs)
        # For each lane and run: the nearest zone, the round and the quarry's condition.
        ends = {quarry: np.zeros((3, runs), np.intp) for quarry in self.lanes}
        number = state.round
        gaits: dict[PawnId, Indices] | None = None
        while self.lanes:
            counts = (
                self._owed_pace(batch, random)
                if gaits is None
                else self._roll_pace(batch, gaits, random)
            )
            self._race(batch, counts)
            self._stumble(batch, gaits, random)
            safe = reaches_refuge(number, self.rules)
            nearest = {quarry: self._nearest(batch, quarry) for quarry in self.lanes}
            opened = {quarry: self._is_open(zone) for quarry, zone in nearest.items()}
            going = reduce(np.logical_or, opened.values()) & (not safe and number < self.last_round)
            over = np.flatnonzero(~going)
            for quarry, zone in nearest.items():
                if safe:
                    zone[opened[quarry]] = self.rules.lost_zone
                rows = batch.runs.take(over)
                ends[quarry][0, rows] = zone.take(over)
                ends[quarry][1, rows] = batch.rounds[quarry].take(over)
                if quarry in batch.conditions:
                    ends[quarry][2, rows] = batch.conditions[quarry].take(over)
                batch.rounds[quarry] += opened[quarry]
            if len(over) == len(going):
                break
            batch.keep(np.flatnonzero(going))
            gaits = {quarry: self._best(batch, quarry, number) for quarry in self._guides}
            number += 1
        return {quarry: self._endings(quarry, ends.get(quarry), runs) for quarry in state.lanes}

    def _is_open(self, nearest: Indices) -> NDArray[np.bool_]:
        return (nearest > QUARRY_ZONE) & (nearest < self.rules.lost_zone)

    def _nearest(self, batch: _Batch, quarry: PawnId) -> Indices:
        return reduce(np.minimum, (batch.zones[quarry, each] for each in self.lanes[quarry]))

    def _owed_pace(self, batch: _Batch, random: np.random.Generator) -> Counts:
        """The round under way, in which some dice may be rolled already."""
        counts: dict[Pair, NDArray[np.int8] | int] = {}
        outset = self.outset
        for pawn, opponents in self._thresholds.items():
            roll = outset.owed[pawn]
            dice = random_bits(random, roll.dice if roll else 0, len(batch.runs))
            for other in opponents:
                if outset.races(pawn, other):
                    known, target = outset.reading(pawn, other)
                    hits = None if target is None else dice <= threshold(target)
                    counts[pawn, other] = (known or 0) if hits is None else _count(hits)
        return counts

    def _roll_pace(
        self, batch: _Batch, gaits: Mapping[PawnId, Indices], random: np.random.Generator
    ) -> Counts:
        counts = {}
        for pawn, opponents in self._thresholds.items():
            speeds = self.tables[pawn].speeds
            dice = random_bits(random, speeds.max(), len(batch.runs))
            for other, table in opponents.items():
                row = gaits.get(other, 0) * table.shape[1] + batch.conditions.get(pawn, 0)
                hits = dice <= table.take(row)
                if pawn in gaits:
                    hits &= np.arange(len(dice))[:, None] < speeds.take(gaits[pawn])
                counts[pawn, other] = _count(hits)
        return counts

    def _race(self, batch: _Batch, counts: Counts) -> None:
        lost = self.rules.lost_zone
        for pair in self.pairs:
            if pair in counts:
                lead = np.clip(counts[pair] - counts[pair[::-1]], -lost, lost) + lost
                batch.zones[pair] = self._pace.take(batch.zones[pair] * (2 * lost + 1) + lead)

    def _stumble(
        self, batch: _Batch, gaits: Mapping[PawnId, Indices] | None, random: np.random.Generator
    ) -> None:
        """Breath, footing and falls. A quarry whose lane has closed keeps its condition."""
        grounds: dict[PawnId, Indices] = {}
        for pawn, now in batch.conditions.items():
            tables = self.tables[pawn]
            if gaits is None:
                after, grounds[pawn] = tables.first.draw(random, np.zeros_like(now))
            else:
                rows = gaits[pawn] * len(tables.chain.conditions) + now if pawn in gaits else now
                after, grounds[pawn] = tables.effort.draw(random, rows)
            if pawn in self.lanes:
                after = now + (after - now) * self._is_open(self._nearest(batch, pawn))
            batch.conditions[pawn] = after
        for (quarry, pursuer), table in self._falls.items():
            falls = grounds.get(quarry, 0) * table.shape[1] + grounds.get(pursuer, 0)
            batch.zones[quarry, pursuer] = table.take(
                falls * table.shape[2] + batch.zones[quarry, pursuer]
            )

    def _fall_table(self, pair: Pair) -> Indices:
        """``[quarry's ground, pursuer's ground, zone]``."""
        zones = range(self.rules.lost_zone + 1)
        quarry, pursuer = (self.tables[pawn].grounds for pawn in pair)
        table = np.array(
            [
                [[after_falls([z], q, [p], self.rules)[0] for z in zones] for p in pursuer]
                for q in quarry
            ]
        )
        table[..., QUARRY_ZONE] = QUARRY_ZONE
        return table

    def _axes(self, guide: Solved) -> list[Indices]:
        """For each pawn of a guide, its own numbering of that pawn's conditions."""
        return [
            np.array([chain.index.get(each, 0) for each in self.tables[pawn.id].chain.conditions])
            for chain, pawn in zip(guide.solution.chains, guide.pawns, strict=True)
        ]

    def _best(self, batch: _Batch, quarry: PawnId, whole_rounds: int) -> Indices:
        advice = []
        for (solution, pawns), axes in self._guides[quarry]:
            conditions = [
                axis.take(batch.conditions.get(pawn.id, 0))
                for axis, pawn in zip(axes, pawns, strict=True)
            ]
            zones = (batch.zones.get((quarry, pawn.id), self.rules.lost_zone) for pawn in pawns[1:])
            where = (*conditions, solution.track.index[tuple(zones)])
            advice.append(look_up(solution, where, self.rules.refuge_round - whole_rounds))
        escapes, gaits = map(np.array, zip(*advice, strict=True))
        return np.asarray(np.take_along_axis(gaits, escapes.argmin(axis=0)[None], 0)[0], np.intp)

    def _endings(self, quarry: PawnId, ends: Indices | None, runs: int) -> Endings:
        if ends is not None:
            zone, rounds, conditions = ends
            exhaustion, wounds = (
                each.take(conditions) for each in self.tables[quarry].chain.meters.T
            )
            return Endings(
                zone == self.rules.lost_zone, zone == QUARRY_ZONE, rounds, exhaustion, wounds
            )
        lane, pawn = self.outset.state.lanes[quarry], self.outset.state.pawns[quarry]
        meters = pawn.meters if isinstance(pawn, Character) else Meters()
        known = (lane.outcome == "escaped", lane.outcome == "caught", lane.closed_in, *meters)
        return Endings(*(np.full(runs, each) for each in known))


def _count(hits: NDArray[np.bool_]) -> NDArray[np.int8]:
    return np.asarray(hits.view(np.int8).sum(axis=0, dtype=np.int8))
