"""Typed lines: the one parser behind the app's command line and plain mode."""

import re
import unicodedata
from collections.abc import Callable
from typing import Literal, NamedTuple

from barsoom.chase import commands as c
from barsoom.chase.history import Order, Redo, Reroll, RollRound, Undo
from barsoom.chase.keys import GAITS, MAX_MODIFIER, PAWN_KEYS, SIDES, find_name
from barsoom.chase.pawns import PawnId
from barsoom.chase.state import Lesson, Outcome
from barsoom.chase.variants import rule_path
from barsoom.chase.views import View
from barsoom.errors import IllegalCommandError, InvalidInputError
from barsoom.message import Message, join, say
from barsoom.reading import Vocabulary, quote, read_integer, suggest
from barsoom.rules.mastery import Quality
from barsoom.rules.zones import QUARRY_ZONE
from barsoom.text.columns import columns
from barsoom.text.language import Language
from barsoom.text.typed_dice import looks_like_dice, read_dice

MAX_LINE = 4000

Question = Literal["why", "status", "help", "rules", "odds", "hide", "quit"]

LESSONS = Vocabulary[Lesson](
    {"leap": "leaping leaps bond bonds", "flight": "fly vol voler", "stop": "arrêter"}
)
OUTCOMES = Vocabulary[Outcome](
    {"escaped": "escape échappé échappée fuite", "caught": "rattrapé rattrapée capture"}
)
QUALITIES = Vocabulary[Quality](
    {
        "catastrophic": "catastrophique",
        "failure": "échec",
        "partial": "partielle",
        "normal": "normale",
        "near-perfect": "quasi_parfaite",
        "perfect": "parfaite",
    }
)
_WORD = re.compile(
    r"""\s*((?:[^\s"'=]+=)?)(?:"(.*?)"(?!\S)|'(.*?)'(?!\S)|[“«]\s*(.*?)\s*[”»]|(\S+))"""
)


class Ask(NamedTuple):
    """A line that changes nothing in the chase."""

    question: Question
    topic: str = ""


class _MissingWordError(Exception):
    pass


class Words:
    """The rest of a line, read one word at a time."""

    def __init__(self, text: str, view: View, pending: PawnId | None) -> None:
        self.text = text
        self.view = view
        self._pending = pending

    def __bool__(self) -> bool:
        return bool(self.text.strip())

    def word(self) -> str:
        if not (match := _WORD.match(self.text)):
            raise _MissingWordError
        self.text = self.text[match.end() :]
        return match[1] + next(group for group in match.groups()[1:] if group is not None)

    def rest(self) -> str:
        """All that is left, without its quotes if it is one quoted word."""
        whole = self.text.strip()
        first = self.word()
        rest, self.text = whole if self else first, ""
        return rest

    def pawn(self, name: str | None = None) -> PawnId:
        by_name = {pawn.name: pawn.id for pawn in self.view.pawns.values()}
        return by_name[find_name(self.word() if name is None else name, by_name)]

    def pending(self) -> PawnId:
        if self._pending is not None:
            return self._pending
        over = self.view.phase == "over"
        raise IllegalCommandError(
            say("The chase is over.") if over else say("You owe no roll now.")
        )

    def roll(self, pawn: PawnId) -> c.RollDice:
        dice, self.text = read_dice(self.text) if self else None, ""
        return c.RollDice(pawn, dice)


def _set(words: Words) -> Order:
    first = words.word()
    if rule := rule_path(first):
        return c.SetRule(rule, words.rest().removeprefix("= "))
    return c.SetKey(words.pawn(first), PAWN_KEYS.read_key(words.word()), words.rest())


def _move(words: Words) -> Order:
    pursuer = words.pawn()
    zone = read_integer(words.word(), QUARRY_ZONE, words.view.rules.lost_zone)
    return c.Move(pursuer, zone, words.pawn() if words else None)


