"""A scenario being edited. The person's comments, spellings and layout are kept."""

from collections.abc import Mapping, MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import tomlkit
from msgspec.structs import replace
from tomlkit.items import AoT

from barsoom.chase.keys import MAX_NAME, PAWN_KEYS, SIDES, is_nothing
from barsoom.chase.pawns import Character, Pawn, Side, carrier_of
from barsoom.chase.scenario import Scenario
from barsoom.chase.state import State
from barsoom.errors import InvalidInputError
from barsoom.reading import Vocabulary, fold
from barsoom.rules.keys import RULE_KEYS, set_rule
from barsoom.rules.ruleset import Ruleset
from barsoom.storage.cast import pawn_fields
from barsoom.storage.files import write_over
from barsoom.storage.scenarios import TOP_KEYS, parse_scenario
from barsoom.storage.toml import quote_bare_keys, read_toml_text

Table = MutableMapping[str, Any]


def _toml_value(value: object) -> object:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update(value)
        return table
    return list(value) if isinstance(value, tuple) else value


def rules_toml(rules: Ruleset) -> str:
    """A ruleset file with every key."""
    return tomlkit.dumps({key: _toml_value(getattr(rules, key)) for key in RULE_KEYS.words})


def scenario_toml(scenario: Scenario) -> str:
    document: dict[str, Any] = {
        key: value
        for key in ("title", "title_fr", "description", "description_fr", "start")
        if (value := getattr(scenario, key))
    }
    rules = {key: getattr(scenario.rules, key) for key in RULE_KEYS.words}
    changed = {k: _toml_value(v) for k, v in rules.items() if v != getattr(Ruleset(), k)}
    if changed:
        document["rules"] = tomlkit.table().add(tomlkit.comment("House rules"))
        document["rules"].update(changed)
    names = {pawn.id: pawn.name for pawn in scenario.pawns}
    for pawn in scenario.pawns:
        carrier = carrier_of(pawn)
        fields = pawn_fields(pawn) | ({"carried_by": names[carrier]} if carrier else {})
        document.setdefault(pawn.side, []).append(fields)
    return tomlkit.dumps(document)


