"""How long a solved lane lasts."""

from collections.abc import Iterator
from itertools import count, islice

import numpy as np

from barsoom.odds.exact.solver import Solution
from barsoom.odds.model.chances import Floats

NEGLIGIBLE = 1e-6
_COLUMNS = 12


def survival(solution: Solution, start: Floats, left: int, horizon: int) -> list[float]:
    """The chance that the lane is still open after 0, 1, 2… more rounds.

    ``start`` holds the chance of each state, with ``left`` stages to go.
    """
    start = start[..., : solution.space.positions.open].ravel()
    stages = solution.stages[left:0:-1] or [solution.tail]
    steady = len({*stages, solution.tail} - {None}) == 1 and (
        not left or len(solution.options(left)) == 1
    )
    if solution.tail is None and not left:
        return [0.0]
    chances: Iterator[float]
    if steady:
        chances = (float(np.vdot(start, each)) for each in _still_open(solution, left))
    else:
        chances = _stage_by_stage(solution, start, left)
    found: list[float] = []
    for chance in islice(chances, horizon + 1 if solution.tail else min(left, horizon + 1)):
        found.append(chance)
        if chance <= NEGLIGIBLE and (steady or solution.tail):
            return found
    return [*found, 0.0] if solution.tail is None and len(found) == left else found


def _still_open(solution: Solution, left: int) -> Iterator[Floats]:
    """For each open state, its chance to be open after 0, 1, 2… rounds, all played alike."""
    stage = solution.stages[left]
    assert stage
    rounds = solution.rounds(stage)
    step = rounds[0].as_one_product() if len(rounds) == 1 else None
    running = np.ones(solution.policies[0].size)
    while True:
        yield running.ravel()
        running = step(running) if step else _back(solution, running.reshape(-1, 1), left)


def _stage_by_stage(solution: Solution, start: Floats, left: int) -> Iterator[float]:
    """Where rounds differ, each length needs a column of its own. They go a few at a time."""
    in_the_tail = _still_open(solution, 0)
    for first in count(0, _COLUMNS):
        lengths = range(first, first + _COLUMNS if solution.tail else min(first + _COLUMNS, left))
        columns = np.zeros((len(start), len(lengths)))
        for column, length in enumerate(lengths):
            if length >= left:
                columns[:, column] = next(in_the_tail)
        for played in range(min(left, lengths[-1]), 0, -1):
            if played in lengths and played < left:
                columns[:, played - first] = 1
            # Shorter lengths do not reach this round.
            going = max(0, played - first)
            columns[:, going:] = _back(solution, columns[:, going:], left - played + 1)
        if not first:
            columns[:, 0] = 1
        yield from (start @ columns).tolist()


def _back(solution: Solution, columns: Floats, left: int) -> Floats:
    """One round earlier, for values ``[open state, column]`` that are 0 once the lane is closed."""
    shape, positions = solution.space.shape, solution.space.positions
    values = np.zeros((*shape, positions.count, columns.shape[1]))
    values[..., : positions.open, :] = columns.reshape(*shape, positions.open, -1)
    return solution.follow(values, left)[..., : positions.open, :].reshape(columns.shape)
