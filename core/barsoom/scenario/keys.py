"""The keys of a pawn: one reader for scenario files, typed lines, the editor and sweeps."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from barsoom.base.errors import InvalidInputError
from barsoom.base.message import Message, join, say
from barsoom.base.reading import (
    Vocabulary,
    fold,
    quote,
    read_flag,
    read_integer,
    read_text,
    suggest,
    unaccented,
)
from barsoom.rules.gaits import GaitChoice, heaviest_load
from barsoom.rules.mastery import Mastery, Skill, secret_targets
from barsoom.rules.ratings import read_rating
from barsoom.rules.ruleset import Ruleset
from barsoom.rules.zones import QUARRY_ZONE
from barsoom.scenario.pawns import Character, Group, Pawn, PawnId, Side, carrier_of

MAX_NAME = 40
MAX_PAWNS = 24
MAX_MODIFIER = 20
RATING_KEYS = ("strength", "agility", "mass", "resistance", "breath")
SECRET_KEYS: Mapping[str, Skill] = {"leap_target": "leap", "flight_target": "flight"}

PAWN_KEYS = Vocabulary(
    {
        "name": "nom",
        "speed": "vitesse",
        "strength": "force",
        "agility": "agilité",
        "mass": "masse",
        "resistance": "",
        "breath": "souffle",
        "fly": "voler vol",
        "gait": "allure",
        "leap_mastery": "maîtrise_bond maîtrise_bonds maîtrise_saut",
        "flight_mastery": "maîtrise_vol",
        "leap_target": "seuil_bond seuil_bonds seuil_saut",
        "flight_target": "seuil_vol",
        "careless": "imprudent imprudente",
        "exhaustion": "épuisement",
        "wounds": "cumul blessures",
        "carried_by": "porté_par portée_par",
        "zone": "",
        "gender": "genre",
        "plural": "pluriel",
        "own_dice": "ses_dés propres_dés",
    }
)
SIDES = Vocabulary[Side](
    {"pursued": "poursuivis poursuivi", "pursuers": "pursuer poursuivants poursuivant"}
)
GAITS = Vocabulary[GaitChoice](
    {
        "easy": "easy_leaps moyen moyens bonds_moyens bond_moyen",
        "great": "great_leaps grand grands grands_bonds grand_bond",
        "fly": "flight vol voler",
        "best": "meilleure meilleur mieux au_mieux",
    }
)
MASTERY_WORDS = Vocabulary[Mastery](
    {
        "untrained": "novice aucune non_entraîné non_entraînée",
        "normal": "normale",
        "near-perfect": "quasi_parfaite quasi_parfait",
        "perfect": "parfaite parfait",
    }
)
_GENDERS = Vocabulary({"f": "female feminine féminin femme", "m": "male masculine masculin homme"})
_NOTHING = ("", "none", "aucun", "aucune")

Problem = tuple[str, Message]


def is_nothing(value: object) -> bool:
    return value is None or fold(str(value)) in _NOTHING


def read_name(value: object) -> str:
    if name := read_text(value, MAX_NAME):
        return name
    raise InvalidInputError(say("A name cannot be empty."))


def read_key(key: str, value: object, rules: Ruleset) -> object:
    """The value of any key but ``carried_by``, which needs the other pawns."""
    if key in ("fly", "gender") and is_nothing(value):
        return None
    match key:
        case "name":
            return read_name(value)
        case "gait":
            return GAITS.read(value)
        case "leap_mastery" | "flight_mastery":
            return MASTERY_WORDS.read(value)
        case "gender":
            return _GENDERS.read(value)
        case "careless" | "plural" | "own_dice":
            return read_flag(value)
        case "exhaustion":
            return read_integer(value, 0, rules.exhaustion_boxes)
        case "wounds":
            return read_integer(value, 0, rules.wound_boxes)
        case "zone":
            return read_integer(value, QUARRY_ZONE + 1, rules.lost_zone - 1)
    return read_rating(value, rules.ladder)


def misplaced_key(key: str, is_group: bool, side: Side) -> Message | None:
    """Why this kind of pawn cannot have this key, if it cannot."""
    if key == "zone" and side == "pursued":
        return say("The pursued stay on zone 1: only a pursuer has a zone.")
    if key in (Group if is_group else Character).__struct_fields__:
        return None
    if is_group:
        return say("A group has a speed and no {key}. A character has ratings instead.", key=key)
    return say("A character's speed comes from its Strength. Only a group has a speed.")


def build_pawn(
    number: PawnId, side: Side, fields: Mapping[str, object], rules: Ruleset
) -> tuple[Pawn | None, list[Problem]]:
    """A pawn from its keys, with all that is wrong with them. No pawn if one is missing."""
    is_group = "speed" in fields and not fields.keys() >= set(RATING_KEYS)
    needed = ("name", "speed") if is_group else ("name", *RATING_KEYS)
    values: dict[str, Any] = {}
    problems: list[Problem] = []
    for key, value in fields.items():
        if problem := misplaced_key(key, is_group, side):
            problems.append((key, problem))
        elif key != "carried_by":
            try:
                values[key] = read_key(key, value, rules)
            except InvalidInputError as error:
                problems.append((key, error.problems[0]))
    if missing := [key for key in needed if key not in fields]:
        hint = say("A character needs a name and five ratings; a group, a name and a speed.")
        problems.append(("", join(say("Missing: {keys}.", keys=missing), hint)))
    if not values.keys() >= set(needed):
        return None, problems
    if is_group:
        return Group(id=number, side=side, **values), problems
    pawn = Character(id=number, side=side, **values)
    return (pawn if "gait" in values else replace(pawn, gait=pawn.natural_gait)), problems


def with_key(pawn: Pawn, key: str, value: object, rules: Ruleset) -> Pawn:
    if problem := misplaced_key(key, isinstance(pawn, Group), pawn.side):
        raise InvalidInputError(problem)
    changes = {key: read_key(key, value, rules)}
    if key in SECRET_KEYS:
        # The GM means this very target, whatever partial successes took off the last one.
        changes[f"{SECRET_KEYS[key]}_eased"] = 0
    return replace(pawn, **changes)


def conflicts(pawn: Pawn, cast: Mapping[PawnId, Pawn], rules: Ruleset) -> Iterator[Problem]:
    """What is wrong between a pawn's keys, or between it and the other pawns."""
    earlier = (other for other in cast.values() if other.id < pawn.id)
    if any(unaccented(each.name) == unaccented(pawn.name) for each in earlier):
        yield "name", say("Two pawns are named {name}. Rename one.", name=pawn.name)
    if isinstance(pawn, Group):
        return
    if not pawn.winged and pawn.gait == "fly":
        yield "gait", say("Only a winged character flies. Give it a fly rating, or another gait.")
    if pawn.gait == "best" and pawn.side == "pursuers":
        yield "gait", say("The gait best is for the pursued. Use easy, great or fly.")
    for key, skill in SECRET_KEYS.items():
        allowed = secret_targets(skill, pawn.winged)
        if pawn.secret_target(skill) not in allowed:
            yield key, say("This {key} must be one of: {ratings}.", key=key, ratings=list(allowed))
    if pawn.carried_by is not None and (problem := _carrying(pawn, cast, rules)):
        yield "carried_by", problem


