"""What opens over a chase. Each is imported when first used, so that the chase starts fast."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from barsoom_tui.ui.screens.chase import ChaseScreen

# Each is a module of this package and a callable in it, which takes the chase screen.
SIDE_PAGES = {
    "arrival": ("choices", "ArrivalMenu"),
    "gait": ("choices", "GaitMenu"),
    "learn": ("choices", "lesson_menu"),
    "own_dice": ("choices", "own_dice_menu"),
    "command": ("command_line", "CommandLine"),
    "palette": ("command_line", "command_palette"),
    "why": ("answers", "why_reader"),
    "status": ("answers", "status_reader"),
    "help": ("answers", "help_reader"),
    "rules": ("answers", "rules_in_force"),
    "odds": ("odds", "OddsReader"),
    "ending": ("ending", "Ending"),
    "export": ("afterwards", "export_menu"),
    "next_chase": ("afterwards", "next_chase_menu"),
    "timeline": ("timeline", "timeline_of"),
    "projector": ("projector", "projector_of"),
    "seats": ("seats", "SeatsMenu"),
    "settings": ("preferences", "chase_settings"),
}


def open_side_page(chase: "ChaseScreen", name: str, topic: str = "") -> None:
    module, maker = SIDE_PAGES[name]
    make = getattr(import_module(f"{__package__}.{module}"), maker)
    chase.app.open(make(chase, topic) if topic and name in ("why", "rules") else make(chase))
