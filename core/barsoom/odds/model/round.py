"""One round of a lane, in which each pawn plays one option, as an operator on values."""

from collections.abc import Callable, Sequence
from functools import cache, reduce
from itertools import product

import numpy as np

from barsoom.odds.model.chances import Floats, Indices, joint_successes
from barsoom.odds.model.conditions import Conditions
from barsoom.odds.model.itinerary import Option
from barsoom.odds.model.space import Block, Space
from barsoom.odds.watch import checkpoint
from barsoom.rules.tactics import TOO_NEAR_TO_HIDE
from barsoom.rules.zones import Ground

_SMALL_LANE = 500_000


class Round:
    def __init__(self, space: Space, options: Sequence[Option]) -> None:
        self.space = space
        self._options = options
        self._open = space.positions.open
        self._efforts = [space.conditions[axis].effort(options[axis]) for axis in space.varying]
        # [grounds, open position], where "grounds" is each combination of the pawns' ground lost
        grounds = product(*map(_grounds, space.conditions, options))
        falls = np.array([space.positions.after_falls(each) for each in grounds])
        ambushes = tuple(option.appears_on for option in options[1:])
        self._falls = space.positions.after_ambushes(ambushes)[falls]
        self._fall_rows = self._falls + space.positions.count * np.arange(len(self._falls))[:, None]
        self._pace = cache(self._tabulate_pace)
        self._moves = cache(self._tabulate_moves)

    def expect(self, values: Floats, block: Block) -> Floats:
        """The mean of ``values`` one round later: ``[row, open position, column]``.

        Going back through a round, the effort comes first.
        """
        checkpoint()
        columns = values.shape[-1]
        # [row, position, column]. A lane that the pace closes has no effort.
        paced = (self._efforts[0].paced[block.where[0]], *block.where[1:])
        after_pace = values[paced].reshape(block.size, -1, columns)
        after_pace[:, : self._open] = self._effort(values, block)[:, self._fall_rows].sum(axis=1)
        by_position = after_pace.transpose(1, 0, 2)
        means = np.empty((self._open, block.size, columns))
        for handicap, rows in block.by_handicap:
            later = by_position[:, rows].reshape(len(by_position), -1)
            means[:, rows] = (self._pace(handicap) @ later).reshape(self._open, -1, columns)
        return means.transpose(1, 0, 2)

    def transient(self, block: Block) -> Floats:
        """``[row, open position, open position]``: the moves that change no condition."""
        unchanged = (
            effort.chances[block.members[axis], :, 0]
            for axis, effort in zip(self.space.varying, self._efforts, strict=True)
        )
        # [row, grounds]
        by_grounds = reduce(lambda a, b: np.asarray(np.kron(a, b)), unchanged)
        moves = np.empty((block.size, self._open**2))
        for handicap, rows in block.by_handicap:
            moves[rows] = by_grounds[rows] @ self._moves(handicap)
        return moves.reshape(block.size, self._open, self._open)

    def as_one_product(self) -> Callable[[Floats], Floats] | None:
        """A quicker ``expect`` for a small lane with one character, on open states alone."""
        successors, chances = self._efforts[0][:2]
        if len(self._efforts) > 1 or successors.size * self._open**2 > _SMALL_LANE:
            return None
        by_handicap = np.array([self._moves(each) for each in range(len(self.space.handicaps))])
        # [condition, k, position and next position]
        moves = chances.transpose(0, 2, 1) @ by_handicap[self.space.handicap_of.ravel()]
        size = len(successors)
        moves = moves.reshape(size, -1, self._open, self._open)
        # [condition, position, k and next position]
        moves = moves.transpose(0, 2, 1, 3).reshape(size, self._open, -1)
        reached = (successors[..., None] * self._open + np.arange(self._open)).reshape(size, -1, 1)
        return lambda values: moves @ values.take(reached)

    def _effort(self, values: Floats, block: Block) -> Floats:
        """Means over the next conditions: ``[row, grounds and position, column]``."""
        columns, varying = values.shape[-1], self.space.varying
        members = [block.members[axis] for axis in varying]
        successors = [each.successors[m] for each, m in zip(self._efforts, members, strict=True)]
        chances = [each.chances[m] for each, m in zip(self._efforts, members, strict=True)]
        # [condition of each varying pawn, position and column]
        means = values.reshape([self.space.shape[axis] for axis in varying] + [-1])
        if len(varying) == 1:
            return np.asarray(chances[0] @ means[successors[0]]).reshape(block.size, -1, columns)
        needed = [np.unique(each, return_inverse=True) for each in successors]
        means = means[np.ix_(*(kept for kept, _ in needed))]
        # Each pass sums out the first axis, and appends that pawn's [condition, ground].
        for (kept, renumbered), own in zip(needed, chances, strict=True):
            means = own @ means.reshape(len(kept), -1)[renumbered]
            means = np.ascontiguousarray(means.transpose(2, 0, 1))
        by_pawn = [size for own in chances for size in own.shape[:2]]
        conditions_first = [*range(1, len(by_pawn), 2), *range(2, len(by_pawn) + 1, 2), 0]
        means = means.reshape(-1, *by_pawn).transpose(conditions_first)
        return means.reshape(block.size, -1, columns)

    def _tabulate_pace(self, handicap: int) -> Floats:
        """``[open position, position]``"""
        checkpoint()
        pairs = zip(self.space.conditions, self._options, strict=True)
        runners = (each.runner.playing(option) for each, option in pairs)
        (quarry, option, meters), *pursuers = zip(
            runners, self._options, self.space.handicaps[handicap], strict=True
        )
        targets = (quarry.pace_target(meters, each.speed(theirs)) for each, theirs, _ in pursuers)
        fled = joint_successes(quarry.pace_dice(option), tuple(targets))
        chased = [
            joint_successes(
                each.pace_dice(theirs), (each.pace_target(tired, quarry.speed(option)),)
            )
            for each, theirs, tired in pursuers
        ]
        positions = self.space.positions
        return positions.after_pace(fled, chased, [list(positions.zones)] * len(pursuers))[:-1]

    def _tabulate_moves(self, handicap: int) -> Floats:
        """Pace and then falls: ``[grounds, open position and next open position]``."""
        falls = np.eye(self.space.positions.count, self._open)[self._falls]
        return np.asarray(self._pace(handicap)[:, : self._open] @ falls).reshape(len(falls), -1)


