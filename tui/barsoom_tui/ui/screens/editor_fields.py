"""The keys of whatever the editor points at, and what they come to."""

from collections.abc import Callable, Sequence
from functools import partial

from barsoom.base.errors import BarsoomError
from barsoom.base.message import Message, say
from barsoom.base.reading import read_text
from barsoom.rules.keys import spell_rule
from barsoom.scenario.keys import PAWN_KEYS, is_nothing, misplaced_key, read_key
from barsoom.scenario.pawns import Character, Group
from barsoom.storage.drafts import ScenarioDraft
from barsoom.storage.scenarios import STARTS
from barsoom.text import words
from barsoom.text.parsing.completion import key_choices, rule_choices
from barsoom.text.rulebook.book import marked, rulebook
from barsoom.text.telling.sheet import pawn_lines, sheet
from barsoom_tui.ui.canvas import Span
from barsoom_tui.ui.dialogs import Question
from barsoom_tui.ui.page import Page
from barsoom_tui.ui.widgets.picker import Entry, turning
from barsoom_tui.ui.widgets.text import inked

Change = Callable[[ScenarioDraft, str], None]
_WINGED_ONLY = ("flight_mastery", "flight_target")


class Fields:
    def __init__(self, page: Page, draft: ScenarioDraft, subject: str | int) -> None:
        self.page = page
        self.draft = draft
        self.subject = subject
        self.tr = page.tr

    def entries(self) -> list[Entry]:
        if isinstance(self.subject, int):
            return self._pawn_entries(self.subject)
        return self._rule_entries() if self.subject == "rules" else self._scenario_entries()

    def result(self, draft: ScenarioDraft | None = None) -> list[Span]:
        try:
            scenario = (draft or self.draft).read()
        except BarsoomError as error:
            return inked(map(self.tr, error.problems), "bad")
        if isinstance(self.subject, int):
            return inked(pawn_lines(sheet(scenario)["pawns"][self.subject], self.tr))
        hint = say("Enter or → goes to the keys. There, ← and → turn a value, and Enter types one.")
        return [(self.tr(hint), "dim")]

    def _entry(
        self, label: Message, now: str, shown: object, choices: Sequence[str], change: Change
    ) -> Entry:
        """Its value turns with the arrows, or is typed."""
        value = self.tr(shown) if isinstance(shown, Message) else str(shown)
        ask = partial(self._ask, label, change)
        if not choices:
            return Entry(self.tr(label), partial(ask, now), value or "…", type=ask)
        entry = turning(self.tr(label), f"◀ {value} ▶", choices, now, partial(change, self.draft))
        if isinstance(shown, Message):
            return entry
        return entry._replace(choose=partial(ask, ""), type=ask)

    def _ask(self, label: Message, change: Change, start: str) -> None:
        def preview(typed: str) -> list[Span]:
            trial = ScenarioDraft(self.draft.text)
            try:
                change(trial, typed)
            except BarsoomError as error:
                return inked(map(self.tr, error.problems if typed else ()), "dim")
            if self.subject == "rules":
                cited = [
                    r for r in rulebook(trial.rules()).values() if self._rule_key(label) in r.keys
                ]
                return inked(self.tr(marked(rule)) for rule in cited)
            return self.result(trial) if isinstance(self.subject, int) else []

        self.page.app.open(Question(label, partial(change, self.draft), start, preview))

    def _rule_key(self, label: Message) -> str:
        return next(key for key, name in words.RULE_NAMES.items() if name is label)

    def _scenario_entries(self) -> list[Entry]:
        def text(key: str, label: Message, longest: int) -> Entry:
            def change(draft: ScenarioDraft, typed: str) -> None:
                draft.set(key, read_text(typed, longest) or None)
                # A translation of the old text would now be wrong.
                draft.set(f"{key}_fr", None)

            written = self.tr.code == "fr" and self.draft.get(f"{key}_fr")
            now = " ".join(str(written or self.draft.get(key) or "").split())
            return self._entry(label, now, now, (), change)

        start = STARTS.find(self.draft.get("start")) or "chase"
        return [
            text("title", say("Title"), 200),
            text("description", say("Description"), 5000),
            self._entry(
                say("Play starts with"),
                start,
                words.PHASES[start],
                STARTS.words,
                lambda draft, typed: draft.set("start", typed),
            ),
        ]

    def _rule_entries(self) -> list[Entry]:
        rules = self.draft.rules()

        def change(key: str, draft: ScenarioDraft, typed: str) -> None:
            draft.set_rule(key, typed)

        return [
            self._entry(
                label,
                now := spell_rule(rules, key),
                now,
                rule_choices(key, rules),
                partial(change, key),
            )
            for key, label in words.RULE_NAMES.items()
        ]

    def _pawn_entries(self, index: int) -> list[Entry]:
        side, fields, rules = (
            self.draft.pawns()[index][0],
            self.draft.fields(index),
            self.draft.rules(),
        )
        is_group, winged = "speed" in fields, not is_nothing(fields.get("fly"))
        kind = Group if is_group else Character
        defaults = dict(
            zip(kind.__struct_fields__[::-1], kind.__struct_defaults__[::-1], strict=False)
        )
        defaults["gait"] = "fly" if winged else "easy"

        def change(key: str, draft: ScenarioDraft, typed: str) -> None:
            carrier = None if is_nothing(typed) else read_text(typed, 40)
            draft.set_field(
                index, key, carrier if key == "carried_by" else read_key(key, typed, rules)
            )

        entries = []
        for key in PAWN_KEYS.words:
            idle = key in _WINGED_ONLY and not winged and key not in fields
            if (
                misplaced_key(key, is_group, side)
                or idle
                or (key, side) == ("carried_by", "pursuers")
            ):
                continue
            value = fields.get(key, defaults.get(key))
            if key in fields and key != "carried_by":
                try:
                    value = read_key(key, value, rules)
                except BarsoomError:
                    value = str(value)
            now = (
                ""
                if value is None
                else str(value).lower()
                if isinstance(value, bool)
                else str(value)
            )
            choices = key_choices(key, rules, winged, side)
            entries.append(
                self._entry(
                    words.KEYS[key],
                    now or "none" * bool(choices),
                    words.key_value(key, value),
                    choices,
                    partial(change, key),
                )
            )
        return entries
