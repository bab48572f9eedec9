"""What can come next in a typed line."""

from collections.abc import Iterable
from typing import NamedTuple

from barsoom.chase.keys import GAITS, MASTERY_WORDS, PAWN_KEYS, RATING_KEYS, SECRET_KEYS, SIDES
from barsoom.chase.variants import rule_path
from barsoom.chase.views import View
from barsoom.reading import fold, quoted
from barsoom.rules.keys import RULE_KEYS
from barsoom.rules.mastery import secret_targets
from barsoom.text.language import Language
from barsoom.text.lines import LESSONS, OUTCOMES, QUALITIES, VERB_WORDS, VERBS, Verb, split_words


class Completion(NamedTuple):
    """``stem`` followed by one of the ``options`` is the line with its last word completed."""

    stem: str
    options: list[str]
    verb: Verb | None


def verb_word(verb: Verb, tr: Language) -> str:
    return tr(verb.usage).split()[0]


def complete(line: str, view: View, cast: Iterable[str], tr: Language) -> Completion:
    done = split_words(line)
    partial = done.pop() if done and not line.endswith(" ") else ""
    verb = VERBS.get(VERB_WORDS.find(done[0]) or "") if done else None
    options: Iterable[str] = ()
    if not done:
        options = [*(verb_word(each, tr) for each in VERBS.values()), *_options("pawn", done, view)]
    elif verb and len(done) <= len(verb.takes):
        kind = verb.takes[len(done) - 1]
        options = cast if kind == "cast" else _options(kind, done, view)
    typed = fold(partial.strip('"'))
    matches = [quoted(option) for option in options if fold(option).startswith(typed)]
    return Completion(line[: len(line) - len(partial)], matches, verb)


def key_choices(key: str, ladder: Iterable[str], winged: bool = False) -> list[str]:
    """The values of a pawn's key, when they can be listed."""
    if key in SECRET_KEYS:
        return list(secret_targets(SECRET_KEYS[key], winged))
    if key in (*RATING_KEYS, "speed", "fly"):
        return list(ladder)
    flags = ["false", "true"]
    choices: dict[str, list[str]] = {
        "gait": list(GAITS.words),
        "leap_mastery": list(MASTERY_WORDS.words),
        "flight_mastery": list(MASTERY_WORDS.words),
        "gender": ["f", "m"],
        "careless": flags,
        "plural": flags,
        "own_dice": flags,
    }
    return choices.get(key, [])


def _options(kind: str, done: list[str], view: View) -> Iterable[str]:
    pawns = view.pawns.values()
    names = [pawn.name for pawn in pawns]
    if kind in ("key", "value") and rule_path(done[1]):
        return ()
    if kind == "value":
        return key_choices(PAWN_KEYS.find(done[2]) or "", view.rules.ladder)
    options: dict[str, Iterable[str]] = {
        "pawn": names,
        "pawn or rule": [*names, *(f"rules.{key}" for key in RULE_KEYS.words)],
        "character": [pawn.name for pawn in pawns if pawn.character],
        "group": [pawn.name for pawn in pawns if not pawn.character],
        "quarry": [pawn.name for pawn in view.side("pursued")],
        "pursuer": [pawn.name for pawn in view.side("pursuers")],
        "zone": map(str, range(1, view.rules.lost_zone + 1)),
        "amount": ("+1", "+2", "-1", "0"),
        "key": PAWN_KEYS.words,
        "gait": GAITS.words,
        "lesson": LESSONS.words,
        "quality": QUALITIES.words,
        "outcome": OUTCOMES.words,
        "side": SIDES.words,
    }
    return options.get(kind, ())
