"""Decides which lanes are solved exactly, and keeps their solutions for the next roll."""

from collections.abc import Sequence
from math import prod
from threading import Lock
from typing import Literal, NamedTuple

from barsoom.odds.exact.solver import EXHAUSTION, Solution
from barsoom.odds.model.conditions import Conditions, conditions_of
from barsoom.odds.model.itinerary import Itinerary, Stage
from barsoom.odds.model.positions import positions_of
from barsoom.odds.model.runner import Condition, Runner
from barsoom.odds.model.space import Space

MAX_COST = 1_000_000
MAX_POSITIONS = 1300
MAX_PACE_TABLE = 4_000_000
# A linear system costs more than its size: beyond this many positions, a state counts for more.
SMALL_SYSTEM = 32
# Where people wait at a table, it also counts for more with two characters in the lane, or three.
CHARACTER_COSTS = (1, 1, 2.5, 40)
# Each state sums over its successors in every column. These are the most with the usual meters.
USUAL_COLUMNS, USUAL_SUCCESSORS = EXHAUSTION + 7, 36
HORIZON, SHORTEST_HORIZON = 60, 12
KEPT_BYTES = 256_000_000
KEPT_LANES = 128

# A guide is solved whatever it costs, but for the chance of escape alone.
Budget = Literal["table", "report", "guide"]


class Entrant(NamedTuple):
    """A pawn in a lane, and the conditions that it may start in."""

    runner: Runner
    roots: frozenset[Condition]


_kept: list[Solution] = []
_keeping = Lock()


def solve(entrants: Sequence[Entrant], itinerary: Itinerary, budget: Budget) -> Solution | None:
    """The solution of a lane, the quarry first; None if it is over the budget."""
    with _keeping:
        for known in reversed(_kept):
            if (known.harm or budget == "guide") and _covers(known, entrants, itinerary):
                _kept.remove(known)
                _kept.append(known)
                return known
    quarry, pursuers = entrants[0].runner, len(entrants) - 1
    zones = quarry.rules.lost_zone
    positions = (zones - 1) ** pursuers - 1
    dice = max(map(quarry.pace_dice, itinerary.options(0)))
    if positions > MAX_POSITIONS or max(dice + 1, zones * (zones - 1)) ** pursuers > MAX_PACE_TABLE:
        return None
    conditions = [
        conditions_of(runner, itinerary.efforts(axis), roots)
        for axis, (runner, roots) in enumerate(entrants)
    ]
    if budget != "guide" and _cost(conditions, positions, itinerary, budget) > MAX_COST:
        return None
    space = Space(conditions, positions_of(pursuers, quarry.rules))
    solution = Solution(space, itinerary, harm=budget != "guide")
    with _keeping:
        _kept.append(solution)
        while len(_kept) > KEPT_LANES or (_kept[1:] and sum(map(_bytes, _kept)) > KEPT_BYTES):
            del _kept[0]
    return solution


def horizon(solution: Solution, budget: Budget) -> int:
    """How many rounds ahead a lane's length is followed. Each costs about as much as a stage."""
    if budget != "table":
        return HORIZON
    one_round = _round_cost(solution.space.conditions, solution.space.positions.open, budget)
    return max(SHORTEST_HORIZON, min(HORIZON, int(2 * MAX_COST / one_round)))


def _cost(
    conditions: list[Conditions], positions: int, itinerary: Itinerary, budget: Budget
) -> float:
    rounds = sum(map(_weight, itinerary.stages))
    if itinerary.tail:
        rounds += _weight(itinerary.tail) * max(1, positions / SMALL_SYSTEM)
    return rounds * _round_cost(conditions, positions, budget)


def _weight(stage: Stage) -> float:
    """The option to push doubles the work of a round."""
    return 2 if any(option.tactic == "push" for option in stage[0]) else 1


def _round_cost(conditions: Sequence[Conditions], positions: int, budget: Budget) -> float:
    states = prod(map(len, conditions)) * positions
    columns = EXHAUSTION + conditions[0].runner.rules.exhaustion_boxes + 1
    successors = max(each.width for each in conditions)
    cost = states * max(1, columns / USUAL_COLUMNS) * max(1, successors / USUAL_SUCCESSORS)
    characters = sum(each.runner.is_character for each in conditions)
    return cost * CHARACTER_COSTS[min(3, characters)] if budget == "table" else cost


def _covers(solution: Solution, entrants: Sequence[Entrant], itinerary: Itinerary) -> bool:
    """A solution holds for every later moment of its lane."""
    conditions = solution.space.conditions
    if [each.runner for each in conditions] != [each.runner for each in entrants]:
        return False
    wanted = [itinerary.tail, *reversed(itinerary.stages)]
    pairs = zip(conditions, entrants, strict=True)
    return solution.stages[: len(wanted)] == wanted and all(
        root in known.index for known, entrant in pairs for root in entrant.roots
    )


def _bytes(solution: Solution) -> int:
    return solution.values[0].nbytes * len(solution.values) + 64 * solution.space.positions.open**2
