"""What one round's effort does to each of a pawn's forms."""

from collections.abc import Iterable
from functools import cached_property, lru_cache, reduce
from itertools import chain, product, starmap
from typing import NamedTuple

import numpy as np

from barsoom.odds.model.chances import Floats, Indices
from barsoom.odds.model.itinerary import Option
from barsoom.odds.model.runner import Form, Outcomes, Runner
from barsoom.odds.watch import checkpoint
from barsoom.rules.checks import Test
from barsoom.rules.gaits import skill_of
from barsoom.rules.harm import Meters
from barsoom.rules.mastery import Training
from barsoom.rules.round import EFFORT

# The ground lost in a collapse. Any sum that holds it is at least as large.
COLLAPSE = 1000


class Forms(NamedTuple):
    """Each of some meters with each of some trainings, numbered in that order."""

    meters: tuple[Meters, ...]
    trainings: tuple[Training, ...]


class Branches(NamedTuple):
    """The ways from one form to another, an entry of each array to a way, in order of ``start``."""

    start: Indices
    end: Indices
    lost: Indices
    chance: Floats


class FormTable:
    """The forms must hold all that they can lead to: see ``widened``."""

    def __init__(self, runner: Runner, option: Option, forms: Forms) -> None:
        self._runner, self._option, self._forms = runner, option, forms
        self._meters = {each: number for number, each in enumerate(forms.meters)}
        self._trainings = {each: number for number, each in enumerate(forms.trainings)}
        pushes = option.tactic == "push"
        paced = [runner.pushed(each) if pushes else each for each in forms.meters]
        self._count = len(forms.meters) * len(forms.trainings)
        # [form]: the form after its own pace roll
        self.paced = self._numbers(*zip(*product(paced, forms.trainings), strict=True))

    @cached_property
    def branches(self) -> Branches:
        down = np.repeat(
            list(map(self._runner.collapsed, self._forms.meters)), len(self._trainings)
        )
        pace = Branches(np.arange(self._count), self.paced, COLLAPSE * down, np.ones(self._count))
        tests = map(self._branches_of, _tests(self._runner, self._option))
        return reduce(self._followed_by, tests, pace)

    def _numbers(self, meters: tuple[Meters, ...], trainings: tuple[Training, ...]) -> Indices:
        rows = np.array(list(map(self._meters.__getitem__, meters)))
        columns = np.array(list(map(self._trainings.__getitem__, trainings)))
        return np.asarray(rows * len(self._trainings) + columns)

    def _branches_of(self, test: Test) -> Branches:
        outcomes = _outcomes(self._runner, test, self._option, product(*self._forms))
        meters, trainings, lost, chances = zip(*chain.from_iterable(outcomes), strict=True)
        return Branches(
            np.repeat(np.arange(self._count), list(map(len, outcomes))),
            self._numbers(meters, trainings),
            np.array([COLLAPSE if each is None else each for each in lost]),
            np.array(chances),
        )

    def _followed_by(self, first: Branches, second: Branches) -> Branches:
        checkpoint()
        sizes = np.bincount(second.start)
        # Each branch of the first is paired with every branch that starts where it ends.
        counts = sizes[first.end]
        a = np.repeat(np.arange(len(counts)), counts)
        b = np.arange(len(a)) + np.repeat(sizes.cumsum()[first.end] - counts.cumsum(), counts)
        lost = np.minimum(first.lost[a] + second.lost[b], COLLAPSE)
        return Branches(first.start[a], second.end[b], lost, first.chance[a] * second.chance[b])


@lru_cache(maxsize=256)
def widened(runner: Runner, option: Option, forms: Forms) -> Forms:
    """With all the meters and trainings that rounds of this option can lead to."""
    meters, trainings = set(forms.meters), set(forms.trainings)
    tests = _tests(runner, option)
    seen: set[tuple[Meters, Training]] = set()
    while fresh := set(product(meters, trainings)) - seen:
        seen |= fresh
        if option.tactic == "push":
            meters |= set(map(runner.pushed, meters))
        for test in tests:
            hurt, trained, _, _ = zip(*chain(*_outcomes(runner, test, option, fresh)), strict=True)
            meters.update(hurt)
            trainings.update(trained)
    return Forms(tuple(sorted(meters)), tuple(sorted(trainings)))


# Courses that share a stretch share its table.
form_table = lru_cache(maxsize=64)(FormTable)


def _tests(runner: Runner, option: Option) -> tuple[Test, ...]:
    return EFFORT.tests if runner.is_character and not option.waits else ()


def _outcomes(runner: Runner, test: Test, option: Option, forms: Iterable[Form]) -> list[Outcomes]:
    checkpoint()
    outcomes_of = runner.test(test, skill_of(option.gait), option.gait, option.terrain)
    return list(starmap(outcomes_of, forms))
