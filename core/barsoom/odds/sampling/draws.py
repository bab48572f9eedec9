"""Vectorised random draws."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from barsoom.odds.model.chances import Indices
from barsoom.odds.watch import checkpoint
from barsoom.rules.dice import success_chance

Bits = NDArray[np.uint32]


def random_bits(random: np.random.Generator, rows: int, runs: int) -> Bits:
    raw = random.bit_generator.random_raw((rows * runs + 1) // 2)
    return raw.view(np.uint32)[: rows * runs].reshape(rows, runs)


def threshold(target: int) -> int:
    """A die drawn as 32 random bits reaches the target when it is at most this."""
    return max(0, round(success_chance(target) * 2**32) - 1)


class Lottery:
    """Many distributions, ready for ``draw``, by Walker's alias method.

    ``chances`` has a row for each distribution, and ``outcomes`` a number for each of its chances.
    No row is longer than ``longest``.
    """

    def __init__(
        self, chances: Sequence[Sequence[float]], outcomes: Sequence[Sequence[int]], longest: int
    ) -> None:
        width = 1 << (longest - 1).bit_length()
        keeps, picks = [], []
        for row, numbers in zip(chances, outcomes, strict=True):
            checkpoint()
            padding = width - len(row)
            keep, alias = _aliases([chance * width for chance in row] + [0.0] * padding)
            padded = [*numbers, *[numbers[0]] * padding]
            keeps.append(keep)
            picks.append([padded[each] for slot in range(width) for each in (slot, alias[slot])])
        # [row, slot]: below this, a draw keeps the slot's own outcome.
        self.keeps = np.minimum(np.array(keeps) * 2**32, 2**32 - 1).astype(np.uint32)
        # [row, slot and whether it is kept or its alias taken]
        self.picks = np.array(picks)


def draw(random: np.random.Generator, keeps: Bits, rows: Indices) -> Indices:
    """A place in the flattened ``picks`` for each of these rows of a lottery."""
    width = keeps.shape[1]
    slots, coins = random_bits(random, 2, len(rows))
    slot = rows * width + (slots & (width - 1))
    return np.asarray(2 * slot + (coins >= keeps.take(slot)))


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
