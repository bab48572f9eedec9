"""What a chase screen knows of the server that its guests come through."""

from typing import Protocol

from barsoom.base.message import Message
from barsoom.session.seats import Seat
from barsoom_tui.shell.roster import Roster


class Hosting(Protocol):
    roster: Roster

    @property
    def online(self) -> list[Seat]: ...

    async def listen(self, address: str, port: int) -> None: ...

    def line(self, token: str) -> str: ...

    def directions(self) -> list[Message]: ...

    def seat_name(self, seat: Seat) -> Message | str: ...

    def renew(self, seat: Seat, keep: object = None) -> None: ...

    def remove(self, seat: Seat) -> None: ...

    def close(self) -> None: ...

    async def shut_down(self) -> None: ...
