"""What a chase starts from."""

from typing import Literal

from msgspec import Struct

from barsoom.rules.ruleset import Ruleset
from barsoom.scenario.pawns import Pawn

Start = Literal["arrival", "learning", "chase"]


class Scenario(Struct, frozen=True, kw_only=True):
    """The pawns, the rules in force and the phase at which play begins."""

    title: str
    description: str = ""
    title_fr: str = ""
    description_fr: str = ""
    start: Start = "chase"
    rules: Ruleset
    pawns: tuple[Pawn, ...]

    def title_in(self, language: str) -> str:
        return (language == "fr" and self.title_fr) or self.title

    def description_in(self, language: str) -> str:
        return (language == "fr" and self.description_fr) or self.description
