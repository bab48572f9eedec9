"""The signals that ask a program to end, on any system."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

HANG_UP = 1
# Windows has no SIGHUP, and sends SIGBREAK as a console closes.
_ENDINGS = [
    each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
]


class EndedBySignal(BaseException):
    def __init__(self, number: int) -> None:
        self.status = 128 + number


@contextmanager
def ending_signals(end: Callable[[], object]) -> Iterator[list[int]]:
    """Calls ``end`` on the running loop, and lists the signals that came."""
    import asyncio

    loop, received = asyncio.get_running_loop(), []

    def handle(number: int, _: object) -> None:
        received.append(number)
        loop.call_soon_threadsafe(end)

    # nohup means a hang-up to be ignored.
    heeded = [
        each for each in _ENDINGS if (each, signal.getsignal(each)) != (HANG_UP, signal.SIG_IGN)
    ]
    before = {each: signal.signal(each, handle) for each in heeded}
    try:
        yield received
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
