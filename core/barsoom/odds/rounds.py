"""One round of a lane, as an operator on values.

Values have an axis of conditions for each pawn, the quarry first, then one of positions, then
one of columns. A block is a set of conditions for each pawn, taken in every combination.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, reduce
from itertools import product
from math import prod

import numpy as np

from barsoom.odds.chains import Chain
from barsoom.odds.chances import Floats, Indices, joint_successes
from barsoom.odds.track import Track

# The most floats that one step of a whole lane may spread into before it goes block by block.
_WHOLE_LANE = 4_000_000
_SMALL_LANE = 500_000


class Block:
    def __init__(self, lane: "Round", members: Sequence[Indices]) -> None:
        self.members = members
        self.where = np.ix_(*members)
        self.shape = tuple(map(len, members))
        self.size = prod(self.shape)
        self.handicaps = lane.handicaps[self.where].ravel()
        self.by_handicap = [
            (code, np.flatnonzero(self.handicaps == code)) for code in set(self.handicaps.tolist())
        ]


class Round:
    """``gait`` is always an index into the quarry's gaits; each pursuer has a single one."""

    def __init__(self, chains: Sequence[Chain], track: Track) -> None:
        self.chains = chains
        self.track = track
        self.shape = tuple(len(chain.conditions) for chain in chains)
        uniques = [np.unique(chain.handicaps, return_inverse=True) for chain in chains]
        self._handicaps = list(product(*(values.tolist() for values, _ in uniques)))
        codes = np.arange(len(self._handicaps)).reshape([len(values) for values, _ in uniques])
        self.handicaps = codes[np.ix_(*(inverse for _, inverse in uniques))]
        grounds = product(*(chain.grounds for chain in chains))
        self._falls = np.array([track.falls(each[0], each[1:]) for each in grounds])
        self._fall_rows = self._falls + (track.caught + 1) * np.arange(len(self._falls))[:, None]
        self._varying = [0] + [
            axis for axis in range(1, len(chains)) if chains[axis].runner.is_character
        ]
        self._pace = lru_cache(maxsize=None)(self._tabulate_pace)
        self._stumbles = lru_cache(maxsize=None)(self._tabulate_stumbles)
        self.blocks = [Block(self, each) for each in product(*(c.levels() for c in chains))]
        self._whole = Block(self, [np.arange(size) for size in self.shape])

    def cover(self, values: Floats) -> Iterator[Block]:
        """Blocks that hold every condition, as few as memory allows."""
        widest = max(table.shape[1] for chain in self.chains for table in chain.successors)
        yield from [self._whole] if values.size * widest < _WHOLE_LANE else self.blocks

    def expect(self, values: Floats, block: Block, gait: int) -> Floats:
        """The mean of ``values`` one round later: ``[condition, open position, column]``."""
        opened, columns = self.track.escaped, values.shape[-1]
        after_pace = values[block.where].reshape(block.size, -1, columns)
        after_pace[:, :opened] = self._effort(values, block, gait)[:, self._fall_rows].sum(axis=1)
        means = np.empty((opened, block.size, columns))
        after_pace = after_pace.transpose(1, 0, 2)
        for code, rows in block.by_handicap:
            moved = self._pace(code, gait) @ after_pace[:, rows].reshape(opened + 2, -1)
            means[:, rows] = moved.reshape(opened, -1, columns)
        return means.transpose(1, 0, 2)

    def stays(self, block: Block, gait: int) -> Floats:
        """The chance to go from position to position with no condition changed."""
        unchanged = (
            self.chains[axis].chances[0 if axis else gait][block.members[axis], :, 0]
            for axis in self._varying
        )
        by_fall = reduce(np.kron, unchanged)
        opened = self.track.escaped
        stays = np.empty((block.size, opened * opened))
        for code, rows in block.by_handicap:
            stays[rows] = by_fall[rows] @ self._stumbles(code, gait)
        return stays.reshape(block.size, opened, opened)

    def stepper(self) -> Callable[[Floats], Floats] | None:
        """One round of a small lane with one character and one gait, as a single product.

        It maps a value of each open state to its mean one round later.
        """
        chain, opened = self.chains[0], self.track.escaped
        successors, chances = chain.successors[0], chain.chances[0]
        if len(self._varying) + len(chain.gaits) > 2 or successors.size * opened**2 > _SMALL_LANE:
            return None
        stumbles = np.array([self._stumbles(code, 0) for code in range(len(self._handicaps))])
        moves = chances.transpose(0, 2, 1) @ stumbles[self.handicaps.ravel()]
        size = len(successors)
        moves = (
            moves.reshape(size, -1, opened, opened).transpose(0, 2, 1, 3).reshape(size, opened, -1)
        )
        reached = (successors[..., None] * opened + np.arange(opened)).reshape(size, -1, 1)
        return lambda values: moves @ values.take(reached)

    def _effort(self, values: Floats, block: Block, gait: int) -> Floats:
        """Means over the next conditions: ``[condition, ground and position, column]``."""
        columns = values.shape[-1]
        tables = []
        for axis in self._varying:
            chain, members = self.chains[axis], block.members[axis]
            own = 0 if axis else gait
            tables.append((chain.successors[own][members], chain.chances[own][members]))
        means = values.reshape([self.shape[axis] for axis in self._varying] + [-1])
        if len(tables) == 1:
            successors, chances = tables[0]
            return np.asarray(chances @ means[successors]).reshape(block.size, -1, columns)
        needed = [np.unique(successors, return_inverse=True) for successors, _ in tables]
        means = means[np.ix_(*(kept for kept, _ in needed))]
        for (kept, successors), (_, chances) in zip(needed, tables, strict=True):
            means = chances @ means.reshape(len(kept), -1)[successors]
            means = np.ascontiguousarray(means.transpose(2, 0, 1))
        sizes = [size for _, chances in tables for size in chances.shape[:2]]
        order = [*range(1, len(sizes), 2), *range(2, len(sizes) + 1, 2), 0]
        return means.reshape(-1, *sizes).transpose(order).reshape(block.size, -1, columns)

    def _tabulate_pace(self, code: int, gait: int) -> Floats:
        quarry, *pursuers = self.chains
        own, *theirs = self._handicaps[code]
        speed = quarry.runner.speed(quarry.gaits[gait])
        speeds = [chain.runner.speed(chain.gaits[0]) for chain in pursuers]
        fled = joint_successes(speed, tuple(each + own for each in speeds))
        chased = [
            joint_successes(n, (speed + more,)) for n, more in zip(speeds, theirs, strict=True)
        ]
        return self.track.pace(fled, chased, [list(self.track.zones)] * len(pursuers))[:-1]

    def _tabulate_stumbles(self, code: int, gait: int) -> Floats:
        """For each combination of falls: pace, then those falls, among open positions."""
        opened = self.track.escaped
        falls = np.eye(opened + 2, opened)[self._falls]
        return np.asarray(self._pace(code, gait)[:, :opened] @ falls).reshape(len(falls), -1)
