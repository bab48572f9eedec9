from collections import Counter

import pytest

from barsoom.rules.dice import count_successes, success_chance, throw
from barsoom.rules.gaits import heaviest_load, stride
from barsoom.rules.harm import Meters, after_fall, is_collapsed, penalties
from barsoom.rules.mastery import quality_of
from barsoom.rules.ratings import LADDER, rung_above
from barsoom.rules.ruleset import Ruleset, set_rule

RULES = Ruleset()


def test_the_ladder():
    assert list(LADDER.values()) == [1, 2, 3, 4, 5, 6, 9, 12]
    assert [rung_above(rung, LADDER) for rung in ("3.6", "3.6*", "4.1")] == ["3.6*", "4.1", "4.1"]
    assert rung_above("4.1", set_rule(RULES, "ladder", {"4.2": 15}).ladder) == "4.2"
    assert heaviest_load("3.6", LADDER) == "3.6*"


@pytest.mark.parametrize(
    ("target", "chance"),
    [(-1, 1), (1, 1), (4, 1 / 2), (7, 1 / 6), (9, 1 / 9), (12, 1 / 36), (14, 5 / 216)],
)
def test_the_chance_of_one_die(target, chance):
    assert success_chance(target) == pytest.approx(chance)


def test_the_dice_are_fair_in_every_place_of_a_pool():
    pools = [throw(f"fair/{n}", 60, 6) for n in range(3000)]
    for place in (0, 1, 30, 59):
        counts = Counter(pool[place] for pool in pools)
        # Chi-squared with 5 degrees of freedom passes 25.7 one time in 10,000.
        assert sum((counts[face] - 500) ** 2 / 500 for face in range(1, 7)) < 25.7
    assert sum(pool[0] == pool[1] for pool in pools) == pytest.approx(500, abs=4 * 20.4)


def test_one_die_in_nine_reaches_nine():
    hits = sum(count_successes(throw(f"nine/{n}", 9, 9), 9) for n in range(4000))
    assert hits == pytest.approx(4000, abs=4 * 59.6)


def test_a_larger_pool_or_target_keeps_the_same_first_faces():
    small, large = throw("same", 3, 6), throw("same", 9, 20)
    assert small == tuple(min(6, die) for die in large[:3])


@pytest.mark.parametrize(
    ("successes", "ones", "fumble", "quality"),
    [
        (0, 3, "most-ones", "catastrophic"),
        (0, 2, "most-ones", "failure"),
        (0, 3, "all-ones", "failure"),
        (0, 4, "all-ones", "catastrophic"),
        (1, 3, "most-ones", "partial"),
        (2, 0, "most-ones", "normal"),
        (3, 0, "most-ones", "near-perfect"),
        (4, 0, "most-ones", "perfect"),
    ],
)
def test_the_quality_of_four_dice(successes, ones, fumble, quality):
    assert quality_of(successes, ones, 4, Ruleset(fumble=fumble)) == quality


def test_a_success_short_of_partial_is_never_a_catastrophe():
    assert quality_of(1, 3, 4, Ruleset(quality_steps=(2, 3, 4, 5))) == "failure"


@pytest.mark.parametrize(
    ("harm", "points", "meters"),
    [("stun", 2, (2, 0)), ("stun", 3, (3, 1)), ("stun", 9, (6, 6)), ("wounds", 3, (0, 3))],
)
def test_a_fall(harm, points, meters):
    assert after_fall(Meters(), harm, points, RULES) == meters


def test_penalties_and_collapse():
    assert penalties(Meters(3, 2), RULES) == (2, 1)
    assert [is_collapsed(Meters(*m), RULES) for m in ((5, 5), (6, 0), (0, 6))] == [
        False,
        True,
        True,
    ]


def test_the_speed_of_every_strength():
    speeds = {gait: [stride(s, gait, LADDER).speed for s in LADDER] for gait in ("easy", "great")}
    assert speeds["easy"] == ["3.1", "3.2", "3.2", "3.3", "3.3", "3.4", "3.5", "3.6"]
    assert speeds["great"] == ["3.1", "3.2", "3.3", "3.4", "3.4", "3.5", "3.6", "3.6*"]
    assert stride("4.2", "great", {"4.2": 15}).speed == "3.6*"
