"""Every condition that a pawn can reach, numbered, and what a round's effort does to each."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from barsoom.odds.model.chances import Floats, Indices
from barsoom.odds.model.itinerary import Option
from barsoom.odds.model.runner import Condition, Form, Outcomes, Runner
from barsoom.odds.watch import checkpoint
from barsoom.rules.gaits import skill_of
from barsoom.rules.mastery import MASTERIES, Skill, Training
from barsoom.rules.zones import Ground


class Row(NamedTuple):
    """What one option does from one form. ``ends`` lists each form reached, its own first."""

    number: int
    ends: list[Form]
    paced: int  # the place in ``ends`` of its form after its pace roll
    outcomes: Outcomes


class Transitions(NamedTuple):
    """One option's effort. A condition's first successor is itself.

    Conditions that differ only in the skill that is not in use share one of the ``rows``.
    """

    successors: Indices  # [condition, k]
    chances: Floats  # [condition, ground, k]
    rows: list[Row]
    row_of: Indices  # [condition]
    paced: Indices  # [condition]: the condition after its own pace roll


class Conditions:
    """They are in order of depth, so that a round never leads to an earlier one.

    ``options`` are efforts: see ``Option.effort``.
    """

    def __init__(
        self, runner: Runner, options: tuple[Option, ...], roots: Iterable[Condition]
    ) -> None:
        self.runner = runner
        search = _Search(runner, options, roots)
        depth = cache(_depth_of(runner))
        order = sorted(
            range(len(search.found)), key=lambda n: (depth(search.found[n]), search.found[n])
        )
        self.all = [search.found[number] for number in order]
        self.index = {condition: number for number, condition in enumerate(self.all)}
        self.meters = np.array([each.meters for each in self.all])
        self._depths = list(map(depth, self.all))
        rows = (row for option in options for row in search.rows[option].values())
        grounds = {ground for row in rows for _, ground in row.outcomes}
        self.grounds: list[Ground] = sorted(grounds, key=lambda ground: (ground is None, ground))
        self.transitions = {option: self._tabulate(search, option, order) for option in options}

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
        return [np.array(list(level)) for _, level in groupby(in_play, self._depths.__getitem__)][
            ::-1
        ]

    def _tabulate(self, search: "_Search", option: Option, order: list[int]) -> Transitions:
        checkpoint()
        rows = list(search.rows[option].values())
        width = max(len(row.ends) for row in rows)
        by_row = np.zeros((len(rows), len(self.grounds), width))
        ground_index = {ground: number for number, ground in enumerate(self.grounds)}
        places: list[int] = []
        chances: list[float] = []
        for row in rows:
            slot = {end: k for k, end in enumerate(row.ends)}
            first = row.number * len(self.grounds)
            places += [
                (first + ground_index[lost]) * width + slot[end] for end, lost in row.outcomes
            ]
            chances += row.outcomes.values()
        by_row.flat[places] = chances
        # Short rows are padded with the condition itself, at no chance.
        reached = [search.successors[option][number] for number in order]
        successors = np.repeat(np.arange(len(order))[:, None], width, axis=1)
        filled = np.arange(width) < np.array(list(map(len, reached)))[:, None]
        successors[filled] = np.argsort(order)[np.fromiter(chain.from_iterable(reached), np.intp)]
        row_of = np.array(search.row_of[option])[order]
        paced = successors[np.arange(len(order)), np.array([row.paced for row in rows])[row_of]]
        return Transitions(successors, by_row[row_of], rows, row_of, paced)


# A lane's conditions are found to weigh it, then again to solve or to sample it.
conditions_of = lru_cache(maxsize=8)(Conditions)


class _Search:
    """A breadth-first search from the roots. Conditions are numbered as they are found."""

    def __init__(
        self, runner: Runner, options: tuple[Option, ...], roots: Iterable[Condition]
    ) -> None:
        self._runner = runner
        self.found: list[Condition] = []
        self.rows: dict[Option, dict[Form, Row]] = {option: {} for option in options}
        self.row_of: dict[Option, list[int]] = {option: [] for option in options}
        self.successors: dict[Option, list[list[int]]] = {option: [] for option in options}
        self._number = cache(self._add)
        self._numbering = cache(self._numbering_beside)
        for root in roots:
            self._number(root)
        for condition in self.found:
            checkpoint()
            for option in options:
                self._follow(condition, option)

    def _add(self, condition: Condition) -> int:
        self.found.append(condition)
        return len(self.found) - 1

    def _numbering_beside(self, skill: Skill, unused: Training) -> Callable[[Form], int]:
        beside = Condition(leap=unused, flight=unused)
        return cache(lambda form: self._number(self._runner.with_form(beside, skill, form)))

    def _follow(self, condition: Condition, option: Option) -> None:
        skill, rows = skill_of(option.gait), self.rows[option]
        if not (row := rows.get(form := condition.form(skill))):
            paced = self._runner.after_pace(form, option)
            outcomes = self._runner.playing(option).effort(paced, option)
            ends = list(dict.fromkeys([form, paced, *(end for end, _ in outcomes)]))
            row = rows[form] = Row(len(rows), ends, ends.index(paced), outcomes)
        number = self._numbering(skill, condition.leap if skill == "flight" else condition.flight)
        self.row_of[option].append(row.number)
        self.successors[option].append(list(map(number, row.ends)))


def _depth_of(runner: Runner) -> Callable[[Condition], int]:
    """It rises with every change, since meters only fill and mastery only rises."""
    ranks = {mastery: rank for rank, mastery in enumerate(MASTERIES)}
    # No target can be eased as many times as this.
    ranks["untrained"] -= runner.rules.ladder["3.6"]

    def depth(condition: Condition) -> int:
        meters, leap, flight = condition
        return sum(meters) + ranks[leap.mastery] + leap.eased + ranks[flight.mastery] + flight.eased

    return depth
