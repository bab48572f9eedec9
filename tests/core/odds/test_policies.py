"""A user's own strategy, and how lanes end."""

from collections import Counter

import pytest

import barsoom
from barsoom import exact_odds, simulate
from tests.core.odds.test_agreement import within_four_errors
from tests.support import FIXTURES, GWORLS, ISSIA, KICKAHA, PHTIE, RUNNERS, TALOS, Game, scenario


def careful(now):
    if now.ground.cover and now.exhaustion:
        return "easy", "hide"
    return (
        "easy" if now.ground.rough else ("great", "push" if min(now.zones.values()) < 4 else None)
    )


@pytest.mark.parametrize(("gait", "escape"), [("great", 0.9788298254), ("easy", 0.4658544882)])
def test_a_policy_that_keeps_one_gait_has_that_gaits_known_odds(gait, escape):
    (lane,) = exact_odds(FIXTURES / "issia-gworls.toml", policy=lambda now: gait)["lanes"]
    assert lane["exact"] and lane["escape"] == pytest.approx(escape, abs=1e-9)


@pytest.mark.parametrize("name", ["dead-city", FIXTURES / "course-no-refuge.toml", "canyon-road"])
def test_all_three_agree_on_a_policy_and_on_how_it_ends(name):
    chase = barsoom.vary(name, {"rules.tactics": "all"})
    solved = exact_odds(chase, policy=careful)["lanes"]
    for engine, runs in (("fast", 100_000), ("events", 250)):
        seen = simulate(chase, policy=careful, runs=runs, seed=1, engine=engine)["lanes"]
        for exact, sampled in zip(solved, seen, strict=True):
            assert sum(exact["causes"].values()) == pytest.approx(1)
            assert sum(exact["caught_by"].values()) == pytest.approx(exact["caught"])
            for key in ("causes", "caught_by"):
                assert sampled[key].keys() == exact[key].keys()
                assert all(
                    within_four_errors(sampled[key][k], p, runs) for k, p in exact[key].items()
                )


@pytest.mark.parametrize("ask", [exact_odds, simulate])
@pytest.mark.parametrize("packs", [1, 6])
def test_a_policy_is_asked_once_about_each_situation(ask, packs):
    asked = Counter()
    pursuers = [GWORLS | {"name": f"Pack {n}", "zone": 6} for n in range(packs)]
    chase = scenario([ISSIA | {"strength": "4.1"}], pursuers, course=[{"name": "Bog"}, {}])
    ask(chase, policy=lambda now: asked.update([now]) or "great")
    assert set(asked.values()) == {1}
    assert {(now.round, now.stretch) for now in asked} <= {(1, "Bog"), (2, ""), (3, None)}
    with pytest.raises((TypeError, AttributeError)):
        next(iter(asked)).zones["Pack 0"] = 2


def test_a_policy_sees_an_ambush_only_once_it_is_sprung():
    seen = set()
    chase = scenario(pursuers=[GWORLS, TALOS | {"joins": 3}], refuge_round=3)
    exact_odds(chase, policy=lambda now: seen.add((now.round, *now.zones)) or "easy")
    assert seen == {(1, "Gworls"), (2, "Gworls"), (3, "Gworls", "Talos")}


def test_a_tactic_that_is_not_possible_lapses():
    chase = scenario(
        pursuers=[GWORLS | {"zone": 2}], course=[{"cover": 2}], tactics="all", refuge_round=1
    )
    hider, runner = (
        exact_odds(chase, policy=lambda now: ("great", "hide")),
        exact_odds(chase, gait="great"),
    )
    assert hider["lanes"][0]["escape"] == pytest.approx(runner["lanes"][0]["escape"])


@pytest.mark.parametrize(
    "answer", [None, "fly", "best", "jog", ("easy", "push"), ("easy", "stand"), 3]
)
def test_a_wrong_answer_is_refused(answer):
    with pytest.raises(barsoom.InvalidInputError, match="The policy gave Issia"):
        exact_odds(scenario(), policy=lambda now: answer)


def test_between_equals_the_first_pursuer_is_the_captor():
    """With no success for the quarry, each pack catches it unless its three dice miss: 1 in 27."""
    packs = [GWORLS | {"name": name, "zone": 2} for name in "AB"]
    game = Game([RUNNERS], packs, refuge_round=1).play("111")
    (lane,) = exact_odds(barsoom.Chase(game.table))["lanes"]
    assert lane["caught_by"] == pytest.approx({"A": 26 / 27, "B": 26 / 27**2})
    assert (lane["causes"]["overtaken"], lane["causes"]["refuge"]) == pytest.approx(
        (1 - 27**-2, 27**-2)
    )


def test_a_closed_lane_says_how_it_ended():
    game = Game([ISSIA, KICKAHA], tactics="all").play("tactic Issia stand")
    for ask in (exact_odds, simulate):
        lane = ask(barsoom.Chase(game.table))["lanes"][0]
        assert (lane["caught_by"], lane["causes"]["stood"]) == ({"Gworls": 1}, 1)


def test_a_passenger_counts_among_those_who_get_away():
    party = [PHTIE, ISSIA | {"carried_by": "Phtie"}, KICKAHA]
    seen = simulate(scenario(party, [TALOS], refuge_round=3), runs=20_000, seed=1)
    assert len(seen["escapes"]) == 4 and seen["escapes"][3] == seen["all_escape"]
    mean = sum(count * share for count, share in enumerate(seen["escapes"]))
    assert mean == pytest.approx(sum(lane["escape"] for lane in seen["lanes"]))


@pytest.mark.parametrize(("rounds", "mastery"), [(8, "normal"), (6, "untrained")])
def test_a_partys_lane_against_four_groups_is_exact_in_the_app(rounds, mastery):
    from barsoom.session import odds

    packs = [
        {"name": f"P{n}", "speed": speed} for n, speed in enumerate(("3.3", "3.2", "3.4", "3.3"))
    ]
    chase = scenario(
        [ISSIA | {"gait": "great", "leap_mastery": mastery}], packs, refuge_round=rounds
    )
    lane, seen = odds.lane(chase, 1), simulate(chase, seed=1)["lanes"][0]
    assert lane.exact and within_four_errors(seen["escape"], lane.escape, 100_000)
