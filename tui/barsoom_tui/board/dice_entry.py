"""Real dice, as they are being typed."""

from barsoom.text.parsing.typed_dice import as_digits
from barsoom_tui.shell.chase_keys import DICE_KEYS

MAX_TYPED = 200


class DiceEntry:
    def __init__(self) -> None:
        self.typed = ""

    def press(self, key: str) -> bool:
        """Whether the key belongs to the dice. Once they are begun, Space only separates them."""
        if key in DICE_KEYS or (self.typed and key in ("+", "=", ",", "space")):
            self.add(" " if key == "space" else key)
        elif self.typed and key in ("backspace", "escape"):
            self.typed = self.typed[:-1].rstrip() if key == "backspace" else ""
        else:
            return False
        return True

    def add(self, text: str) -> None:
        self.typed = (self.typed + as_digits(text))[:MAX_TYPED]

    def take(self) -> str:
        typed, self.typed = self.typed, ""
        return typed
