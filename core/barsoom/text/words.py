"""The game's own words."""

from collections.abc import Mapping

from barsoom.base.message import Message, Persona, say

Words = Mapping[str, Message]

GAITS: Words = {
    "easy": say("easy leaps"),
    "great": say("great leaps"),
    "fly": say("flight"),
    "best": say("the best gait"),
}
SKILLS: Words = {"leap": say("leaping"), "flight": say("flight")}
QUALITIES: Words = {
    "catastrophic": say("catastrophic failure"),
    "failure": say("failure"),
    "partial": say("partial success"),
    "normal": say("normal success"),
    "near-perfect": say("near-perfect success"),
    "perfect": say("perfect success"),
}
MASTERIES: Words = {
    "untrained": say("untrained"),
    "normal": say("normal"),
    "near-perfect": say("near-perfect"),
    "perfect": say("perfect"),
}
ROLLS: Words = {
    "pace": say("pace"),
    "breath": say("breath"),
    "footing": say("footing"),
    "learning": say("learning"),
    "damage": say("damage"),
}
PHASES: Words = {
    "arrival": say("Arrival"),
    "learning": say("Learning"),
    "chase": say("The chase"),
    "over": say("The end"),
}
OUTCOMES: Words = {"escaped": say("escaped"), "caught": say("caught")}
SIDES: Words = {"pursued": say("Pursued"), "pursuers": say("Pursuers")}
MARKS: Words = {"printed": say("printed"), "house": say("house")}
SOURCES: Words = {
    "speed": say("opponent's speed"),
    "wings": say("wings"),
    "breath": say("breath target"),
    "secret": say("secret target"),
    "eased": say("partial successes"),
    "stress": say("target under stress"),
    "resistance": say("Resistance"),
    "exhaustion": say("exhaustion"),
    "wounds": say("wounds"),
    "modifier": say("GM's modifier"),
}
KEYS: Words = {
    "name": say("Name"),
    "speed": say("Speed"),
    "strength": say("Strength"),
    "agility": say("Agility"),
    "mass": say("Mass"),
    "resistance": say("Resistance"),
    "breath": say("Breath"),
    "fly": say("Fly"),
    "gait": say("Gait"),
    "leap_mastery": say("Mastery of leaps"),
    "flight_mastery": say("Mastery of flight"),
    "leap_target": say("Secret target, leaps"),
    "flight_target": say("Secret target, flight"),
    "careless": say("Careless"),
    "exhaustion": say("Exhaustion"),
    "wounds": say("Wounds"),
    "carried_by": say("Carried by"),
    "zone": say("Start zone"),
    "gender": say("Gender"),
    "plural": say("Plural name"),
    "own_dice": say("Rolls its own dice"),
}
RULE_NAMES: Words = {
    "refuge_round": say("Refuge after round"),
    "max_shift": say("Most zones a round"),
    "lost_zone": say("Lost zone"),
    "wing_bonus": say("Wing bonus"),
    "breath_target": say("Breath target"),
    "breath_successes": say("Successes for breath"),
    "fall_zones": say("Zones lost by a fall"),
    "exhaustion_penalty": say("Exhaustion penalty"),
    "wound_penalty": say("Wound penalty"),
    "quality_steps": say("Successes by quality"),
    "fumble": say("Catastrophe"),
    "learning_attempts": say("Attempts to learn"),
    "ladder": say("Ladder of ratings"),
}
WORKING = say("Working…")
SECRETS_HIDDEN = say("Secrets are hidden: the players may look.")
SECRETS_SHOWN = say("Secrets are shown: for the GM's eyes only.")
ODDS_WITHHELD = say("Odds are not shown where they are off, or would give away a secret target.")
CREDIT = say(
    "THOAN is by Léonidas and Orso Vesperini (Jeux Descartes, 1995), after Philip José Farmer's "
    "World of Tiers. Barsoom is unofficial."
)


def key_value(key: str, value: object) -> object:
    """The value of a pawn's key, in words."""
    if value is None:
        return say("none")
    if isinstance(value, bool):
        return yes_or_no(value)
    words = GAITS if key == "gait" else MASTERIES if key.endswith("mastery") else {}
    return words.get(str(value), value)


def yes_or_no(flag: bool) -> Message:
    return say("yes") if flag else say("no")


def caution(who: Persona, careless: bool) -> Message:
    """The French agrees with the pawn."""
    return say("careless", who=who) if careless else say("careful", who=who)


def count_dice(n: int) -> Message:
    return say("{n} {n:die|dice}", n=n)


def count_successes(n: int) -> Message:
    return say("{n} {n:success|successes}", n=n)


def when(phase: str, number: int) -> Message:
    return say("Round {n}", n=number) if phase in ("chase", "over") and number else PHASES[phase]
