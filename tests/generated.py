"""Random scenarios that vary every rule, and random lines to play in them."""

from barsoom.errors import InvalidInputError
from tests.support import scenario

_RUNGS = ("3.2", "3.3", "3.4", "3.5", "3.6")
_MASTERIES = ("untrained", "normal", "near-perfect", "perfect")


def random_character(random, name, side):
    pawn = {
        key: random.choice(_RUNGS)
        for key in ("strength", "agility", "mass", "resistance", "breath")
    }
    pawn |= {
        "name": name,
        "leap_mastery": random.choice(_MASTERIES),
        "careless": random.random() < 0.5,
    }
    pawn |= {"exhaustion": random.randint(0, 1), "leap_target": random.choice(("3.3", "3.4"))}
    gaits = ["easy", "great"] + ["best"] * (side == "pursued")
    if random.random() < 0.3:
        pawn |= {"fly": random.choice(_RUNGS), "flight_mastery": random.choice(_MASTERIES)}
        gaits.append("fly")
    return pawn | {"gait": random.choice(gaits)}


def random_rules(random):
    return {
        "ladder": random.choice(({}, {"4.2": 15})),
        "quality_steps": random.choice(([1, 2, 3, 4], [1, 1, 2, 3], [2, 3, 4, 5])),
        "fumble": random.choice(("most-ones", "all-ones")),
        "exhaustion_penalty": random.choice(([0, 1, 1, 2], [0, 0, 3], [1, 1, 2, 2, 3])),
        "wound_penalty": random.choice(([0, 1], [0, 0, 1])),
        "learning_attempts": random.choice((1, 3)),
        "wing_bonus": random.randint(0, 2),
        "max_shift": random.randint(0, 2),
        "lost_zone": random.randint(5, 7),
        "breath_target": random.choice(_RUNGS[:3]),
        "breath_successes": random.randint(1, 2),
        "fall_zones": {key: random.randint(0, 2) for key in ("partial", "failure", "catastrophic")},
        "refuge_round": random.choice((0, 0, 2, 4)),
    }


def random_scenario(random):
    def pawn(name, side, character):
        if random.random() < character:
            return random_character(random, name, side)
        return {"name": name, "speed": random.choice(_RUNGS)}

    pursued = [pawn(name, "pursued", 0.85) for name in ("Ann", "Bob")[: random.randint(1, 2)]]
    pursuers = [pawn("Cy", "pursuers", 0.5), pawn("Di", "pursuers", 0)][: random.randint(1, 2)]
    pursuers = [each | {"zone": random.randint(3, 4)} for each in pursuers]
    start = random.choice(("arrival", "learning", "chase", "chase"))
    return scenario(pursued, pursuers, start, **random_rules(random))


def random_line(random, names):
    """Mostly rolls. Many of the rest are refused, which must change nothing."""
    if random.random() < 0.5 or not names:
        return random.choice(("", "", "", "round", "undo", "redo", "reroll"))
    pick = random.choice
    one, other = (f'"{pick(names)}"' for _ in range(2))
    return pick(
        (
            f"roll {one}",
            f"gait {one} {pick(('easy', 'great', 'fly'))}",
            f"move {one} {random.randint(1, 7)} {pick((other, ''))}",
            f"set {one} {pick(('exhaustion', 'wounds'))} {random.randint(0, 4)}",
            f"set {one} {pick(('strength', 'speed', 'fly', 'breath'))} {pick(_RUNGS)}",
            f"set {one} careless {pick(('true', 'false'))}",
            f"set {one} leap_mastery {pick(_MASTERIES)}",
            f"set rules.{pick(('refuge_round', 'lost_zone', 'max_shift'))} {random.randint(3, 8)}",
            f"set rules.exhaustion_penalty {pick(('0 1', '0 1 1 2 2 3'))}",
            f"modifier {one} {random.randint(-1, 2)}",
            f"force {pick(('catastrophic', 'failure', 'partial', 'perfect'))}",
            f"learn {one} {pick(('leap', 'flight', 'stop'))}",
            f"carry {one} {other}",
            f"drop {one}",
            f"add {pick(('pursued', 'pursuers'))} {pick(('Phtie', 'Talos', 'Issia'))}",
            f"split {one}",
            f"remove {one}",
            f"end {one} {pick(('escaped', 'caught'))}",
            "note Remember the gate",
        )
    )


def play_random_line(game, random):
    line = random_line(random, [pawn.name for pawn in game.table.state.pawns.values()])
    before = game.table.history.head
    try:
        game.viewer.enter(line)
    except InvalidInputError:
        assert game.table.history.head is before, line
    return line