class ScenarioDraft:
    """It may be wrong for a while, as edits go; only a sound one can be saved."""

    def __init__(self, text: str, path: Path | None = None) -> None:
        self.path = path
        self.document = tomlkit.parse(quote_bare_keys(text))
        self.saved_text = self.text if path else ""

    @classmethod
    def open(cls, path: Path) -> "ScenarioDraft":
        """A file that does not read cleanly is refused with all of its problems."""
        text = read_toml_text(path)
        parse_scenario(text, str(path))
        return cls(text, path)

    @property
    def text(self) -> str:
        return tomlkit.dumps(self.document)

    def read(self) -> Scenario:
        return parse_scenario(self.text, self.path.name if self.path else "scenario")

    def save(self, path: Path) -> None:
        self.read()
        write_over(path, self.text.encode())
        self.path, self.saved_text = path, self.text

    def get(self, key: str) -> object:
        return _get(self.document, TOP_KEYS, key)

    def set(self, key: str, value: object) -> None:
        _set(self.document, TOP_KEYS, key, value)

    def rules(self) -> Ruleset:
        rules = Ruleset()
        table = self.get("rules")
        entries = table.unwrap() if isinstance(table, tomlkit.items.Item) else table or {}
        assert isinstance(entries, Mapping)
        for key in sorted(entries, key=lambda key: RULE_KEYS.find(key) != "ladder"):
            # A rule that is wrong for now keeps its default here; ``read`` reports it.
            with suppress(InvalidInputError):
                rules = set_rule(rules, key, entries[key])
        return rules

    def set_rule(self, key: str, typed: str) -> None:
        base = self.rules() if key != "ladder" else Ruleset()
        value = getattr(set_rule(base, key, typed) if typed.strip() else Ruleset(), key)
        if self.get("rules") is None:
            self.document["rules"] = tomlkit.table()
        table = self.document[_spelling(self.document, TOP_KEYS, "rules")]
        assert isinstance(table, MutableMapping)
        unwritten = _get(table, RULE_KEYS, key) is None and value == getattr(Ruleset(), key)
        _set(table, RULE_KEYS, key, None if unwritten else _toml_value(value))

    def pawns(self) -> list[tuple[Side, Table]]:
        return [
            (side, table)
            for side in SIDES.words
            for key, tables in self.document.items()
            if SIDES.find(key) == side
            for table in (tables if isinstance(tables, list) else [tables])
        ]

    def fields(self, index: int) -> dict[str, object]:
        table = self.pawns()[index][1]
        return {
            PAWN_KEYS.read_key(key): getattr(v, "unwrap", lambda v=v: v)()
            for key, v in table.items()
        }

    def set_field(self, index: int, key: str, value: object) -> None:
        old_name = fold(str(self.fields(index).get("name")))
        _set(self.pawns()[index][1], PAWN_KEYS, key, value)
        for _, table in self.pawns() if key == "name" else ():
            carrier = _get(table, PAWN_KEYS, "carried_by")
            if not is_nothing(carrier) and old_name.startswith(fold(str(carrier))):
                _set(table, PAWN_KEYS, "carried_by", value)

    def add(self, side: Side, fields: Mapping[str, object]) -> int:
        """Adds a pawn under a name that is free, and returns its index."""
        taken = {fold(str(self.fields(index).get("name"))) for index in range(len(self.pawns()))}
        name = str(fields["name"])
        names = [name, *(f"{name[: MAX_NAME - 3]} {number}" for number in range(2, 99))]
        kept = {
            k: v
            for k, v in fields.items()
            if k != "carried_by" and (k != "zone" or side == "pursuers")
        }
        kept["name"] = next(each for each in names if fold(each) not in taken)
        key = _spelling(self.document, TOP_KEYS, side)
        tables = self.document.get(key)
        if not isinstance(tables, list):
            earlier = [] if tables is None else [self.document.pop(key)]
            self.document[key] = tables = AoT(earlier)
        table = tomlkit.table() if isinstance(tables, AoT) else tomlkit.inline_table()
        table.update(kept)
        tables.append(table)
        if isinstance(table, tomlkit.items.Table):
            table.trivia.indent = "\n"
            table.add(tomlkit.nl())
        return next(index for index, (_, each) in enumerate(self.pawns()) if each is table)

    def remove(self, index: int) -> None:
        side, doomed = self.pawns()[index]
        for key, tables in list(self.document.items()):
            if SIDES.find(key) != side:
                continue
            if tables is doomed:
                del self.document[key]
            elif isinstance(tables, list) and any(table is doomed for table in tables):
                del tables[next(rank for rank, table in enumerate(tables) if table is doomed)]


def _spelling(table: Table, keys: Vocabulary[str], key: str) -> str:
    return next((typed for typed in table if keys.find(typed) == key), key)


def _get(table: Table, keys: Vocabulary[str], key: str) -> object:
    return table.get(_spelling(table, keys, key))


def _set(table: Table, keys: Vocabulary[str], key: str, value: object) -> None:
    typed = _spelling(table, keys, key)
    if value is not None:
        table[typed] = value
    elif typed in table:
        del table[typed]


def next_chase(state: State, rest: bool) -> Scenario:
    """The same cast, with its mastery and harm. A rest clears exhaustion, not wounds."""

    def carried_over(pawn: Pawn) -> Pawn:
        pawn = replace(
            pawn, modifier=0, modifier_reason="", zone=min(pawn.zone, state.rules.lost_zone - 1)
        )
        if not isinstance(pawn, Character):
            return pawn
        exhaustion = 0 if rest else pawn.exhaustion
        return replace(
            pawn,
            exhaustion=exhaustion,
            careless=False,
            carried_by=None,
            leap_eased=0,
            flight_eased=0,
        )

    pawns = tuple(map(carried_over, state.pawns.values()))
    return replace(state.scenario, start="chase", rules=state.rules, pawns=pawns)
