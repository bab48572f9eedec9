"""Decides which lanes are solved exactly, and keeps their solutions for the next roll."""

from collections import OrderedDict
from collections.abc import Collection, Sequence
from functools import lru_cache
from math import prod
from threading import Lock
from typing import Literal, NamedTuple

from barsoom.chase.state import State
from barsoom.odds.chains import Chain
from barsoom.odds.runners import Condition, Runner, runner_of
from barsoom.odds.solver import Solution
from barsoom.odds.track import track_of
from barsoom.rules.gaits import Gait
from barsoom.scenario.pawns import Character, Pawn

MAX_STATES = 1_000_000
MAX_POSITIONS = 1300
# A linear system costs more than its size: beyond this many positions, a state counts for more.
SMALL_SYSTEM = 32
# Where people wait at a table, it also counts for more with two characters in the lane, or three.
CHARACTER_COSTS = (1, 1, 2.5, 40)
MAX_TABLE = 4_000_000
KEPT_BYTES = 256_000_000
KEPT_LANES = 128
PREFERENCE: tuple[Gait, ...] = ("easy", "fly", "great")


Budget = Literal["table", "report", "any"]


class Entrant(NamedTuple):
    """A pawn in a lane: the gaits that it may use, and the conditions that it may start in."""

    runner: Runner
    gaits: tuple[Gait, ...]
    roots: frozenset[Condition]

    def chain(self) -> Chain:
        return _chain(*self)


# A lane's chains are explored to weigh it, then again to solve or to sample it.
_chain = lru_cache(maxsize=8)(Chain)


def gaits_ahead(pawn: Pawn) -> tuple[Gait, ...]:
    if not isinstance(pawn, Character):
        return ("easy",)
    if pawn.gait == "best":
        return tuple(gait for gait in PREFERENCE if gait in pawn.gaits)
    return (pawn.gait,)


def entrant(state: State, pawn: Pawn, roots: Collection[Condition] = ()) -> Entrant:
    runner = runner_of(pawn, state.rules)
    return Entrant(runner, gaits_ahead(pawn), frozenset({runner.condition_of(pawn), *roots}))


def rounds_left(state: State) -> int | None:
    """Rounds before the refuge, the one under way included. A reopened lane has one more."""
    refuge = state.rules.refuge_round
    return max(1, refuge - state.whole_rounds) if refuge else None


_kept: OrderedDict[object, Solution] = OrderedDict()
_keeping = Lock()


def solve(entrants: Sequence[Entrant], left: int | None, budget: Budget) -> Solution | None:
    """The solution of a lane, the quarry first; None if it is over the budget."""
    key = (*(each[:2] for each in entrants), left is None)
    with _keeping:
        known = _kept.pop(key, None)
        if known and _covers(known, entrants, left):
            _kept[key] = known
            return known
    quarry, rules, pursuers = entrants[0], entrants[0].runner.rules, len(entrants) - 1
    positions = (rules.lost_zone - 1) ** pursuers - 1
    dice = max(map(quarry.runner.speed, quarry.gaits))
    table = max(dice + 1, rules.lost_zone * (rules.lost_zone - 1)) ** pursuers
    if positions > MAX_POSITIONS or table > MAX_TABLE:
        return None
    chains = [each.chain() for each in entrants]
    states = prod(len(chain.conditions) for chain in chains) * positions
    cost = states * (left or max(1, positions / SMALL_SYSTEM))
    if budget == "table":
        cost *= CHARACTER_COSTS[min(3, sum(each.runner.is_character for each in entrants))]
    if cost > MAX_STATES and budget != "any":
        return None
    solution = Solution(chains, track_of(pursuers, rules), left)
    with _keeping:
        _kept[key] = solution
        while len(_kept) > KEPT_LANES or sum(map(_bytes, _kept.values())) > KEPT_BYTES:
            _kept.popitem(last=False)
    return solution


def _covers(solution: Solution, entrants: Sequence[Entrant], left: int | None) -> bool:
    pairs = zip(solution.chains, entrants, strict=True)
    has_roots = all(root in chain.index for chain, each in pairs for root in each.roots)
    return has_roots and (left or 0) < len(solution.values)


def _bytes(solution: Solution) -> int:
    return solution.values[0].nbytes * len(solution.values) + 64 * solution.track.escaped**2
