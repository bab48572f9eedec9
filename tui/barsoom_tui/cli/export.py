"""``barsoom export``"""

from pathlib import Path

from barsoom.base.message import say
from barsoom.session import odds
from barsoom.text.exports.formats import EXPORTS, roll_rows, rolls_spreadsheet
from barsoom.text.exports.recap import Recap
from barsoom.text.language import Language
from barsoom.text.telling.status import summary
from barsoom_tui.cli import options
from barsoom_tui.cli.output import print_document, print_json, print_spreadsheet
from barsoom_tui.cli.sources import read_and_warn
from barsoom_tui.cli.usage import command, one_of, option


@command(say("Print a recap of a chase."))
@options.save_argument
@option(
    "--format kind",
    say("Markdown (the default), one HTML page, the story alone, or all rolls as CSV."),
    type=one_of(EXPORTS),
    default="md",
)
@options.excel_option
@options.secrets_option
@options.json_option
def export(tr: Language, save: Path, kind: str, excel: bool, secrets: bool, as_json: bool) -> None:
    path = read_and_warn(save, tr).history.path
    is_page = kind == "html" and not (as_json or excel)
    recap = Recap(path, tr, secrets, odds.review(path, secrets) if is_page else None)
    if as_json:
        print_json(summary(recap.view) | {"seed": recap.seed, "rolls": roll_rows(recap)})
    elif excel:
        print_spreadsheet(rolls_spreadsheet(recap), tr, excel)
    else:
        print_document(EXPORTS[kind](recap))
