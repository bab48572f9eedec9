"""The state that odds are asked of: where a chase stands or a scenario starts, with some gait."""

from msgspec.structs import replace

from barsoom.base.errors import InvalidInputError
from barsoom.base.message import say
from barsoom.chase.decide import begin
from barsoom.chase.state import State, initial_state
from barsoom.rules.gaits import GaitChoice
from barsoom.scenario.pawns import Character, Pawn
from barsoom.scenario.scenario import Scenario


def position(source: Scenario | State, gait: GaitChoice | None = None) -> State:
    """A scenario takes its gait first, which decides what is learnt."""
    if isinstance(source, Scenario):
        return begin(scenario_with_gait(source, gait), 0).state
    changed = with_gait(source, gait) if gait else source
    gaits = [getattr(changed.pawns[quarry], "gait", None) for quarry in source.lanes]
    if gait == "fly" and gait not in gaits:
        raise InvalidInputError(say("None of the pursued has wings. Use another gait."))
    return changed


def is_free(state: State, pawn: Pawn) -> bool:
    """Whether it is a quarry that chooses its gait."""
    in_a_lane = pawn.id in state.lanes and not state.passenger_of(pawn.id)
    return in_a_lane and isinstance(pawn, Character)


def scenario_with_gait(scenario: Scenario, gait: GaitChoice | None) -> Scenario:
    pawns = position(initial_state(scenario, 0), gait).pawns
    return replace(scenario, pawns=tuple(pawns.get(each.id, each) for each in scenario.pawns))


def with_gait(state: State, gait: GaitChoice) -> State:
    """The state in which each quarry that can take this gait keeps to it."""
    pawns = dict(state.pawns)
    for pawn in pawns.values():
        if is_free(state, pawn) and isinstance(pawn, Character) and gait in (*pawn.gaits, "best"):
            pawns[pawn.id] = replace(pawn, gait=gait, unaware=pawn.unaware and pawn.gait == gait)
    return replace(state, pawns=pawns)
