"""A table's live odds, worked out once for all its viewers and off their thread."""

from collections.abc import Callable, Mapping
from functools import cache
from queue import SimpleQueue
from threading import Thread

from barsoom.base.faults import log_fault
from barsoom.base.message import Message
from barsoom.chase.state import State
from barsoom.odds.results import LiveOdds
from barsoom.scenario.pawns import PawnId

Position = tuple[State | None, dict[PawnId, LiveOdds], dict[PawnId, Message]]


class Forecast:
    """Listeners are called from the odds thread, as the figures come in."""

    def __init__(self) -> None:
        self.enabled = True
        self.compares_gaits = True
        self.listeners: list[Callable[[], object]] = []
        self.solved: State | None = None
        self._position: Position = (None, {}, {})

    def known(self, state: State) -> Mapping[PawnId, LiveOdds]:
        """The lanes solved so far for this very state, and never those of another."""
        solved_for, lanes, _ = self._position
        return dict(lanes) if solved_for is state and self.enabled else {}

    def faults(self, state: State) -> Mapping[PawnId, Message]:
        solved_for, _, faults = self._position
        return dict(faults) if solved_for is state and self.enabled else {}

    def request(self, state: State) -> None:
        if self.enabled and self._position[0] is not state:
            position = self._position = (state, {}, {})
            self.solved = None
            _odds_thread().put(lambda: self._solve(position))

    def close(self) -> None:
        self.enabled, self._position = False, (None, {}, {})

    def _solve(self, position: Position) -> None:
        from barsoom.odds.live import live_odds

        state, lanes, faults = position
        assert state
        # Every lane's own figure comes first; the other gaits can wait a moment.
        for gaits in (False, True) if self.compares_gaits else (False,):
            for pawn in state.pawns.values():
                if self._position is not position:
                    return
                if pawn.side == "pursued":
                    try:
                        lanes[pawn.id] = live_odds(state, pawn.id, gaits)
                    except Exception as error:
                        faults[pawn.id] = log_fault(error)
            for listener in list(self.listeners):
                listener()
        self.solved = state


@cache
def _odds_thread() -> SimpleQueue[Callable[[], None]]:
    """One for all tables. Unlike an executor's, it does not keep the program from ending."""
    jobs: SimpleQueue[Callable[[], None]] = SimpleQueue()

    def work() -> None:
        while True:
            try:
                jobs.get()()
            except Exception as error:
                log_fault(error)

    Thread(target=work, name="odds", daemon=True).start()
    return jobs
