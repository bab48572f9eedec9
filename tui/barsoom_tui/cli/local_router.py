"""The routes of whoever sits at this machine, with the tour and hosting plugged in."""

from barsoom.session.table import Table
from barsoom_tui.kit.page import Page
from barsoom_tui.router import Router
from barsoom_tui.shell.hosting import Hosting


class LocalRouter(Router):
    def tour(self) -> Page:
        from barsoom_tui.demo.tour_screen import TourScreen

        return TourScreen()

    def host(self, table: Table, code: str, kept_as: str) -> Hosting:
        from barsoom_tui.ssh.host import Host

        return Host(table, code, kept_as)
