"""Reads one key of a ruleset, from a file or from a typed line."""

import re
from collections.abc import Mapping
from itertools import pairwise

from msgspec.structs import replace

from barsoom.base.errors import InvalidInputError
from barsoom.base.message import say
from barsoom.base.reading import Vocabulary, quote, read_integer
from barsoom.rules.dice import MAX_DICE
from barsoom.rules.ratings import Ladder, read_rating, spell_rating
from barsoom.rules.ruleset import Fumble, Ruleset

MAX_BOXES = 20
MAX_LOST_ZONE = 30

RULE_KEYS = Vocabulary(
    {
        "ladder": "échelle",
        "quality_steps": "paliers paliers_qualité",
        "fumble": "catastrophe",
        "exhaustion_penalty": "malus_épuisement",
        "wound_penalty": "malus_cumul",
        "learning_attempts": "essais essais_apprentissage",
        "wing_bonus": "bonus_ailes",
        "max_shift": "écart_max",
        "lost_zone": "zone_semé",
        "breath_target": "seuil_souffle",
        "breath_successes": "succès_souffle",
        "fall_zones": "zones_chute",
        "refuge_round": "tour_refuge refuge",
    }
)
_FUMBLES = Vocabulary[Fumble]({"most-ones": "majorité majorité_de_1", "all-ones": "tous que_des_1"})
_FALLS = Vocabulary(
    {"partial": "partielle partiel", "failure": "échec", "catastrophic": "catastrophique"}
)
_RANGES = {
    "learning_attempts": (0, 100),
    "wing_bonus": (0, 20),
    "max_shift": (0, MAX_LOST_ZONE),
    "lost_zone": (3, MAX_LOST_ZONE),
    "breath_successes": (0, MAX_DICE),
    "refuge_round": (0, 1000),
}


def set_rule(rules: Ruleset, path: str, value: object) -> Ruleset:
    """The ruleset with one key changed. ``fall_zones.partial`` reaches into a table."""
    name, _, entry = path.partition(".")
    key = RULE_KEYS.read_key(name)
    if entry:
        value = {entry: value}
    read: object
    match key:
        case "ladder":
            read = _add_rungs(rules.ladder, _entries(value, '{ "4.2" = 15 }'))
        case "fall_zones":
            read = rules.fall_zones | {
                _FALLS.read_key(quality): read_integer(zones, 0, MAX_LOST_ZONE)
                for quality, zones in _entries(value, "{ failure = 1 }").items()
            }
        case "quality_steps":
            read = _quality_steps(value)
        case "exhaustion_penalty" | "wound_penalty":
            read = _penalties(value)
        case "fumble":
            read = _FUMBLES.read(value)
        case "breath_target":
            read = read_rating(value, rules.ladder)
        case _:
            read = read_integer(value, *_RANGES[key])
    return replace(rules, **{key: read})


def spell_rule(rules: Ruleset, key: str) -> str:
    """A rule's value as it is typed."""
    value = getattr(rules, key)
    if isinstance(value, dict):
        return " ".join(f"{name}={number}" for name, number in value.items())
    return " ".join(map(str, value)) if isinstance(value, tuple) else str(value)


def _numbers(value: object, least: int, most: int) -> tuple[int, ...]:
    items = value if isinstance(value, list | tuple) else re.findall(r"[^\s,;\[\]]+", str(value))
    return tuple(read_integer(item, least, most) for item in items)


def _quality_steps(value: object) -> tuple[int, ...]:
    steps = _numbers(value, 1, MAX_DICE)
    if len(steps) != 4 or list(steps) != sorted(steps):
        raise InvalidInputError(say("Give four rising numbers, such as [1, 2, 3, 4]."))
    return steps


def _penalties(value: object) -> tuple[int, ...]:
    penalties = _numbers(value, 0, 20)
    if not 1 <= len(penalties) <= MAX_BOXES:
        raise InvalidInputError(
            say("A meter has 1 to {most} boxes: give one penalty for each.", most=MAX_BOXES)
        )
    return penalties


def _entries(value: object, example: str) -> dict[str, object]:
    if isinstance(value, Mapping):
        entries: dict[str, object] = {}
        for key, inner in value.items():
            # TOML reads a bare `4.2 = 15` as a table inside a table.
            nested = inner if isinstance(inner, Mapping) else {"": inner}
            entries |= {f"{key}.{rest}".rstrip("."): item for rest, item in nested.items()}
        return entries
    pair = r"""["']?([^\s,={}"']+)["']?\s*=\s*([^\s,{}]+)"""
    text = str(value)[:2000]
    if "=" in text and not re.sub(pair, "", text).strip("{}, "):
        return dict(re.findall(pair, text))
    raise InvalidInputError(
        say("“{value}” is not a table such as {example}.", value=quote(value), example=example)
    )


def _add_rungs(ladder: Ladder, rungs: Mapping[str, object]) -> dict[str, int]:
    longer = dict(ladder)
    for name, value in rungs.items():
        rung = spell_rating(name)
        if not re.fullmatch(r"[1-9]\.[0-9]\*?", rung):
            raise InvalidInputError(say("“{value}” is not a rung such as 4.2.", value=quote(name)))
        longer[rung] = read_integer(value, 1, MAX_DICE)
        if rung in Ruleset().ladder and longer[rung] != ladder[rung]:
            raise InvalidInputError(
                say("{rung} is worth {n}: rungs can only be added.", rung=rung, n=ladder[rung])
            )
    longer = dict(sorted(longer.items()))
    for low, high in pairwise(longer):
        if longer[low] >= longer[high]:
            raise InvalidInputError(
                say("{high} must be worth more than {low}.", high=high, low=low)
            )
    return longer
