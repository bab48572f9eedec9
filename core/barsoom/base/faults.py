"""A fault of Barsoom's own that the table can outlive: it is logged, and play goes on."""

from barsoom.base.errors import BarsoomError
from barsoom.base.message import Message, say

LOGGER = "barsoom"


def log_fault(error: BaseException) -> Message:
    """Returns what to show in place of the work that failed."""
    import logging

    logging.getLogger(LOGGER).error("Barsoom met a fault of its own", exc_info=error)
    return say(
        "Barsoom met a fault of its own ({kind}): see crash.log. The chase is safe.",
        kind=type(error).__name__,
    )


def problems_in(error: Exception) -> tuple[Message, ...]:
    """What to tell the user of a refusal, or of a fault."""
    return error.problems if isinstance(error, BarsoomError) else (log_fault(error),)
