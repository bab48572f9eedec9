"""A scenario or a save at a glance, with none of its secrets."""

from barsoom.base.message import say
from barsoom.chase.state import State, initial_state
from barsoom.chase.views import view
from barsoom.scenario.scenario import Scenario
from barsoom.text import words
from barsoom.text.columns import columns
from barsoom.text.language import Language
from barsoom.text.telling.status import fate, moment_name, prompt
from barsoom_tui.kit.canvas import Span
from barsoom_tui.kit.text import BLANK, HEADING, inked


def scenario_preview(scenario: Scenario, tr: Language) -> list[Span]:
    state = initial_state(scenario, 0)
    seen = view(state, secrets=False)
    rows = [
        (
            tr(pawn.label),
            pawn.speed,
            tr(words.GAITS[pawn.character.next_gait]) if pawn.character else "",
            tr(say("zone {n}", n=state.pawns[pawn.id].zone)) if pawn.side == "pursuers" else "",
        )
        for pawn in seen.pawns.values()
    ]
    inks = ("accent" if pawn.side == "pursued" else "bad" for pawn in seen.pawns.values())
    description = scenario.description_in(tr.code)
    return [
        *([(description, "ink"), BLANK] if description else []),
        *zip(columns(rows), inks, strict=True),
        (tr(moment_name(seen)), "dim"),
    ]


def save_preview(state: State, tr: Language) -> list[Span]:
    seen = view(state, secrets=False)
    return [
        (tr(moment_name(seen)), HEADING),
        BLANK,
        *inked(tr(fate(pawn, seen)) for pawn in seen.side("pursued")),
        BLANK,
        *inked((tr(prompt(roll, seen.cast)) for roll in seen.owed[:1]), "accent"),
    ]
