"""A fault of ours ends in one plain line, never in a traceback."""

import traceback
from contextlib import suppress

from barsoom.message import Message, say
from barsoom_tui.home_folder import home_folder


def report_crash(error: BaseException) -> Message:
    """The log gets the stack without local variables, which may hold secrets."""
    log = home_folder() / "crash.log"
    with suppress(OSError):
        log.parent.mkdir(parents=True, exist_ok=True)
        stack = "".join(traceback.format_tb(error.__traceback__))
        log.write_text(f"{stack}{type(error).__name__}\n", encoding="utf-8")
    return say(
        "Barsoom stopped on a fault of its own ({kind}). Saves are safe. Details: {log}",
        kind=type(error).__name__,
        log=str(log),
    )
