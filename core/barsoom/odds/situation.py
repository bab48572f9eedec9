"""What a user's policy is told."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from barsoom.rules.terrain import Terrain


class Situation(Struct, frozen=True):
    """As a round starts. ``stretch`` is the name of the ``ground``."""

    name: str
    round: int
    zones: Mapping[str, int]
    exhaustion: int
    wounds: int
    stretch: str | None
    ground: Terrain

    def __hash__(self) -> int:
        return hash((self.name, self.round, *self.zones.values(), self.exhaustion, self.wounds))


# It returns a gait, or a gait and a tactic.
Policy = Callable[[Situation], object]
