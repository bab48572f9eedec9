"""Starts the app in this terminal."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr
from pathlib import Path
from typing import TYPE_CHECKING

import click

from barsoom.errors import BarsoomError, InvalidInputError
from barsoom.message import say

if TYPE_CHECKING:
    from barsoom_tui.ui.app import BarsoomApp
    from barsoom_tui.ui.page import Page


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
def running(app: "BarsoomApp") -> Iterator[None]:
    """While the app has the terminal, a library's stray warning must not land on it."""
    with Path(os.devnull).open("w") as nowhere, redirect_stderr(nowhere):
        yield
    if app.crash:
        raise BarsoomError(app.crash)


def run_app(app: "BarsoomApp") -> None:
    with running(app):
        app.run()
