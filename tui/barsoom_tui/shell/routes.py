"""The ways from one feature to another."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from barsoom.base.message import Message
from barsoom.odds.results import Review
from barsoom.rules.ruleset import Ruleset
from barsoom.scenario.scenario import Scenario
from barsoom.session.table import Table
from barsoom.session.viewer import Viewer
from barsoom.text.language import Language
from barsoom_tui.kit.canvas import Span
from barsoom_tui.kit.page import Page
from barsoom_tui.kit.shortcuts import Shortcut
from barsoom_tui.shell.hosting import Hosting


class Played(Protocol):
    """A chase under way, to a feature that has opened over it."""

    def tell(self, news: Message) -> None: ...

    def leave_for(self, page: Callable[[], Page]) -> None: ...


class Remote(Protocol):
    """A chase's controls, to the projector that shows it."""

    def shortcuts(self) -> list[Shortcut]: ...

    def press_dice(self, key: str) -> bool:
        """Whether the key belongs to some real dice."""

    def dice_rows(self, width: int) -> list[list[Span]]:
        """The prompt, while real dice are being typed."""

    def leave(self) -> None: ...


class Outing(NamedTuple):
    """How some quick games are set up. ``tally`` hears of each that is played to its end."""

    seed: int | None = None
    scenario: Scenario | None = None
    rules: Ruleset = Ruleset()
    runner: str | None = None
    tally: Callable[[Review], object] | None = None


class Routes(Protocol):
    def new_chase(self, scenario: Scenario) -> Page: ...

    def resume(self, save: Path) -> Page: ...

    def branch(self, viewer: Viewer, news: Message) -> Page: ...

    def timeline(self, viewer: Viewer, played: Played | None = None) -> Page: ...

    def projector(self, table: Table, remote: Remote) -> Page: ...

    def quick_game(self, outing: Outing) -> Page: ...

    def editor(self, path: Path | None, tr: Language) -> Page: ...

    def sequel(self, scenario: Scenario, designs: bool) -> Page: ...

    def lab(self, scenario: Scenario) -> Page: ...

    def saves(self) -> Page: ...

    def rules(self, rules: Ruleset, query: str = "") -> Page: ...

    def settings(self, table: Table | None = None) -> Page: ...

    def tour(self) -> Page: ...

    def host(self, table: Table, code: str, kept_as: str) -> Hosting: ...
