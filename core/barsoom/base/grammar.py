"""Names as grammar sees them: their articles, their agreement, and the French contractions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

_ARTICLE = re.compile(r"(?:(the|les|le|la)\s+|(l)['’]\s*)(?=\S)", re.IGNORECASE)
_NEEDS_NO_ARTICLE = re.compile(r"(des|une?|\d+) ", re.IGNORECASE)
# An h may be either kind. Before a proper name, not to elide is never wrong.
_ELIDES = re.compile("[aeiouàâäéèêëîïôöùûœæ]|y[^aeiouéè]", re.IGNORECASE)
_CONTRACTIONS = {("de", "le"): "du", ("de", "les"): "des", ("à", "le"): "au", ("à", "les"): "aux"}


class Bilingual(NamedTuple):
    """A user's own text, with its French if they gave any."""

    english: str
    french: str = ""

    def __bool__(self) -> bool:
        return bool(self.english or self.french)

    def text_in(self, language: str) -> str:
        return (language == "fr" and self.french) or self.english or self.french


class Persona(NamedTuple):
    """A pawn, or several ``members``. A subject that was ``just_named`` becomes a pronoun."""

    name: str
    gender: str | None = None
    plural: bool = False
    french: str = ""
    members: tuple["Persona", ...] = ()
    just_named: bool = False

    @property
    def label(self) -> Bilingual:
        return Bilingual(self.name, self.french)


def together(personas: Sequence[Persona]) -> Persona:
    if len(personas) == 1:
        return personas[0]
    gender = "f" if all(each.gender == "f" for each in personas) else "m"
    return Persona("", gender, plural=True, members=tuple(personas))


def split_article(name: str) -> tuple[str, str]:
    """The definite article that a name starts with, in lower case, and the rest."""
    if not (found := _ARTICLE.match(name)):
        return "", name
    return (found[1] or found[2]).lower(), name[found.end() :]


def sounds_plural(name: str, is_group: bool = True) -> bool:
    article, _ = split_article(name)
    if article in ("les", "le", "la", "l"):
        return article == "les"
    return is_group and name.lower().endswith(("s", "x"))


def sounds_gendered(name: str) -> str | None:
    return {"le": "m", "la": "f"}.get(split_article(name)[0])


def agree(value: object, forms: list[str], language: str) -> str:
    if not isinstance(value, Persona):
        assert isinstance(value, int)
        return forms[abs(value) > 1 if language == "fr" else abs(value) != 1]
    if len(forms) == 2:
        return forms[value.plural]
    if value.gender is None and not value.plural:
        return forms[4]
    return forms[2 * value.plural + (value.gender == "f")]


def mention(who: Persona, preposition: str, language: str, opens_sentence: bool) -> str:
    if who.just_named and (who.plural or who.gender):
        pronouns = (
            ["il", "elle", "ils", "elles"] if language == "fr" else ["he", "she", "they", "they"]
        )
        pronoun = agree(who, pronouns, language)
        return pronoun.capitalize() if opens_sentence else pronoun
    if who.members:
        *firsts, last = (
            mention(each, preposition, language, opens_sentence and not at)
            for at, each in enumerate(who.members)
        )
        return f"{', '.join(firsts)} {'et' if language == 'fr' else 'and'} {last}"
    name = who.label.text_in(language)
    article, bare = split_article(name)
    if not article and who.plural and not _NEEDS_NO_ARTICLE.match(name):
        article = "the"
    if language == "fr":
        lead, name = _french_lead(who.plural, preposition, article, name, bare)
    elif article == "the":
        lead, name = "the ", bare
    else:
        lead = ""
    return (lead[:1].upper() + lead[1:] if opens_sentence else lead) + name


def _french_lead(
    plural: bool, preposition: str, article: str, name: str, bare: str
) -> tuple[str, str]:
    """What goes before a name, and as much of the name as follows it."""
    if article == "the":
        article = "les" if plural else ""
    if not article:
        elides = preposition == "de" and _ELIDES.match(name)
        return "d’" if elides else f"{preposition} ".lstrip(), name
    if contracted := _CONTRACTIONS.get((preposition, article)):
        return f"{contracted} ", bare
    spelt = "l’" if article == "l" else f"{article} "
    return f"{preposition} {spelt}".lstrip(), bare
