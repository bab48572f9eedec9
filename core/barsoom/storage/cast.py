"""Ready-made pawns, and a pawn written back as the keys of a scenario."""

from collections.abc import Mapping
from functools import cache

import msgspec

from barsoom.base.reading import fold
from barsoom.scenario.keys import PAWN_KEYS, RATING_KEYS
from barsoom.scenario.pawns import Character, Pawn
from barsoom.storage.folders import DATA
from barsoom.storage.scenarios import load_scenario


@cache
def bundled_cast() -> tuple[Pawn, ...]:
    return load_scenario(DATA / "cast.toml").pawns


def pawn_fields(pawn: Pawn) -> dict[str, object]:
    """The keys that differ from their defaults. A carrier is left out, being another pawn."""
    defaults = {field.name: field.default for field in msgspec.structs.fields(pawn)}
    if isinstance(pawn, Character):
        defaults["gait"] = pawn.natural_gait
    keys = (key for key in PAWN_KEYS.words if key in defaults and key != "carried_by")
    return {key: getattr(pawn, key) for key in keys if getattr(pawn, key) != defaults[key]}


def with_cast(fields: Mapping[str, str]) -> dict[str, str]:
    """A new pawn named like one of the cast takes from it the keys that were not given."""
    complete = "speed" in fields or fields.keys() >= set(RATING_KEYS)
    for pawn in () if complete else bundled_cast():
        if fold(pawn.name) == fold(fields["name"]):
            known = {key: str(value) for key, value in pawn_fields(pawn).items()}
            return {**known, **fields, "name": pawn.name}
    return dict(fields)
