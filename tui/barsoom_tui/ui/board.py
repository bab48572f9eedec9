"""All that the panels draw of one moment, as one viewer may see it."""

from collections.abc import Mapping
from functools import cached_property

from barsoom.base.message import Message
from barsoom.chase.history import Moment
from barsoom.chase.owed import Roll
from barsoom.chase.views import Scene
from barsoom.odds.results import LaneOdds
from barsoom.scenario.pawns import PawnId
from barsoom.session.viewer import Viewer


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
        self.faults: Mapping[PawnId, Message] = {} if moment else viewer.odds_faults()
        self.online: frozenset[PawnId | None] = frozenset()

    @cached_property
    def last_roll(self) -> Scene | None:
        return self.viewer.last_roll(self.moment.depth)
