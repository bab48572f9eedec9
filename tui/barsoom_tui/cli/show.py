"""``barsoom show``"""

from pathlib import Path

from barsoom.base.message import say
from barsoom.chase.views import view
from barsoom.text.language import Language
from barsoom.text.telling.status import prompt, status, summary
from barsoom_tui.cli import options
from barsoom_tui.cli.output import print_json, print_lines
from barsoom_tui.cli.sources import read_and_warn
from barsoom_tui.cli.usage import command


@command(say("Say where a chase stands, even while it is being played."))
@options.save_argument
@options.secrets_option
@options.json_option
def show(tr: Language, save: Path, secrets: bool, as_json: bool) -> None:
    state = read_and_warn(save, tr).history.head.state
    now = view(state, secrets)
    if as_json:
        print_json(summary(now))
        return
    lines = status(now) + [prompt(roll, now.cast) for roll in now.owed[:1]]
    print_lines([state.scenario.title_in(tr.code), *map(tr, lines)])
