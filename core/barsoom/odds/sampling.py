"""Plays many chases, a batch at a time."""

from collections.abc import Callable
from time import perf_counter

import numpy as np

from barsoom.chase.state import MAX_ROUNDS, State
from barsoom.odds.fast import FastEngine
from barsoom.odds.playouts import EventsEngine
from barsoom.odds.results import Engine, Sample
from barsoom.odds.tally import Tally

# The fast batch is small enough to stay in the processor's cache.
_BATCH = {"fast": 32_768, "events": 50}


def sample(
    state: State,
    runs: int,
    seed: int,
    engine: Engine = "fast",
    max_rounds: int = MAX_ROUNDS,
    go_on: Callable[[int], bool] = lambda done: True,
) -> Sample:
    """``go_on`` hears how many runs are done after each batch, and can stop the rest."""
    started = perf_counter()
    player = (FastEngine if engine == "fast" else EventsEngine)(
        state, state.whole_rounds + max_rounds
    )
    random = np.random.Generator(np.random.SFC64(seed % 2**64))
    tally = Tally(state)
    while tally.runs < runs:
        batch = min(_BATCH[engine], runs - tally.runs)
        tally.add(batch, player.play(batch, random))
        if not go_on(tally.runs):
            break
    return tally.report(perf_counter() - started, interrupted=tally.runs < runs)
