"""The odds of each lane from any moment of a chase: exact within the budget, else sampled."""

from collections import defaultdict
from functools import reduce
from itertools import product
from time import perf_counter

import numpy as np
from msgspec.structs import replace

from barsoom.chase.state import State
from barsoom.odds.advice import Solved, solve_lane
from barsoom.odds.budget import Budget, rounds_left
from barsoom.odds.chances import Floats, joint_successes
from barsoom.odds.outset import Outset, lane_owner
from barsoom.odds.results import BestGaits, LaneOdds, LaneSample, Odds
from barsoom.odds.runners import Ground
from barsoom.odds.sampling import sample
from barsoom.odds.solver import CAUGHT, ENDLESS, ESCAPE, EXHAUSTION, ROUNDS, WOUNDS
from barsoom.rules.harm import Meters
from barsoom.scenario.pawns import Character, Pawn

ESTIMATE_RUNS = 20_000
# A crowd gets fewer runs, each of which has a race for every pair of opponents.
ESTIMATE_RACES = 1_000_000


def chase_odds(state: State, *, detailed: bool = True, budget: Budget = "report") -> Odds:
    started = perf_counter()
    pursued = [pawn for pawn in state.pawns.values() if pawn.side == "pursued"]
    lanes = _odds(state, pursued, detailed, budget)
    return Odds(perf_counter() - started, lanes)


def lane_odds(state: State, pawn: Pawn, *, detailed: bool = False) -> LaneOdds:
    """``detailed`` adds the distribution of the length and a summary of the best gaits."""
    return _odds(state, [pawn], detailed, "table")[0]


def _odds(state: State, pawns: list[Pawn], detailed: bool, budget: Budget) -> list[LaneOdds]:
    owners = {lane_owner(state, pawn) for pawn in pawns if not state.lane_of(pawn).outcome}
    exact = {quarry.name: _solved(state, quarry, detailed, budget) for quarry in owners}
    estimated = _estimates(state, [quarry for quarry in owners if not exact[quarry.name]])
    lanes = []
    for pawn in pawns:
        quarry = lane_owner(state, pawn)
        if quarry not in owners:
            lanes.append(_closed(state, pawn))
            continue
        odds = exact[quarry.name] or estimated[quarry.name]
        if pawn is quarry:
            lanes.append(replace(odds, gait=pawn.gait if isinstance(pawn, Character) else None))
        else:
            carried = replace(odds, mean_exhaustion=None, mean_wounds=None, exhaustion=[])
            lanes.append(replace(carried, name=pawn.name))
    return lanes


def _solved(state: State, quarry: Pawn, detailed: bool, budget: Budget) -> LaneOdds | None:
    outset = Outset(state, [quarry])
    # The odds of the best gait are those of the advice that a table would really give.
    budget = "table" if getattr(quarry, "gait", None) == "best" else budget
    solved = solve_lane(state, quarry, outset.roots, budget)
    return _exact(outset, solved, detailed) if solved else None


def _closed(state: State, pawn: Pawn) -> LaneOdds:
    lane = state.lane_of(pawn)
    meters = pawn.meters if isinstance(pawn, Character) else Meters()
    return LaneOdds(
        name=pawn.name,
        exact=True,
        escape=float(lane.outcome == "escaped"),
        caught=float(lane.outcome == "caught"),
        endless=0.0,
        mean_rounds=float(lane.closed_in),
        mean_exhaustion=float(meters.exhaustion),
        mean_wounds=float(meters.wounds),
        exhaustion=[0.0] * meters.exhaustion + [1.0],
        lengths=[0.0] * lane.closed_in + [1.0],
    )


