"""A file named by its path, with completion."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from barsoom.base.message import Message, join, printable, say
from barsoom.storage.saves import SUFFIX, looks_like_save
from barsoom.storage.scenarios import load_scenario, scenario_path
from barsoom_tui.ui.actions import Action
from barsoom_tui.ui.dialogs import Offer, Question
from barsoom_tui.ui.page import Page
from barsoom_tui.ui.screens.opening import new_chase, resume

SHOWN = 24


class FileQuestion(Question):
    def __init__(
        self, title: Message, answer: Callable[[Path], Page | None], value: str = ""
    ) -> None:
        super().__init__(
            title,
            lambda typed: answer(Path(os.path.expanduser(typed.strip().strip("\"'")))),  # noqa: PTH111
            value,
            lambda typed: [(printable("  ".join(_matches(typed)[:SHOWN])), "dim")],
        )

    def actions(self) -> list[Action]:
        return [Action("tab", say("complete"), self._complete), *super().actions()]

    def _complete(self) -> None:
        if matches := _matches(typed := self.line.value):
            folder = typed.removesuffix(os.path.basename(typed))  # noqa: PTH119
            self.line.rewrite(folder + printable(os.path.commonprefix(matches)))  # noqa: RUF071


def _matches(typed: str) -> list[str]:
    # Unlike a Path, this keeps a final separator's meaning.
    folder, start = os.path.split(typed)
    with suppress(OSError, RuntimeError):
        paths = [p for p in Path(folder).expanduser().iterdir() if p.name.startswith(start)]
        return sorted(
            path.name + os.sep * path.is_dir()
            for path in paths
            if path.suffix in (".toml", SUFFIX) or (path.is_dir() and path.name[0] != ".")
        )
    return []


def ask_file(home: Page) -> FileQuestion:
    def answer(path: Path) -> Page:
        from barsoom_tui.ui.screens.editor import edit
        from barsoom_tui.ui.screens.lab import LabScreen

        if looks_like_save(path):
            return resume(path)
        scenario = load_scenario(path := scenario_path(path))
        return Offer(
            join(scenario.title_in(home.tr.code)),
            [],
            (say("Play"), lambda: new_chase(scenario)),
            (say("Edit"), lambda: edit(path, home.tr)),
            (say("Open in the lab"), lambda: LabScreen(scenario)),
        )

    return FileQuestion(say("Open a file"), answer)
