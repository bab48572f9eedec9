import inspect
import tomllib

import numpy as np
import pytest

import barsoom
from tests.support import FIXTURES


def test_the_public_names_and_their_arguments_stay():
    assert set(barsoom.__all__) >= {
        "BarsoomError", "Chase", "IllegalCommandError", "InvalidInputError", "SaveError",
        "Scenario", "__version__", "exact_odds", "load_scenario", "simulate", "sweep",
    }  # fmt: skip
    promised = {
        barsoom.load_scenario: "source rules",
        barsoom.exact_odds: "source gait",
        barsoom.simulate: "source runs seed gait engine max_rounds",
        barsoom.sweep: "scenario vary",
        barsoom.Chase.start: "scenario seed save",
        barsoom.Chase.open: "save take_over",
    }
    for function, names in promised.items():
        assert list(inspect.signature(function).parameters)[: len(names.split())] == names.split()


def test_a_chase_from_python(tmp_path):
    scenario = barsoom.load_scenario(FIXTURES / "issia-gworls.toml")
    with barsoom.Chase.start(scenario, seed=1, save=tmp_path / "chase.jsonl") as chase:
        chase.play("3333")
        chase.play("111")
    with barsoom.Chase.open(tmp_path / "chase.jsonl") as chase:
        assert chase.status()["pawns"][0]["zones"] == {"Gworls": 6}
        assert barsoom.exact_odds(chase)["lanes"][0]["escape"] > 0.99
        with pytest.raises(barsoom.InvalidInputError):
            chase.play("7")
        chase.play_out()
        assert chase.status()["finished"]
        assert chase.story(lang="fr")[0] == "Tour 1"


def test_sampling_and_sweeping_from_python():
    scenario = barsoom.load_scenario(FIXTURES / "issia-gworls.toml")
    swept = barsoom.sweep(scenario, {"Issia.gait": ["easy", "great"]})
    escapes = [point["lanes"][0]["escape"] for point in swept["points"]]
    assert escapes == pytest.approx([0.4658544882, 0.9788298254], abs=1e-9)
    assert barsoom.simulate(scenario, runs=20_000, seed=1)["all_escape"] == pytest.approx(
        0.9788, abs=0.004
    )


def test_a_dict_reads_like_its_toml_with_the_same_checks():
    chase = barsoom.vary("canyon-road", {"Issia.strength": "3.6", "Talos.zone": np.int64(5)})
    document = tomllib.loads(barsoom.dump_scenario(chase))
    assert (document["pursued"][1]["strength"], document["pursuers"][1]["zone"]) == ("3.6", 5)
    assert barsoom.load_scenario(document) == chase
    document["pursuers"][0]["speed"] = "fast"
    with pytest.raises(barsoom.InvalidInputError, match="Gworls: speed"):
        barsoom.load_scenario(document)


def test_a_path_and_numpys_integers_work_as_they_are(tmp_path):
    path = FIXTURES / "issia-gworls.toml"
    samples = [barsoom.simulate(path, runs=500, seed=seed)["lanes"] for seed in (3, np.int64(3))]
    assert samples[0] == samples[1]
    barsoom.Chase.start(path, seed=np.int64(3), save=tmp_path / "chase.jsonl").close()
    (point,) = barsoom.sweep(path, {"rules.lost_zone": np.arange(7, 8)}, gait="easy")["points"]
    assert point["lanes"][0]["escape"] == pytest.approx(0.4658544882, abs=1e-9)


@pytest.mark.parametrize(("source", "seed"), [(None, 1), ("first-chase", 1.5)])
def test_a_wrong_scenario_or_seed_is_refused(source, seed):
    with pytest.raises(barsoom.InvalidInputError, match="is not a"):
        barsoom.simulate(source, seed=seed)


def test_a_word_is_still_a_seed_for_a_chase_in_memory():
    stories = []
    for _ in range(2):
        chase = barsoom.Chase.start("first-chase", seed="Thursday")
        chase.play_out()
        stories.append(chase.story())
    assert stories[0] == stories[1]


@pytest.mark.parametrize(
    "call",
    [
        lambda: barsoom.load_scenario("first-chase", rules=3),
        lambda: barsoom.load_scenario("a\0b"),
        lambda: barsoom.load_scenario({"pursued": 3}),
        lambda: barsoom.Chase.open(None),
        lambda: barsoom.Chase.start("first-chase", save=3),
        lambda: barsoom.Chase.start("first-chase").play(6351),
        lambda: barsoom.Chase.start("first-chase").play_out(max_rounds="all"),
        lambda: barsoom.Chase.start("first-chase").story(lang=None),
        lambda: barsoom.exact_odds("first-chase", gait=lambda now: "easy"),
        lambda: barsoom.exact_odds("first-chase", policy="easy"),
        lambda: barsoom.exact_odds("first-chase", policy=lambda: "easy"),
        lambda: barsoom.exact_odds("first-chase", gait="easy", policy=lambda now: "easy"),
        lambda: barsoom.simulate("first-chase", max_rounds=None),
        lambda: barsoom.simulate("first-chase", max_rounds=-1),
        lambda: barsoom.simulate("first-chase", runs=0),
        lambda: barsoom.simulate("first-chase", engine=None),
        lambda: barsoom.sweep("first-chase", ["Gworls.zone"]),
        lambda: barsoom.sweep("first-chase", {3: [3]}),
        lambda: barsoom.sweep("first-chase", {"Gworls.zone": None}),
        lambda: barsoom.sweep("first-chase", {"rules.refuge_round": range(10**12)}),
        lambda: barsoom.sweep("first-chase", {"rules.refuge_round": "1..99999999"}),
        lambda: barsoom.vary("first-chase", None),
        lambda: barsoom.vary("first-chase", {"pursued.zone": 3}),
        lambda: barsoom.dump_scenario(3),
        lambda: barsoom.sensitivity(barsoom.Chase.start("first-chase")),
        lambda: barsoom.generate("first-chase", escape=60),
        lambda: barsoom.generate("first-chase", escape=float("nan")),
        lambda: barsoom.generate("first-chase", escape=0.6, rounds=0),
    ],
)
def test_any_wrong_argument_is_a_barsoom_error(call):
    with pytest.raises(barsoom.BarsoomError):
        call()
