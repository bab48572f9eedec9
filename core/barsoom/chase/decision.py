"""What ``decide`` builds up."""

from barsoom.chase import events as e
from barsoom.chase.evolve import evolve
from barsoom.chase.state import State
from barsoom.rules.zones import Cause
from barsoom.scenario.pawns import PawnId


class Decision:
    """The events of one action so far, and the state that they lead to."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.events: list[e.Event] = []

    def add(self, *events: e.Event) -> None:
        for event in events:
            self.state = evolve(self.state, event)
        self.events += events

    def follow(self, later: "Decision") -> None:
        """Takes on a decision that started from this one's state."""
        self.state = later.state
        self.events += later.events

    def move(self, quarry: PawnId, pursuer: PawnId, zone: int, cause: Cause) -> None:
        start = self.state.lanes[quarry].zones[pursuer]
        if zone != start:
            self.add(e.Moved(quarry, pursuer, start, zone, cause))

    def open_lanes(self) -> list[PawnId]:
        return [quarry for quarry, lane in self.state.lanes.items() if not lane.outcome]
