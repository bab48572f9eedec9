import pytest
from textual import events

from barsoom_tui.kit.keyboard import LONGEST_PASTE, Keyboard
from tests.sitting import sit_chase
from tests.support import Game


def keys(*chunks, encoding="utf-8"):
    keyboard = Keyboard(encoding)
    parsed = [event for chunk in chunks for event in keyboard.feed(chunk)]
    return [event.character if isinstance(event, events.Key) else event for event in parsed]


@pytest.mark.parametrize("junk", [b"\xe9", b"\xff\xfe", b"\x1b[1114112u", b"\x1b[1:2u"])
def test_what_means_nothing_costs_no_other_key(junk):
    assert keys(b"a" + junk + b"b") == keys(b"a", junk, b"b") == ["a", "b"]


def test_a_latin_1_terminal_types_its_accents():
    assert keys(b"\xe9", encoding="latin-1") == ["é"]


@pytest.mark.parametrize("chunks", [[b"\x1b[M \xc3\xa9q"], [b"\x1b[M \xc3", b"\xa9q"]])
def test_an_old_mouse_report_is_a_click(chunks):
    click, key = keys(*chunks)
    assert (type(click), click.x, click.y, key) == (events.MouseDown, 0xC3 - 33, 0xA9 - 33, "q")


def test_a_huge_paste_is_cut_and_never_taken_for_keys():
    paste, key = keys(b"\x1b[200~" + b"r" * 3 * LONGEST_PASTE + b"\x1b[201~q")
    assert (set(paste.text), len(paste.text) <= LONGEST_PASTE, key) == ({"r"}, True, "q")


async def test_the_keypad_under_the_kitty_protocol():
    six, plus, four, enter = (b"\x1b[%d;129u" % code for code in (57405, 57413, 57403, 57414))
    async with sit_chase(Game().play("modifier Issia +4")) as gm:
        typed = Keyboard().feed(six + plus + four * 3 + enter)
        assert "6+4 4 4 (real dice)" in await gm.press(*typed)
