import ast
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.pofile import read_po

from barsoom.text.language import LOCALES, locale_language
from tests.support import GWORLS, ISSIA, KICKAHA, Game

ROOT = Path(__file__).parents[3]


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_message_has_french_that_uses_only_its_values():
    with (LOCALES / "fr/LC_MESSAGES/barsoom.po").open("rb") as file:
        french = {message.id: message.string for message in read_po(file) if message.id}
    # Read apart from Babel, whose extractor can miss a call nested in another.
    said = {
        node.args[0].value
        for folder in ("core", "tui")
        for path in (ROOT / folder).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "say"
    }
    assert said == {english for english, translation in french.items() if translation}
    # These two are given the pawn for the French alone.
    mismatched = {english for english in said if fields(french[english]) != fields(english)}
    assert mismatched <= {"careless", "careful"}


@pytest.mark.parametrize(
    ("pawn", "sentences"),
    [
        (ISSIA, ["Issia est imprudente.", "Les Gworls se rapprochent d'Issia\xa0: zone 3."]),
        (KICKAHA, ["Kickaha est imprudent.", "Les Gworls se rapprochent de Kickaha\xa0: zone 3."]),
    ],
)
def test_the_french_agrees_with_each_pawn(pawn, sentences):
    game = Game([pawn], [GWORLS], "arrival").play(
        f"set {pawn['name']} careless true", "111", "111", "311"
    )
    assert set(sentences) <= set(game.story("fr"))


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({}, None),
        ({"LANG": "de_DE.UTF-8", "LANGUAGE": "de:fr"}, "fr"),
        ({"LANG": "fr_FR.UTF-8", "LANGUAGE": "de:en_GB:fr"}, "en"),
        ({"LANGUAGE": "fr_BE"}, "fr"),
        ({"LANG": "fry_NL"}, "en"),
    ],
)
def test_the_language_of_a_locale(environment, code):
    assert locale_language(environment) == code
