"""All that the panels draw of one moment, as one viewer may see it. The state stays behind it."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, partial
from itertools import takewhile
from typing import NamedTuple

from barsoom.base.message import Message
from barsoom.chase.history import Moment
from barsoom.chase.owed import Roll
from barsoom.chase.views import Scene
from barsoom.odds.results import LaneOdds
from barsoom.scenario.pawns import PawnId
from barsoom.session.viewer import Viewer
from barsoom.text.story.tale import paragraphs_backwards
from barsoom.text.telling.lines import Line
from barsoom.text.telling.narration import main_line


class Passage(NamedTuple):
    """What the log tells of one action. Once ``settled``, its lines never change."""

    bookmark: object
    settled: bool
    opens_the_log: bool
    lines: Callable[[], list[Line]]


class Board:
    def __init__(self, viewer: Viewer, moment: Moment | None = None) -> None:
        """Without a moment, the board is live."""
        self._viewer = viewer
        self._moment = moment or viewer.moment
        # Good only for telling one moment from another.
        self.bookmark: object = self._moment
        self.view = viewer.view_at(moment) if moment else viewer.view
        self.secrets = viewer.secrets
        self.pending: Roll | None = (None if moment else viewer.pending) or next(
            iter(self.view.owed), None
        )
        self.sixes = viewer.sixes
        self.odds: Mapping[PawnId, LaneOdds] = (
            {} if moment else {quarry: live.now for quarry, live in viewer.odds().items()}
        )
        self.typed = ""
        self.faults: Mapping[PawnId, Message] = {} if moment else viewer.odds_faults()
        self.online: frozenset[PawnId | None] = frozenset()

    @cached_property
    def last_roll(self) -> Scene | None:
        return self._viewer.last_roll(self._moment.depth)

    def shows_odds(self, pawn: PawnId) -> bool:
        return self._viewer.may_see_odds(pawn, self._moment)

    def description(self, code: str) -> str:
        return self._moment.state.scenario.description_in(code)

    def passages(self) -> Iterator[Passage]:
        """The newest first."""
        for moment in self._moments():
            # Before the first pace roll, a later choice can still change a heading.
            lines = partial(self._viewer.log_entry, moment.depth)
            yield Passage(moment, moment.before.under_way, not moment.depth, lines)

    def paragraphs(self) -> Iterator[Message]:
        """The story, the newest round first."""
        path = self._viewer.table.history.path
        return paragraphs_backwards(
            path if self._moment is path[-1] else path[: self._moment.depth + 1]
        )

    def last_choice(self) -> Message | None:
        """The latest choice or change that this viewer can see, unless a roll has come since."""
        since = takewhile(lambda moment: moment.depth and not moment.rolled, self._moments())
        return next(filter(None, (main_line(self._viewer.scene(each)) for each in since)), None)

    def _moments(self) -> Iterator[Moment]:
        path = self._viewer.table.history.path
        return (path[depth] for depth in range(self._moment.depth, -1, -1))
