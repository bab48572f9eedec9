"""What a solution says of a lane from where it stands."""

import numpy as np

from barsoom.chase.state import State
from barsoom.odds.exact.lengths import survival
from barsoom.odds.exact.solved import Solved, means_of, next_round
from barsoom.odds.exact.solver import CAUGHT, ENDLESS, ESCAPE, EXHAUSTION, ROUNDS, WOUNDS
from barsoom.odds.model.chances import Floats
from barsoom.odds.model.itinerary import Option
from barsoom.odds.model.outset import Outset
from barsoom.odds.results import BestGaits, LaneOdds
from barsoom.rules.harm import Meters


def exact_odds(outset: Outset, solved: Solved, horizon: int | None) -> LaneOdds:
    """With a ``horizon``, it adds the lane's length that far ahead, and the best gaits."""
    state, solution = outset.state, solved.solution
    means = means_of(outset, solved)
    # Rounding in the linear systems must not turn a sure ending into a possible endless one.
    if means[ENDLESS] < 1e-14:
        means[ENDLESS] = 0
    escape, caught, endless = _shares(means[[ESCAPE, CAUGHT, ENDLESS]]).tolist()
    exhaustion = _shares(means[EXHAUSTION:])
    lengths: list[float] = []
    if horizon:
        start, left = next_round(outset, solved), solved.itinerary.left(state.round + 1)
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


def _shares(chances: Floats) -> Floats:
    """One of them is 1 if all the others are impossible, and only then, whatever the rounding."""
    if np.count_nonzero(chances) == 1:
        return np.sign(chances)
    return np.minimum(chances, np.nextafter(1, 0))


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

    def position(zone: int) -> int:
        lost = state.rules.lost_zone
        return int(
            positions.index[tuple(lost if p.id in state.waiting else zone for p in pursuers)]
        )

    table = {}
    for boxes in range(now.meters.exhaustion, state.rules.exhaustion_boxes):
        if (
            row := own.index.get(now._replace(meters=Meters(boxes, now.meters.wounds)))
        ) is not None:
            table[boxes] = {
                zone: _spell(options[policy[(row, *others, position(zone))]])
                for zone in positions.zones[:-1]
            }
    used = np.bincount(policy.ravel(), minlength=len(options))
    used *= [option not in solution.sometimes_worse for option in options]
    # Where the ground changes, no option is the best in every round.
    steady = len({*solution.stages[: left + 1]} - {None}) == 1
    return BestGaits(_spell(options[used.argmax()]) if used.any() and steady else None, table)


def _spell(option: Option) -> str:
    """Such as ``great``, ``great+push`` or ``hide``."""
    return "hide" if option.tactic == "hide" else "+".join(filter(None, option[:2]))
