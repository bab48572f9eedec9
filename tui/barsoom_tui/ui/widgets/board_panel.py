"""A panel that draws its screen's board."""

from typing import TYPE_CHECKING

from barsoom_tui.ui.board import Board
from barsoom_tui.ui.widgets.panel import Panel

if TYPE_CHECKING:
    from barsoom_tui.ui.screens.table_page import TablePage

SIDE_INKS = {"pursued": "accent bold", "pursuers": "bad bold"}


class BoardPanel(Panel):
    screen: "TablePage"

    @property
    def board(self) -> Board:
        return self.screen.board
