"""The log: each action's lines, under the heading that they belong to."""

from collections.abc import Sequence
from typing import get_args

from barsoom.chase.history import Moment
from barsoom.chase.state import Phase
from barsoom.chase.views import scene
from barsoom.scenario.scenario import Start
from barsoom.text import words
from barsoom.text.telling.lines import Line
from barsoom.text.telling.narration import narrate

_PHASES: tuple[Phase, ...] = (*get_args(Start), "over")


def log_entry(path: Sequence[Moment], depth: int, secrets: bool) -> list[Line]:
    """Until the first pace roll, a choice can send the table back to an earlier phase.

    So the headings there follow what was played, and not the phases that the table went through.
    """
    lines = narrate(scene(path[depth], secrets))
    if path[depth].state.under_way:
        return lines
    at = next((at for at, line in enumerate(lines) if line.tone == "heading"), len(lines))
    place = [line for line in lines if line.tone in ("place", "note")]
    lines = [line for line in lines if line.tone != "heading" and line not in place]
    coming = _phase_of(path, depth + 1)
    if not depth or coming != _phase_of(path, depth):
        at = at if depth else 0
        lines[at:at] = [_heading(coming), *(place if coming == "chase" else ())]
    return lines


def story(path: Sequence[Moment], secrets: bool) -> list[Line]:
    """The whole log. A late arrival is told with the others, before anyone learns."""
    early: dict[str, list[Line]] = {str(_heading(phase)): [] for phase in ("arrival", "learning")}
    rest: list[Line] = []
    chapter = rest
    for depth in range(len(path)):
        for line in log_entry(path, depth, secrets):
            if line.tone == "heading":
                chapter = early.get(str(line), rest)
            if line.tone != "heading" or chapter is rest or not chapter:
                chapter.append(line)
    return [line for chapter in (*early.values(), rest) for line in chapter]


def _heading(phase: Phase) -> Line:
    return Line("heading", words.when(phase, 1) if phase == "chase" else words.PHASES[phase])


def _phase_of(path: Sequence[Moment], depth: int) -> Phase:
    """A roll's own phase. A choice belongs to the earliest one met before the next roll."""
    met: list[Phase] = []
    for later in range(depth, len(path)):
        moment = path[later]
        if rolled := moment.rolled:
            fall = rolled.roll.fall
            learners_fall = fall and fall.cause in ("leap", "flight")
            met.append("learning" if learners_fall else moment.before.phase)
            break
        met.append(moment.before.phase)
    else:
        met.append(path[-1].state.phase)
    return min(met, key=_PHASES.index)
