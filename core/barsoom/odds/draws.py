"""Vectorised random draws."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from barsoom.odds.chances import Indices
from barsoom.rules.dice import success_chance

Bits = NDArray[np.uint32]


def random_bits(random: np.random.Generator, rows: int, runs: int) -> Bits:
    raw = random.bit_generator.random_raw((rows * runs + 1) // 2)
    return raw.view(np.uint32)[: rows * runs].reshape(rows, runs)


def threshold(target: int) -> int:
    """A die drawn as 32 random bits reaches the target when it is at most this."""
    return max(0, round(success_chance(target) * 2**32) - 1)


class Lottery:
    """Draws from many distributions at once, by Walker's alias method.

    Each row lists its outcomes as (condition, ground, chance).
    """

    def __init__(self, rows: Sequence[Sequence[tuple[int, int, float]]]) -> None:
        self._shift = (max(map(len, rows)) - 1).bit_length()
        width = 1 << self._shift
        keeps: list[float] = []
        picks: list[tuple[int, int]] = []
        for row in rows:
            padded = [*row, *[(*row[0][:2], 0.0)] * (width - len(row))]
            keep, alias = _aliases([chance * width for _, _, chance in padded])
            keeps += keep
            picks += [padded[each][:2] for slot in range(width) for each in (slot, alias[slot])]
        self._keeps = np.minimum(np.array(keeps) * 2**32, 2**32 - 1).astype(np.uint32)
        self._conditions, self._grounds = np.array(picks).T.copy()

    def draw(self, random: np.random.Generator, rows: Indices) -> tuple[Indices, Indices]:
        slots, coins = random_bits(random, 2, len(rows))
        slot = (rows << self._shift) + (slots & ((1 << self._shift) - 1))
        pick = 2 * slot + (coins >= self._keeps.take(slot))
        return self._conditions.take(pick), self._grounds.take(pick)


def _aliases(weights: list[float]) -> tuple[list[float], list[int]]:
    alias = list(range(len(weights)))
    light = [slot for slot in alias if weights[slot] < 1]
    heavy = [slot for slot in alias if weights[slot] >= 1]
    while light and heavy:
        short, tall = light.pop(), heavy[-1]
        alias[short] = tall
        weights[tall] -= 1 - weights[short]
        if weights[tall] < 1:
            light.append(heavy.pop())
    return [max(0.0, weight) for weight in weights], alias
