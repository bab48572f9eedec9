"""The scenario that follows a chase."""

from msgspec.structs import replace

from barsoom.chase.state import State
from barsoom.scenario.pawns import Character, Pawn, unmodified
from barsoom.scenario.scenario import Scenario


def next_chase(state: State, rest: bool) -> Scenario:
    """The same cast, with its mastery and harm. A rest clears exhaustion, not wounds."""

    def carried_over(pawn: Pawn) -> Pawn:
        pawn = replace(unmodified(pawn), zone=state.start_zone(pawn))
        if not isinstance(pawn, Character):
            return pawn
        exhaustion = 0 if rest else pawn.exhaustion
        return replace(
            pawn,
            exhaustion=exhaustion,
            careless=False,
            carried_by=None,
            leap_eased=0,
            flight_eased=0,
        )

    pawns = tuple(map(carried_over, (*state.pawns.values(), *state.waiting.values())))
    return replace(state.scenario, start="chase", rules=state.rules, pawns=pawns)
