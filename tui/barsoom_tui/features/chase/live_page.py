"""A chase under way, as the pages that open over it know it."""

from collections.abc import Callable

from barsoom.base.message import Message, say
from barsoom.session.viewer import Viewer
from barsoom.text.parsing.lines import Ask
from barsoom_tui.board.board_page import BoardPage
from barsoom_tui.features.chase.rolling import RollPrompt
from barsoom_tui.kit.page import Page
from barsoom_tui.kit.shortcuts import Shortcut
from barsoom_tui.shell.hosting import Hosting


class LivePage(BoardPage):
    READS_ALOUD = True

    def __init__(self, viewer: Viewer, host: Hosting | None) -> None:
        super().__init__(viewer)
        self.host = host
        self.prompt = RollPrompt()

    @property
    def is_gm(self) -> bool:
        return self.viewer.seat.role == "gm"

    def named_shortcuts(self) -> dict[str, Shortcut]:
        """Those that this seat may use, on the user's own keys."""
        raise NotImplementedError

    def answer(self, ask: Ask) -> None:
        """A question typed on the command line."""
        raise NotImplementedError

    def tell(self, news: Message) -> None:
        self.prompt.tell(news)

    def leave_for(self, page: Callable[[], Page | None]) -> None:
        def leave() -> None:
            self.app.close(self, then=page())

        if self.host and self.app.owns_machine:
            # The first frame has no need of the dialogs.
            from barsoom_tui.kit.dialogs import confirm

            question = say("Leaving this chase closes the table for every guest.")
            self.app.open(confirm(question, say("Close the table"), leave))
        else:
            leave()
