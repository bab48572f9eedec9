"""The fast engine: a whole batch of chases, one step of a round at a time, in numpy."""

from collections.abc import Mapping
from functools import cache, reduce

import numpy as np
from numpy.typing import NDArray

from barsoom.chase.state import State
from barsoom.odds.exact.advice import advised, entrant, guides
from barsoom.odds.exact.solved import Solved
from barsoom.odds.model.chances import Floats, Indices
from barsoom.odds.model.conditions import Conditions, conditions_of
from barsoom.odds.model.itinerary import Option, appears_on, itinerary_of, still_after, zone_of
from barsoom.odds.model.outset import Outset
from barsoom.odds.model.positions import pace_table, widest_lead
from barsoom.odds.model.round import hiding_chances
from barsoom.odds.sampling.counting import Endings
from barsoom.odds.sampling.draws import Bits, random_bits, threshold
from barsoom.odds.sampling.efforts import first_effort, later_efforts
from barsoom.odds.watch import checkpoint
from barsoom.rules.harm import Meters
from barsoom.rules.round import EFFORT, ROUND, Race
from barsoom.rules.zones import QUARRY_ZONE, Ground, outcome_of, reaches_refuge
from barsoom.scenario.pawns import PawnId

Pair = tuple[PawnId, PawnId]
# The successes of each pawn against each opponent, in each run.
Successes = Mapping[Pair, NDArray[np.int8] | int]


class _Batch:
    """The runs that are still going, in round ``number``. Each array has an entry for each."""

    def __init__(self, engine: "FastEngine", runs: int, random: np.random.Generator) -> None:
        state = engine.outset.state
        self.random = random
        self.number = state.round
        self.runs = np.arange(runs)
        self.conditions = {
            pawn: np.full(runs, each.index[each.runner.condition_of(state.anyone(pawn))])
            for pawn, each in engine.conditions.items()
            if each.runner.is_character
        }
        self.zones = {pair: np.full(runs, zone_of(state, *pair)) for pair in engine.pairs}
        # The condition of each quarry that may have pushed, should the pace close its lane.
        self.paced: dict[PawnId, Indices] = {}
        self.rounds = {quarry: np.full(runs, state.round) for quarry in engine.lanes}
        # Each pawn's options in this round, and the rank of the one taken where there is a choice.
        # In the round under way there are none: the outset says what is left of it.
        self.options: dict[PawnId, tuple[Option, ...]] = {}
        self.taken: dict[PawnId, Indices] = {}

    def keep(self, rows: Indices) -> None:
        self.runs = self.runs.take(rows)
        self.conditions = {key: each.take(rows) for key, each in self.conditions.items()}
        self.zones = {key: each.take(rows) for key, each in self.zones.items()}
        self.rounds = {key: each.take(rows) for key, each in self.rounds.items()}

    def of_option(self, pawn: PawnId, values: list[int]) -> Indices | int:
        """In each run, the value that goes with the option that this pawn has taken."""
        return np.array(values).take(self.taken[pawn]) if pawn in self.taken else values[0]