class Hiding:
    """A round in which the quarry hides, which closes the lane."""

    def __init__(self, space: Space, option: Option) -> None:
        self._space = space
        self._chances = hiding_chances(space.conditions[0], option)

    def expect(self, values: Floats, block: Block) -> Floats:
        positions, columns = self._space.positions, values.shape[-1]
        hidden = self._chances[block.where[0]][..., None]
        escaped, caught = (
            values[(*block.where, end)] for end in (positions.escaped, positions.caught)
        )
        means = (hidden * escaped + (1 - hidden) * caught).reshape(block.size, 1, columns)
        return np.repeat(means, positions.open, axis=1)


def hiding_chances(conditions: Conditions, option: Option) -> Floats:
    """``[condition]``"""
    runner = conditions.runner.playing(option)
    chance = cache(lambda meters: runner.hiding_chance(meters, option.terrain))
    return np.array([chance(each.meters) for each in conditions.all])


def forbidden(space: Space, option: Option, block: Block) -> Indices:
    """``[row, open position]``: where the quarry cannot use this option's tactic."""
    shape = (*block.shape, space.positions.open)
    if option.tactic == "hide":
        where = space.positions.nearest <= TOO_NEAR_TO_HIDE
    else:
        spent = space.conditions[0].effort(option).paced[block.where[0]] == block.where[0]
        where = spent[..., None]
    return np.broadcast_to(where, shape).reshape(block.size, -1)


def _grounds(conditions: Conditions, option: Option) -> list[Ground]:
    detour = conditions.runner.detour(option)
    return [None if lost is None else lost + detour for lost in conditions.grounds]
