"""The rounds that lie ahead of some pawns."""

from collections.abc import Sequence
from typing import NamedTuple

from barsoom.chase.state import State
from barsoom.rules.gaits import Gait
from barsoom.scenario.pawns import Character, Pawn

# Between gaits that do as well, the first is taken.
_PREFERENCE: tuple[Gait, ...] = ("easy", "fly", "great")


class Option(NamedTuple):
    """One way for a pawn to play a round. A group's gait is never read."""

    gait: Gait = "easy"


# The options of each pawn, in order of preference. A pursuer has one.
Stage = tuple[tuple[Option, ...], ...]


class Itinerary(NamedTuple):
    """The last of the ``stages`` is round ``last_round``. With no ``tail``, the refuge follows."""

    stages: tuple[Stage, ...]
    tail: Stage | None
    last_round: int

    def left(self, number: int) -> int:
        """How many stages are left at the start of this round."""
        return max(0, self.last_round - number + 1)

    def stage(self, number: int) -> Stage:
        stage = self.stages[-left] if (left := self.left(number)) else self.tail
        assert stage
        return stage

    def options(self, axis: int) -> tuple[Option, ...]:
        """All that one pawn may ever play."""
        stages = dict.fromkeys((*self.stages, *filter(None, [self.tail])))
        return tuple(dict.fromkeys(option for stage in stages for option in stage[axis]))


def itinerary_of(state: State, pawns: Sequence[Pawn], refuge: bool = True) -> Itinerary:
    """From the round under way. A lane that is reopened past the refuge has that one round."""
    stage = tuple(map(_options, pawns))
    if refuge and state.rules.refuge_round:
        last = max(state.rules.refuge_round, state.whole_rounds + 1)
        return Itinerary((stage,) * (last - state.whole_rounds), None, last)
    return Itinerary((), stage, state.whole_rounds)


def _options(pawn: Pawn) -> tuple[Option, ...]:
    if not isinstance(pawn, Character):
        return (Option(),)
    if pawn.gait == "best":
        return tuple(Option(gait) for gait in _PREFERENCE if gait in pawn.gaits)
    return (Option(pawn.gait),)