def _modify(words: Words) -> Order:
    pawn, amount = words.pawn(), read_integer(words.word(), -MAX_MODIFIER, MAX_MODIFIER)
    return c.Modify(pawn, amount, words.rest() if words else "")


def _add(words: Words) -> Order:
    side, fields = SIDES.read(words.word()), {"name": words.word()}
    while words:
        key, equals, value = words.word().partition("=")
        fields[PAWN_KEYS.read_key(key)] = value if equals else words.word()
    return c.Add(side, fields)


def _force(words: Words) -> Order:
    first = words.word()
    if words:
        return c.Force(words.pawn(first), QUALITIES.read(words.rest()))
    return c.Force(words.pending(), QUALITIES.read(first))


def _reroll(words: Words) -> Order:
    return Reroll(read_dice(words.rest()) if words else None)


def _ask(question: Question) -> Callable[[Words], Ask]:
    return lambda words: Ask(question, words.rest() if words else "")


class Verb(NamedTuple):
    """``takes`` names the kind of each argument, for completion."""

    spellings: str
    takes: tuple[str, ...]
    usage: Message
    help: Message
    parse: Callable[[Words], Order | Ask]


VERBS = {
    "roll": Verb(
        "lancer",
        ("pawn",),
        say("roll [PAWN] [DICE]"),
        say("Make a roll that is owed"),
        lambda w: w.roll(w.pawn() if w and not looks_like_dice(w.text) else w.pending()),
    ),
    "round": Verb(
        "tour", (), say("round"), say("Roll the rest of the round"), lambda _: RollRound()
    ),
    "undo": Verb(
        "annuler", (), say("undo"), say("Take back one roll or override"), lambda _: Undo()
    ),
    "redo": Verb(
        "rétablir refaire", (), say("redo"), say("Put back what was undone"), lambda _: Redo()
    ),
    "reroll": Verb(
        "relancer", (), say("reroll [DICE]"), say("Replace the last roll with fresh dice"), _reroll
    ),
    "gait": Verb(
        "allure",
        ("character", "gait"),
        say("gait PAWN easy|great|fly|best"),
        say("Change a gait"),
        lambda w: c.SetKey(w.pawn(), "gait", GAITS.read(w.rest())),
    ),
    "learn": Verb(
        "apprendre",
        ("character", "lesson"),
        say("learn PAWN leap|flight|stop"),
        say("Choose what to learn"),
        lambda w: c.Learn(w.pawn(), LESSONS.read(w.word())),
    ),
    "move": Verb(
        "déplacer",
        ("pursuer", "zone", "quarry"),
        say("move PURSUER ZONE [QUARRY]"),
        say("Put a pursuer on a zone"),
        _move,
    ),
    "set": Verb(
        "régler",
        ("pawn or rule", "key", "value"),
        say("set PAWN KEY VALUE"),
        say("Set a meter, a rating or a rule"),
        _set,
    ),
    "modifier": Verb(
        "modificateur",
        ("pawn", "amount"),
        say("modifier PAWN +N [REASON]"),
        say("Add to a pawn's targets, until set to 0"),
        _modify,
    ),
    "force": Verb(
        "forcer",
        ("pawn", "quality"),
        say("force [PAWN] QUALITY"),
        say("Decide a test's quality without dice"),
        _force,
    ),
    "carry": Verb(
        "porter",
        ("quarry", "quarry"),
        say("carry FLIER PASSENGER"),
        say("Pick up a companion"),
        lambda w: c.Carry(w.pawn(), w.pawn()),
    ),
    "drop": Verb(
        "poser",
        ("quarry",),
        say("drop PASSENGER"),
        say("Set down a companion"),
        lambda w: c.Drop(w.pawn()),
    ),
    "add": Verb(
        "ajouter",
        ("side", "cast"),
        say("add SIDE NAME [KEY=VALUE…]"),
        say("Add a pawn, new or from the cast"),
        _add,
    ),
    "split": Verb(
        "scinder",
        ("group",),
        say("split GROUP [NAME]"),
        say("Split a group in two"),
        lambda w: c.Split(w.pawn(), w.rest() if w else ""),
    ),
    "remove": Verb(
        "retirer",
        ("pawn",),
        say("remove PAWN"),
        say("Take a pawn out of the chase"),
        lambda w: c.Remove(w.pawn()),
    ),
    "end": Verb(
        "finir",
        ("quarry", "outcome"),
        say("end QUARRY escaped|caught"),
        say("End a lane by decree"),
        lambda w: c.EndLane(w.pawn(), OUTCOMES.read(w.word())),
    ),
    "note": Verb(
        "",
        ("text",),
        say("note TEXT"),
        say("Write a note that only the GM sees"),
        lambda w: c.Note(w.rest()),
    ),
    "why": Verb(
        "pourquoi", (), say("why [PAWN]"), say("Explain the pending and the last roll"), _ask("why")
    ),
    "status": Verb("état", (), say("status"), say("Say where the chase stands"), _ask("status")),
    "odds": Verb("chances", (), say("odds"), say("Give the odds of each lane"), _ask("odds")),
    "rules": Verb("règles", (), say("rules [TOPIC]"), say("Look up the rules"), _ask("rules")),
    "hide": Verb("cacher", (), say("hide"), say("Hide or show the GM's secrets"), _ask("hide")),
    "help": Verb("aide ?", (), say("help"), say("List what can be typed"), _ask("help")),
    "quit": Verb("quitter exit", (), say("quit"), say("Leave; the chase is saved"), _ask("quit")),
}
VERB_WORDS = Vocabulary({name: verb.spellings for name, verb in VERBS.items()})


