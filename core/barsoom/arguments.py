"""What a program hands to the public API, checked and made plain."""

from collections.abc import Mapping
from operator import index
from os import PathLike
from pathlib import Path
from typing import Any

from barsoom.base.errors import InvalidInputError
from barsoom.base.message import say
from barsoom.base.reading import quote
from barsoom.scenario.scenario import Scenario
from barsoom.storage import scenarios
from barsoom.storage.toml_scan import MAX_NESTING

Source = Scenario | str | Path | Mapping[str, Any]


def load_scenario(
    source: str | Path | Mapping[str, Any], rules: str | Path | None = None
) -> Scenario:
    """A file, a scenario's name, or a dict shaped like the TOML. ``rules`` is a ruleset file."""
    if isinstance(source, Mapping):
        import tomlkit

        text = tomlkit.dumps(plain(source))
        return scenarios.parse_scenario(text, "scenario", Path(rules) if rules else None)
    if not isinstance(source, str | PathLike):
        raise InvalidInputError(say("“{value}” is not a scenario.", value=quote(source)))
    return scenarios.load_scenario(source, rules)


def scenario_of(source: Source) -> Scenario:
    return source if isinstance(source, Scenario) else load_scenario(source)


def seed_of(seed: Any) -> int | None:
    """Any integer will do, numpy's too."""
    try:
        return None if seed is None else index(seed)
    except TypeError:
        raise InvalidInputError(
            say("The seed “{value}” is not a whole number.", value=quote(seed))
        ) from None


def plain(value: Any, depth: int = 0) -> Any:
    """As TOML would hold it. A key set to None is left out."""
    if depth > MAX_NESTING:
        raise InvalidInputError(say("Lists and tables nest at most {n} deep.", n=MAX_NESTING))
    # numpy's arrays and numbers both have this.
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {str(key): plain(each, depth + 1) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple | range):
        return [plain(each, depth + 1) for each in value]
    return value if isinstance(value, int | float) else str(value)
