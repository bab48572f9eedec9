import pytest

from barsoom_tui.kit.terminal import Terminal, to_ascii


@pytest.mark.parametrize(
    ("environment", "terminal"),
    [
        ({"TERM": "xterm-256color", "LANG": "fr_FR.UTF-8"}, ("256", True)),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, ("truecolor", True)),
        ({"TERM": "linux", "LANG": "fr_FR.ISO-8859-1"}, ("16", False)),
        ({"TERM": "xterm", "LANG": "C", "LC_CTYPE": "C.UTF-8"}, ("16", False)),
        ({"TERM": "xterm-256color", "NO_COLOR": "1"}, ("none", True)),
        ({"TERM": "vt100", "LANG": "C.UTF-8"}, ("none", False)),
    ],
)
def test_what_a_terminal_can_show(environment, terminal):
    assert Terminal.of(environment)[:2] == terminal


def test_ascii_keeps_columns_aligned():
    assert to_ascii("│Éloïse 狼 ●○ ■□│") == "|Eloise ?? @o #-|"
