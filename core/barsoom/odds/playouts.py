"""The events engine: whole chases on the real state machine."""

import numpy as np
from msgspec.structs import replace

from barsoom.chase.commands import RollDice
from barsoom.chase.decide import decide
from barsoom.chase.flow import Draft
from barsoom.chase.owed import first_owed
from barsoom.chase.pawns import Character, PawnId
from barsoom.chase.state import State
from barsoom.odds.advice import advise
from barsoom.odds.tally import Endings
from barsoom.rules.harm import Meters


def play_out(state: State, seed: int, last_round: int) -> State:
    draft = Draft(replace(state, seed=seed))
    advise(draft)
    while draft.state.round <= last_round and (roll := first_owed(draft.state)):
        draft = decide(draft.state, RollDice(roll.pawn))
        advise(draft)
    return draft.state


class EventsEngine:
    def __init__(self, state: State, last_round: int) -> None:
        self.state = state
        self.last_round = last_round

    def play(self, runs: int, random: np.random.Generator) -> dict[PawnId, Endings]:
        seeds = random.integers(2**53, size=runs).tolist()
        ends = [play_out(self.state, seed, self.last_round) for seed in seeds]
        return {
            quarry: Endings(
                *map(np.array, zip(*(_ending(end, quarry) for end in ends), strict=True))
            )
            for quarry in self.state.lanes
        }


def _ending(state: State, quarry: PawnId) -> tuple[bool, bool, int, int, int]:
    lane, pawn = state.lanes[quarry], state.pawns[quarry]
    meters = pawn.meters if isinstance(pawn, Character) else Meters()
    return (lane.outcome == "escaped", lane.outcome == "caught", lane.closed_in, *meters)


def telling_seeds(state: State, last_round: int, runs: int) -> dict[str, int]:
    """The seeds of the shortest, a typical and the longest of some sampled chases."""
    by_length = sorted(range(runs), key=lambda seed: play_out(state, seed, last_round).round)
    return {"shortest": by_length[0], "typical": by_length[runs // 2], "longest": by_length[-1]}
