"""A table's live odds, worked out once for all its viewers and off their thread."""

from collections.abc import Callable, Mapping
from threading import Condition, Thread

from barsoom.chase.pawns import PawnId
from barsoom.chase.state import State
from barsoom.odds.results import LiveOdds


class Forecast:
    """Listeners are called from the worker thread, as each lane's figures come in."""

    def __init__(self) -> None:
        self.enabled = True
        self.listeners: list[Callable[[], object]] = []
        self.solved: State | None = None
        self._position: tuple[State | None, dict[PawnId, LiveOdds]] = (None, {})
        self._wake = Condition()
        self._worker: Thread | None = None
        self._closed = False

    def known(self, state: State) -> Mapping[PawnId, LiveOdds]:
        """The lanes solved so far for this very state, and never those of another."""
        solved_for, lanes = self._position
        return dict(lanes) if solved_for is state and self.enabled else {}

    def request(self, state: State) -> None:
        if not self.enabled or self._position[0] is state:
            return
        with self._wake:
            self._position, self.solved = (state, {}), None
            self._wake.notify()
        if not self._worker:
            self._worker = Thread(target=self._work, name="odds", daemon=True)
            self._worker.start()

    def close(self) -> None:
        with self._wake:
            self._closed = True
            self._position = (None, {})
            self._wake.notify()

    def _work(self) -> None:
        from barsoom.odds.live import live_odds

        done: object = None
        while True:
            with self._wake:
                while self._position is done and not self._closed:
                    self._wake.wait()
                state, lanes = done = self._position
            if state is None or self._closed:
                return
            # Every lane's own figure comes first; the other gaits can wait a moment.
            for gaits in (False, True):
                for pawn in state.pawns.values():
                    if pawn.side == "pursued" and self._position is done:
                        lanes[pawn.id] = live_odds(state, pawn.id, gaits)
                for listener in list(self.listeners) if self._position is done else ():
                    listener()
            self.solved = state
