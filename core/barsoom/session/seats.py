"""Who may see and do what."""

from typing import Literal, NamedTuple

from barsoom.chase.commands import RollDice, SetKey
from barsoom.chase.history import Order
from barsoom.scenario.pawns import PawnId

LOOPBACK = "127.0.0.1"
DEFAULT_PORT = 2222

_PLAYER_KEYS = ("careless", "gait")


class Seat(NamedTuple):
    role: Literal["gm", "player", "spectator"]
    pawn: PawnId | None = None

    def plays(self, pawn: PawnId) -> bool:
        return self.role == "gm" or self.pawn == pawn

    def allows(self, order: Order) -> bool:
        if isinstance(order, RollDice) or (isinstance(order, SetKey) and order.key in _PLAYER_KEYS):
            return self.plays(order.pawn)
        return self.role == "gm"


GM = Seat("gm")
SPECTATOR = Seat("spectator")
