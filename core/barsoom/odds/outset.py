"""What is left of the round under way, or of the arrival and learning before the first."""

from collections.abc import Iterable

from msgspec.structs import replace

from barsoom.base.errors import InvalidInputError
from barsoom.base.message import say
from barsoom.chase.decide import begin
from barsoom.chase.owed import owed_by
from barsoom.chase.state import State, initial_state
from barsoom.odds.advice import best_gait
from barsoom.odds.runners import Outcomes, runner_of
from barsoom.rules.gaits import GaitChoice
from barsoom.scenario.pawns import Character, Pawn, PawnId, carrier_of
from barsoom.scenario.scenario import Scenario


def position(source: Scenario | State, gait: GaitChoice | None = None) -> State:
    """The state to work from. A scenario takes its gait first, which decides what is learnt."""
    if isinstance(source, Scenario):
        return begin(scenario_with_gait(source, gait), 0).state
    changed = with_gait(source, gait) if gait else source
    gaits = [getattr(changed.pawns[quarry], "gait", None) for quarry in source.lanes]
    if gait == "fly" and gait not in gaits:
        raise InvalidInputError(say("None of the pursued has wings. Use another gait."))
    return changed


def scenario_with_gait(scenario: Scenario, gait: GaitChoice | None) -> Scenario:
    pawns = position(initial_state(scenario, 0), gait).pawns
    return replace(scenario, pawns=tuple(pawns.values()))


def with_gait(state: State, gait: GaitChoice) -> State:
    """The state in which each quarry that can take this gait keeps to it."""
    pawns = dict(state.pawns)
    for pawn in pawns.values():
        free = pawn.id in state.lanes and not state.passenger_of(pawn.id)
        if free and isinstance(pawn, Character) and gait in (*pawn.gaits, "best"):
            pawns[pawn.id] = replace(pawn, gait=gait)
    return replace(state, pawns=pawns)


def lane_owner(state: State, pawn: Pawn) -> Pawn:
    return state.pawns[carrier_of(pawn) or pawn.id]


class Outset:
    """The moment from which these lanes are solved or sampled."""

    def __init__(self, state: State, quarries: Iterable[Pawn]) -> None:
        self.quarries = list(quarries)
        self.pacing = state.phase == "chase" and state.step == "pace"
        for quarry in self.quarries:
            if self.pacing and getattr(quarry, "gait", None) == "best":
                advised = replace(state.turn(quarry.id), advice=best_gait(state, quarry))
                state = replace(state, turns={**state.turns, quarry.id: advised})
        self.state = state
        self.pawns = [*self.quarries, *state.pursuers]
        self.owed = {pawn.id: owed_by(state, pawn) if self.pacing else None for pawn in self.pawns}
        self.outcomes = {pawn.id: self._outcomes(pawn) for pawn in self.pawns}
        self.roots = {pawn: {end for end, _ in ends} for pawn, ends in self.outcomes.items()}

    def reading(self, pawn: PawnId, opponent: PawnId) -> tuple[int | None, int | None]:
        """This round's pace against one opponent: the successes if rolled, else the target."""
        if roll := self.owed[pawn]:
            totals = (target.total for target in roll.targets if target.opponent == opponent)
            return None, next(totals, None)
        return (self.state.turn(pawn).successes or {}).get(opponent), None

    def races(self, quarry: PawnId, pursuer: PawnId) -> bool:
        """Whether this round's pace has yet to move this pursuer in this lane."""
        readings = (self.reading(quarry, pursuer), self.reading(pursuer, quarry))
        return self.pacing and (None, None) not in readings

    def _outcomes(self, pawn: Pawn) -> Outcomes:
        state = self.state
        paced = bool(self.owed[pawn.id]) or state.turn(pawn.id).successes is not None
        return runner_of(pawn, state.rules).rest_of_step(state, pawn, state.gait(pawn), paced)
