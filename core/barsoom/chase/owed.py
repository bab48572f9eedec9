"""Which rolls are owed, derived from the steps already done and never from a turn counter."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from barsoom.chase.state import Fall, State
from barsoom.rules.dice import SIDES
from barsoom.rules.gaits import Gait, skill_of, tests_breath
from barsoom.rules.harm import falling_mass, penalties
from barsoom.rules.mastery import Skill, skill_target
from barsoom.rules.ratings import Rating
from barsoom.scenario.pawns import Character, Pawn, PawnId

RollKind = Literal["pace", "breath", "footing", "learning", "damage"]
Source = Literal[
    "speed", "wings", "breath", "secret", "eased", "stress", "resistance",
    "exhaustion", "wounds", "modifier",
]  # fmt: skip
Part = tuple[Source, int]


class Target(Struct, frozen=True, omit_defaults=True):
    """A number to reach, and where each part of it comes from."""

    parts: tuple[Part, ...]
    opponent: PawnId | None = None

    @property
    def total(self) -> int:
        return sum(amount for _, amount in self.parts)


class Roll(Struct, frozen=True, omit_defaults=True):
    """One roll that a pawn owes. Sixes are rolled again until they come to ``reach``."""

    pawn: PawnId
    kind: RollKind
    rating: Rating
    dice: int
    targets: tuple[Target, ...]
    reach: int
    gait: Gait | None = None
    skill: Skill | None = None
    fall: Fall | None = None
    attempt: int = 0
    secret: bool = False


def owed_rolls(state: State) -> Iterator[Roll]:
    """The next roll of each pawn that owes one, in the default order."""
    for pawn in state.pawns.values():
        if roll := owed_by(state, pawn):
            yield roll


def first_owed(state: State) -> Roll | None:
    return next(owed_rolls(state), None)


def owed_by(state: State, pawn: Pawn) -> Roll | None:
    if state.phase == "chase" and state.step == "pace":
        return _pace(state, pawn)
    if not isinstance(pawn, Character) or not _able(state, pawn):
        return None
    for fall in state.falls:
        if fall.pawn == pawn.id:
            return damage_roll(state, pawn, fall)
    if state.phase == "arrival" and falls_on_arrival(state, pawn):
        return damage_roll(state, pawn, Fall(pawn.id, "arrival"))
    if state.phase == "learning" and (skill := lesson_of(state, pawn)):
        return _skill_test(state, pawn, "learning", skill)
    return _effort(state, pawn) if state.phase == "chase" else None


def falls_on_arrival(state: State, pawn: Character) -> bool:
    started_there = state.scenario.start == "arrival" and not state.under_way
    return started_there and pawn.careless and not state.records[pawn.id].arrived


def lesson_of(state: State, pawn: Character) -> Skill | None:
    """What a character still tries to learn before the chase."""
    record = state.records[pawn.id]
    if state.scenario.start == "chase" or state.under_way:
        return None
    if record.lesson == "stop" or pawn.carried_by is not None:
        return None
    flies = record.lesson == "flight" if record.lesson else pawn.gait in ("fly", "best")
    skill: Skill = "flight" if flies and pawn.winged else "leap"
    tired_of_it = record.attempts(skill) >= state.rules.learning_attempts
    return None if tired_of_it or pawn.training(skill).mastery != "untrained" else skill


def pace_target(state: State, pawn: Pawn, opponent: Pawn) -> Target:
    parts: list[Part] = [("speed", state.rules.ladder[state.speed(opponent)])]
    if isinstance(pawn, Character) and pawn.winged and state.rules.wing_bonus:
        parts.append(("wings", -state.rules.wing_bonus))
    return Target((*parts, *_handicaps(state, pawn)), opponent.id)


def damage_roll(state: State, pawn: Character, fall: Fall) -> Roll:
    ladder = state.rules.ladder
    mass = falling_mass(pawn.mass, fall.cause == "flight", state.rules)
    target = Target((("resistance", ladder[pawn.resistance]),))
    attempt = state.records[pawn.id].falls
    return Roll(
        pawn.id, "damage", mass, ladder[mass], (target,), target.total, fall=fall, attempt=attempt
    )


def _able(state: State, pawn: Pawn) -> bool:
    return not state.collapsed(pawn) and bool(state.opponents(pawn))


def _pace(state: State, pawn: Pawn) -> Roll | None:
    turn = state.turn(pawn.id)
    carried = pawn.side == "pursued" and pawn.id not in state.lanes
    if turn.successes is not None or turn.sits_out or carried or state.collapsed(pawn):
        return None
    targets = tuple(
        pace_target(state, pawn, state.pawns[opponent])
        for opponent in state.opponents(pawn)
        if not state.turn(opponent).sits_out
    )
    if not targets:
        return None
    speed = state.speed(pawn)
    reach = max(target.total for target in targets)
    gait = state.gait(pawn) if isinstance(pawn, Character) else None
    return Roll(pawn.id, "pace", speed, state.rules.ladder[speed], targets, reach, gait)


def _effort(state: State, pawn: Character) -> Roll | None:
    turn, gait, ladder = state.turn(pawn.id), state.gait(pawn), state.rules.ladder
    if turn.successes is None:
        return None
    if tests_breath(gait) and not turn.breathed:
        target = Target((("breath", ladder[state.rules.breath_target]), *_handicaps(state, pawn)))
        return Roll(pawn.id, "breath", pawn.breath, ladder[pawn.breath], (target,), target.total)
    if turn.footed or pawn.training(skill_of(gait)).mastery == "perfect":
        return None
    return _skill_test(state, pawn, "footing", skill_of(gait))


def _skill_test(state: State, pawn: Character, kind: RollKind, skill: Skill) -> Roll:
    training, ladder = pawn.training(skill), state.rules.ladder
    base = skill_target(skill, training, pawn.secret_target(skill), state.rules)
    secret = training.mastery == "untrained"
    parts: list[Part] = [("stress", base)]
    if secret:
        chosen = ladder[pawn.secret_target(skill)]
        parts = [("secret", chosen)]
        if base < chosen:
            parts.append(("eased", base - chosen))
    handicaps = _handicaps(state, pawn)
    # Rolling sixes again as for the highest secret target gives nothing away.
    reach = (SIDES if secret else base) + sum(amount for _, amount in handicaps)
    rating = pawn.skill_rating(skill)
    attempt = state.records[pawn.id].attempts(skill) if kind == "learning" else 0
    targets = (Target((*parts, *handicaps)),)
    return Roll(
        pawn.id, kind, rating, ladder[rating], targets, reach, None, skill, None, attempt, secret
    )


def _handicaps(state: State, pawn: Pawn) -> list[Part]:
    tired, hurt = penalties(pawn.meters, state.rules) if isinstance(pawn, Character) else (0, 0)
    parts: list[Part] = [("exhaustion", tired), ("wounds", hurt), ("modifier", pawn.modifier)]
    return [part for part in parts if part[1]]