def _carrying(passenger: Character, cast: Mapping[PawnId, Pawn], rules: Ruleset) -> Message | None:
    carrier = next(pawn for pawn in cast.values() if pawn.id == passenger.carried_by)
    who = carrier.persona
    if carrier.id == passenger.id or "pursuers" in (carrier.side, passenger.side):
        return say("Only one of the pursued can carry, and only another of the pursued.")
    if isinstance(carrier, Group) or not carrier.winged or carrier.flight_mastery == "untrained":
        return say("{who} cannot carry anyone without having learnt lunar flight.", who=who)
    if carrier.gait != "fly":
        return say("{who} must keep the gait fly while carrying.", who=who)
    if (
        carrier.carried_by is not None
        or sum(carrier_of(p) == carrier.id for p in cast.values()) > 1
    ):
        return say("A flier carries one passenger, and a passenger carries nobody.")
    load = heaviest_load(carrier.strength, rules.ladder)
    if rules.ladder[passenger.mass] > rules.ladder[load]:
        return say("{who} can carry a Mass of {mass} at most.", who=who, mass=load)
    return None


def find_name(typed: str, names: Iterable[str]) -> str:
    """The one name that starts like this, whatever its case or accents."""
    known = list(names)
    # From the closest kind of match to the loosest.
    kinds = (
        [name for name in known if typed.strip() and fits(spell(name), spell(typed))]
        for fits in (str.__eq__, str.startswith)
        for spell in (unaccented, fold)
    )
    matches = next(filter(None, kinds), [])
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InvalidInputError(
            say("“{name}” could be {names}. Type more of it.", name=quote(typed), names=matches)
        )
    hint = suggest(typed, known) or say("The pawns are: {names}.", names=known)
    raise InvalidInputError(join(say("No pawn is named “{name}”.", name=quote(typed)), hint))


def find_pawn(typed: str, pawns: Iterable[Pawn]) -> Pawn:
    by_name = {pawn.name: pawn for pawn in pawns}
    return by_name[find_name(typed, by_name)]