def _estimates(state: State, quarries: list[Pawn]) -> dict[str, LaneOdds]:
    """The lanes are sampled together, so that their pursuers' tables are made once."""
    if not quarries:
        return {}
    lanes = {each: lane for each, lane in state.lanes.items() if state.pawns[each] in quarries}
    runs = min(ESTIMATE_RUNS, ESTIMATE_RACES // (len(lanes) * len(state.pursuers)))
    sampled = sample(replace(state, lanes=lanes), runs, seed=0).lanes
    return {lane.name: _estimate(lane) for lane in sampled}


def _estimate(lane: LaneSample) -> LaneOdds:
    return LaneOdds(
        name=lane.name,
        exact=False,
        escape=lane.escape,
        caught=lane.caught,
        endless=lane.unfinished,
        mean_rounds=None if lane.unfinished else lane.mean_rounds,
        escape_interval=lane.escape_interval,
        mean_exhaustion=lane.mean_exhaustion,
        mean_wounds=lane.mean_wounds,
        exhaustion=lane.exhaustion,
        lengths=lane.lengths,
    )


def _exact(outset: Outset, solved: Solved, detailed: bool) -> LaneOdds:
    state, solution, quarry = outset.state, solved.solution, solved.pawns[0]
    start = _next_round(outset, solved)
    left = (rounds_left(state) or 0) - (state.phase == "chase" and solution.has_refuge)
    values = solution.values[left]
    means = np.maximum(start.ravel() @ values.reshape(start.size, -1), 0)
    # Rounding in the linear systems must not turn a sure ending into a possible endless one.
    if means[ENDLESS] < 1e-14:
        means[ENDLESS] = 0
    escape, caught, endless = _shares(means[[ESCAPE, CAUGHT, ENDLESS]]).tolist()
    exhaustion = _shares(means[EXHAUSTION:])
    lengths: list[float] = []
    if detailed:
        still_open = np.array([1.0, *solution.survival(start, left)])
        lengths = [0.0] * state.round + np.maximum(-np.diff(still_open), 0).tolist()
    return LaneOdds(
        name=quarry.name,
        exact=True,
        escape=escape,
        caught=caught,
        endless=endless,
        mean_rounds=None if endless else state.round + float(means[ROUNDS]),
        mean_exhaustion=float(exhaustion @ np.arange(len(exhaustion))),
        mean_wounds=float(means[WOUNDS]),
        exhaustion=exhaustion.tolist(),
        lengths=lengths,
        best=_best_gaits(state, solved) if detailed and len(solution.gaits) > 1 else None,
    )


def _shares(chances: Floats) -> Floats:
    """One of them is 1 if all the others are impossible, and only then, whatever the rounding."""
    if np.count_nonzero(chances) == 1:
        return np.sign(chances)
    return np.minimum(chances, np.nextafter(1, 0))


def _after_pace(outset: Outset, solved: Solved) -> Floats:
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
    zones = outset.state.lanes[quarry].zones
    starts = [[zones[each]] for each in pursuers]
    return np.asarray(solved.solution.track.pace(successes(quarry, pursuers), chased, starts)[0])


def _next_round(outset: Outset, solved: Solved) -> Floats:
    """The chance of each state at the start of the next round."""
    solution, pawns = solved
    opened = solution.track.escaped
    positions = _after_pace(outset, solved)
    start = np.zeros((*solution.round.shape, opened + 2))
    now = []
    by_ground: list[dict[Ground, Floats]] = []
    for chain, pawn in zip(solution.chains, pawns, strict=True):
        now.append(chain.index[chain.runner.condition_of(pawn)])
        ends: dict[Ground, Floats] = defaultdict(np.zeros(len(chain.conditions)).copy)
        for (end, ground), chance in outset.outcomes[pawn.id].items():
            ends[ground][chain.index[end]] += chance
        by_ground.append(ends)
    start[tuple(now)][opened:] = positions[opened:]
    for grounds in product(*by_ground):
        moved = solution.track.falls(grounds[0], grounds[1:])
        spreads = [ends[ground] for ends, ground in zip(by_ground, grounds, strict=True)]
        fallen = np.asarray(np.bincount(moved, positions[:opened], opened + 2), float)
        start += reduce(np.multiply.outer, [*spreads, fallen])
    return start


def _best_gaits(state: State, solved: Solved) -> BestGaits:
    solution, pawns = solved
    own, track = solution.chains[0], solution.track
    now = [c.runner.condition_of(pawn) for c, pawn in zip(solution.chains, pawns, strict=True)]
    others = [c.index[each] for c, each in zip(solution.chains[1:], now[1:], strict=True)]
    policy = solution.policies[rounds_left(state) or 0]
    table = {}
    for boxes in range(state.rules.exhaustion_boxes):
        row = own.index.get(now[0]._replace(meters=Meters(boxes, now[0].meters.wounds)))
        if row is not None and boxes >= now[0].meters.exhaustion:
            table[boxes] = {
                zone: str(own.gaits[policy[(row, *others, track.index[(zone,) * len(others)])]])
                for zone in track.zones[:-1]
            }
    used = np.bincount(policy.ravel(), minlength=len(own.gaits)) * solution.never_worse
    return BestGaits(own.gaits[used.argmax()] if used.any() else None, table)
