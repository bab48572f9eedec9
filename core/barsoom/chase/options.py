"""All that a character may choose in a round, and what each choice comes to on this ground."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from barsoom.base.errors import IllegalCommandError
from barsoom.base.message import Message, say
from barsoom.chase.commands import ChooseWay, Declare, SetKey
from barsoom.chase.decide import decide
from barsoom.chase.owed import owed_by, situation
from barsoom.chase.state import State
from barsoom.rules.checks import Check, Test, total
from barsoom.rules.gaits import GaitChoice
from barsoom.rules.round import EFFORT, HIDE, PACE, after_push
from barsoom.rules.tactics import AIMED
from barsoom.rules.terrain import Terrain
from barsoom.scenario.course import way_word
from barsoom.scenario.pawns import Character, PawnId

Choice = SetKey | Declare | ChooseWay


class Need(NamedTuple):
    """The target of a test. Of a ``secret`` one, only what the ground adds."""

    test: Test
    target: int
    secret: bool


class Upshot(NamedTuple):
    """What a round asks of a character. With no pace ``dice``, it hides or does not run."""

    dice: int
    detour: int
    needs: tuple[Need, ...]


class Offer(NamedTuple):
    """A choice that is not allowed has a ``refusal``. ``lanes`` are those that it bears on."""

    choice: Choice
    in_force: bool
    refusal: Message | None
    upshot: Upshot | None
    lanes: tuple[PawnId, ...]


def offers(state: State, who: PawnId) -> list[Offer]:
    """Each gait with the tactic now declared, then each tactic with the gait now taken."""
    if not isinstance(pawn := state.pawns.get(who), Character) or not state.opponents(pawn):
        raise IllegalCommandError(say("Only a character that is still running has choices."))
    gaits: list[GaitChoice] = [*pawn.gaits]
    if pawn.side == "pursued":
        gaits.append("best")
    found = [_offer(state, pawn, SetKey(who, "gait", gait), gait == pawn.gait) for gait in gaits]
    declared = (state.tactic(pawn) or "none", state.turn(who).aim)
    for choice in _tactics(state, pawn):
        found.append(_offer(state, pawn, choice, (choice.tactic, choice.aim) == declared))
    return found


def way_offers(state: State) -> list[Offer]:
    if not (number := state.next_fork):
        return []
    fork = state.course[number - 1]
    lanes = tuple(quarry for quarry, lane in state.lanes.items() if not lane.outcome)
    return [
        Offer(ChooseWay(way_word(fork, rank)), way is fork.taken, None, None, lanes)
        for rank, way in enumerate(fork.ways)
    ]


def _tactics(state: State, pawn: Character) -> Iterator[Declare]:
    if not state.rules.tactics or pawn.carried_by is not None:
        return
    yield Declare(pawn.id, "none")
    friends = [
        each.id
        for each in state.pawns.values()
        if each is not pawn and each.side == pawn.side and isinstance(each, Character)
        if each.carried_by is None and state.opponents(each)
    ]
    for tactic in state.rules.tactics:
        if tactic in AIMED:
            aims = friends if tactic == "help" else state.opponents(pawn)
            yield from (Declare(pawn.id, tactic, aim) for aim in aims)
        elif tactic == "push" or pawn.side == "pursued":
            yield Declare(pawn.id, tactic)


def _offer(state: State, pawn: Character, choice: SetKey | Declare, in_force: bool) -> Offer:
    try:
        after = decide(state, choice).state
    except IllegalCommandError as error:
        return Offer(choice, in_force, error.problems[0], None, ())
    return Offer(choice, in_force, None, _upshot(after, pawn.id), _lanes(state, pawn, choice))


def _lanes(state: State, pawn: Character, choice: SetKey | Declare) -> tuple[PawnId, ...]:
    if pawn.side == "pursuers":
        return tuple(state.opponents(pawn))
    others = [each for each, lane in state.lanes.items() if not lane.outcome and each != pawn.id]
    match choice:
        case Declare(tactic="help", aim=int(helped)):
            return (pawn.id, helped)
        case Declare(tactic="hinder" | "stand"):
            return (pawn.id, *others)
    return (pawn.id,)


def _upshot(state: State, who: PawnId) -> Upshot | None:
    """There is none for a choice that waits for the next round, or for advice."""
    pawn = state.pawns[who]
    assert isinstance(pawn, Character)
    if not state.pacing or not (roll := owed_by(state, pawn)):
        return None
    if roll.kind != PACE.name:
        return Upshot(0, 0, (Need(HIDE, roll.targets[0].total, False),))
    now = situation(state, pawn)
    if state.tactic(pawn) == "push":
        now = replace(now, meters=after_push(now.meters, state.rules))
    needs = tuple(_need(test, check) for test in EFFORT.tests if (check := test.check(now)))
    return Upshot(roll.dice, state.detour(pawn), needs)


def _need(test: Test, check: Check) -> Need:
    if check.secret_reach is None:
        return Need(test, check.target, False)
    return Need(
        test, total(tuple(part for part in check.parts if part[0] in Terrain._fields)), True
    )
