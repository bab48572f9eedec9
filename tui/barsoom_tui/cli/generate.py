"""``barsoom generate``"""

from pathlib import Path

from barsoom.base.message import say
from barsoom.base.reading import read_chance
from barsoom.odds.results import MAX_DESIGNED_ROUNDS
from barsoom.session import odds
from barsoom.session.table import seed_or_fresh
from barsoom.storage.writing import scenario_toml
from barsoom.text.language import Language
from barsoom.text.telling.levers import design_summary
from barsoom_tui.cli import options
from barsoom_tui.cli.output import print_document, print_json, progress
from barsoom_tui.cli.sources import read_scenario
from barsoom_tui.cli.usage import Value, command, number, option


@command(say("Print a new chase for these pawns, with the chance of escape that you ask for."))
@options.scenario_argument
@option(
    "--escape",
    say("The mean chance of escape under best play, such as 0.6 or 60%."),
    type=Value("CHANCE", read_chance),
    required=True,
)
@option(
    "--rounds",
    say("The rounds before the refuge. Default: 5, unless the chance needs another number."),
    type=number(1, MAX_DESIGNED_ROUNDS),
)
@option("--seed", say("The same seed gives the same chase."), type=options.SEED)
@options.rules_option
@options.json_option
def generate(
    tr: Language,
    source: str,
    escape: float,
    rounds: int | None,
    seed: int | None,
    rules: Path | None,
    as_json: bool,
) -> None:
    scenario, seed = read_scenario(source, rules), seed_or_fresh(seed)
    with progress() as done:
        design = odds.design(scenario, escape, rounds, seed, done)
    toml = scenario_toml(design.scenario)
    if as_json:
        print_json(design._asdict() | {"scenario": toml, "seed": seed})
    else:
        print_document(
            f"# {tr(design_summary(design))}\n# {tr(say('Seed: {seed}', seed=seed))}\n{toml}"
        )
