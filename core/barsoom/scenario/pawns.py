"""Who runs: characters with ratings, and groups with a fixed speed."""

from typing import Literal

from msgspec import Struct

from barsoom.base.message import Persona
from barsoom.rules.gaits import Gait, GaitChoice, gaits_of, stride
from barsoom.rules.harm import Meters
from barsoom.rules.mastery import Mastery, Skill, Training
from barsoom.rules.ratings import Ladder, Rating
from barsoom.rules.zones import START_ZONE

Side = Literal["pursued", "pursuers"]
PawnId = int


class _Pawn(Struct, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    id: PawnId
    name: str
    side: Side
    gender: Literal["f", "m"] | None = None
    plural: bool | None = None
    zone: int = START_ZONE
    own_dice: bool = False
    modifier: int = 0
    modifier_reason: str = ""

    @property
    def persona(self) -> Persona:
        guess = isinstance(self, Group) and self.name.lower().endswith(("s", "x"))
        return Persona(self.name, self.gender, guess if self.plural is None else self.plural)


class Group(_Pawn, frozen=True, kw_only=True):
    speed: Rating


class Character(_Pawn, frozen=True, kw_only=True):
    strength: Rating
    agility: Rating
    mass: Rating
    resistance: Rating
    breath: Rating
    fly: Rating | None = None
    gait: GaitChoice = "easy"
    careless: bool = False
    leap_target: Rating = "3.4"
    flight_target: Rating = "3.5"
    leap_mastery: Mastery = "untrained"
    flight_mastery: Mastery = "untrained"
    leap_eased: int = 0
    flight_eased: int = 0
    exhaustion: int = 0
    wounds: int = 0
    carried_by: PawnId | None = None

    @property
    def winged(self) -> bool:
        return self.fly is not None

    @property
    def gaits(self) -> tuple[Gait, ...]:
        return gaits_of(self.winged)

    @property
    def natural_gait(self) -> Gait:
        return "fly" if self.winged else "easy"

    @property
    def meters(self) -> Meters:
        return Meters(self.exhaustion, self.wounds)

    def training(self, skill: Skill) -> Training:
        if skill == "flight":
            return Training(self.flight_mastery, self.flight_eased)
        return Training(self.leap_mastery, self.leap_eased)

    def secret_target(self, skill: Skill) -> Rating:
        return self.flight_target if skill == "flight" else self.leap_target

    def skill_rating(self, skill: Skill) -> Rating:
        return self.fly if self.fly and skill == "flight" else self.agility


Pawn = Character | Group


def speed_of(pawn: Pawn, gait: Gait, ladder: Ladder) -> Rating:
    return pawn.speed if isinstance(pawn, Group) else stride(pawn.strength, gait, ladder).speed


def carrier_of(pawn: Pawn) -> PawnId | None:
    return pawn.carried_by if isinstance(pawn, Character) else None
