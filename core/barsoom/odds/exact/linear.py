"""The linear system of a round that repeats."""

from collections.abc import Sequence

import numpy as np

from barsoom.odds.model.chances import Floats, Indices
from barsoom.odds.watch import checkpoint


def choose(options: Sequence[Floats], policy: Indices) -> Floats:
    """Each ``[row, position]`` from the option that the policy names."""
    if len(options) == 1:
        return options[0]
    # With so short a last axis, ``take`` is several times as fast as ``where``.
    cells = policy.astype(np.intp) * policy.size + np.arange(policy.size).reshape(policy.shape)
    return np.array(options).reshape(len(options) * policy.size, -1).take(cells, axis=0)


def system_of(transient: Floats) -> tuple[Floats, Indices]:
    """``1 - Q`` for each row of a ``Round.transient``, and the positions with no way out.

    Those are made to absorb.
    """
    checkpoint()
    moves, exits = transient[..., :-1], transient[..., -1]
    trapped = exits == 0
    while trapped.any():
        freed = trapped & ((moves @ ~trapped[..., None])[..., 0] > 0)
        if not freed.any():
            moves, exits = np.where(trapped[..., None], 0, moves), exits + trapped
            break
        trapped &= ~freed
    system = -moves
    diagonal = np.arange(moves.shape[-1])
    system[:, diagonal, diagonal] = 0
    # Summing the ways out keeps the digits that 1 - Q would lose in a slow chase.
    system[:, diagonal, diagonal] = exits - system.sum(axis=-1)
    return system, trapped