class FastEngine:
    def __init__(self, state: State, last_round: int) -> None:
        self.last_round = last_round
        self.rules = rules = state.rules
        quarries = [state.pawns[each] for each, lane in state.lanes.items() if not lane.outcome]
        self.outset = outset = Outset(advised(state, quarries), quarries)
        self.itinerary = itinerary_of(state, outset.pawns)
        self.conditions: dict[PawnId, Conditions] = {}
        for axis, pawn in enumerate(outset.pawns):
            runner, roots = entrant(state, pawn, outset.roots)
            self.conditions[pawn.id] = conditions_of(runner, self.itinerary.efforts(axis), roots)
        characters = {
            pawn: each for pawn, each in self.conditions.items() if each.runner.is_character
        }
        self._first = {
            pawn: first_effort(each, outset.prospects[pawn]) for pawn, each in characters.items()
        }
        self._later = {pawn: later_efforts(each) for pawn, each in characters.items()}
        self.lanes = {quarry.id: still_after(state, quarry) for quarry in quarries}
        self.pairs = [(quarry, each) for quarry, lane in self.lanes.items() for each in lane]
        self._opponents: dict[PawnId, list[PawnId]] = {}
        for pawn_id, other in (each for pair in self.pairs for each in (pair, pair[::-1])):
            self._opponents.setdefault(pawn_id, []).append(other)
        # [nearest zone]
        self._open = np.array([not outcome_of(zone, rules) for zone in range(rules.lost_zone + 1)])
        # A captor stays on the quarry's zone, so a closed lane needs no mask.
        self._pace = pace_table(rules).copy()
        self._pace[QUARRY_ZONE] = QUARRY_ZONE
        self._thresholds = cache(self._tabulate_thresholds)
        self._falls = cache(self._tabulate_falls)
        self._grounds = cache(self._list_grounds)
        self._hiding = cache(lambda quarry, option: hiding_chances(self.conditions[quarry], option))
        self._guides = {
            quarry.id: [
                (each, self._renumbering(each)) for each in guides(state, quarry, outset.roots)
            ]
            for quarry in quarries
            if getattr(quarry, "gait", None) == "best"
        }

    def play(self, runs: int, random: np.random.Generator) -> dict[PawnId, Endings]:
        batch = _Batch(self, runs, random)
        # For each lane: [nearest zone, round or quarry's condition; run]
        ends = {quarry: np.zeros((3, runs), np.intp) for quarry in self.lanes}
        while self.lanes:
            checkpoint()
            for step in ROUND:
                if isinstance(step, Race):
                    self._race(batch)
                else:
                    self._effort(batch)
            going = self._end_round(batch, ends)
            if not len(going):
                break
            batch.keep(going)
            self._begin_round(batch)
        lanes = self.outset.state.lanes
        return {quarry: self._endings(quarry, ends.get(quarry), runs) for quarry in lanes}

    def _begin_round(self, batch: _Batch) -> None:
        self._spring_ambushes(batch)
        batch.number += 1
        batch.options = dict(zip(self.conditions, self.itinerary.stage(batch.number), strict=True))
        batch.taken = {quarry: self._best(batch, quarry) for quarry in self._guides}

    def _spring_ambushes(self, batch: _Batch) -> None:
        state = self.outset.state
        for pawn in state.waiting.values():
            if zone := appears_on(state, pawn, batch.number):
                for quarry in (each for each in self.lanes if (each, pawn.id) in batch.zones):
                    batch.zones[quarry, pawn.id][self._is_open(batch, quarry)] = zone

    def _is_open(self, batch: _Batch, quarry: PawnId) -> Indices:
        return self._open.take(self._nearest(batch, quarry))

    def _use_tactics(self, batch: _Batch) -> None:
        """A hider's lane closes before the pace, and a push tires whatever the pace does."""
        batch.paced = {}
        for quarry in self.lanes.keys() & batch.conditions:
            own, now = self.conditions[quarry], batch.conditions[quarry]
            if not batch.options:
                batch.paced[quarry] = np.full_like(now, own.index[self.outset.paced[quarry]])
                if quarry in self.outset.hiding:
                    self._hide(batch, quarry, np.arange(len(now)), self.outset.hiding[quarry])
                continue
            for rank, option in enumerate(batch.options[quarry]):
                if not option.tactic:
                    continue
                runs = np.flatnonzero((batch.taken[quarry] == rank) & self._is_open(batch, quarry))
                if option.tactic == "hide":
                    self._hide(batch, quarry, runs, self._hiding(quarry, option)[now[runs]])
                else:
                    paced = batch.paced.setdefault(quarry, now.copy())
                    paced[runs] = own.effort(option).paced[now[runs]]

    def _hide(self, batch: _Batch, quarry: PawnId, runs: Indices, chance: Floats | float) -> None:
        hidden = batch.random.random(len(runs)) < chance
        for pursuer in self.lanes[quarry]:
            batch.zones[quarry, pursuer][runs] = np.where(hidden, self.rules.lost_zone, QUARRY_ZONE)

    def _end_round(self, batch: _Batch, ends: Mapping[PawnId, Indices]) -> Indices:
        """Records the runs that are over, and returns the others."""
        safe = reaches_refuge(batch.number, self.rules)
        nearest = {quarry: self._nearest(batch, quarry) for quarry in self.lanes}
        opened = {quarry: self._open.take(zone) for quarry, zone in nearest.items()}
        going = reduce(np.logical_or, opened.values()) & (
            not safe and batch.number < self.last_round
        )
        over = np.flatnonzero(~going)
        runs = batch.runs.take(over)
        for quarry, zone in nearest.items():
            if safe:
                zone[opened[quarry]] = self.rules.lost_zone
            ends[quarry][0, runs] = zone.take(over)
            ends[quarry][1, runs] = batch.rounds[quarry].take(over)
            if quarry in batch.conditions:
                ends[quarry][2, runs] = batch.conditions[quarry].take(over)
            batch.rounds[quarry] += opened[quarry]
        return np.flatnonzero(going)

    def _nearest(self, batch: _Batch, quarry: PawnId) -> Indices:
        return reduce(np.minimum, (batch.zones[quarry, each] for each in self.lanes[quarry]))

    def _race(self, batch: _Batch) -> None:
        if self.rules.tactics:
            self._use_tactics(batch)
        successes = self._roll_pace(batch) if batch.options else self._roll_owed_pace(batch)
        widest = widest_lead(self.rules)
        for pair in self.pairs:
            if pair in successes:
                lead = np.clip(successes[pair] - successes[pair[::-1]], -widest, widest) + widest
                batch.zones[pair] = self._pace.take(batch.zones[pair] * (2 * widest + 1) + lead)

    def _roll_owed_pace(self, batch: _Batch) -> Successes:
        """The round under way, in which some dice may be rolled already."""
        successes: dict[Pair, NDArray[np.int8] | int] = {}
        for pawn, opponents in self._opponents.items():
            roll = self.outset.owed[pawn]
            dice = random_bits(batch.random, roll.dice if roll else 0, len(batch.runs))
            for other in opponents:
                if self.outset.races(pawn, other):
                    known, target = self.outset.reading(pawn, other)
                    hits = None if target is None else dice <= threshold(target)
                    successes[pawn, other] = (known or 0) if hits is None else _count(hits)
        return successes

    def _roll_pace(self, batch: _Batch) -> Successes:
        successes = {}
        for pawn, opponents in self._opponents.items():
            pools = list(map(self.conditions[pawn].runner.pace_dice, batch.options[pawn]))
            # [die, run]
            dice = random_bits(batch.random, max(pools), len(batch.runs))
            for other in opponents:
                table = self._thresholds(pawn, batch.options[pawn][0], other, batch.options[other])
                row = batch.taken.get(other, 0) * table.shape[1] + batch.conditions.get(pawn, 0)
                hits = dice <= table.take(row)
                if pawn in batch.taken:
                    hits &= np.arange(len(dice))[:, None] < batch.of_option(pawn, pools)
                successes[pawn, other] = _count(hits)
        return successes

    def _tabulate_thresholds(
        self, pawn: PawnId, option: Option, other: PawnId, options: tuple[Option, ...]
    ) -> Bits:
        """``[opponent's option, own condition]``"""
        own, opponent = self.conditions[pawn], self.conditions[other].runner
        runner = own.runner.playing(option)
        needs = cache(lambda meters, speed: threshold(runner.pace_target(meters, speed)))
        speeds = map(opponent.speed, options)
        return np.array(
            [[needs(each.meters, speed) for each in own.all] for speed in speeds], np.uint32
        )

    def _effort(self, batch: _Batch) -> None:
        efforts = self._later if batch.options else self._first
        lost: dict[PawnId, Indices] = {}
        for pawn, now in batch.conditions.items():
            after, lost[pawn] = efforts[pawn].draw(batch.random, self._effort_rows(batch, pawn))
            if pawn in self.lanes:
                # A quarry whose lane has closed keeps its condition. This is quicker than `where`.
                kept = batch.paced.get(pawn, now)
                after = kept + (after - kept) * self._is_open(batch, pawn)
            batch.conditions[pawn] = after
        grounds = {pawn: self._grounds(pawn, batch.options.get(pawn)) for pawn in self._opponents}
        for pawn in batch.taken:
            if len(grounds[pawn]) > (each := len(efforts[pawn].grounds)):
                lost[pawn] = lost[pawn] + batch.taken[pawn] * each
        for pair in self.pairs:
            table = self._falls(*(grounds[pawn] for pawn in pair))
            falls = lost.get(pair[0], 0) * table.shape[1] + lost.get(pair[1], 0)
            batch.zones[pair] = table.take(falls * table.shape[2] + batch.zones[pair])

    def _list_grounds(self, pawn: PawnId, options: tuple[Option, ...] | None) -> tuple[Ground, ...]:
        """Those that it may lose. Where options differ in their detour, each has its own set."""
        if not options:
            return tuple(dict.fromkeys(ground for _, ground in self.outset.prospects[pawn]))
        detours = list(map(self.conditions[pawn].runner.detour, options))
        return tuple(
            None if lost is None else lost + detour
            for detour in (detours if len(set(detours)) > 1 else detours[:1])
            for lost in self.conditions[pawn].grounds
        )

    def _effort_rows(self, batch: _Batch, pawn: PawnId) -> Indices:
        now, conditions = batch.conditions[pawn], self.conditions[pawn]
        if not batch.options:
            return np.zeros_like(now)
        if len(conditions.transitions) == 1:
            return now
        known = list(conditions.transitions)
        firsts = [known.index(option.effort) * len(conditions) for option in batch.options[pawn]]
        return np.asarray(now + batch.of_option(pawn, firsts))

    def _tabulate_falls(self, quarry: tuple[Ground, ...], pursuer: tuple[Ground, ...]) -> Indices:
        """``[quarry's ground, pursuer's ground, zone]``"""
        zones = range(self.rules.lost_zone + 1)
        table = np.array(
            [
                [[EFFORT.move([z], q, [p], self.rules)[0] for z in zones] for p in pursuer]
                for q in quarry
            ]
        )
        table[..., QUARRY_ZONE] = QUARRY_ZONE
        return table

    def _renumbering(self, guide: Solved) -> list[Indices]:
        """For each pawn of a guide, the guide's own number for each of that pawn's conditions."""
        return [
            np.array([theirs.index.get(each, 0) for each in self.conditions[pawn.id].all])
            for theirs, pawn in zip(guide.solution.space.conditions, guide.pawns, strict=True)
        ]

    def _best(self, batch: _Batch, quarry: PawnId) -> Indices:
        advice = []
        for guide, renumbering in self._guides[quarry]:
            conditions = [
                numbers.take(batch.conditions.get(pawn.id, 0))
                for numbers, pawn in zip(renumbering, guide.pawns, strict=True)
            ]
            lost = self.rules.lost_zone
            zones = tuple(batch.zones.get((quarry, pawn.id), lost) for pawn in guide.pawns[1:])
            position = guide.solution.space.positions.index[zones]
            advice.append(guide.look_up(batch.number, conditions, position))
        # [guide, run]
        escapes, ranks = map(np.array, zip(*advice, strict=True))
        return np.asarray(np.take_along_axis(ranks, escapes.argmin(axis=0)[None], 0)[0], np.intp)

    def _endings(self, quarry: PawnId, ends: Indices | None, runs: int) -> Endings:
        if ends is not None:
            zone, rounds, conditions = ends
            exhaustion, wounds = (
                each.take(conditions) for each in self.conditions[quarry].meters.T
            )
            return Endings(
                zone == self.rules.lost_zone, zone == QUARRY_ZONE, rounds, exhaustion, wounds
            )
        lane, pawn = self.outset.state.lanes[quarry], self.outset.state.pawns[quarry]
        known = (lane.outcome == "escaped", lane.outcome == "caught", lane.closed_in)
        return Endings(*(np.full(runs, each) for each in (*known, *(pawn.meters or Meters()))))


def _count(hits: NDArray[np.bool_]) -> NDArray[np.int8]:
    return np.asarray(hits.view(np.int8).sum(axis=0, dtype=np.int8))
