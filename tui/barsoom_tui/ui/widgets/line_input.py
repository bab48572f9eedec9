"""One line of typing. Its page hands it the keys, so that they stay in order."""

from textual.widgets import Input

from barsoom.message import UNPRINTABLE
from barsoom.text.lines import MAX_LINE

_EDITS = {
    "backspace": Input.action_delete_left,
    "delete": Input.action_delete_right,
    "left": Input.action_cursor_left,
    "right": Input.action_cursor_right,
    "home": Input.action_home,
    "ctrl+a": Input.action_home,
    "end": Input.action_end,
    "ctrl+e": Input.action_end,
    "ctrl+w": Input.action_delete_left_word,
    "ctrl+u": Input.action_delete_left_all,
    "ctrl+k": Input.action_delete_right_all,
}


class LineInput(Input):
    def __init__(self, value: str = "") -> None:
        super().__init__(value, select_on_focus=False, max_length=MAX_LINE)
        # A blinking cursor would send bytes for ever.
        self.cursor_blink = False

    def press(self, key: str) -> None:
        if key in _EDITS:
            _EDITS[key](self)
        elif key == "space" or len(key) == 1:
            self.paste(" " if key == "space" else key)

    def paste(self, text: str) -> None:
        self.insert_text_at_cursor(UNPRINTABLE.sub("", text))

    def rewrite(self, text: str) -> None:
        self.value = text
        self.cursor_position = len(text)
