"""Gait ``best``: the choice with the best chance of escape."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from barsoom.chase.events import GaitAdvised
from barsoom.chase.evolve import replay
from barsoom.chase.owed import awaiting_advice
from barsoom.chase.state import State
from barsoom.odds.exact.budget import MAX_COST, Budget, Entrant, solve
from barsoom.odds.exact.solver import ESCAPE, Solution
from barsoom.odds.model.chances import Floats, Indices
from barsoom.odds.model.itinerary import Itinerary, Option, itinerary_of
from barsoom.odds.model.runner import Condition, runner_of
from barsoom.scenario.pawns import Character, Group, Pawn, PawnId

# The conditions that each pawn may be in as the next round starts.
Roots = Mapping[PawnId, Collection[Condition]]


class Solved(NamedTuple):
    """A solution, with the pawn on each of its axes and the rounds that it is read for."""

    solution: Solution
    pawns: list[Pawn]
    itinerary: Itinerary

    def look_up(
        self, number: int, conditions: Sequence[Indices], position: Indices
    ) -> tuple[Floats, Indices]:
        """The chance of escape and the rank of the best option, as this round starts."""
        left, solution = self.itinerary.left(number), self.solution
        opened = np.minimum(position, solution.space.positions.open - 1)
        return (
            solution.values[left][(*conditions, position, ESCAPE)],
            solution.policies[left][(*conditions, opened)],
        )


def entrant(state: State, pawn: Pawn, roots: Roots) -> Entrant:
    runner = runner_of(pawn, state.rules)
    return Entrant(runner, frozenset({runner.condition_of(pawn), *roots.get(pawn.id, ())}))


def solve_lane(state: State, quarry: Pawn, roots: Roots, budget: Budget) -> Solved | None:
    """Pursuers already shaken off are kept while they fit, so that one solution lasts the chase."""
    everyone = list(state.lanes[quarry.id].zones)
    left = state.opponents(quarry)
    for pursuers in [everyone] + ([left] if left != everyone else []):
        pawns = [quarry, *(state.pawns[pursuer] for pursuer in pursuers)]
        itinerary = itinerary_of(state, pawns)
        if solution := solve([entrant(state, pawn, roots) for pawn in pawns], itinerary, budget):
            return Solved(solution, pawns, itinerary)
    return None


def guides(state: State, quarry: Pawn, roots: Roots) -> list[Solved]:
    """The lane's solution or, over the budget, one for each pursuer alone at a steady speed.

    Once those have used up the budget too, slower pursuers are taken for as fast as the last.
    """
    if solved := solve_lane(state, quarry, roots, "table"):
        return [solved]
    speeds = {each: state.speed(state.pawns[each]) for each in state.opponents(quarry)}
    duels: dict[PawnId, Solved] = {}
    solutions: set[Solution] = set()
    speed = ""
    for pursuer in sorted(speeds, key=lambda each: -state.rules.ladder[speeds[each]]):
        if sum(each.policies[0].size * len(each.policies) for each in solutions) < MAX_COST / 2:
            speed = speeds[pursuer]
        pawns = [quarry, Group(id=pursuer, name="", side="pursuers", speed=speed)]
        itinerary = itinerary_of(state, pawns, refuge=False)
        entrants = [entrant(state, quarry, roots), entrant(state, pawns[1], {})]
        solution = solve(entrants, itinerary, "guide")
        assert solution
        solutions.add(solution)
        duels[pursuer] = Solved(solution, pawns, itinerary)
    return [duels[pursuer] for pursuer in speeds]


def best_option(state: State, quarry: Pawn, known: Sequence[Solved] = ()) -> Option:
    """Among several guides, the pursuer that is hardest to shake off decides.

    ``known`` are the guides of an earlier moment, which hold for all that can follow from it.
    """
    zones = state.lanes[quarry.id].zones
    advised = []
    for guide in known or guides(state, quarry, {}):
        space = guide.solution.space
        now = [
            state.pawns[pawn.id] if isinstance(pawn, Character) else pawn for pawn in guide.pawns
        ]
        conditions = [
            np.array(each.index[each.runner.condition_of(pawn)])
            for each, pawn in zip(space.conditions, now, strict=True)
        ]
        position = space.positions.index[tuple(zones[pawn.id] for pawn in now[1:])]
        escape, rank = guide.look_up(state.round, conditions, position)
        advised.append((float(escape), guide.itinerary.stage(state.round)[0][int(rank)]))
    return min(advised, key=lambda advice: advice[0])[1]


def advice(
    state: State, known: Mapping[PawnId, Sequence[Solved]] | None = None
) -> list[GaitAdvised]:
    """For each quarry that leaves this round's choice to the solver."""
    return [
        _advice(state, quarry, (known or {}).get(quarry.id, ()))
        for quarry in awaiting_advice(state)
    ]


def advised(state: State, quarries: Iterable[Pawn]) -> State:
    """The state in which these quarries follow their advice, where they wait for any."""
    waiting = awaiting_advice(state)
    return replay(state, [_advice(state, quarry, ()) for quarry in quarries if quarry in waiting])


def _advice(state: State, quarry: Pawn, known: Sequence[Solved]) -> GaitAdvised:
    return GaitAdvised(quarry.id, best_option(state, quarry, known).gait)
