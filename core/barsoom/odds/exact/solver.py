"""Solves a lane exactly, for every state that it can reach.

The tail comes first. Meters only fill and mastery only rises, so its conditions are solved from
the deepest up, each by one linear system over the positions, with policy iteration if there is a
choice. Each stage before it is then one step of backward induction.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from barsoom.odds.model.chances import Floats, Indices
from barsoom.odds.model.itinerary import Itinerary, Option, Stage
from barsoom.odds.model.round import Hiding, Round, forbidden
from barsoom.odds.model.space import Block, Space
from barsoom.odds.watch import checkpoint

# The columns of a value. From EXHAUSTION on, there is one for each final count of boxes.
ESCAPE, CAUGHT, ENDLESS, ROUNDS, WOUNDS, EXHAUSTION = range(6)
TIE = 1e-12
# The worth of an option that is not allowed. With any chance added, it is still below 0.
_NEVER = -2


class Solution:
    """``values[left]`` and ``policies[left]`` hold as a round starts with that many stages left.

    With none left they are the tail's, or the refuge's. A policy holds the rank of the quarry's
    option in each open state. Without ``harm``, values stop at the column ROUNDS.
    """

    def __init__(self, space: Space, itinerary: Itinerary, harm: bool = True) -> None:
        self.space = space
        self.tail = itinerary.tail
        self.stages = [itinerary.tail, *reversed(itinerary.stages)]
        self.harm = harm
        self.sometimes_worse: set[Option] = set()
        self._open = space.positions.open
        self._round = cache(lambda options: Round(space, options))
        self._hiding = cache(lambda option: Hiding(space, option))
        self._unaware = cache(lambda axes: Solution(space, itinerary.without(axes), harm=False))
        self.values = [self._endings()]
        self.policies = [np.zeros((*space.shape, self._open), np.int8)]
        if self.tail:
            for block in space.blocks:
                self._solve_tail(self.tail, block)
        else:
            self.values[0][..., : self._open, :] = self.values[0][..., [space.positions.escaped], :]
        for stage in reversed(itinerary.stages):
            self._step_back(stage)

    def options(self, left: int) -> tuple[Option, ...]:
        stage = self.stages[left]
        return stage[0] if stage else ()

    def rounds(self, stage: Stage) -> list[Round]:
        """One for each option in which the quarry runs."""
        pursuers = [options[0] for options in stage[1:]]
        return [self._round((option, *pursuers)) for option in stage[0] if option.tactic != "hide"]

    def _means(self, stage: Stage, values: Floats, block: Block) -> list[Floats]:
        """One round later, by each of the quarry's options. Hiding is always the last."""
        means = [each.expect(values, block) for each in self.rounds(stage)]
        if (last := stage[0][-1]).tactic == "hide":
            means.append(self._hiding(last).expect(values, block))
        return means

    def follow(self, values: Floats, left: int) -> Floats:
        """The mean of any ``values`` one round later, when the policy is followed."""
        stage, earlier = self.stages[left], values.copy()
        assert stage
        for block in self.space.blocks_for(values):
            means = self._means(stage, values, block)
            policy = self.policies[left][block.where].reshape(block.size, -1)
            self._store(earlier, block, _choose(means, policy))
        return earlier

    def _endings(self) -> Floats:
        """What each closed position is worth. The open ones are left at 0."""
        positions = self.space.positions
        exhaustion, wounds = self.space.conditions[0].meters.T
        boxes = positions.rules.exhaustion_boxes + 1
        # [quarry's condition, position, column]
        ends = np.zeros((len(wounds), positions.count, EXHAUSTION + boxes if self.harm else WOUNDS))
        ends[:, positions.escaped, ESCAPE] = ends[:, positions.caught, CAUGHT] = 1
        if self.harm:
            ends[:, self._open :, WOUNDS] = wounds[:, None]
            ends[:, self._open :, EXHAUSTION:] = np.eye(boxes)[exhaustion, None]
        ends = np.expand_dims(ends, tuple(range(1, len(self.space.shape))))
        return np.broadcast_to(ends, self.space.shape + ends.shape[-2:]).copy()

    def _one_round(self, stage: Stage, values: Floats, block: Block) -> list[Floats]:
        means = self._means(stage, values, block)
        for option, each in zip(stage[0], means, strict=True):
            each[..., ROUNDS] += 1
            if option.tactic:
                each[forbidden(self.space, option, block), ESCAPE] = _NEVER
        return means

    def _store(self, values: Floats, block: Block, solved: Floats) -> None:
        opened = values[..., : self._open, :]
        opened[block.where] = solved.reshape(block.shape + solved.shape[1:])

    def _prefer(self, stage: Stage, escapes: Floats) -> Indices:
        """The first option that is as good as the best, from ``[option, row, position]``."""
        as_good = escapes >= escapes.max(axis=0) - TIE
        always = as_good.all(axis=(1, 2))
        self.sometimes_worse.update(
            each for each, ok in zip(stage[0], always, strict=True) if not ok
        )
        return np.asarray(as_good.argmax(axis=0))

    def _step_back(self, stage: Stage) -> None:
        later = self.values[-1]
        values, policies = later.copy(), np.zeros_like(self.policies[0])
        unknown = frozenset(axis for axis, each in enumerate(stage) if each[0].unknown)
        for block in self.space.blocks_for(later):
            means = self._one_round(stage, later, block)
            policy = self._prefer(stage, np.array([each[..., ESCAPE] for each in means]))
            if unknown:
                policy = self._unaware(unknown).policies[len(self.values)][block.where]
                policy = policy.reshape(block.size, -1)
            self._store(values, block, _choose(means, policy))
            policies[block.where] = policy.reshape(*block.shape, -1)
        self.values.append(values)
        self.policies.append(policies)

    def _solve_tail(self, tail: Stage, block: Block) -> None:
        """Solves ``x = Q x + r``. The block's own values are still 0, so one round gives ``r``."""
        values = self.values[0]
        rewards = self._one_round(tail, values, block)
        transients = [each.transient(block) for each in self.rounds(tail)]
        forever = values[(*block.where, self.space.positions.escaped)].reshape(block.size, -1)
        forever[:, [ESCAPE, ENDLESS]] = 0, 1

        def evaluate(policy: Indices, rows: Indices | slice = slice(None)) -> Floats:
            """Each row is a system of its own, so only those with a new policy need solving."""
            transient, reward = (
                _choose([each[rows] for each in options], policy[rows])
                for options in (transients, rewards)
            )
            return _absorb(transient, reward, forever[rows])

        policy = np.array([each[..., ESCAPE] for each in rewards]).argmax(axis=0)
        solved = evaluate(policy)
        while len(rewards) > 1:
            escapes = np.array(
                [
                    reward[..., ESCAPE] + (transient @ solved[..., ESCAPE, None])[..., 0]
                    for reward, transient in zip(rewards, transients, strict=True)
                ]
            )
            better = escapes.max(axis=0) > np.take_along_axis(escapes, policy[None], 0)[0] + TIE
            if better.any():
                policy = np.where(better, escapes.argmax(axis=0), policy)
                rows = np.flatnonzero(better.any(axis=1))
                solved[rows] = evaluate(policy, rows)
                continue
            preferred = self._prefer(tail, escapes)
            if len(rows := np.flatnonzero((preferred != policy).any(axis=1))):
                # An option that moves nobody ties with any other, yet never gets away.
                tied = evaluate(preferred, rows)
                holds = (tied[..., ESCAPE] >= solved[rows, :, ESCAPE] - 1e-10).all(axis=1)
                policy[rows[holds]], solved[rows[holds]] = preferred[rows[holds]], tied[holds]
            break
        self._store(values, block, solved)
        self.policies[0][block.where] = policy.reshape(*block.shape, -1)


def _choose(options: Sequence[Floats], policy: Indices) -> Floats:
    """Each ``[row, position]`` from the option that the policy names."""
    chosen = options[0]
    for rank in range(1, len(options)):
        chosen = np.where((policy == rank)[..., None], options[rank], chosen)
    return chosen


def _absorb(transient: Floats, rewards: Floats, forever: Floats) -> Floats:
    """Solves ``x = transient @ x + rewards``. A position with no way out is worth ``forever``."""
    checkpoint()
    exits = rewards[..., :ROUNDS].sum(axis=-1)
    trapped = exits == 0
    while trapped.any():
        freed = trapped & ((transient @ ~trapped[..., None])[..., 0] > 0)
        if not freed.any():
            transient = np.where(trapped[..., None], 0, transient)
            rewards = np.where(trapped[..., None], forever[:, None], rewards)
            exits = exits + trapped
            break
        trapped &= ~freed
    system = -transient
    diagonal = np.arange(transient.shape[-1])
    system[:, diagonal, diagonal] = 0
    # Summing the ways out keeps the digits that 1 - Q would lose in a slow chase.
    system[:, diagonal, diagonal] = exits - system.sum(axis=-1)
    return np.asarray(np.linalg.solve(system, rewards), np.float64)
