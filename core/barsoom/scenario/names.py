"""Finds a pawn by its name, as people type it."""

from collections.abc import Iterable

from barsoom.base.errors import InvalidInputError
from barsoom.base.message import join, say
from barsoom.base.reading import fold, quote, suggest, unaccented
from barsoom.scenario.pawns import Pawn


def names_like(typed: str, names: Iterable[str]) -> list[str]:
    """The closest kind of match that there is, whatever the case or accents."""
    known = list(names) if typed.strip() else []
    kinds = (
        [name for name in known if fits(spell(name), spell(typed))]
        for fits in (str.__eq__, str.startswith)
        for spell in (unaccented, fold)
    )
    return next(filter(None, kinds), [])


def find_name(typed: str, names: Iterable[str]) -> str:
    """The one name that starts like this."""
    known = list(names)
    matches = names_like(typed, known)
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
