"""What a key does on a page. The key bar, the help and the palette all read these."""

from collections.abc import Callable
from typing import NamedTuple

from barsoom.base.message import Message, join, say

_KEY_NAMES = {
    "enter": say("Enter"), "space": say("Space"), "escape": say("Esc"), "tab": say("Tab"),
    "pageup": say("PgUp"), "pagedown": say("PgDn"), "home": say("Home"), "end": say("End"),
    "left": join("←"), "right": join("→"), "up": join("↑"), "down": join("↓"),
}  # fmt: skip


class Shortcut(NamedTuple):
    """``keys`` are separated by spaces, and the first is the one shown. No label, no key bar."""

    keys: str
    label: Message | None
    run: Callable[[], object]
    help: Message | None = None


def key_name(keys: str) -> Message:
    first = keys.split()[0]
    return _KEY_NAMES.get(first) or join(first)
