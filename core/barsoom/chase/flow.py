"""What follows by itself once nothing more is owed: moves, checks, rounds and phases."""

from collections.abc import Container

from msgspec.structs import replace

from barsoom.chase import events as e
from barsoom.chase.evolve import evolve
from barsoom.chase.owed import first_owed
from barsoom.chase.state import Phase, State
from barsoom.rules.zones import QUARRY_ZONE, after_falls, after_pace, reaches_refuge
from barsoom.scenario.pawns import Pawn, PawnId


class Draft:
    """The events of one action so far, and the state that they lead to."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[e.Event] = []

    def add(self, event: e.Event) -> None:
        self.state = evolve(self.state, event)
        self.events.append(event)

    def move(self, quarry: PawnId, pursuer: PawnId, zone: int, cause: e.Cause) -> None:
        start = self.state.lanes[quarry].zones[pursuer]
        if zone != start:
            self.add(e.Moved(quarry, pursuer, start, zone, cause))

    def open_lanes(self) -> list[PawnId]:
        return [quarry for quarry, lane in self.state.lanes.items() if not lane.outcome]


def advance(draft: Draft) -> None:
    """Go on until a roll is owed or every lane is closed."""
    while draft.open_lanes():
        phase = _phase_due(draft.state)
        if phase != draft.state.phase:
            draft.add(e.PhaseBegan(phase))
        state = draft.state
        if phase != "chase" or (state.step != "done" and first_owed(state)):
            return
        if state.step == "pace":
            _settle_pace(draft)
        elif state.step == "effort":
            _settle_round(draft)
        else:
            settle_collapses(draft, state.pawns)
            if draft.open_lanes():
                draft.add(e.RoundBegan(state.round + 1))
    if draft.state.phase != "over":
        draft.add(e.PhaseBegan("over"))


def check(draft: Draft, cause: e.Cause) -> None:
    """Close each lane in which the quarry is caught or has shaken everyone off."""
    for quarry in draft.open_lanes():
        zones = draft.state.lanes[quarry].zones
        captor = next((pursuer for pursuer, zone in zones.items() if zone == QUARRY_ZONE), None)
        if captor is not None:
            draft.add(e.LaneClosed(quarry, "caught", cause, captor))
        elif all(zone >= draft.state.rules.lost_zone for zone in zones.values()):
            draft.add(e.LaneClosed(quarry, "escaped", cause))


def check_refuge(draft: Draft) -> None:
    if reaches_refuge(draft.state.whole_rounds, draft.state.rules):
        for quarry in draft.open_lanes():
            draft.add(e.LaneClosed(quarry, "escaped", "refuge"))


def settle_collapses(draft: Draft, among: Container[PawnId]) -> None:
    """Deal with collapsed pawns outside the end of a round."""
    state = draft.state
    down = {p.id: None for p in state.pawns.values() if p.id in among and state.collapsed(p)}
    if down:
        _lose_ground(draft, dict.fromkeys(state.pawns, 0) | down)


def _phase_due(state: State) -> Phase:
    if state.scenario.start != "chase" and not state.under_way:
        phases: tuple[Phase, ...] = ("arrival", "learning")
        for phase in phases:
            # A learner's fall must not send the table back to the arrival.
            falls = state.falls if phase == state.phase else ()
            if first_owed(replace(state, phase=phase, falls=falls)):
                return phase
    return "chase"


def _settle_pace(draft: Draft) -> None:
    state = draft.state
    for quarry in draft.open_lanes():
        for pursuer, zone in state.lanes[quarry].zones.items():
            fled = (state.turn(quarry).successes or {}).get(pursuer)
            chased = (state.turn(pursuer).successes or {}).get(quarry)
            # A pair that the GM brought together in mid-round has no dice to compare.
            if fled is not None and chased is not None:
                draft.move(quarry, pursuer, after_pace(zone, fled - chased, state.rules), "pace")
    check(draft, "pace")
    draft.add(e.StepReached("effort"))


def _settle_round(draft: Draft) -> None:
    state = draft.state

    def ground(pawn: Pawn) -> int | None:
        return None if state.collapsed(pawn) else state.turn(pawn.id).ground

    _lose_ground(draft, {pawn.id: ground(pawn) for pawn in state.pawns.values()})
    draft.add(e.StepReached("done"))
    check_refuge(draft)


def _lose_ground(draft: Draft, ground: dict[PawnId, int | None]) -> None:
    state = draft.state
    for quarry in draft.open_lanes():
        zones = state.lanes[quarry].zones
        moved = after_falls(
            list(zones.values()), ground[quarry], [ground[each] for each in zones], state.rules
        )
        for pursuer, zone in zip(zones, moved, strict=True):
            collapse = ground[quarry] is None or ground[pursuer] is None
            draft.move(quarry, pursuer, zone, "collapse" if collapse else "falls")
    check(draft, "falls")
