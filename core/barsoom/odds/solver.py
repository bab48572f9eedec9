"""Solves a lane exactly, for every state that it can reach.

Meters only fill and mastery only rises, so conditions are solved from the last to the first,
each by one small linear system over the positions. A refuge is solved round by round instead.
"""

from collections.abc import Sequence

import numpy as np

from barsoom.odds.chains import Chain
from barsoom.odds.chances import Floats, Indices
from barsoom.odds.rounds import Block, Round
from barsoom.odds.track import Track

# The columns of a value. From EXHAUSTION on, there is one for each final count of boxes.
ESCAPE, CAUGHT, ENDLESS, ROUNDS, WOUNDS, EXHAUSTION = range(6)
TIE = 1e-12
HORIZON = 60
NEGLIGIBLE = 1e-6


class Solution:
    """``values[left]`` and ``policies[left]`` hold with that many rounds left before the refuge.

    Without a refuge there is one of each, at 0. The quarry's gaits are in order of preference.
    """

    def __init__(self, chains: Sequence[Chain], track: Track, rounds_left: int | None) -> None:
        self.chains = chains
        self.track = track
        self.round = Round(chains, track)
        self.gaits = range(len(chains[0].gaits))
        self.has_refuge = rounds_left is not None
        self.never_worse = np.ones(len(self.gaits), bool)
        self.values = [self._endings()]
        self.policies = [np.zeros((*self.round.shape, track.escaped), np.int8)]
        if rounds_left is None:
            for block in self.round.blocks:
                self._solve(block)
            return
        self.values[0][..., : track.escaped, :] = self.values[0][..., [track.escaped], :]
        for _ in range(rounds_left):
            self._step_back()

    def survival(self, start: Floats, left: int) -> list[float]:
        """The chance that the lane is still open after 0, 1, 2… more rounds from ``start``."""
        opened = self.track.escaped
        start = start[..., :opened]
        if self.has_refuge and len(self.gaits) > 1:
            return self._survival_to_refuge(start, left)
        step = self.round.stepper() or self._step_open
        start, running = start.ravel(), np.ones(start.size)
        chances = [float(start.sum())]
        while chances[-1] > NEGLIGIBLE and len(chances) <= HORIZON:
            running = step(running)
            chances.append(float(np.vdot(start, running)))
        return [*chances[:left], 0.0] if self.has_refuge and left < len(chances) else chances

    def _step_open(self, running: Floats) -> Floats:
        opened = self.track.escaped
        values = np.zeros((*self.round.shape, opened + 2, 1))
        values[..., :opened, 0] = running.reshape(*self.round.shape, opened)
        return self._follow(values, self.policies[0])[..., :opened, 0]

    def _survival_to_refuge(self, start: Floats, left: int) -> list[float]:
        """The best gait changes with the round, so each length needs a column of its own."""
        opened, longest = self.track.escaped, min(left - 1, HORIZON)
        running = np.zeros((*self.round.shape, opened + 2, max(0, longest) + 1))
        for played in range(longest, 0, -1):
            running[..., :opened, played] = 1
            running[..., played:] = self._follow(
                running[..., played:], self.policies[left - played + 1]
            )
        running[..., :opened, 0] = left > 0
        chances = np.tensordot(start, running[..., :opened, :], start.ndim).tolist()
        return [*chances, 0.0] if 0 < left <= HORIZON + 1 else list(chances)

    def _follow(self, values: Floats, policy: Indices) -> Floats:
        earlier = values.copy()
        for block in self.round.cover(values):
            options = [self.round.expect(values, block, gait) for gait in self.gaits]
            self._store(
                earlier, block, _choose(options, policy[block.where].reshape(block.size, -1))
            )
        return earlier

    def _endings(self) -> Floats:
        exhaustion, wounds = self.chains[0].meters.T
        boxes = self.track.rules.exhaustion_boxes + 1
        ends = np.zeros((len(wounds), self.track.caught + 1, EXHAUSTION + boxes))
        ends[:, -2:, WOUNDS] = wounds[:, None]
        ends[:, -2:, EXHAUSTION:] = np.eye(boxes)[exhaustion, None]
        ends[:, self.track.escaped, ESCAPE] = ends[:, self.track.caught, CAUGHT] = 1
        pursuers = tuple(range(1, len(self.chains)))
        return np.broadcast_to(
            np.expand_dims(ends, pursuers), self.round.shape + ends.shape[1:]
        ).copy()

    def _options(self, values: Floats, block: Block) -> list[Floats]:
        options = [self.round.expect(values, block, gait) for gait in self.gaits]
        for option in options:
            option[..., ROUNDS] += 1
        return options

    def _store(self, values: Floats, block: Block, solved: Floats) -> None:
        opened = values[..., : self.track.escaped, :]
        opened[block.where] = solved.reshape(block.shape + solved.shape[1:])

    def _prefer(self, escapes: Floats) -> Indices:
        """The first gait that is as good as the best one."""
        as_good = escapes >= escapes.max(axis=0) - TIE
        self.never_worse &= as_good.all(axis=(1, 2))
        return np.asarray(as_good.argmax(axis=0))

    def _step_back(self) -> None:
        later = self.values[-1]
        values, policies = later.copy(), self.policies[0].copy()
        for block in self.round.cover(later):
            options = self._options(later, block)
            policy = self._prefer(np.array([option[..., ESCAPE] for option in options]))
            self._store(values, block, _choose(options, policy))
            policies[block.where] = policy.reshape(*block.shape, -1)
        self.values.append(values)
        self.policies.append(policies)

    def _solve(self, block: Block) -> None:
        """Policy iteration. The block's own values are still 0, so ``leaves`` has the rest."""
        values = self.values[0]
        leaves = self._options(values, block)
        stays = [self.round.stays(block, gait) for gait in self.gaits]
        forever = values[(*block.where, self.track.escaped)].reshape(block.size, -1)
        forever[:, [ESCAPE, ENDLESS]] = 0, 1

        def evaluate(policy: Indices) -> Floats:
            return _absorb(_choose(stays, policy), _choose(leaves, policy), forever)

        policy = np.array([leave[..., ESCAPE] for leave in leaves]).argmax(axis=0)
        solved = evaluate(policy)
        while len(self.gaits) > 1:
            escapes = np.array(
                [
                    leave[..., ESCAPE] + (stay @ solved[..., ESCAPE, None])[..., 0]
                    for leave, stay in zip(leaves, stays, strict=True)
                ]
            )
            better = escapes.max(axis=0) > np.take_along_axis(escapes, policy[None], 0)[0] + TIE
            if better.any():
                policy = np.where(better, escapes.argmax(axis=0), policy)
                solved = evaluate(policy)
                continue
            if ((preferred := self._prefer(escapes)) != policy).any():
                # A gait that moves nobody ties with any other, yet never gets away.
                tied = evaluate(preferred)
                holds = (tied[..., ESCAPE] >= solved[..., ESCAPE] - 1e-10).all(axis=1)
                policy[holds], solved[holds] = preferred[holds], tied[holds]
            break
        self._store(values, block, solved)
        self.policies[0][block.where] = policy.reshape(*block.shape, -1)


def _choose(options: Sequence[Floats], policy: Indices) -> Floats:
    """Each row from the option that the policy names."""
    chosen = options[0]
    for gait in range(1, len(options)):
        chosen = np.where((policy == gait)[..., None], options[gait], chosen)
    return chosen


def _absorb(stays: Floats, leaves: Floats, forever: Floats) -> Floats:
    """Solves ``x = stays @ x + leaves``. Positions that can never be left are worth ``forever``."""
    exits = leaves[..., :ROUNDS].sum(axis=-1)
    trapped = exits == 0
    while trapped.any():
        freed = trapped & ((stays @ ~trapped[..., None])[..., 0] > 0)
        if not freed.any():
            stays = np.where(trapped[..., None], 0, stays)
            leaves = np.where(trapped[..., None], forever[:, None], leaves)
            exits = exits + trapped
            break
        trapped &= ~freed
    system = -stays
    diagonal = np.arange(stays.shape[-1])
    system[:, diagonal, diagonal] = 0
    # Summing the ways out keeps the digits that 1 - stays would lose in a slow chase.
    system[:, diagonal, diagonal] = exits - system.sum(axis=-1)
    return np.asarray(np.linalg.solve(system, leaves), np.float64)
