"""Opens a running chase to SSH, and lists its seats."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from barsoom.base.errors import BarsoomError
from barsoom.base.message import Message, join, say
from barsoom.session.seats import DEFAULT_PORT, LOOPBACK, Seat
from barsoom.text.columns import columns
from barsoom_tui.ui.actions import Action
from barsoom_tui.ui.canvas import Span, fit
from barsoom_tui.ui.dialogs import Menu, confirm
from barsoom_tui.ui.screens.chase import ChaseScreen
from barsoom_tui.ui.widgets.picker import Entry
from barsoom_tui.ui.widgets.text import inked

if TYPE_CHECKING:
    from barsoom_tui.ssh.host import Host

HIDDEN_TOKEN = "····-····-····"


class SeatsMenu(Menu):
    def __init__(self, chase: ChaseScreen) -> None:
        super().__init__(say("Seats"), self._entries, self._lines)
        self.chase = chase
        self._starting = False

    def actions(self) -> list[Action]:
        if not (host := self.chase.host):
            return super().actions()
        seats = list(host.roster.seats())
        seat = seats[min(self.picker.highlighted or 0, len(seats) - 1)]
        actions = [Action("n", say("new token"), partial(self._renew, host, seat))]
        if seat.role != "gm":
            actions.append(Action("x delete", say("remove"), partial(self._remove, host, seat)))
        return [
            *self.picker.actions(),
            *actions,
            Action("escape enter q s", say("play"), self.close),
        ]

    def _lines(self) -> Iterator[Span]:
        if not (host := self.chase.host):
            yield (self.tr(say("Players join with a stock ssh client. Who may connect?")), "ink")
            return
        if host.roster.warning:
            yield (self.tr(host.roster.warning), "bad bold")
        yield (self.tr(say("Give each player their own line.")), "ink bold")
        yield from inked(map(self.tr, host.directions()), "dim")

    def _entries(self) -> list[Entry]:
        host, viewer, tr = self.chase.host, self.chase.viewer, self.tr
        if not host:
            return [
                Entry(
                    tr(say("This machine only, or through a tunnel")),
                    partial(self._start, LOOPBACK),
                ),
                Entry(
                    tr(say("Anyone on the network who has a token")),
                    partial(self._start, "0.0.0.0"),
                ),
            ]
        rows = []
        for seat, token in host.roster.seats().items():
            line = host.line(HIDDEN_TOKEN if viewer.hidden else token)
            state: list[object] = [f"@{n}"] if (n := host.online.count(seat)) else []
            state += [say("owes a roll")] if viewer.view.owed_by(seat.pawn) else []
            name = fit(tr(join(host.seat_name(seat))), 11)
            rows.append([name, line if token else tr(say("closed")), tr(join(*state))])
        return [Entry(row, lambda: None) for row in columns(rows)]

    def _start(self, address: str) -> None:
        async def start() -> None:
            with self.app.complaining():
                from barsoom_tui.ssh.host import Host

                host = Host(self.chase.viewer.table, self.tr.code)
                try:
                    await host.listen(address, DEFAULT_PORT)
                except BarsoomError:
                    await host.listen(address, 0)
                self.chase.host = host
                self.app.farewells.append(host.shut_down)
                host.table.announce()
            self._starting = False

        if not self._starting:
            self._starting = True
            self.chase.run_worker(start())

    def _renew(self, host: "Host", seat: Seat) -> None:
        renew = partial(host.renew, seat, self.chase.viewer)
        self._ask(host, seat, say("Make a new token"), renew)

    def _remove(self, host: "Host", seat: Seat) -> None:
        self._ask(host, seat, say("Close the seat"), partial(host.remove, seat))

    def _ask(self, host: "Host", seat: Seat, yes: Message, run: partial[None]) -> None:
        question = say(
            "{seat}: the old line stops working, and whoever uses it is sent away.",
            seat=host.seat_name(seat),
        )
        self.app.open(confirm(question, yes, run))
