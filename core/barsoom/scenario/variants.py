"""A scenario with one value changed, named by a path such as ``Issia.strength``."""

from msgspec.structs import replace

from barsoom.base.errors import InvalidInputError
from barsoom.base.keys import Number
from barsoom.base.message import join, say
from barsoom.base.reading import fold, quote
from barsoom.rules.ruleset import set_rule
from barsoom.scenario.course import STRETCH_KEYS, course_path, set_stretch, with_stretch
from barsoom.scenario.keys import conflicts, with_key
from barsoom.scenario.names import find_pawn
from barsoom.scenario.pawns import PAWN_KEYS, keys_for
from barsoom.scenario.scenario import Scenario

RULES_PREFIXES = ("rules", "regles")


def rule_path(path: str) -> str | None:
    """What follows ``rules.``, if the path names a rule."""
    prefix, _, key = path.partition(".")
    return key if fold(prefix) in RULES_PREFIXES and key else None


def vary(scenario: Scenario, changes: dict[str, object]) -> Scenario:
    """Rules change first, then ways, since the other values may depend on them."""
    try:
        for path in sorted(changes, key=lambda path: (not rule_path(path), not _is_way(path))):
            scenario = _change(scenario, path, changes[path])
        _check(scenario)
    except InvalidInputError as error:
        where = [f"{quote(path)} = {quote(value)}" for path, value in changes.items()]
        raise InvalidInputError(join(where, *error.problems, separator=": ")) from None
    return scenario


def _is_way(path: str) -> bool:
    return STRETCH_KEYS.find(path.rpartition(".")[2]) == "way"


def _change(scenario: Scenario, path: str, value: object) -> Scenario:
    if rule := rule_path(path):
        return replace(scenario, rules=set_rule(scenario.rules, rule, value))
    if place := course_path(path):
        number, _, stretch = set_stretch(scenario.course, place, value)
        return replace(scenario, course=with_stretch(scenario.course, number, stretch))
    name, _, typed = path.rpartition(".")
    if not name:
        raise InvalidInputError(say("A path looks like Issia.strength or rules.max_shift."))
    key = PAWN_KEYS.read_key(typed)
    if key in ("name", "carried_by"):
        raise InvalidInputError(say("The key {key} cannot be varied.", key=key))
    changed = with_key(find_pawn(name, scenario.pawns), key, value, scenario.rules)
    return replace(
        scenario, pawns=tuple(changed if p.id == changed.id else p for p in scenario.pawns)
    )


def _check(scenario: Scenario) -> None:
    cast = {pawn.id: pawn for pawn in scenario.pawns}
    for pawn in scenario.pawns:
        for _, problem in conflicts(pawn, cast, scenario.rules):
            raise InvalidInputError(problem)
        # Another track, or other meters, may leave a value out of its limits.
        for key in keys_for(type(pawn), pawn.side):
            try:
                if isinstance(key.kind, Number):
                    key.kind.read(getattr(pawn, key.name), scenario.rules)
            except InvalidInputError as error:
                raise InvalidInputError(
                    join(f"{pawn.name}.{key.name}", *error.problems, separator=": ")
                ) from None
