"""Continue a chase, or start one."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal

from barsoom.base.errors import BarsoomError
from barsoom.base.message import Message, say
from barsoom.scenario.scenario import Scenario
from barsoom.storage.folders import newest_first, saves_folder, scenarios_folder
from barsoom.storage.saves import looks_like_save, read_save
from barsoom.storage.scenarios import BUNDLED, load_scenario, scenario_path
from barsoom_tui.ui.actions import CHASE_KEYS, Action
from barsoom_tui.ui.canvas import Span
from barsoom_tui.ui.page import Page
from barsoom_tui.ui.screens.previews import save_preview, scenario_preview
from barsoom_tui.ui.widgets.banner import Banner
from barsoom_tui.ui.widgets.bars import KeyBar
from barsoom_tui.ui.widgets.picker import Entry, Picker
from barsoom_tui.ui.widgets.text import TextPanel, inked

RECENT_SAVES = 3

# An entry, what the panel beside it says, and its scenario's file if it has one.
Item = tuple[Entry, Callable[[], list[Span]], Path | None]


class HomeScreen(Page):
    def __init__(self) -> None:
        super().__init__()
        self.picker = Picker(framed=True)
        self.preview = TextPanel()
        self._items: list[Item] = []
        self._listed_in = ""

    def compose(self) -> ComposeResult:
        yield Banner()
        yield Horizontal(self.picker, self.preview, classes="row")
        yield KeyBar(kept=2)

    def resume(self) -> None:
        self._listed_in = ""
        self.show()

    def fill(self) -> None:
        if self._listed_in != self.tr.code:
            unfinished = next(self._unfinished(), None)
            # The cursor starts on the chase to continue, or else on the first scenario.
            at = None if self._listed_in else 0 if unfinished else 2
            self._items, self._listed_in = list(self._list(unfinished)), self.tr.code
            self.picker.offer([entry for entry, _, _ in self._items], self.tr(say("Play")), at)
        entry, preview, _ = self._item
        try:
            lines = preview()
        except BarsoomError as error:
            lines = inked(map(self.tr, error.problems), "bad")
        self.preview.set_text(lines, entry.label.strip())

    def actions(self) -> list[Action]:
        actions = [*self.picker.actions(), Action("enter space", say("open"), self.picker.choose)]
        if path := self._item[2]:
            actions.append(Action("e", say("edit"), partial(self._edit, path)))
            actions.append(Action("l", say("lab"), partial(self._lab, path)))
        return [
            *actions,
            Action("t", say("tour"), self._tour),
            Action("s", say("saves"), self._saves),
            Action("b ?", say("rules"), self._rules),
            Action(",", say("settings"), self._settings),
            Action("f", CHASE_KEYS["language"].label, self.app.switch_language),
            Action("q", say("quit"), self.close),
        ]

    @property
    def _item(self) -> Item:
        return self._items[self.picker.highlighted or 0]

    def _unfinished(self) -> Iterator[Item]:
        """A save that cannot be read is among them, since opening it offers a way out."""
        for path in newest_first(saves_folder())[:RECENT_SAVES]:
            try:
                state = read_save(path).history.head.state
                if state.phase == "over":
                    continue
                name, lines = state.scenario.title_in(self.tr.code), save_preview(state, self.tr)
            except BarsoomError as error:
                name, lines = path.stem, inked(map(self.tr, error.problems), "bad")
            entry = Entry(self.tr(say("Continue: {name}", name=name)), partial(self._open, path))
            yield entry, lines.copy, None

    def _list(self, unfinished: Item | None) -> Iterator[Item]:
        tr = self.tr

        def plain(label: Message, run: Callable[[], object] | None, text: Message) -> Item:
            return Entry(tr(label), run), lambda: [(tr(text), "ink")], None

        tour = say(
            "Five minutes to learn the lunar rules, by playing them. A guide explains each step."
        )
        yield unfinished or plain(say("New here? Take the tour"), self._tour, tour)
        yield plain(say("Start a chase"), None, tour)
        titles = set()
        for path in [*map(scenario_path, BUNDLED), *newest_first(scenarios_folder(), ".toml")]:
            read = cache(partial(load_scenario, path))
            title = self._title(read, path)
            label = f"{title} ({path.stem})" if title in titles else title
            titles.add(title)
            entry = Entry(f"  {label}", partial(self._open, path))
            yield entry, cache(lambda read=read: scenario_preview(read(), tr)), path
        yield plain(
            say("Write a scenario"), self._edit, say("Pawns, house rules, and where play starts.")
        )
        yield plain(
            say("Open a file"), self._ask_file, say("A scenario or a save, from any folder.")
        )
        yield plain(say("Saves"), self._saves, say("Resume, copy, rename or delete a chase."))
        if unfinished:
            yield plain(say("Take the tour"), self._tour, tour)
        yield plain(say("Rules"), self._rules, say("The rules, each marked printed or house."))
        yield plain(say("Settings"), self._settings, CHASE_KEYS["settings"].help)

    def _title(self, read: Callable[[], Scenario], path: Path) -> str:
        try:
            return read().title_in(self.tr.code)
        except BarsoomError:
            return self.tr(say("{name} (unreadable)", name=path.name))

    def _open(self, path: Path) -> None:
        from barsoom_tui.ui.screens.opening import new_chase, resume

        self.app.open(resume(path) if looks_like_save(path) else new_chase(load_scenario(path)))

    def _ask_file(self) -> None:
        from barsoom_tui.ui.screens.open_file import ask_file

        self.app.open(ask_file(self))

    def _edit(self, path: Path | None = None) -> None:
        from barsoom_tui.ui.screens.editor import edit

        self.app.open(edit(path, self.tr))

    def _lab(self, path: Path) -> None:
        from barsoom_tui.ui.screens.lab import LabScreen

        self.app.open(LabScreen(load_scenario(path)))

    def _tour(self) -> None:
        from barsoom_tui.demo.tour_screen import TourScreen

        self.app.open(TourScreen())

    def _saves(self) -> None:
        from barsoom_tui.ui.screens.saves import SavesScreen

        self.app.open(SavesScreen())

    def _rules(self) -> None:
        from barsoom.rules.ruleset import Ruleset
        from barsoom_tui.ui.screens.rules import RulesReference

        self.app.open(RulesReference(Ruleset()))

    def _settings(self) -> None:
        from barsoom_tui.ui.screens.preferences import SettingsMenu

        self.app.open(SettingsMenu())
