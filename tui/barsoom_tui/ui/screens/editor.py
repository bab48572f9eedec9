"""The scenario editor: what there is on the left, its keys on the right, the result below."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

from textual.app import ComposeResult
from textual.containers import Horizontal

from barsoom.chase.keys import MAX_PAWNS, RATING_KEYS
from barsoom.chase.pawns import Side
from barsoom.chase.scenario import Scenario
from barsoom.errors import BarsoomError, InvalidInputError
from barsoom.message import say
from barsoom.rules.ruleset import Ruleset
from barsoom.storage.cast import bundled_cast, pawn_fields
from barsoom.storage.drafts import ScenarioDraft, scenario_toml
from barsoom.storage.folders import DATA, newest_first, scenarios_folder
from barsoom.storage.scenarios import load_scenario
from barsoom.storage.shelf import free_path
from barsoom.text import words
from barsoom.text.language import Language
from barsoom_tui.ui.actions import Action
from barsoom_tui.ui.dialogs import BACK, Choice, Search, confirm
from barsoom_tui.ui.page import Page
from barsoom_tui.ui.screens.editor_fields import Fields
from barsoom_tui.ui.screens.opening import new_chase
from barsoom_tui.ui.widgets.bars import KeyBar, TitleBar
from barsoom_tui.ui.widgets.picker import Entry, Picker
from barsoom_tui.ui.widgets.text import TextPanel

# What the left list can point at: the scenario, its rules, or a pawn by its index.
Subject = str | int


class EditorScreen(Page):
    def __init__(self, draft: ScenarioDraft) -> None:
        super().__init__()
        self.draft = draft
        self.subjects = Picker(framed=True, id="entries")
        self.keys = Picker(framed=True)
        self.result = TextPanel()
        self.on_keys = False
        self._subjects: list[Subject | None] = []
        self._untouched = draft.text

    def compose(self) -> ComposeResult:
        yield TitleBar(lambda: self.tr(say("Scenario editor")), self._marks)
        yield Horizontal(self.subjects, self.keys, classes="row")
        yield self.result
        yield KeyBar()

    @property
    def subject(self) -> Subject:
        subject = self._subjects[self.subjects.highlighted or 0] if self._subjects else None
        return "scenario" if subject is None else subject

    def fill(self) -> None:
        listed = list(self._list())
        self._subjects = [subject for subject, _ in listed]
        self.subjects.offer([entry for _, entry in listed], self.tr(say("Scenario")))
        fields = Fields(self, self.draft, self.subject)
        name = self.subjects.entry.label.strip() if self.subjects.entry else ""
        self.keys.offer(fields.entries(), name, None if self.on_keys else 0)
        self.subjects.set_class(self.on_keys, "resting")
        self.keys.set_class(not self.on_keys, "resting")
        self.result.set_text(fields.result(), self.tr(say("Result")))

    def actions(self) -> list[Action]:
        picker = self.keys if self.on_keys else self.subjects
        actions = [
            *picker.actions(),
            Action("enter space", None, picker.choose),
            Action("tab shift+tab", None, self._switch),
            Action("right", None, partial(self.keys.turn, 1) if self.on_keys else self._switch),
            Action("left", None, lambda: self.keys.turn(-1) if self.on_keys else None),
            Action("a", say("add"), self._choose_side),
            Action("s", say("save"), self._save),
            Action("p", say("play"), self._play),
        ]
        if isinstance(index := self.subject, int):
            actions.append(Action("c", say("copy"), partial(self._copy, index)))
            actions.append(Action("x delete", say("remove"), partial(self._remove, index)))
        back = self._switch if self.on_keys else self._quit
        return [*actions, Action("l", say("lab"), self._lab), Action("escape q", BACK, back)]

    def _marks(self) -> list[tuple[str, str]]:
        if self.draft.path and self.draft.text == self.draft.saved_text:
            return [(self.tr(say("saved as {name}", name=self.draft.path.name)), "dim")]
        return [(self.tr(say("not saved")), "accent")]

    def _list(self) -> Iterator[tuple[Subject | None, Entry]]:
        yield "scenario", Entry(self.tr(say("Title and start")), self._switch)
        yield "rules", Entry(self.tr(say("House rules")), self._switch)
        for side, heading in words.SIDES.items():
            yield None, Entry(self.tr(heading))
            for index, (its_side, _) in enumerate(self.draft.pawns()):
                if its_side == side:
                    yield index, Entry(f"  {self.draft.fields(index).get('name')}", self._switch)

    def _switch(self) -> None:
        self.on_keys = not self.on_keys

    def _choose_side(self) -> None:
        sides: tuple[Side, ...] = ("pursued", "pursuers")
        answers = [(words.SIDES[side], partial(self._choose_pawn, side)) for side in sides]
        self.app.open(Choice(say("Add a pawn"), answers))

    def _choose_pawn(self, side: Side) -> None:
        tr = self.tr
        offered: list[tuple[str, Mapping[str, object]]] = [
            (tr(say("new")), {"name": tr(say("Character"))} | dict.fromkeys(RATING_KEYS, "3.3")),
            (tr(say("new")), {"name": tr(say("Group")), "speed": "3.3"}),
            *((tr(say("the cast")), pawn_fields(pawn)) for pawn in bundled_cast()),
        ]
        for path in newest_first(scenarios_folder(), ".toml"):
            with suppress(BarsoomError):
                earlier = load_scenario(path)
                offered += [(earlier.title_in(tr.code), pawn_fields(p)) for p in earlier.pawns]
        entries = [
            Entry(str(fields["name"]), partial(self._add, side, fields), source)
            for source, fields in offered
        ]
        self.app.open(Search(say("Add a pawn"), entries))

    def _add(self, side: Side, fields: Mapping[str, object]) -> None:
        if sum(its_side == side for its_side, _ in self.draft.pawns()) >= MAX_PAWNS:
            raise InvalidInputError(say("A side has at most {n} pawns.", n=MAX_PAWNS))
        index, self.on_keys = self.draft.add(side, fields), False
        self.show()
        self.subjects.highlighted = self._subjects.index(index)
        self.show()

    def _copy(self, index: int) -> None:
        self._add(self.draft.pawns()[index][0], self.draft.fields(index))

    def _remove(self, index: int) -> None:
        def remove() -> None:
            self.draft.remove(index)
            self.on_keys = False
            self.show()

        question = say("{name} leaves the scenario.", name=self.draft.fields(index).get("name"))
        self.app.open(confirm(question, say("Remove this pawn"), remove))

    def _save(self) -> Scenario:
        scenario = self.draft.read()
        self.draft.save(self.draft.path or free_path(scenarios_folder(), scenario.title, ".toml"))
        self._untouched = self.draft.text
        return scenario

    def _play(self) -> None:
        changed = self.draft.text != self._untouched
        self.app.close(self, then=new_chase(self._save() if changed else self.draft.read()))

    def _lab(self) -> None:
        from barsoom_tui.ui.screens.lab import LabScreen

        self.app.open(LabScreen(self.draft.read()))

    def _quit(self) -> None:
        if self.draft.text == self._untouched:
            self.close()
            return

        def save_and_leave() -> None:
            self._save()
            self.close()

        answers = [
            (say("Save and leave"), save_and_leave),
            (say("Leave without saving"), self.close),
        ]
        self.app.open(Choice(say("The scenario has changed"), answers))


def edit(path: Path | None, tr: Language) -> EditorScreen:
    """A bundled scenario is edited as a copy. With no path, a new one starts from the cast."""
    if not path:
        cast = bundled_cast()
        pawns = (cast[0], next(pawn for pawn in cast if pawn.side == "pursuers"))
        new = Scenario(title=tr(say("A new chase")), rules=Ruleset(), pawns=pawns)
        return EditorScreen(ScenarioDraft(scenario_toml(new)))
    draft = ScenarioDraft.open(path)
    if path.is_relative_to(DATA):
        draft.path = None
    return EditorScreen(draft)
