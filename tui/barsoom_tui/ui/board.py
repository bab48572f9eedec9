"""All that the panels draw of one moment, as one viewer may see it."""

from collections.abc import Mapping
from functools import cached_property
from itertools import chain
from string import ascii_lowercase, ascii_uppercase, digits

from barsoom.chase.history import Moment
from barsoom.chase.owed import Roll
from barsoom.chase.pawns import PawnId
from barsoom.chase.views import Scene
from barsoom.odds.results import LaneOdds
from barsoom.reading import fold
from barsoom.viewer import Viewer


class Board:
    def __init__(self, viewer: Viewer, moment: Moment | None = None) -> None:
        """Without a moment, the board is live."""
        self.viewer = viewer
        self.moment = moment or viewer.moment
        self.view = viewer.view_at(moment) if moment else viewer.view
        self.pending: Roll | None = (None if moment else viewer.pending) or next(
            iter(self.view.owed), None
        )
        self.odds: Mapping[PawnId, LaneOdds] = (
            {} if moment else {quarry: live.now for quarry, live in viewer.odds().items()}
        )
        self.typed = ""
        self.online: frozenset[PawnId | None] = frozenset()

    @cached_property
    def last_roll(self) -> Scene | None:
        return self.viewer.last_roll(self.moment.depth)

    @cached_property
    def letters(self) -> dict[PawnId, str]:
        """Each pawn's sign on the track: the first letter of its name that is still free."""
        names = {
            number: [c for c in fold(pawn.name).upper() if c.isascii() and c.isalnum()]
            for number, pawn in sorted(self.view.pawns.items())
        }
        initials = {name[0]: number for number, name in reversed(names.items()) if name}
        letters = {number: initial for initial, number in initials.items()}
        for number in sorted(names.keys() - letters.keys()):
            # "Gworls 2" is best told from "Gworls" by its digit.
            name, taken = names[number], set(letters.values())
            signs = chain(filter(str.isdigit, name), name, ascii_uppercase, digits, ascii_lowercase)
            letters[number] = next(sign for sign in signs if sign not in taken)
        return letters
