"""The chances of one roll."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from barsoom.rules.checks import Result, Test
from barsoom.rules.dice import SIDES, binomial, success_chance
from barsoom.rules.ruleset import Ruleset

Floats = NDArray[np.float64]
Indices = NDArray[Any]


@lru_cache(maxsize=1024)
def successes(dice: int, target: int) -> Mapping[int, float]:
    """The chance of each count of successes that can come up."""
    return {n: p for n, p in enumerate(binomial(dice, success_chance(target))) if p}


@lru_cache(maxsize=1024)
def results(test: Test, dice: int, target: int, rules: Ruleset) -> Mapping[Result, float]:
    """The chance of each result of a test, a pass first."""
    chances: dict[Result, float] = defaultdict(float)
    for count, chance in successes(dice, target).items():
        if count:
            chances[test.read(count, 0, dice, rules)] += chance
            continue
        one_if_missed = 1.0 if target == 2 else 1 / SIDES / (1 - success_chance(target))
        for ones, share in enumerate(binomial(dice, one_if_missed)):
            chances[test.read(0, ones, dice, rules)] += chance * share
    in_order = sorted(chances, key=lambda result: result is not True)
    return {result: chances[result] for result in in_order if chances[result]}
