"""Six-sided dice. A die is its total, so a 6 rolled again for a 4 is 10."""

from collections.abc import Sequence
from hashlib import blake2b
from math import comb

SIDES = 6
MAX_DICE = 60

Dice = tuple[int, ...]


def count_successes(dice: Sequence[int], target: int) -> int:
    return sum(die >= target for die in dice)


def rolls_again(die: int, reach: int) -> bool:
    """Whether the die's last face is a 6 that has yet to reach the highest target."""
    return die % SIDES == 0 and die < reach


def faces_of(die: int) -> list[int]:
    sixes, last = divmod(die - 1, SIDES)
    return [SIDES] * sixes + [last + 1]


def spell_dice(dice: Sequence[int]) -> str:
    """Dice as they are typed: ``6+4 3 5 1``."""
    return " ".join("+".join(map(str, faces_of(die))) for die in dice)


def success_chance(target: int) -> float:
    """The chance that one die reaches the target."""
    if target > SIDES:
        return success_chance(target - SIDES) / SIDES
    return min(SIDES, SIDES + 1 - target) / SIDES


def binomial(dice: int, chance: float) -> list[float]:
    """The chance of each count of successes."""
    return [comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1)]


def throw(identity: str, count: int, reach: int) -> Dice:
    """The dice of one roll, as a hash of its identity.

    A die keeps its faces whatever the size of the pool or the target, so neither
    an undo nor a change of gait can be used to fish for better ones.
    """
    dice = [0] * count
    rolling = list(range(count))
    depth = 0
    while rolling:
        # 512 bits for at most 60 base-6 digits: the bias is far below any measure.
        digits = int.from_bytes(blake2b(f"{identity}/{depth}".encode()).digest())
        for index in rolling:
            dice[index] += digits // SIDES**index % SIDES + 1
        rolling = [index for index in rolling if rolls_again(dice[index], reach)]
        depth += 1
    return tuple(dice)
