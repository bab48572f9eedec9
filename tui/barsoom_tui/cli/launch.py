"""Starts the app in this terminal."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from threading import Event, Thread
from typing import TYPE_CHECKING

import click

from barsoom.errors import BarsoomError, InvalidInputError
from barsoom.message import say

if TYPE_CHECKING:
    from barsoom_tui.ui.app import BarsoomApp
    from barsoom_tui.ui.page import Page

HANG_UP_SECONDS = 0.25


def has_screen() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def require_screen() -> None:
    if not has_screen():
        raise InvalidInputError(
            say("This needs a terminal. Without one, use: barsoom play SCENARIO --plain")
        )


def local_app(first: "Page") -> "BarsoomApp":
    """``--lang`` comes before the user's setting, and the setting before the locale."""
    from barsoom_tui.terminal import Terminal
    from barsoom_tui.ui.app import BarsoomApp
    from barsoom_tui.ui.settings import Settings

    require_screen()
    ctx = click.get_current_context()
    settings = Settings.load()
    code = ctx.meta.get("lang") or settings.language or ctx.obj.code
    return BarsoomApp(first, Terminal.of(os.environ), settings, code)


@contextmanager
def _ending_with_the_terminal() -> Iterator[None]:
    """Under ``make run``, make gets the hang-up, and Textual would spin with the save locked."""
    terminal, done = sys.stdin.fileno(), Event()

    def watch() -> None:
        while not done.wait(HANG_UP_SECONDS):
            if not os.isatty(terminal):
                # As the signal would: each action is saved already, and no screen is left to mend.
                os._exit(128 + signal.SIGHUP)

    Thread(target=watch, name="hang-up", daemon=True).start()
    try:
        yield
    finally:
        done.set()


@contextmanager
def running(app: "BarsoomApp") -> Iterator[None]:
    """While the app has the terminal, a library's stray warning must not land on it."""
    with (
        Path(os.devnull).open("w") as nowhere,
        redirect_stderr(nowhere),
        _ending_with_the_terminal(),
    ):
        yield
    if app.crash:
        raise BarsoomError(app.crash)


def run_app(app: "BarsoomApp") -> None:
    with running(app):
        app.run()
