"""Every condition that a pawn can reach, numbered, and what a round's effort does to each."""

from collections.abc import Collection
from functools import lru_cache
from itertools import groupby, product, starmap
from typing import NamedTuple

import numpy as np

from barsoom.odds.model.chances import Floats, Indices
from barsoom.odds.model.forms import COLLAPSE, Forms, FormTable, form_table, widened
from barsoom.odds.model.itinerary import Option
from barsoom.odds.model.runner import Condition, Runner
from barsoom.odds.watch import checkpoint
from barsoom.rules.gaits import skill_of
from barsoom.rules.harm import Meters
from barsoom.rules.mastery import MASTERIES, Skill, Training
from barsoom.rules.zones import Ground


class Transitions(NamedTuple):
    """One option's effort. A condition's first successor is itself.

    Conditions with the same ``form`` have the same chances.
    """

    successors: Indices  # [condition, k]
    chances: Floats  # [condition, ground, k]
    form: Indices  # [condition]
    paced: Indices  # [condition]: the condition after its own pace roll


class Conditions:
    """They are in order of depth, so that a round never leads to an earlier one.

    ``options`` are efforts: see ``Option.effort``.
    """

    def __init__(
        self, runner: Runner, options: tuple[Option, ...], roots: Collection[Condition]
    ) -> None:
        self.runner = runner
        meters, trainings = _within_reach(runner, options, roots)
        grid = list(starmap(runner.condition, product(meters, *trainings.values())))
        ranks = _ranks(runner, [*trainings["leap"], *trainings["flight"]])
        depths = {each: sum(each[0]) + ranks[each[1]] + ranks[each[2]] for each in grid}
        self.all = sorted(depths, key=depths.__getitem__)
        self.index = {condition: number for number, condition in enumerate(self.all)}
        self.meters = np.array([each.meters for each in self.all])
        self._depths = sorted(depths.values())
        # [meters, leap, flight]: the condition's number. A collapse has one for all trainings.
        self._numbers = np.array(list(map(self.index.__getitem__, grid))).reshape(
            len(meters), *map(len, trainings.values())
        )
        tables = {
            option: form_table(
                runner.playing(option), option, Forms(meters, trainings[skill_of(option.gait)])
            )
            for option in options
        }
        lost = sorted({each for table in tables.values() for each in table.branches.lost.tolist()})
        self.grounds: list[Ground] = [None if each == COLLAPSE else each for each in lost]
        self.transitions = {
            option: self._tabulate(table, skill_of(option.gait), lost)
            for option, table in tables.items()
        }

    def __len__(self) -> int:
        return len(self.all)

    @property
    def width(self) -> int:
        """The most successors that a condition has."""
        return max(len(each.successors[0]) for each in self.transitions.values())

    def effort(self, option: Option) -> Transitions:
        return self.transitions[option.effort]

    def levels(self) -> list[Indices]:
        """Sets of conditions that never lead to one another, the deepest first."""
        # A quarry that collapses is caught in that very round.
        in_play = (
            number
            for number, condition in enumerate(self.all)
            if self.runner.pawn.side == "pursuers" or not self.runner.collapsed(condition.meters)
        )
        levels = [np.array(list(level)) for _, level in groupby(in_play, self._depths.__getitem__)]
        return levels[::-1]

    def _tabulate(self, table: FormTable, skill: Skill, lost: list[int]) -> Transitions:
        checkpoint()
        # [form, training in the other skill]
        numbers = self._numbers.swapaxes(1, 2) if skill == "flight" else self._numbers
        numbers = numbers.reshape(-1, numbers.shape[2])
        place = np.empty(len(self), np.intp)
        place[numbers.ravel()] = np.arange(numbers.size)
        form, unused = np.divmod(place, numbers.shape[1])
        ends, chances = _by_form(table, numbers[:, 0], lost)
        return Transitions(
            numbers[ends[form], unused[:, None]],
            chances[form],
            form,
            numbers[table.paced[form], unused],
        )


# A lane's conditions are found to weigh it, then again to solve or to sample it.
conditions_of = lru_cache(maxsize=16)(Conditions)


def _by_form(table: FormTable, numbers: Indices, lost: list[int]) -> tuple[Indices, Floats]:
    """The forms reached, ``[form, k]``, and their chances, ``[form, ground, k]``.

    Forms with one of the ``numbers`` are one successor. Short rows are padded with the form itself.
    """
    start, end, ground, chance = table.branches
    forms, span = len(numbers), numbers.max() + 2
    moved = np.where(numbers[end] == numbers[start], 0, 1 + numbers[end])
    own = np.arange(forms) * span
    pairs, pair = np.unique(np.concatenate([start * span + moved, own]), return_inverse=True)
    slot = pair[:-forms] - np.searchsorted(pairs, own)[start]
    width = slot.max() + 1
    ends = np.repeat(np.arange(forms)[:, None], width, axis=1)
    ends[start, slot] = end
    cells = (start * len(lost) + np.searchsorted(lost, ground)) * width + slot
    chances = np.bincount(cells, chance, forms * len(lost) * width)
    return ends, np.asarray(chances, float).reshape(forms, len(lost), width)


def _within_reach(
    runner: Runner, options: tuple[Option, ...], roots: Collection[Condition]
) -> tuple[tuple[Meters, ...], dict[Skill, tuple[Training, ...]]]:
    meters = tuple(sorted({each.meters for each in roots}))
    standing = [each for each in roots if not runner.collapsed(each.meters)] or roots
    trainings: dict[Skill, tuple[Training, ...]] = {
        "leap": tuple(sorted({each.leap for each in standing})),
        "flight": tuple(sorted({each.flight for each in standing})),
    }
    while True:
        before = meters, *trainings.values()
        for option in options:
            skill = skill_of(option.gait)
            forms = Forms(meters, trainings[skill])
            meters, trainings[skill] = widened(runner.playing(option), option, forms)
        if len(options) == 1 or before == (meters, *trainings.values()):
            return meters, trainings


def _ranks(runner: Runner, trainings: list[Training]) -> dict[Training, int]:
    """Meters only fill and a rank only rises, so every change makes a condition deeper."""
    ranks = {mastery: rank for rank, mastery in enumerate(MASTERIES)}
    # No target can be eased as many times as this.
    ranks["untrained"] -= runner.rules.ladder["3.6"]
    return {each: ranks[each.mastery] + each.eased for each in (*trainings, Condition().leap)}
