"""Luck, judgement and the rest."""

from random import Random

import pytest

import barsoom
from barsoom.session.table import Table
from tests.generated import play_random_line, random_scenario
from tests.support import FIXTURES, GWORLS, ISSIA, NOVICE, RUNNERS, TALOS, Game


def reviewed(game, secrets=True):
    return barsoom.review(barsoom.Chase(game.table), secrets=secrets)["lanes"]


def figures(lane):
    return [lane[key] for key in ("start", "end", "choices", "luck", "others")]


def test_dice_are_luck_and_an_override_is_neither():
    """Between equal groups that move one zone at a time, the chance is (zone − 1) / 6."""
    game = Game([RUNNERS], max_shift=1).play("333", "111", "move Gworls 2", "111", "333")
    (lane,) = reviewed(game)
    assert figures(lane) == pytest.approx([3 / 6, 0, 0, 1 / 6 - 1 / 6, 1 / 6 - 4 / 6])
    assert (lane["luckiest"]["dice"], lane["unluckiest"]["round"]) == ("3 3 3", 2)


def test_hiding_costs_what_running_would_have_given():
    """From zone 6 nobody is caught in one round. Four dice hide at 5 with a chance of 33/81."""
    game = Game(
        pursuers=[GWORLS | {"zone": 6}], course=[{"cover": 5}], tactics="all", refuge_round=1
    )
    (lane,) = reviewed(game.play("tactic Issia hide", "5511"))
    assert figures(lane) == pytest.approx([1, 1, 33 / 81 - 1, 1 - 33 / 81, 0])
    assert (lane["costliest"]["took"], lane["costliest"]["better"]) == ("hide", "easy")


@pytest.mark.parametrize("name", ["course-ruins", "course-ambush", "issia-gworls"])
def test_best_play_starts_from_the_known_odds_and_costs_nothing(name):
    chase = barsoom.vary(FIXTURES / f"{name}.toml", {"pursued.gait": "best"})
    known = {
        "course-ruins": 0.8240475537,
        "course-ambush": 0.3695315456,
        "issia-gworls": 0.9788298254,
    }
    for seed in range(5):
        played = barsoom.Chase.start(chase, seed=seed)
        played.play_out()
        (lane,) = barsoom.review(played, secrets=True)["lanes"]
        assert lane["start"] == pytest.approx(known[name], abs=1e-9)
        assert (lane["choices"], lane["others"], lane["costliest"]) == (0, 0, None)


def test_luck_averages_nothing_so_choices_explain_a_poor_gait():
    """Easy leaps give 46.6% where the best play gives 97.9%."""
    chase, costs = barsoom.vary(FIXTURES / "issia-gworls.toml", {"Issia.gait": "easy"}), []
    for seed in range(60):
        played = barsoom.Chase.start(chase, seed=seed)
        played.play_out()
        (lane,) = barsoom.review(played)["lanes"]
        assert lane["others"] == 0
        costs.append(lane["choices"])
    assert sum(costs) / 60 == pytest.approx(0.4658544882 - 0.9788298254, abs=0.13)


def test_a_secret_lane_has_no_figures_without_secrets():
    game = Game([NOVICE], start="learning").play("6622")
    assert figures(reviewed(game, secrets=False)[0]) == [None] * 5
    assert reviewed(game)[0]["luck"] > 0


def test_without_secrets_an_ambush_counts_only_once_it_is_sprung():
    lines = ("333", "333")
    party, ambush = [ISSIA | {"leap_mastery": "perfect"}], TALOS | {"zone": 2, "joins": 2}
    (alone,) = reviewed(Game(party, refuge_round=3).play(*lines), secrets=False)
    game = Game(party, [GWORLS, ambush], refuge_round=3).play(*lines)
    (lane,), (known,) = reviewed(game, secrets=False), reviewed(game)
    assert [lane[key] for key in ("start", "choices", "luck")] == pytest.approx(
        [alone[key] for key in ("start", "choices", "luck")]
    )
    assert lane["others"] == pytest.approx(lane["end"] - alone["end"]) and lane["others"] < -0.1
    assert known["others"] == 0 and known["end"] == pytest.approx(lane["end"])


@pytest.mark.parametrize("seed", range(25))
def test_any_chase_can_be_reviewed(seed):
    random = Random(seed)
    game = Game(table=Table.start(random_scenario(random), seed))
    for _ in range(20):
        play_random_line(game, random)
    for lane in reviewed(game):
        assert lane["choices"] <= 0 and 0 <= lane["lowest"] <= min(lane["start"], lane["end"]) <= 1
        assert lane["end"] == {"escaped": 1, "caught": 0}.get(lane["outcome"], lane["end"])
    assert len(reviewed(game, secrets=False)) == len(reviewed(game))
