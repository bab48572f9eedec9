"""The rules that a table can change without touching code."""

from typing import Literal

from msgspec import Struct, field

from barsoom.rules.ratings import LADDER, Rating

Fumble = Literal["most-ones", "all-ones"]


class Ruleset(Struct, frozen=True, kw_only=True):
    ladder: dict[Rating, int] = field(default_factory=lambda: dict(LADDER))
    quality_steps: tuple[int, ...] = (1, 2, 3, 4)
    fumble: Fumble = "most-ones"
    exhaustion_penalty: tuple[int, ...] = (0, 1, 1, 2, 2, 3)
    wound_penalty: tuple[int, ...] = (0, 0, 1, 1, 2, 2)
    learning_attempts: int = 10
    wing_bonus: int = 1
    max_shift: int = 2
    lost_zone: int = 7
    breath_target: Rating = "3.2"
    breath_successes: int = 1
    fall_zones: dict[str, int] = field(
        default_factory=lambda: {"partial": 1, "failure": 1, "catastrophic": 2}
    )
    refuge_round: int = 0

    def __hash__(self) -> int:
        # The odds cache their tables by ruleset, and the two dicts cannot be hashed.
        return hash((self.lost_zone, self.max_shift, self.refuge_round, self.exhaustion_penalty))

    @property
    def exhaustion_boxes(self) -> int:
        return len(self.exhaustion_penalty)

    @property
    def wound_boxes(self) -> int:
        return len(self.wound_penalty)
