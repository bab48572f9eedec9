"""The events engine: whole chases on the real state machine."""

import numpy as np
from msgspec.structs import replace

from barsoom.chase.commands import RollDice
from barsoom.chase.decide import decide
from barsoom.chase.evolve import replay
from barsoom.chase.owed import first_owed
from barsoom.chase.state import State
from barsoom.odds.exact.advice import advice, advised, guides
from barsoom.odds.model.itinerary import pursuers_of
from barsoom.odds.model.outset import Outset
from barsoom.odds.model.policy import Strategy
from barsoom.odds.sampling.counting import Endings, ending_in
from barsoom.odds.watch import checkpoint
from barsoom.scenario.pawns import PawnId


class EventsEngine:
    def __init__(self, state: State, last_round: int, strategy: Strategy | None = None) -> None:
        self._strategy = strategy
        self.state = state
        self.last_round = last_round
        running = (state.pawns[quarry] for quarry, lane in state.lanes.items() if not lane.outcome)
        on_best = [quarry for quarry in running if getattr(quarry, "gait", None) == "best"]
        on_best = [] if strategy else on_best
        roots = Outset(advised(state, on_best), on_best).roots if on_best else {}
        # Solved once: a lane near the budget would be solved anew in every run.
        self._guides = {quarry.id: guides(state, quarry, roots) for quarry in on_best}

    def play_out(self, seed: int) -> State:
        state, advised_in = replace(self.state, seed=seed), None
        while state.round <= self.last_round and (roll := first_owed(state)):
            checkpoint()
            if advised_in != state.round:
                state, advised_in = self._advised(state), state.round
            state = decide(state, RollDice(roll.pawn)).state
        return state

    def play(self, runs: int, random: np.random.Generator) -> dict[PawnId, Endings]:
        seeds = random.integers(2**53, size=runs).tolist()
        ends = list(map(self.play_out, seeds))
        endings = {}
        for quarry in self.state.lanes:
            pursuers = pursuers_of(self.state, self.state.pawns[quarry])
            by_run = np.array([ending_in(end, quarry, pursuers) for end in ends])
            endings[quarry] = Endings(*by_run.T)
        return endings

    def _advised(self, state: State) -> State:
        if self._strategy:
            return advised(state, state.pawns.values(), self._strategy)
        return replay(state, advice(state, self._guides)) if self._guides else state


def telling_seeds(state: State, last_round: int, runs: int) -> dict[str, int]:
    """The seeds of the shortest, a typical and the longest of some sampled chases."""
    engine = EventsEngine(state, last_round)
    by_length = sorted(range(runs), key=lambda seed: engine.play_out(seed).round)
    return {"shortest": by_length[0], "typical": by_length[runs // 2], "longest": by_length[-1]}
