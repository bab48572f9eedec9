"""Chases that play themselves until someone presses a key."""

from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from random import Random

from msgspec.structs import replace
from textual.widget import Widget

from barsoom.base.message import say
from barsoom.chase.commands import RollDice
from barsoom.chase.state import State
from barsoom.scenario.scenario import Scenario
from barsoom.session.seats import SPECTATOR
from barsoom.session.table import Table
from barsoom.session.viewer import Viewer
from barsoom.storage.scenarios import load_scenario
from barsoom.text.language import LANGUAGES, language
from barsoom_tui.demo.tally import Tally
from barsoom_tui.features.projector.screen import ProjectorScreen
from barsoom_tui.kit.canvas import Canvas
from barsoom_tui.kit.panel import Panel
from barsoom_tui.kit.shortcuts import Shortcut

# Those in which groups pursue: their odds are exact, and take little memory.
SHOWS = ("mossy-plain", "first-chase", "first-landing")
STEP_SECONDS = 2.0
ENDING_STEPS = 2
LONGEST_SHOW = 8


def _shows(random: Random) -> Iterator[Table]:
    """Each show in turn, with fresh dice and the pursuers nearer or farther."""
    for scenario in cycle([load_scenario(name) for name in SHOWS]):
        table = Table.start(_varied(scenario, random), random.getrandbits(53))
        table.forecast.compares_gaits = False
        yield table


def _varied(scenario: Scenario, random: Random) -> Scenario:
    pawns = (
        replace(pawn, zone=random.randint(3, 5)) if pawn.side == "pursuers" else pawn
        for pawn in scenario.pawns
    )
    return replace(scenario, pawns=tuple(pawns))


class Invitation(Panel):
    PAPER = "bar"

    def __init__(self, tally: Tally) -> None:
        super().__init__()
        self.tally = tally
        self.styles.height = 2

    def draw(self, canvas: Canvas) -> None:
        codes = sorted(LANGUAGES, key=lambda code: code != self.tr.code)
        invitation = "  ·  ".join(language(code)(say("Press any key to play")) for code in codes)
        canvas.put_centred(canvas.width // 2, 0, f"  {invitation}  ", "accent bold reverse")
        canvas.put_centred(canvas.width // 2, 1, self.tr(self.tally.summary()))


class AttractScreen(ProjectorScreen):
    def __init__(self, seed: int, tally: Tally, welcome: Callable[[], object]) -> None:
        self._shows = _shows(Random(seed))
        super().__init__(next(self._shows))
        self._tally = tally
        self._welcome = welcome
        self._lingered = 0

    def below(self) -> Iterable[Widget]:
        return [Invitation(self._tally)]

    def begin(self) -> None:
        super().begin()
        self.set_interval(STEP_SECONDS, self.step)

    def leave(self) -> None:
        self.viewer.table.close()

    def shortcuts(self) -> list[Shortcut]:
        return []

    def press_other(self, key: str) -> None:
        self._welcome()

    def interrupt(self) -> None:
        self.close()

    def on_click(self) -> None:
        if self.in_front:
            self._welcome()

    def step(self) -> None:
        if not self.in_front:
            return
        table = self.viewer.table
        if not _finished(table.state):
            table.submit(RollDice(self.viewer.view.owed[0].pawn))
        elif self._lingered < ENDING_STEPS:
            self._lingered += 1
        else:
            self._lingered = 0
            table.close()
            self.watch_table(Viewer(next(self._shows), SPECTATOR))
        self.show()


def _finished(state: State) -> bool:
    return state.phase == "over" or state.round > LONGEST_SHOW
