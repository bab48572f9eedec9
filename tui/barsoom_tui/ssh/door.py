"""One connection: its token is its user name, and it gets one game and nothing else.

asyncssh refuses every kind of forwarding unless a server asks for it.
"""

import asyncio
from typing import TYPE_CHECKING

import asyncssh

from barsoom.base.message import Message, say
from barsoom.session.seats import Seat
from barsoom.session.viewer import Viewer
from barsoom.text.language import language
from barsoom_tui.ssh.guest import Guest
from barsoom_tui.terminal import to_ascii

if TYPE_CHECKING:
    from barsoom_tui.ssh.host import Host

MAX_CONNECTIONS = 64
REFUSAL_SECONDS = 0.3
PARTING_SECONDS = 1.0


class Door(asyncssh.SSHServer):
    def __init__(self, host: "Host") -> None:
        self.host = host
        self.seat: Seat | None = None
        self.holder: str | None = None
        self.guest: Guest | None = None
        self._tried = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.host.doors.append(self)
        # Logins are counted apart from seats, and the oldest gives way, so they lock nobody out.
        waiting = [door for door in self.host.doors if not door.seat]
        if len(waiting) > MAX_CONNECTIONS:
            self.host.doors.remove(waiting[0])
            waiting[0].connection.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._unseat()

    async def begin_auth(self, username: str) -> bool:
        """False lets the client in. A connection has one try."""
        if self._tried:
            self.connection.abort()
            return True
        self._tried = True
        seat = self.host.roster.seat_of(username)
        if seat and (len(self.host.online) < MAX_CONNECTIONS or self.host.make_room(seat)):
            self.seat, self.holder = seat, self.host.roster.holder(seat)
            self.host.table.announce()
            return False
        refusal = (
            say("The table is full.")
            if seat
            else say("This line is wrong, or it was renewed. Ask the GM for yours.")
        )
        # Nothing is known yet of the client's terminal.
        text = to_ascii(language(self.host.code)(refusal))
        self.connection.send_auth_banner(f"{text}\n")
        await asyncio.sleep(REFUSAL_SECONDS)
        # Left to go on, a client would ask for a password that does not exist.
        self.connection.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, text)
        return True

    def session_requested(self) -> Guest | bool:
        if self.guest or not self.seat:
            return False
        self.guest = Guest(self.host, Viewer(self.host.table, self.seat), self.connection)
        return self.guest

    def send_away(self, reason: Message) -> None:
        self._unseat()
        if self.guest:
            self.guest.dismiss(reason)
        asyncio.get_running_loop().call_later(
            PARTING_SECONDS * bool(self.guest), self.connection.abort
        )

    def _unseat(self) -> None:
        if self in self.host.doors:
            self.host.doors.remove(self)
        if self.seat:
            self.seat = None
            self.host.table.announce()
