"""What the lab can vary, and what it works out. All of it runs off the keys' thread."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from barsoom.base.errors import InvalidInputError
from barsoom.base.keys import Key
from barsoom.base.message import Message, join, say
from barsoom.odds.results import LaneOdds
from barsoom.rules.ruleset import RULE_KEYS
from barsoom.rules.terrain import Terrain
from barsoom.scenario.course import STRETCH_KEYS, Stretch, way_word
from barsoom.scenario.pawns import keys_for
from barsoom.scenario.scenario import Scenario
from barsoom.scenario.variants import vary
from barsoom.session import odds
from barsoom.session.table import Table
from barsoom.text.columns import bar, columns
from barsoom.text.language import Language
from barsoom.text.telling.figures import (
    best_summary,
    chance_in,
    decimal,
    escape_chance,
    paired_histogram,
)
from barsoom.text.telling.ground import stretch_name, way_name
from barsoom_tui.kit.canvas import Span
from barsoom_tui.kit.text import BLANK, HEADING, inked

SAMPLED = 200


class Knob(NamedTuple):
    path: str
    owner: Message
    label: Message
    value: str
    shown: Message
    choices: Sequence[str]

    @property
    def name(self) -> Message:
        return join(self.owner, self.label, separator=", ")


def knobs(scenario: Scenario) -> Iterator[Knob]:
    rules = scenario.rules
    for pawn in scenario.pawns:
        winged = pawn.winged
        varied = [key for key in keys_for(type(pawn), pawn.side) if key.lab is not None]
        for key in sorted(varied, key=lambda key: key.lab or 0):
            if key.offered(winged, pawn.side) and getattr(pawn, key.name) is not None:
                choices = [each for each in key.choices(rules, winged, pawn.side) if each != "none"]
                yield _knob(pawn.name, join(pawn.name), key, getattr(pawn, key.name), choices)
    for number, stretch in enumerate(scenario.course, 1):
        yield from _stretch_knobs(stretch, number)
    for rule in (rule for rule in RULE_KEYS if rule.name != "odds_for"):
        value = getattr(rules, rule.name)
        yield _knob("rules", say("House rules"), rule, value, rule.kind.choices(rules))


def _stretch_knobs(stretch: Stretch, number: int) -> Iterator[Knob]:
    prefix, owner = f"course.{number}", join(number, stretch_name(stretch, number))
    if stretch.ways:
        ways, rank = (
            [way_word(stretch, rank) for rank in range(len(stretch.ways))],
            stretch.way or 0,
        )
        yield Knob(
            f"{prefix}.way",
            owner,
            STRETCH_KEYS["way"].label,
            ways[rank],
            way_name(stretch, rank),
            ways,
        )
    for key in map(STRETCH_KEYS.__getitem__, Terrain._fields):
        yield _knob(prefix, owner, key, getattr(stretch.taken, key.name), key.kind.choices(None))


def _knob(prefix: str, owner: Message, key: Key, value: object, choices: Sequence[str]) -> Knob:
    shown = join(key.kind.show(value))
    return Knob(f"{prefix}.{key.name}", owner, key.label, key.kind.spell(value), shown, choices)


def side_by_side(
    kept: Scenario, tried: Scenario, lane: int, tr: Language, width: int
) -> list[Span]:
    before, after = (odds.report(each, quick=True).lanes for each in (kept, tried))
    rows = [[tr(say("escape")), "A", "B", "", ""]]
    for a, b in zip(before, after, strict=True):
        moved = Message("{points:+.1f}", {"points": 100 * (b.escape - a.escape)})
        chart = bar(b.escape, max(0, min(40, width - 44)))
        rows.append([a.name[:12], tr(escape_chance(a)), tr(escape_chance(b)), tr(moved), chart])
    a, b = before[lane], after[lane]
    figures = (
        (say("caught"), chance_in(a, a.caught), chance_in(b, b.caught)),
        (say("endless"), chance_in(a, a.endless), chance_in(b, b.endless)),
        (say("rounds"), decimal(a.mean_rounds), decimal(b.mean_rounds)),
        (say("exhaustion"), decimal(a.mean_exhaustion), decimal(b.mean_exhaustion)),
        (say("wounds"), decimal(a.mean_wounds), decimal(b.mean_wounds)),
    )
    table = columns(rows + [[*map(tr, row), "", ""] for row in figures], right={1, 2, 3})
    lines = [(table[0], "dim"), *inked(table[1 : len(rows)], "accent bold")]
    lines += [BLANK, (a.name, HEADING), *inked(table[len(rows) :])]
    lines += inked(map(tr, best_summary(b.best) if b.best else ()), "gm")
    for title, shares in (
        (say("The round in which it ends"), (a.lengths, b.lengths)),
        (say("Exhaustion at the end"), (a.exhaustion, b.exhaustion)),
    ):
        if bars := paired_histogram(*shares, max(4, min(30, (width - 26) // 2)), tr):
            lines += [BLANK, (tr(title), HEADING), *inked(bars)]
    return lines


def _lane_with(scenario: Scenario, changes: dict[str, object], lane: int) -> LaneOdds | None:
    """None where the values do not go together, such as a start zone beyond the track."""
    try:
        varied = vary(scenario, changes)
    except InvalidInputError:
        return None
    return odds.lane(varied, [pawn.id for pawn in varied.pawns if pawn.side == "pursued"][lane])


def even_chance_lines(scenario: Scenario, knob: Knob, lane: int, tr: Language) -> list[Span]:
    found = {
        value: chances
        for value in knob.choices
        if (chances := _lane_with(scenario, {knob.path: value}, lane))
    }
    if not found:
        return []
    even = min(found, key=lambda value: abs(found[value].escape - 0.5))
    verdict = say(
        "Nearest to an even chance for {name}: {knob} = {value}, with {chance}.",
        name=found[even].name,
        knob=knob.name,
        value=even,
        chance=escape_chance(found[even]),
    )
    rows = [
        ["▶" * (value == even), value, tr(escape_chance(chances)), bar(chances.escape, 40)]
        for value, chances in found.items()
    ]
    return [(tr(verdict), HEADING), BLANK, *inked(columns(rows, right={1, 2}))]


def grid(
    scenario: Scenario, down: Knob, across: Knob, lane: int
) -> dict[tuple[str, str], LaneOdds]:
    return {
        (row, column): chances
        for row in down.choices
        for column in across.choices
        if (chances := _lane_with(scenario, {down.path: row, across.path: column}, lane))
    }


def sampled_chase(scenario: Scenario, kind: str) -> Table:
    table = Table.start(scenario, odds.telling_seeds(scenario, SAMPLED)[kind])
    table.play_out()
    # From here on it belongs to a screen.
    table.adviser.patient = False
    return table
