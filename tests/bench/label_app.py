"""The baseline: a Textual app with one label, which a key changes."""

from textual.app import App
from textual.widgets import Label


class LabelApp(App):
    presses = 0

    def compose(self):
        yield Label("Label 0")

    def on_key(self):
        self.presses += 1
        self.query_one(Label).update(f"Label {self.presses}")


LabelApp().run()
