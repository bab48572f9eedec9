"""Two lines for a player as a round ends: what happened to their character, and what comes."""

from collections.abc import Iterator, Sequence

from barsoom.base.message import Message, join, say
from barsoom.chase.history import Moment
from barsoom.chase.views import PawnView, View, view
from barsoom.scenario.pawns import PawnId
from barsoom.text import words
from barsoom.text.telling.ground import place_name
from barsoom.text.telling.lines import Line
from barsoom.text.telling.status import fate


def round_report(path: Sequence[Moment], depth: int, pawn: PawnId) -> list[Line]:
    before, after = path[depth].before, path[depth].state
    ends = after.round > before.round or (after.phase == "over" != before.phase)
    if not (ends and before.under_way and pawn in after.pawns):
        return []
    while path[depth].before.round == before.round and depth:
        depth -= 1
    start, now = view(path[depth].state, secrets=False), view(after, secrets=False)
    if pawn not in start.pawns or not start.pawns[pawn].running:
        return []
    was, own = start.pawns[pawn], now.pawns[pawn]
    happened = [*_ground(was, start, own, now), *_harm(was, own)]
    return [
        Line("yours", say("Your round {n}: {facts}.", n=before.round, facts=happened)),
        Line("yours", _next(own, now)),
    ]


def _gap(pawn: PawnView, now: View) -> int:
    """The zone of its nearest pursuer, or its own behind its nearest quarry."""
    if pawn.lane:
        zones = list(pawn.lane.zones.values())
    else:
        lanes = (each.lane for each in now.side("pursued") if each.lane)
        zones = [lane.zones[pawn.id] for lane in lanes if not lane.outcome]
    return min(zones, default=now.rules.lost_zone)


def _ground(was: PawnView, start: View, own: PawnView, now: View) -> Iterator[Message]:
    if own.lane and own.lane.outcome:
        yield words.OUTCOMES[own.lane.outcome]
    elif not own.running:
        yield say("nobody is left to chase")
    elif (old := _gap(was, start)) == (new := _gap(own, now)):
        yield say("the gap holds, at zone {n}", n=new)
    else:
        yield say("the gap goes from zone {old} to {new}", old=old, new=new)


def _harm(was: PawnView, own: PawnView) -> Iterator[Message]:
    if was.character and own.character:
        tired, hurt = (
            b - a for a, b in zip(was.character.meters, own.character.meters, strict=True)
        )
        if tired:
            yield say("exhaustion {n:+d}", n=tired)
        if hurt:
            yield say("wounds {n:+d}", n=hurt)


def _next(own: PawnView, now: View) -> Message:
    if not own.running:
        return fate(own, now) if own.lane else say("Your chase is over.")
    parts = [place_name(now.stretch, now.round)] if now.stretch else []
    if roll := now.owed_by(own.id):
        parts.append(words.count_dice(roll.dice))
    if own.character and own.character.penalty:
        parts.append(say("penalty {n:+d}", n=own.character.penalty))
    if own.modifier:
        parts.append(say("modifier {n:+d}", n=own.modifier))
    if (left := now.rules.refuge_round - now.round + 1) > 0:
        parts.append(say("{n} {n:round|rounds} to the refuge", n=left))
    return say(
        "Next: {roll}", roll=join(parts or [words.when(now.phase, now.round)], ".", separator="")
    )
