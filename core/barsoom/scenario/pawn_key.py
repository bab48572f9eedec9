"""What the entry of a pawn's key says, beyond what any key's does."""

from collections.abc import Callable, Sequence
from typing import Literal

from barsoom.base.keys import Key, Kind
from barsoom.base.message import Message
from barsoom.rules.mastery import Skill
from barsoom.rules.ruleset import Ruleset

Side = Literal["pursued", "pursuers"]


class PawnKey(Key):
    def __init__(
        self,
        label: Message,
        french: str,
        kind: Kind,
        *,
        public: bool,
        weighs: bool = True,
        lab: int | None = None,
        offered: Callable[[bool, Side], bool] = lambda winged, side: True,
        allowed: Callable[[bool, Side], Sequence[str]] | None = None,
        winged_default: object = None,
        target_of: Skill | None = None,
        not_for_the_pursued: Message | None = None,
    ) -> None:
        """
        A key that is not ``public`` is for the GM's eyes alone. One that ``weighs`` nothing changes
        no odds. ``lab`` is its rank among those that the lab varies. By a pawn's wings and side,
        it may not be ``offered``, or be ``allowed`` only some of its kind's values.
        """
        super().__init__(label, french, kind)
        self.public = public
        self.weighs = weighs
        self.lab = lab
        self.offered = offered
        self.allowed = allowed
        self.winged_default = winged_default
        self.target_of = target_of
        self.not_for_the_pursued = not_for_the_pursued

    def choices(self, rules: Ruleset, winged: bool, side: Side) -> Sequence[str]:
        return self.allowed(winged, side) if self.allowed else self.kind.choices(rules)

    def default_for(self, winged: bool) -> object:
        return self.winged_default if winged and self.winged_default else self.default
