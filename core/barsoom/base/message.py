"""Text that stays data until a viewer reads it in their own language.

A template is English and is its own gettext id. Its fields can agree with their value:

- ``{n:die|dice}`` chooses by a count.
- ``{who:runs|run}`` chooses by a pawn's number, and ``{who:m|f|m. plural|f. plural|unknown}``
  by its gender as well.
- ``{who:de}`` and ``{who:à}`` give the French preposition, contracted or elided.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from string import Formatter
from typing import NamedTuple

from msgspec import Struct

# Control characters, and those that reorder or break a line without being seen.
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_HAS_ARTICLE = re.compile(r"(the|les|des|\d+) ", re.IGNORECASE)
_ELIDES = re.compile("[aeiouàâéèêëîïôœ]", re.IGNORECASE)
_PLURAL_ARTICLES = {"": "les", "de": "des", "à": "aux"}


class Persona(NamedTuple):
    """A pawn as grammar sees it."""

    name: str
    gender: str | None = None
    plural: bool = False


class Bilingual(NamedTuple):
    """A user's own text, with its French if they gave any."""

    english: str
    french: str = ""

    def __bool__(self) -> bool:
        return bool(self.english or self.french)

    def text_in(self, language: str) -> str:
        return (language == "fr" and self.french) or self.english or self.french


class Message(Struct, frozen=True):
    template: str
    values: Mapping[str, object]

    def __str__(self) -> str:
        return render(self, "en", str)


def say(template: str, /, **values: object) -> Message:
    """A message to translate. Babel extracts the literal first argument."""
    return Message(template, values)


def join(*parts: object, separator: str = " ") -> Message:
    """Messages and plain values side by side, with nothing more to translate."""
    values = {f"p{index}": part for index, part in enumerate(parts)}
    return Message(separator.join(f"{{{name}}}" for name in values), values)


def printable(text: str) -> str:
    return UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def render(
    message: Message, language: str, translate: Callable[[str], str], opens: bool = True
) -> str:
    """``opens`` is false for a message in the middle of another's sentence."""

    def show(value: object, spec: str, opens_sentence: bool) -> str:
        if "|" in spec:
            return _agree(value, spec.split("|"), language)
        match value:
            case Message():
                return render(value, language, translate, opens_sentence)
            case Persona():
                return _mention(value, spec, language, opens_sentence)
            case Bilingual():
                return printable(" ".join(value.text_in(language).split()))
            case list():
                items = enumerate(value)
                return ", ".join(show(item, spec, opens_sentence and not at) for at, item in items)
            case float():
                text = format(value, spec)
                return text.replace(".", ",").replace("%", " %") if language == "fr" else text
        return printable(format(value, spec))

    text = ""
    # gettext keeps the catalog's header under the empty id.
    for literal, field, spec in _fields(message.template and translate(message.template)):
        text += literal
        if field:
            starts = text.endswith((". ", "! ")) if text.strip() else opens
            text += show(message.values[field], spec, starts)
    return text


@lru_cache(maxsize=2048)
def _fields(template: str) -> list[tuple[str, str | None, str]]:
    return [(text, field, spec or "") for text, field, spec, _ in Formatter().parse(template)]


def _agree(value: object, forms: list[str], language: str) -> str:
    if not isinstance(value, Persona):
        assert isinstance(value, int)
        return forms[abs(value) > 1 if language == "fr" else abs(value) != 1]
    if len(forms) == 2:
        return forms[value.plural]
    if value.gender is None and not value.plural:
        return forms[4]
    return forms[2 * value.plural + (value.gender == "f")]


def _mention(who: Persona, preposition: str, language: str, opens_sentence: bool) -> str:
    name = who.name
    if language == "fr" and name.lower().startswith("les "):
        name = name[4:]
    elif not who.plural or _HAS_ARTICLE.match(name):
        if preposition == "de" and _ELIDES.match(name):
            return f"d'{name}"
        return f"{preposition} {name}".lstrip()
    article = _PLURAL_ARTICLES[preposition] if language == "fr" else "the"
    return f"{article.capitalize() if opens_sentence else article} {name}"
