"""The chances of one roll."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from barsoom.rules.checks import Result, Test
from barsoom.rules.dice import SIDES, success_chance
from barsoom.rules.ruleset import Ruleset

Floats = NDArray[np.float64]
Indices = NDArray[Any]


def _binomial(dice: int, chance: float) -> list[float]:
    return [comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1)]


@lru_cache(maxsize=1024)
def successes(dice: int, target: int) -> Mapping[int, float]:
    """The chance of each count of successes that can come up."""
    return {n: p for n, p in enumerate(_binomial(dice, success_chance(target))) if p}


@lru_cache(maxsize=1024)
def results(test: Test, dice: int, target: int, rules: Ruleset) -> Mapping[Result, float]:
    """The chance of each result of a test, a pass first."""
    chances: dict[Result, float] = defaultdict(float)
    for count, chance in successes(dice, target).items():
        if count:
            chances[test.read(count, 0, dice, rules)] += chance
            continue
        one_if_missed = 1.0 if target == 2 else 1 / SIDES / (1 - success_chance(target))
        for ones, share in enumerate(_binomial(dice, one_if_missed)):
            chances[test.read(0, ones, dice, rules)] += chance * share
    in_order = sorted(chances, key=lambda result: result is not True)
    return {result: chances[result] for result in in_order if chances[result]}


@lru_cache(maxsize=64)
def joint_successes(dice: int, targets: tuple[int, ...]) -> Floats:
    """One roll read against several targets: an axis of success counts for each."""
    chances = [success_chance(target) for target in targets]
    # A die is a point on [0, 1]: it reaches each target whose chance lies above it.
    bounds = sorted({0.0, 1.0, *chances})
    joint = np.ones((1,) * len(targets))
    for rolled in range(1, dice + 1):
        grown = np.zeros((rolled + 1,) * len(targets))
        for low, high in pairwise(bounds):
            hits = tuple(slice(1, None) if high <= p else slice(0, -1) for p in chances)
            grown[hits] += (high - low) * joint
        joint = grown
    return joint
