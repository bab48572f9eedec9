"""Decides one roll: its dice, its successes and what they do to the pawn."""

from barsoom.base.errors import IllegalCommandError, InvalidInputError
from barsoom.base.message import say
from barsoom.chase import events as e
from barsoom.chase.commands import Force, RollDice
from barsoom.chase.decision import Decision
from barsoom.chase.owed import Roll, owed_by
from barsoom.chase.state import Fall, State
from barsoom.rules.dice import Dice, count_successes, faces_of, rolls_again, throw
from barsoom.rules.harm import (
    Meters,
    after_breath,
    after_fall,
    is_collapsed,
    keeps_breath,
    penalties,
)
from barsoom.rules.mastery import HARM, Quality, after_test, quality_of
from barsoom.rules.zones import ground_lost
from barsoom.scenario.pawns import Character, Pawn, PawnId


class SixesOwedError(InvalidInputError):
    """Typed dice hold sixes that must be rolled again before they can be read."""

    def __init__(self, command: RollDice, sixes: list[int]) -> None:
        super().__init__(
            say(
                "Roll {n:the 6|the sixes} again and type {n:the new face|the new faces} ({n}).",
                n=len(sixes),
            )
        )
        self.command = command
        self.sixes = sixes


def roll_dice(decision: Decision, command: RollDice) -> None:
    state = decision.state
    roll = _owed(state, command.pawn)
    if command.dice is None:
        identity = (state.seed, state.phase, state.round, roll.pawn, roll.kind)
        attempt = (roll.skill if roll.kind == "learning" else "", roll.attempt, command.reroll)
        dice = throw("/".join(map(str, identity + attempt)), roll.dice, roll.reach)
    else:
        dice = _real_dice(command, command.dice, roll, state.pawns[roll.pawn])
    successes = tuple(count_successes(dice, target.total) for target in roll.targets)
    quality = None
    if roll.skill:
        quality = quality_of(successes[0], dice.count(1), roll.dice, state.rules)
    passed = keeps_breath(successes[0], state.rules) if roll.kind == "breath" else None
    origin: e.Origin = "rolled" if command.dice is None else "typed"
    _apply(decision, e.Rolled(roll, dice, successes, origin, command.reroll, quality, passed))


def force(decision: Decision, command: Force) -> None:
    roll = _owed(decision.state, command.pawn)
    if roll.kind in ("pace", "damage"):
        raise IllegalCommandError(
            say("Only a learning, footing or breath test can be forced. Type the dice instead.")
        )
    passed = command.quality not in HARM if roll.kind == "breath" else None
    quality = command.quality if roll.skill else None
    _apply(decision, e.Rolled(roll, (), (), "forced", quality=quality, passed=passed))


def _owed(state: State, pawn: PawnId) -> Roll:
    if roll := owed_by(state, state.pawns[pawn]):
        return roll
    raise IllegalCommandError(
        say("{who} {who:owes|owe} no roll now.", who=state.pawns[pawn].persona)
    )


def _real_dice(command: RollDice, dice: Dice, roll: Roll, pawn: Pawn) -> Dice:
    if len(dice) != roll.dice:
        raise InvalidInputError(
            say(
                "{who} {who:rolls|roll} {n} {n:die|dice} here, and you typed {typed}.",
                who=pawn.persona,
                n=roll.dice,
                typed=len(dice),
            )
        )
    if sixes := [index for index, die in enumerate(dice) if rolls_again(die, roll.reach)]:
        raise SixesOwedError(command, sixes)
    return tuple(_as_needed(die, roll.reach) for die in dice)


def _as_needed(die: int, reach: int) -> int:
    """A player may roll a 6 again out of habit; the extra faces change nothing."""
    total = 0
    for face in faces_of(die):
        total += face
        if not rolls_again(total, reach):
            break
    return total


def _apply(decision: Decision, rolled: e.Rolled) -> None:
    roll, rules = rolled.roll, decision.state.rules
    pawn = decision.state.pawns[roll.pawn]
    if roll.kind == "pace":
        _fix_gaits(decision, pawn)
    decision.add(rolled)
    if not isinstance(pawn, Character):
        return
    if rolled.passed is not None:
        _harm(decision, pawn, after_breath(pawn.meters, rolled.passed, rules))
    elif rolled.quality:
        _read_table(decision, pawn, roll, rolled.quality)
    elif roll.fall:
        _harm(decision, pawn, after_fall(pawn.meters, roll.fall.harm, rolled.successes[0], rules))
        passenger = decision.state.passenger_of(pawn.id)
        if passenger and not decision.state.collapsed(passenger):
            decision.add(e.Fell(Fall(passenger.id, "passenger")))


def _fix_gaits(decision: Decision, roller: Pawn) -> None:
    """A quarry's gait is fixed by its own pace roll, and a pursuer's by the round's first."""
    for pawn in (roller, *decision.state.pursuers):
        if isinstance(pawn, Character) and not decision.state.turn(pawn.id).gait:
            decision.add(e.GaitFixed(pawn.id, decision.state.gait(pawn)))


def _harm(decision: Decision, pawn: Character, meters: Meters) -> None:
    if meters != pawn.meters:
        rules = decision.state.rules
        penalty = sum(penalties(meters, rules))
        decision.add(e.Harmed(pawn.id, *meters, penalty, is_collapsed(meters, rules)))


def _read_table(decision: Decision, pawn: Character, roll: Roll, quality: Quality) -> None:
    assert roll.skill
    training = after_test(pawn.training(roll.skill), quality)
    if training != pawn.training(roll.skill):
        decision.add(e.Trained(pawn.id, roll.skill, *training))
    if quality in HARM:
        decision.add(e.Fell(Fall(pawn.id, roll.skill, HARM[quality])))
    if roll.kind == "footing" and (zones := ground_lost(quality, decision.state.rules)):
        decision.add(e.LostGround(pawn.id, zones))
