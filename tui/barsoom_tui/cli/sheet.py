"""``barsoom sheet``"""

from pathlib import Path

from barsoom.base.message import say
from barsoom.text.language import Language
from barsoom.text.telling import sheet as sheets
from barsoom_tui.cli import options
from barsoom_tui.cli.output import print_json, print_lines
from barsoom_tui.cli.sources import read_scenario
from barsoom_tui.cli.usage import command


@command(say("List each pawn's leaps, speeds, dice and targets."))
@options.scenario_argument
@options.rules_option
@options.json_option
def sheet(tr: Language, source: str, rules: Path | None, as_json: bool) -> None:
    scenario = read_scenario(source, rules)
    if as_json:
        print_json(sheets.sheet(scenario))
    else:
        print_lines(sheets.sheet_lines(scenario, tr))
