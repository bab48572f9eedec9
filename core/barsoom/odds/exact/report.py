"""What a solution says of a lane from where it stands."""

from collections import defaultdict
from functools import reduce
from itertools import product

import numpy as np

from barsoom.chase.state import State
from barsoom.odds.exact.advice import Solved
from barsoom.odds.exact.lengths import survival
from barsoom.odds.exact.solver import CAUGHT, ENDLESS, ESCAPE, EXHAUSTION, ROUNDS, WOUNDS
from barsoom.odds.model.chances import Floats, joint_successes
from barsoom.odds.model.outset import Outset
from barsoom.odds.results import BestGaits, LaneOdds
from barsoom.rules.harm import Meters
from barsoom.rules.zones import Ground


def exact_odds(outset: Outset, solved: Solved, horizon: int | None) -> LaneOdds:
    """With a ``horizon``, it adds the lane's length that far ahead, and the best gaits."""
    state, solution = outset.state, solved.solution
    start = next_round(outset, solved)
    left = solved.itinerary.left(state.round + 1)
    means = np.maximum(start.ravel() @ solution.values[left].reshape(start.size, -1), 0)
    # Rounding in the linear systems must not turn a sure ending into a possible endless one.
    if means[ENDLESS] < 1e-14:
        means[ENDLESS] = 0
    escape, caught, endless = _shares(means[[ESCAPE, CAUGHT, ENDLESS]]).tolist()
    exhaustion = _shares(means[EXHAUSTION:])
    lengths: list[float] = []
    if horizon:
        still_open = np.array([1.0, *survival(solution, start, left, horizon)])
        lengths = [0.0] * state.round + np.maximum(-np.diff(still_open), 0).tolist()
    return LaneOdds(
        name=solved.pawns[0].name,
        exact=True,
        escape=escape,
        caught=caught,
        endless=endless,
        mean_rounds=None if endless else state.round + float(means[ROUNDS]),
        mean_exhaustion=float(exhaustion @ np.arange(len(exhaustion))),
        mean_wounds=float(means[WOUNDS]),
        exhaustion=exhaustion.tolist(),
        lengths=lengths,
        best=_best_gaits(state, solved) if horizon else None,
    )


def next_round(outset: Outset, solved: Solved) -> Floats:
    """The chance of each state at the start of the next round."""
    space, positions = solved.solution.space, solved.solution.space.positions
    after_pace = _after_pace(outset, solved)
    start = np.zeros((*space.shape, positions.count))
    now = []
    # For each pawn and each ground that it may lose, the chance of each of its conditions.
    by_ground: list[dict[Ground, Floats]] = []
    for conditions, pawn in zip(space.conditions, solved.pawns, strict=True):
        now.append(conditions.index[conditions.runner.condition_of(pawn)])
        ends: dict[Ground, Floats] = defaultdict(np.zeros(len(conditions)).copy)
        for (end, ground), chance in outset.prospects[pawn.id].items():
            ends[ground][conditions.index[end]] += chance
        by_ground.append(ends)
    start[tuple(now)][positions.open :] = after_pace[positions.open :]
    for grounds in product(*by_ground):
        spreads = [ends[ground] for ends, ground in zip(by_ground, grounds, strict=True)]
        moved = positions.after_falls(grounds)
        fallen = np.bincount(moved, after_pace[: positions.open], positions.count)
        start += reduce(np.multiply.outer, [*spreads, np.asarray(fallen, float)])
    return start


def _shares(chances: Floats) -> Floats:
    """One of them is 1 if all the others are impossible, and only then, whatever the rounding."""
    if np.count_nonzero(chances) == 1:
        return np.sign(chances)
    return np.minimum(chances, np.nextafter(1, 0))


def _after_pace(outset: Outset, solved: Solved) -> Floats:
    """The chance of each position once this round's pace is settled."""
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
    starts = [[outset.state.lanes[quarry].zones[each]] for each in pursuers]
    positions = solved.solution.space.positions
    return np.asarray(positions.after_pace(successes(quarry, pursuers), chased, starts)[0])


def _best_gaits(state: State, solved: Solved) -> BestGaits | None:
    solution, left = solved.solution, solved.itinerary.left(state.whole_rounds + 1)
    options, policy = solution.options(left), solution.policies[left]
    if len(options) == 1:
        return None
    (own, *theirs), positions = solution.space.conditions, solution.space.positions
    quarry, *pursuers = solved.pawns
    now = own.runner.condition_of(quarry)
    others = [
        c.index[c.runner.condition_of(pawn)] for c, pawn in zip(theirs, pursuers, strict=True)
    ]
    table = {}
    for boxes in range(now.meters.exhaustion, state.rules.exhaustion_boxes):
        if (
            row := own.index.get(now._replace(meters=Meters(boxes, now.meters.wounds)))
        ) is not None:
            table[boxes] = {
                zone: str(
                    options[policy[(row, *others, positions.index[(zone,) * len(others)])]].gait
                )
                for zone in positions.zones[:-1]
            }
    used = np.bincount(policy.ravel(), minlength=len(options))
    used *= [option not in solution.sometimes_worse for option in options]
    return BestGaits(options[used.argmax()].gait if used.any() else None, table)
