"""Makes the page at the end of each route. A feature is loaded when it is first opened."""

from pathlib import Path

from barsoom.base.errors import IllegalCommandError
from barsoom.base.message import Message, say
from barsoom.rules.ruleset import Ruleset
from barsoom.scenario.scenario import Scenario
from barsoom.session.table import Table
from barsoom.session.viewer import Viewer
from barsoom.text.language import Language
from barsoom_tui.kit.page import Page
from barsoom_tui.shell.hosting import Hosting
from barsoom_tui.shell.routes import Outing, Played, Remote

_NOT_HERE = say("This cannot be done from here.")


class Router:
    """The tour and hosting are built on the features, so a subclass plugs them in."""

    def new_chase(self, scenario: Scenario) -> Page:
        from barsoom_tui.features.chase.opening import new_chase

        return new_chase(scenario)

    def resume(self, save: Path) -> Page:
        from barsoom_tui.features.chase.opening import resume

        return resume(save, hosts_again=True)

    def branch(self, viewer: Viewer, news: Message) -> Page:
        from barsoom_tui.features.chase.screen import ChaseScreen

        screen = ChaseScreen(viewer)
        screen.tell(news)
        return screen

    def timeline(self, viewer: Viewer, played: Played | None = None) -> Page:
        from barsoom_tui.features.timeline.screen import TimelineScreen

        return TimelineScreen(viewer, played)

    def projector(self, table: Table, remote: Remote) -> Page:
        from barsoom_tui.features.projector.screen import ProjectorScreen

        return ProjectorScreen(table, remote)

    def quick_game(self, outing: Outing) -> Page:
        from barsoom_tui.features.quick.series import Series

        return Series(outing).first_page()

    def editor(self, path: Path | None, tr: Language) -> Page:
        from barsoom_tui.features.editor.screen import edit

        return edit(path, tr)

    def sequel(self, scenario: Scenario, designs: bool) -> Page:
        from barsoom_tui.features.editor.screen import edit_unsaved

        return edit_unsaved(scenario, designs)

    def lab(self, scenario: Scenario) -> Page:
        from barsoom_tui.features.lab.screen import LabScreen

        return LabScreen(scenario)

    def saves(self) -> Page:
        from barsoom_tui.features.saves.screen import SavesScreen

        return SavesScreen()

    def rules(self, rules: Ruleset, query: str = "") -> Page:
        from barsoom_tui.features.rules.reference import RulesReference

        return RulesReference(rules, query)

    def settings(self, table: Table | None = None) -> Page:
        from barsoom_tui.features.settings.menu import SettingsMenu

        return SettingsMenu(table)

    def tour(self) -> Page:
        raise IllegalCommandError(_NOT_HERE)

    def host(self, table: Table, code: str, kept_as: str) -> Hosting:
        raise IllegalCommandError(_NOT_HERE)
