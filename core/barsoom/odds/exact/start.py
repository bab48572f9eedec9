"""Plays what is left of the round under way, which leads into a lane's chain."""

from collections import defaultdict
from collections.abc import Sequence
from functools import reduce
from itertools import product

import numpy as np

from barsoom.odds.model.chances import Floats
from barsoom.odds.model.flow import Flow
from barsoom.odds.model.itinerary import appears_on, zone_of
from barsoom.odds.model.outset import Outset
from barsoom.odds.model.pace import NO_DUEL, Duel, Pool, pace_of
from barsoom.odds.model.positions import Positions
from barsoom.odds.model.space import Space
from barsoom.rules.zones import Ground
from barsoom.scenario.pawns import Pawn, PawnId


def first_flow(outset: Outset, space: Space, pawns: Sequence[Pawn]) -> Flow:
    """``pawns`` are those of the space's axes."""
    state, positions, flow = outset.state, space.positions, Flow(space)
    quarry, *pursuers = pawns
    paced = space.conditions[0].index[outset.paced[quarry.id]]
    position = positions.index[tuple(zone_of(state, quarry.id, each.id) for each in pursuers)]
    if (hidden := outset.hiding.get(quarry.id)) is not None:
        captor = positions.zones_in[position].argmin()
        flow.closed["hide"][paced, [0, 1 + captor]] = hidden, 1 - hidden
        return flow
    after_pace = _after_pace(outset, positions, pawns, position)
    flow.closed["pace"][paced] = after_pace[positions.open :]
    # For each pawn and each ground that it may lose, the chance of each of its conditions.
    by_ground: list[dict[Ground, Floats]] = []
    for conditions, pawn in zip(space.conditions, pawns, strict=True):
        ends: dict[Ground, Floats] = defaultdict(np.zeros(len(conditions)).copy)
        for (end, ground), chance in outset.prospects[pawn.id].items():
            ends[ground][conditions.index[end]] += chance
        by_ground.append(ends)
    ambushes = positions.after_ambushes(tuple(appears_on(state, p, state.round) for p in pursuers))
    for grounds in product(*by_ground):
        spreads = [ends[ground] for ends, ground in zip(by_ground, grounds, strict=True)]
        moved = ambushes[positions.after_falls(grounds)]
        fallen = np.bincount(moved, after_pace[: positions.open], positions.count)
        flow.fallen += reduce(np.multiply.outer, [*spreads, np.asarray(fallen, float)])
    return flow


def _after_pace(
    outset: Outset, positions: Positions, pawns: Sequence[Pawn], position: int
) -> Floats:
    """The chance of each position once this round's pace is settled."""
    quarry, *pursuers = (pawn.id for pawn in pawns)

    def pool(pawn: PawnId, opponent: PawnId) -> Pool:
        count, target = outset.reading(pawn, opponent)
        roll = outset.owed[pawn]
        return Pool(roll.dice, target or 0) if roll else Pool(count or 0, 1)

    duels = tuple(
        Duel(pool(quarry, each), pool(each, quarry)) if outset.races(quarry, each) else NO_DUEL
        for each in pursuers
    )
    start = np.zeros((positions.open, 1))
    start[position] = 1
    return pace_of(positions, duels).advance(start)[:, 0]
