"""Some quick games in a row, and the pages that lead from one to the next."""

from collections.abc import Callable
from functools import partial
from random import Random

from barsoom.scenario.scenario import Scenario
from barsoom.session import quick_chases
from barsoom.session.odds import Progress
from barsoom.session.quick_game import QuickGame
from barsoom.session.table import seed_or_fresh
from barsoom_tui.features.quick.ending import QuickEnding
from barsoom_tui.features.quick.lineup import LineUp, Party
from barsoom_tui.features.quick.screen import QuickScreen
from barsoom_tui.kit.page import Page
from barsoom_tui.shell.routes import Outing


class Series:
    def __init__(self, outing: Outing) -> None:
        self._outing = outing
        self._own = outing.scenario and quick_chases.without_a_gm(outing.scenario)
        self._random = Random(str(seed_or_fresh(outing.seed)))
        self._party = Party([outing.runner or quick_chases.RUNNERS[0]])

    def first_page(self) -> Page:
        return self._play(self._own) if self._own else self._line_up(at_once=False)

    def _line_up(self, at_once: bool) -> Page:
        party = None if self._own else self._party
        return LineUp(party, self._making, self._play, at_once)

    def _making(self, progress: Progress) -> Callable[[], Scenario]:
        seed, party = self._random.getrandbits(53), self._party
        if self._own:
            return partial(quick_chases.new_course, self._own, seed)
        escape, rules = quick_chases.DIFFICULTIES[party.difficulty], self._outing.rules
        return partial(quick_chases.new_chase, list(party.runners), escape, rules, seed, progress)

    def _play(self, scenario: Scenario) -> Page:
        game = QuickGame(scenario, self._random.getrandbits(53))
        return QuickScreen(game, partial(self._ending, game, scenario))

    def _ending(self, game: QuickGame, scenario: Scenario) -> Page:
        return QuickEnding(
            game,
            again=partial(self._play, scenario),
            anew=partial(self._line_up, at_once=True),
            regroup=None if self._own else partial(self._line_up, at_once=False),
            count=self._outing.tally,
        )