_PLAYER_VERBS = ("roll", "gait", "why", "status", "odds", "rules", "help", "quit")


def verbs_for(gm: bool) -> list[Verb]:
    return [verb for name, verb in VERBS.items() if gm or name in _PLAYER_VERBS]


def help_lines(tr: Language, gm: bool) -> list[str]:
    rows = [
        ("6351", tr(say("Real dice for the pending roll; 6+4 is a 6 rolled again"))),
        (tr(say("PAWN 6351")), tr(say("Real dice for another pawn that owes a roll"))),
    ]
    return columns(rows + [(tr(verb.usage), tr(verb.help)) for verb in verbs_for(gm)])


def parse_line(line: str, view: View, pending: PawnId | None) -> Order | Ask:
    """``pending`` is the pawn for which an empty line, or bare dice, would roll."""
    if len(line) > MAX_LINE:
        raise InvalidInputError(say("This line is longer than {n} characters.", n=MAX_LINE))
    text = unicodedata.normalize("NFC", line).strip().lstrip("\ufeff").removeprefix(":").strip()
    words = Words(text, view, pending)
    quoted_name = any(text.startswith(f'"{pawn.name}"') for pawn in view.pawns.values())
    if not text or (looks_like_dice(text) and not quoted_name):
        return words.roll(words.pending())
    first = words.word()
    if quoted_name or not (name := VERB_WORDS.find(first)):
        return words.roll(_roller(first, words))
    verb = VERBS[name]
    try:
        order = verb.parse(words)
    except _MissingWordError:
        raise InvalidInputError(
            say("Something is missing. Type: {usage}", usage=verb.usage)
        ) from None
    if words:
        raise InvalidInputError(
            say(
                "“{extra}” is one word too many. Type: {usage}",
                extra=quote(words.word()),
                usage=verb.usage,
            )
        )
    return order


def _roller(first: str, words: Words) -> PawnId:
    """A line that starts with no command starts with the name of a pawn."""
    if looks_like_dice(words.text):
        return words.pawn(first)
    hint = suggest(first, VERBS) or say("Type help for the list.")
    raise InvalidInputError(join(say("“{word}” is not a command.", word=quote(first)), hint))


def split_words(text: str) -> list[str]:
    """The words of a line as typed, quotes and all."""
    return [match[0].strip() for match in _WORD.finditer(text)]
