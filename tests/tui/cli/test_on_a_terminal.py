"""The real program on a real pty."""

import asyncio
import signal

import pytest

from barsoom.storage.folders import newest_first, saves_folder
from barsoom.storage.saves import read_save
from tests.terminals import BARSOOM, on_pty


async def test_a_chase_outlives_a_hang_up_and_an_idle_screen_sends_nothing():
    async with on_pty([BARSOOM]) as terminal:
        await terminal.sees("A first chase")
        terminal.send("\r1111\r")
        await terminal.sees("▶ Gworls · pace")
        terminal.process.send_signal(signal.SIGHUP)
        await terminal.until(lambda: terminal.ended)
    async with on_pty([BARSOOM]) as terminal:
        await terminal.sees("Continue: A first chase")
        terminal.send("\r")
        await terminal.sees("Kickaha takes great leaps, 1 1 1 1")
        await terminal.sees("%")
        terminal.send(":")
        await terminal.quiet(0.5)
        sent = len(terminal.received)
        await asyncio.sleep(1.2)
        assert len(terminal.received) == sent
        terminal.send("end Kick escaped\r")
        await terminal.sees("Kickaha got away in round 1.")
        terminal.send("qq")
        await terminal.until(lambda: terminal.ended)
        assert terminal.process.wait() == 0
    assert read_save(newest_first(saves_folder())[0]).history.head.state.phase == "over"


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ((), "Settings"),
        (("play", "mossy-plain"), "Pawns"),
        (("play", "mossy-plain", "--plain"), "Issia"),
        (("host", "mossy-plain", "--port", 0), "Issia"),
        (("demo", "--kiosk"), "Press any key"),
    ],
)
async def test_the_program_ends_with_its_terminal_though_no_signal_comes(arguments, shown):
    async with on_pty([BARSOOM, *arguments]) as terminal:
        await terminal.sees(shown)
        assert terminal.process.poll() is None
        terminal.hang_up()
        await terminal.until(lambda: terminal.process.poll() is not None)


async def test_the_c_locale_and_no_color_get_plain_ascii():
    async with on_pty(
        [BARSOOM, "play", "mossy-plain", "--lang", "fr"], LANG="C", NO_COLOR="1"
    ) as terminal:
        await terminal.sees("Entree lance")
        terminal.send("\r")
        await terminal.sees("Issia fait des grands bonds")
        assert terminal.received.isascii() and b"38;" not in terminal.received


async def test_only_the_phrase_leaves_a_kiosk():
    async with on_pty([BARSOOM, "demo", "--kiosk", "--exit-phrase", "Au revoir"]) as terminal:
        await terminal.sees("Press any key")
        terminal.send("\x03\x11\x1a\x1c\x04q")
        await terminal.sees("Who are you?")
        terminal.send("au revoir")
        await terminal.until(lambda: terminal.ended)
        assert terminal.process.wait() == 0
