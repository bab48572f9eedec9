"""Reads and changes a key of a TOML table, under whichever spelling it has there."""

from collections.abc import MutableMapping
from typing import Any

import tomlkit

from barsoom.base.reading import Vocabulary
from barsoom.storage.writing import toml_value

TomlTable = MutableMapping[str, Any]


def unwrapped(value: object) -> object:
    """tomlkit gives a flag as it is, and wraps everything else."""
    return value.unwrap() if hasattr(value, "unwrap") else value


def spelling(table: TomlTable, keys: Vocabulary[str], key: str) -> str:
    return next((typed for typed in table if keys.find(typed) == key), key)


def get_key(table: TomlTable, keys: Vocabulary[str], key: str) -> object:
    return table.get(spelling(table, keys, key))


def set_key(table: TomlTable, keys: Vocabulary[str], key: str, value: object) -> None:
    typed = spelling(table, keys, key)
    if isinstance(value, dict) and isinstance(old := table.get(typed), tomlkit.items.Table):
        for inner in list(old):
            del old[inner]
        old.update(value)
    elif value is not None:
        table[typed] = toml_value(value)
    elif typed in table:
        del table[typed]
