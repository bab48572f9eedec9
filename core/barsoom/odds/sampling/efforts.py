"""One pawn's effort, as draws."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from barsoom.odds.model.chances import Indices
from barsoom.odds.model.conditions import Conditions
from barsoom.odds.model.outset import Prospects
from barsoom.odds.sampling.draws import Bits, Lottery, draw
from barsoom.rules.zones import Ground


class Effort(NamedTuple):
    """A lottery whose picks are a condition, and the rank of a ground in ``grounds``."""

    keeps: Bits
    conditions: Indices
    lost: Indices
    grounds: tuple[Ground, ...]

    def draw(self, random: np.random.Generator, rows: Indices) -> tuple[Indices, Indices]:
        picks = draw(random, self.keeps, rows)
        return self.conditions.take(picks), self.lost.take(picks)


def first_effort(conditions: Conditions, prospects: Prospects) -> Effort:
    """What is left of the round under way. It has one row."""
    lottery = Lottery([list(prospects.values())], [range(len(prospects))])
    grounds = tuple(dict.fromkeys(ground for _, ground in prospects))
    ends = np.array([(conditions.index[end], grounds.index(ground)) for end, ground in prospects])
    return Effort(lottery.keeps, ends[lottery.picks, 0], ends[lottery.picks, 1], grounds)


@lru_cache(maxsize=8)
def later_efforts(conditions: Conditions) -> Effort:
    """A row for each ``[option, condition]``, in the order of ``conditions.transitions``."""
    grounds, options = conditions.grounds, list(conditions.transitions.values())
    rows = [row for each in options for row in each.rows]
    lottery = Lottery(
        [list(row.outcomes.values()) for row in rows],
        [
            [row.ends.index(end) * len(grounds) + grounds.index(lost) for end, lost in row.outcomes]
            for row in rows
        ],
    )
    keeps, ends, lost, first = [], [], [], 0
    for each in options:
        successor, ground = np.divmod(lottery.picks[first + each.row_of], len(grounds))
        keeps.append(lottery.keeps[first + each.row_of])
        ends.append(np.take_along_axis(each.successors, successor, axis=1))
        lost.append(ground)
        first += len(each.rows)
    return Effort(np.concatenate(keeps), np.concatenate(ends), np.concatenate(lost), tuple(grounds))
