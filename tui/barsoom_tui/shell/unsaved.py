"""What the editor and the lab ask before a changed scenario is left."""

from collections.abc import Callable

from barsoom.base.message import say
from barsoom_tui.kit.dialogs import Choice


def unsaved_changes(save_and_leave: Callable[[], object], leave: Callable[[], object]) -> Choice:
    answers = [(say("Save and leave"), save_and_leave), (say("Leave without saving"), leave)]
    return Choice(say("The scenario has changed"), answers)
