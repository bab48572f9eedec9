"""The story: no dice, no zones, no secrets, and always the same for one save."""

import re

import pytest

from barsoom import load_scenario
from barsoom.session.table import Table
from barsoom.storage.scenarios import BUNDLED
from barsoom.text.language import language
from barsoom.text.story.tale import tale
from tests.support import FORK, GWORLS, ISSIA, KICKAHA, NOVICE, RUNNERS, TALOS, Game


def told(table, code="en"):
    return [language(code)(each) for each in tale(table.history.path)]


@pytest.mark.parametrize("name", BUNDLED)
def test_each_round_is_one_short_paragraph_with_no_figure(name, tmp_path):
    for seed in range(4):
        table = Table.start(load_scenario(name), seed, tmp_path / f"{seed}.jsonl")
        table.play_out()
        table.close()
        reopened = Table.open(table.path)
        for code in ("en", "fr"):
            paragraphs = told(table, code)
            assert paragraphs == told(reopened, code)
            assert len(paragraphs) == table.state.round + (table.state.scenario.start != "chase")
            assert not re.search(r"\d|zone", " ".join(paragraphs))
            assert max(map(len, paragraphs)) < 500
        reopened.close()


def test_it_merges_what_repeats_uses_the_ground_and_leads_with_what_mattered():
    def sentences(*footing):
        game = Game([ISSIA, KICKAHA], [GWORLS], course=[{"name": "The ditch", "gap": 25}])
        (first,) = told(game.play("333", "333", "333", "4411", *footing).table)
        return re.split(r"(?<=[.!]) ", first)

    assert any(re.search("Issia and Kickaha.* (gulf|void)", each) for each in sentences("4411"))
    place, lead, *rest = sentences("2221", "111")
    assert place == "The ditch." and re.search("Kickaha.*(head over heels|slams|sprawls)", lead)
    (crossing,) = (each for each in rest if re.search("gulf|void", each))
    assert "Issia" in crossing and "Kickaha" not in crossing


def test_an_ambush_is_told_before_its_capture_and_a_fork_only_once_it_is_taken():
    pursuers = [GWORLS | {"zone": 6}, TALOS | {"joins": 2, "zone": 2}]
    game = Game([ISSIA | {"leap_mastery": "perfect"}], pursuers, course=[{}, FORK])
    assert "wood" not in (waiting := told(game.play("111", "111").table)[-1]).lower()
    assert re.fullmatch("[^.!]*Talos[^.!]*(hiding|wait|hunt)!", waiting)
    place, ambush, capture = re.split(
        r"(?<=[.!]) ", told(game.play("way wood", "111", "111", "666").table)[-1]
    )
    assert (place, ambush) == ("The Wood.", waiting) and "Issia" in capture


def test_rounds_that_go_alike_are_worded_differently():
    game = Game([ISSIA | {"leap_mastery": "perfect"}]).play(*["111", "111"] * 3)
    assert len(set(told(game.table))) == 3


def test_it_tells_nothing_of_a_secret():
    def played(target, seed, *hidden):
        game = Game([NOVICE | {"leap_target": target}], [GWORLS, *hidden], "learning", seed=seed)
        return told(game.play("6622", "note Hm", "111", "111", "6611").table)

    assert played("3.4", 1) == played("3.6", 2, TALOS | {"joins": 3})


def test_a_whole_party_that_does_one_thing_goes_by_one_name():
    party = [RUNNERS | {"name": name} for name in ("Anana", "Wolff", "Chryseis")]
    game = Game(party, [GWORLS | {"zone": 6}], refuge_round=1).play("111", "111", "111", "111")
    assert "fugitives" in told(game.table)[0] and "fuyards" in told(game.table, "fr")[0]
    assert "Anana, Wolff and Chryseis" not in told(game.table)[0]
