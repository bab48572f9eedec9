"""The published page's own examples, with its literal values."""

from barsoom.rules.gaits import Stride, stride
from barsoom.rules.ratings import LADDER
from tests.support import GWORLS, ISSIA, KICKAHA, PHTIE, TALOS, Game


def test_kickaha_falls_with_3_dice_against_4():
    game = Game([KICKAHA | {"careless": True}], start="arrival")
    assert game.pending == ("Kickaha", "damage", 3, [4])


def test_a_harpy_crashes_with_4_dice_against_5():
    harpy = PHTIE | {"name": "Harpy", "resistance": "3.5", "flight_mastery": "untrained"}
    game = Game([harpy], start="learning").play("force failure")
    assert game.pending == ("Harpy", "damage", 4, [5])


def test_the_leaps_of_kickaha_and_issia():
    assert stride("3.5", "easy", LADDER) == Stride("3.3", height=15, length=30)
    assert stride("3.5", "great", LADDER) == Stride("3.4", height=25, length=50)


def test_the_leaps_of_ipsewas():
    assert stride("4.1", "easy", LADDER)[1:] == (36, 72)
    assert stride("4.1", "great", LADDER)[1:] == (60, 120)


def test_issia_in_great_leaps():
    game = Game([ISSIA | {"gait": "great"}], [GWORLS, TALOS])
    assert game.pending == ("Issia", "pace", 4, [3, 5])
    assert game.play("1111").pending == ("Gworls", "pace", 3, [4])
    assert game.play("111").pending == ("Talos", "pace", 5, [4])
    assert game.play("11111").pending == ("Issia", "breath", 3, [2])
    assert game.play("222").pending == ("Issia", "footing", 4, [3])


def test_phtie_in_flight():
    game = Game([PHTIE], [GWORLS, TALOS])
    assert game.pending == ("Phtie", "pace", 9, [2, 4])
    assert game.play("111111111").pending == ("Gworls", "pace", 3, [9])
    assert game.play("111").pending == ("Talos", "pace", 5, [9])
    assert game.play("11111").pending == ("Phtie", "footing", 5, [4])
