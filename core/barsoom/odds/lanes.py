"""The odds of each lane from any moment of a chase: exact within the budget, else sampled."""

from time import perf_counter

from msgspec.structs import replace

from barsoom.chase.outlook import outlook
from barsoom.chase.state import State
from barsoom.odds.exact.advice import advised, solve_lane
from barsoom.odds.exact.budget import Budget, horizon
from barsoom.odds.exact.report import exact_odds
from barsoom.odds.model.outset import Outset
from barsoom.odds.results import LaneOdds, LaneSample, Odds
from barsoom.odds.sampling.sample import sample
from barsoom.odds.watch import checkpoint
from barsoom.rules.harm import Meters
from barsoom.scenario.pawns import Character, Pawn, PawnId, carrier_of

ESTIMATE_RUNS = 20_000
# A crowd gets fewer runs, each of which has a race for every pair of opponents.
ESTIMATE_RACES = 1_000_000
KEPT_ESTIMATES = 256

_estimated: dict[bytes, dict[PawnId, LaneOdds]] = {}


def chase_odds(state: State, *, detailed: bool = True, budget: Budget = "report") -> Odds:
    started = perf_counter()
    pursued = [pawn for pawn in state.pawns.values() if pawn.side == "pursued"]
    lanes = _odds(state, pursued, detailed, budget)
    return Odds(perf_counter() - started, lanes)


def lane_odds(state: State, pawn: Pawn, *, detailed: bool = False) -> LaneOdds:
    """``detailed`` adds the distribution of the length and a summary of the best gaits."""
    return _odds(state, [pawn], detailed, "table")[0]


def _odds(state: State, pawns: list[Pawn], detailed: bool, budget: Budget) -> list[LaneOdds]:
    owners = {carrier_of(pawn) or pawn.id for pawn in pawns if not state.lane_of(pawn).outcome}
    exact = {quarry: _solved(state, state.pawns[quarry], detailed, budget) for quarry in owners}
    estimated = _estimates(state, {quarry for quarry in owners if not exact[quarry]})
    lanes = []
    for pawn in pawns:
        quarry = carrier_of(pawn) or pawn.id
        if quarry not in owners:
            lanes.append(_closed(state, pawn))
            continue
        odds = replace(exact[quarry] or estimated[quarry], name=pawn.name)
        if pawn.id == quarry:
            lanes.append(replace(odds, gait=pawn.gait if isinstance(pawn, Character) else None))
        else:
            lanes.append(replace(odds, mean_exhaustion=None, mean_wounds=None, exhaustion=[]))
    return lanes


def _solved(state: State, quarry: Pawn, detailed: bool, budget: Budget) -> LaneOdds | None:
    checkpoint()
    outset = Outset(advised(state, [quarry]), [quarry])
    # The odds of the best gait are those of the advice that a table would really give.
    on_best = getattr(quarry, "gait", None) == "best"
    if not (solved := solve_lane(state, quarry, outset.roots, "table" if on_best else budget)):
        return None
    return exact_odds(outset, solved, horizon(solved.solution, budget) if detailed else None)


def _closed(state: State, pawn: Pawn) -> LaneOdds:
    lane, meters = state.lane_of(pawn), pawn.meters or Meters()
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


def _estimates(state: State, quarries: set[PawnId]) -> dict[PawnId, LaneOdds]:
    """The lanes are sampled together, so that their pursuers' tables are made once."""
    if not quarries:
        return {}
    state = replace(
        state, lanes={each: lane for each, lane in state.lanes.items() if each in quarries}
    )
    if (known := _estimated.get(key := outlook(state))) is None:
        runs = min(ESTIMATE_RUNS, ESTIMATE_RACES // (len(quarries) * len(state.pursuers)))
        outset = advised(state, [state.pawns[quarry] for quarry in quarries])
        by_name = {lane.name: _estimate(lane) for lane in sample(outset, runs, seed=0).lanes}
        known = {quarry: by_name[state.pawns[quarry].name] for quarry in quarries}
        if len(_estimated) >= KEPT_ESTIMATES:
            _estimated.clear()
        _estimated[key] = known
    return known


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
