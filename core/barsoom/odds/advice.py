"""Gait ``best``: the choice with the best chance of escape."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from barsoom.chase.decision import Decision
from barsoom.chase.events import GaitAdvised
from barsoom.chase.state import State
from barsoom.odds.budget import Budget, Entrant, entrant, rounds_left, solve
from barsoom.odds.chances import Indices
from barsoom.odds.runners import Condition, runner_of
from barsoom.odds.solver import ESCAPE, Solution
from barsoom.rules.gaits import Gait
from barsoom.scenario.pawns import Character, Group, Pawn, PawnId

Roots = Mapping[PawnId, Collection[Condition]]


class Solved(NamedTuple):
    """A solution, with the pawn on each of its axes."""

    solution: Solution
    pawns: list[Pawn]


def solve_lane(state: State, quarry: Pawn, roots: Roots, budget: Budget) -> Solved | None:
    """Pursuers already shaken off are kept while they fit, so that one solution lasts the chase."""
    everyone = list(state.lanes[quarry.id].zones)
    left = state.opponents(quarry)
    for pursuers in [everyone] + ([left] if left != everyone else []):
        pawns = [quarry, *(state.pawns[pursuer] for pursuer in pursuers)]
        entrants = [entrant(state, pawn, roots.get(pawn.id, ())) for pawn in pawns]
        if solution := solve(entrants, rounds_left(state), budget):
            return Solved(solution, pawns)
    return None


def guides(state: State, quarry: Pawn, roots: Roots) -> list[Solved]:
    """The lane's solution or, over the budget, one for each pursuer alone at a steady speed."""
    if solved := solve_lane(state, quarry, roots, "table"):
        return [solved]
    own = entrant(state, quarry, roots.get(quarry.id, ()))
    duels = []
    for pursuer in state.opponents(quarry):
        speed = state.speed(state.pawns[pursuer])
        steady = Group(id=pursuer, name="", side="pursuers", speed=speed)
        rival = Entrant(runner_of(steady, state.rules), ("easy",), frozenset({Condition()}))
        solution = solve([own, rival], None, "any")
        assert solution
        duels.append(Solved(solution, [quarry, steady]))
    return duels


def look_up(solution: Solution, where: tuple[Indices, ...], left: int) -> tuple[Indices, Indices]:
    """The chance of escape and the gait, in states given as conditions and then a position."""
    left *= solution.has_refuge
    *conditions, position = where
    opened = np.minimum(position, solution.track.escaped - 1)
    return (
        solution.values[left][(*conditions, position, ESCAPE)],
        solution.policies[left][(*conditions, opened)],
    )


def best_gait(state: State, quarry: Pawn, known: Sequence[Solved] = ()) -> Gait:
    """Among several guides, the pursuer that is hardest to shake off decides.

    ``known`` are the guides of an earlier moment, which hold for all that can follow from it.
    """
    zones = state.lanes[quarry.id].zones

    def now(pawn: Pawn) -> Pawn:
        return state.pawns[pawn.id] if isinstance(pawn, Character) else pawn

    advised = []
    for solution, pawns in known or guides(state, quarry, {}):
        conditions = [
            np.array(chain.index[chain.runner.condition_of(now(pawn))])
            for chain, pawn in zip(solution.chains, pawns, strict=True)
        ]
        position = solution.track.index[tuple(zones[pawn.id] for pawn in pawns[1:])]
        escape, gait = look_up(solution, (*conditions, position), rounds_left(state) or 0)
        advised.append((float(escape), solution.chains[0].gaits[int(gait)]))
    return min(advised, key=lambda advice: advice[0])[1]


def advise(decision: Decision, known: Mapping[PawnId, Sequence[Solved]] | None = None) -> None:
    """Journal the gait of each quarry that leaves the choice to the solver."""
    state = decision.state
    if state.phase != "chase" or state.step != "pace":
        return
    for number in decision.open_lanes():
        quarry, turn = state.pawns[number], state.turn(number)
        if isinstance(quarry, Character) and quarry.gait == "best" and not turn.gait:
            gait = best_gait(state, quarry, known[number] if known else ())
            if gait != turn.advice:
                decision.add(GaitAdvised(number, gait))
