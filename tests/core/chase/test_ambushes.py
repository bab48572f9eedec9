"""A pursuer that lies in wait."""

import pytest

from barsoom.base.errors import InvalidInputError
from barsoom.chase.views import view
from barsoom.text.exports.formats import EXPORTS
from barsoom.text.exports.recap import Recap
from barsoom.text.language import language
from barsoom.text.telling.status import summary
from tests.support import GWORLS, ISSIA, NOVICE, RUNNERS, TALOS, Game

LURKING = TALOS | {"zone": 3, "joins": 2}
OTHERS = RUNNERS | {"name": "Others"}


def test_it_appears_on_its_zone_as_its_round_starts():
    game = Game([RUNNERS], [LURKING, GWORLS])
    assert game.owed == [("Runners", "pace"), ("Gworls", "pace")]
    game.play("111", "311")
    assert game["Runners"]["zones"] == {"Talos": 3, "Gworls": 3}
    assert game.story()[-1] == "Ambush! The Talos appear on zone 3."
    # Between equals, the first in the scenario.
    assert game.play("end Runners caught")["Runners"]["zones"] == {"Talos": 1, "Gworls": 3}


def test_whoever_shakes_off_the_others_first_has_escaped_until_the_lane_is_reopened():
    game = Game([RUNNERS, OTHERS], [GWORLS | {"zone": 6}, LURKING]).play("311", "111", "111")
    assert (game["Runners"]["outcome"], game["Runners"]["zones"]["Talos"]) == ("escaped", 7)
    assert game.play("move Gworls 5 Runners")["Runners"]["zones"] == {"Gworls": 5, "Talos": 3}


def test_the_gm_moves_splits_and_springs_it_in_secret():
    game = Game([RUNNERS], [GWORLS, LURKING]).play("move Talos 5", "split Talos Rest")
    assert game.story(secrets=False) == ["Round 1"]
    assert [pawn["name"] for pawn in summary(view(game.table.state, False))["pawns"]] == [
        "Runners",
        "Gworls",
    ]
    with pytest.raises(InvalidInputError, match="lying in wait"):
        game.play("Talos 11111")
    assert game.play("set Rest joins none")["Runners"]["zones"] == {"Gworls": 4, "Rest": 5}
    assert game.play("remove Rest", "111", "111")["Runners"]["zones"] == {"Gworls": 4, "Talos": 5}


@pytest.mark.parametrize("seed", range(5))
def test_until_it_appears_it_changes_no_dice_no_letter_and_no_export(seed):
    def exported(*ambush):
        game = Game([NOVICE], [*ambush, GWORLS], start="arrival", seed=seed)
        game.play("add pursuers Grubs speed=3.2")
        game.table.play_out(2)
        recap = Recap(game.table.history.path, language("en"), False)
        return recap.view, [export(recap) for export in EXPORTS.values()]

    assert exported() == exported(ISSIA | {"name": "Gnome", "joins": 4, "careless": True})
