"""The ways in which a lane can end."""

from collections.abc import Mapping

from barsoom.base.message import Message, say
from barsoom.rules.zones import Cause, Outcome

ESCAPES = ("shaken_off", "refuge", "hidden")
# What the dice can bring about. Odds always list these.
BY_CHANCE = (*ESCAPES, "overtaken", "lost_ground", "collapsed", "found")
ENDINGS: Mapping[str, Message] = {
    "shaken_off": say("shakes them off"),
    "refuge": say("reaches the refuge"),
    "hidden": say("stays hidden"),
    "overtaken": say("is overtaken"),
    "lost_ground": say("loses too much ground"),
    "collapsed": say("collapses"),
    "found": say("is found hiding"),
    "stood": say("makes a stand"),
    "gm": say("by the GM's word"),
}


def ending_of(outcome: Outcome, cause: Cause, collapsed: bool) -> str:
    """``collapsed`` says whether the quarry has."""
    if cause in ("gm", "refuge"):
        return cause
    if outcome == "escaped":
        return "hidden" if cause == "hide" else "shaken_off"
    if cause in ("hide", "stand"):
        return "found" if cause == "hide" else "stood"
    if cause == "pace":
        return "overtaken"
    return "collapsed" if collapsed else "lost_ground"
