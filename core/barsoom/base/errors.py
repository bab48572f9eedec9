"""What can go wrong, in words meant for the user."""

from barsoom.base.message import Message


class BarsoomError(Exception):
    """The base of every error that Barsoom raises on purpose."""

    def __init__(self, *problems: Message) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class InvalidInputError(BarsoomError):
    """A file, a line or a value cannot be read. Nothing has changed."""


class IllegalCommandError(InvalidInputError):
    """The command is understood, but the rules or the seat forbid it now."""


class SaveError(BarsoomError):
    """The save cannot be written, so the action was not applied."""
