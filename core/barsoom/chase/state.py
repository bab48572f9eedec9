"""Where a chase stands. Only ``evolve`` makes a new state from an old one."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from barsoom.chase.letters import first_letters
from barsoom.rules.checks import FallCause
from barsoom.rules.gaits import Gait
from barsoom.rules.harm import Harm, is_collapsed
from barsoom.rules.mastery import Skill
from barsoom.rules.ratings import Rating
from barsoom.rules.ruleset import Ruleset
from barsoom.rules.zones import Outcome
from barsoom.scenario.pawns import Character, Pawn, PawnId, carrier_of, speed_of
from barsoom.scenario.scenario import Scenario, Start

Phase = Start | Literal["over"]
Step = Literal["pace", "effort", "done"]
Lesson = Skill | Literal["stop"]

# Some chases never end, so unattended play stops here unless told otherwise.
MAX_ROUNDS = 200


class Lane(Struct, frozen=True):
    """The zone of each pursuer behind one quarry."""

    zones: Mapping[PawnId, int]
    outcome: Outcome | None = None
    closed_in: int = 0


class Fall(Struct, frozen=True, omit_defaults=True):
    """A fall whose damage has yet to be rolled."""

    pawn: PawnId
    cause: FallCause
    harm: Harm = "stun"


class Turn(Struct, frozen=True):
    """What one pawn has done in this round."""

    gait: Gait | None = None
    advice: Gait | None = None
    successes: Mapping[PawnId, int] | None = None
    tested: tuple[str, ...] = ()
    ground: int = 0
    sits_out: bool = False


class Record(Struct, frozen=True):
    """What one pawn has done since the start."""

    first_name: str
    letter: str
    arrived: bool = False
    lesson: Lesson | None = None
    leap_attempts: int = 0
    flight_attempts: int = 0
    falls: int = 0

    def attempts(self, skill: Skill) -> int:
        return self.flight_attempts if skill == "flight" else self.leap_attempts


_FRESH_TURN = Turn()


class State(Struct, frozen=True, kw_only=True):
    scenario: Scenario
    seed: int
    rules: Ruleset
    phase: Phase
    round: int = 0
    step: Step = "done"
    pawns: Mapping[PawnId, Pawn]
    lanes: Mapping[PawnId, Lane]
    records: Mapping[PawnId, Record]
    turns: Mapping[PawnId, Turn]
    falls: tuple[Fall, ...] = ()

    @property
    def pursuers(self) -> list[Pawn]:
        return [pawn for pawn in self.pawns.values() if pawn.side == "pursuers"]

    @property
    def mid_round(self) -> bool:
        """Whether dice have been rolled in a round that is not over."""
        paced = any(turn.successes is not None for turn in self.turns.values())
        return self.step == "effort" or (self.step == "pace" and paced)

    @property
    def under_way(self) -> bool:
        """Whether anyone has rolled for pace yet. Until then, arrival and learning can resume."""
        return self.whole_rounds > 0 or self.mid_round

    @property
    def whole_rounds(self) -> int:
        return self.round if self.step == "done" else self.round - 1

    def turn(self, pawn: PawnId) -> Turn:
        return self.turns.get(pawn, _FRESH_TURN)

    def gait(self, pawn: Pawn) -> Gait:
        """The gait that counts in this round. A group's is never read."""
        if not isinstance(pawn, Character):
            return "easy"
        turn = self.turn(pawn.id)
        if turn.gait:
            return turn.gait
        if pawn.gait != "best":
            return pawn.gait
        return turn.advice if turn.advice in pawn.gaits else pawn.natural_gait

    def speed(self, pawn: Pawn) -> Rating:
        return speed_of(pawn, self.gait(pawn), self.rules.ladder)

    def collapsed(self, pawn: Pawn) -> bool:
        return isinstance(pawn, Character) and is_collapsed(pawn.meters, self.rules)

    def lane_of(self, quarry: Pawn) -> Lane:
        """A quarry's lane, or its carrier's."""
        return self.lanes[carrier_of(quarry) or quarry.id]

    def passenger_of(self, carrier: PawnId) -> Pawn | None:
        return next((pawn for pawn in self.pawns.values() if carrier_of(pawn) == carrier), None)

    def opponents(self, pawn: Pawn) -> list[PawnId]:
        """Those with whom this pawn still shares an open lane."""
        lost = self.rules.lost_zone
        if pawn.side == "pursuers":
            return [
                quarry
                for quarry, lane in self.lanes.items()
                if not lane.outcome and lane.zones[pawn.id] < lost
            ]
        lane = self.lane_of(pawn)
        return [] if lane.outcome else [each for each, zone in lane.zones.items() if zone < lost]


def initial_state(scenario: Scenario, seed: int) -> State:
    """The state before any event."""
    zones = {pawn.id: pawn.zone for pawn in scenario.pawns if pawn.side == "pursuers"}
    letters = first_letters(scenario.pawns)
    return State(
        scenario=scenario,
        seed=seed,
        rules=scenario.rules,
        phase=scenario.start,
        pawns={pawn.id: pawn for pawn in scenario.pawns},
        lanes={
            pawn.id: Lane(zones)
            for pawn in scenario.pawns
            if pawn.side == "pursued" and carrier_of(pawn) is None
        },
        records={pawn.id: Record(pawn.name, letters[pawn.id]) for pawn in scenario.pawns},
        turns={},
    )
