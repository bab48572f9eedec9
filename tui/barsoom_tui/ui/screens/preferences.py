"""The settings menu."""

from functools import partial

from barsoom.base.keys import Flag
from barsoom.base.message import say
from barsoom.session.table import Table
from barsoom.text.language import LANGUAGES
from barsoom_tui.ui.actions import CHASE_KEYS, key_name
from barsoom_tui.ui.dialogs import Menu, Question
from barsoom_tui.ui.palette import THEMES
from barsoom_tui.ui.screens.chase import ChaseScreen
from barsoom_tui.ui.widgets.picker import Entry, turning

_LANGUAGE_NAMES = {"en": "English", "fr": "Français"}
_FLAGS = ("False", "True")


class SettingsMenu(Menu):
    """``table`` is the chase whose odds this user may turn on and off."""

    def __init__(self, table: Table | None = None) -> None:
        super().__init__(say("Settings"), self._entries)
        self.table = table

    def _entries(self) -> list[Entry]:
        settings, tr = self.app.settings, self.tr
        odds = self.table.forecast.enabled if self.table else settings.odds
        rows = [
            ("language", say("Language"), _LANGUAGE_NAMES[tr.code], LANGUAGES, tr.code),
            ("theme", say("Theme"), tr(THEMES[settings.theme]), tuple(THEMES), settings.theme),
            (
                "motion",
                say("Motion"),
                tr(Flag().show(settings.motion)),
                _FLAGS,
                settings.motion,
            ),
        ]
        if self.table or self.app.owns_machine:
            rows.append(("odds", say("Live odds"), tr(Flag().show(odds)), _FLAGS, odds))
        entries = [
            turning(tr(label), f"◀ {value} ▶", choices, now, partial(self._change, key))
            for key, label, value, choices, now in rows
        ]
        entries.append(Entry(tr(say("Keys"))))
        for name, key in CHASE_KEYS.items():
            if name != "roll":
                shown = tr(key_name(settings.keys_of(name)))
                entries.append(Entry(tr(key.label), partial(self._rebind, name), shown))
        return entries

    def _change(self, key: str, value: str) -> None:
        try:
            self.app.settings.change(key, value)
        finally:
            if key == "odds" and self.table:
                self.table.show_odds(self.app.settings.odds)
            self.app.speak(value if key == "language" else self.tr.code)

    def _rebind(self, name: str) -> None:
        def bind(typed: str) -> None:
            keys = {other: key for other, key in self.app.settings.keys.items() if other != name}
            self.app.settings.change(
                "keys", keys | ({name: typed.strip()} if typed.strip() else {})
            )

        hint = self.tr(say("Type one letter or sign. An empty line brings back the usual key."))
        self.app.open(Question(CHASE_KEYS[name].help, bind, lines=lambda _: [(hint, "ink")]))


def chase_settings(chase: ChaseScreen) -> SettingsMenu:
    return SettingsMenu(chase.viewer.table if chase.is_gm else None)
