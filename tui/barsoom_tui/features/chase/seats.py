"""Opens a running chase to SSH, and lists its seats."""

from collections.abc import Iterator
from functools import partial

from barsoom.base.errors import BarsoomError
from barsoom.base.message import Message, join, say
from barsoom.session.seats import DEFAULT_PORT, LOOPBACK, Seat
from barsoom.text.columns import columns
from barsoom_tui.features.chase.live_page import LivePage
from barsoom_tui.kit.canvas import Span, fit
from barsoom_tui.kit.dialogs import Menu, confirm
from barsoom_tui.kit.picker import Item
from barsoom_tui.kit.shortcuts import Shortcut
from barsoom_tui.kit.text import inked
from barsoom_tui.shell.app import BarsoomApp
from barsoom_tui.shell.hosting import Hosting

HIDDEN_TOKEN = "····-····-····"


class SeatsMenu(Menu):
    app: BarsoomApp

    def __init__(self, chase: LivePage) -> None:
        super().__init__(say("Seats"), self._items, self._lines)
        self.chase = chase
        self._starting = False

    def shortcuts(self) -> list[Shortcut]:
        if not (host := self.chase.host):
            return super().shortcuts()
        seats = list(host.roster.seats())
        seat = seats[min(self.picker.highlighted or 0, len(seats) - 1)]
        shortcuts = [Shortcut("n", say("new token"), partial(self._renew, host, seat))]
        if seat.role != "gm":
            shortcuts.append(Shortcut("x delete", say("remove"), partial(self._remove, host, seat)))
        return [
            *self.picker.shortcuts(),
            *shortcuts,
            Shortcut("escape enter q s", say("play"), self.close),
        ]

    def _lines(self) -> Iterator[Span]:
        if not (host := self.chase.host):
            yield (self.tr(say("Players join with a stock ssh client. Who may connect?")), "ink")
            return
        if host.roster.warning:
            yield (self.tr(host.roster.warning), "bad bold")
        yield (self.tr(say("Give each player their own line.")), "ink bold")
        yield from inked(map(self.tr, host.directions()), "dim")

    def _items(self) -> list[Item]:
        host, viewer, tr = self.chase.host, self.chase.viewer, self.tr
        if not host:
            return [
                Item(
                    tr(say("This machine only, or through a tunnel")),
                    partial(self._start, LOOPBACK),
                ),
                Item(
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
        return [Item(row, lambda: None) for row in columns(rows)]

    def _start(self, address: str) -> None:
        async def start() -> None:
            with self.app.complaining():
                host = self.app.routes.host(self.chase.viewer.table, self.tr.code)
                try:
                    await host.listen(address, DEFAULT_PORT)
                except BarsoomError:
                    await host.listen(address, 0)
                self.chase.host = host
                self.app.farewells.append(host.shut_down)
                self.chase.viewer.table.announce()
            self._starting = False

        if not self._starting:
            self._starting = True
            self.chase.run_worker(start())

    def _renew(self, host: Hosting, seat: Seat) -> None:
        renew = partial(host.renew, seat, self.chase.viewer)
        self._ask(host, seat, say("Make a new token"), renew)

    def _remove(self, host: Hosting, seat: Seat) -> None:
        self._ask(host, seat, say("Close the seat"), partial(host.remove, seat))

    def _ask(self, host: Hosting, seat: Seat, yes: Message, run: partial[None]) -> None:
        question = say(
            "{seat}: the old line stops working, and whoever uses it is sent away.",
            seat=host.seat_name(seat),
        )
        self.app.open(confirm(question, yes, run))
