"""What the tour says. Its figures come from the table, so they hold for any dice and choice."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from barsoom.base.message import Message, join, say
from barsoom.chase.commands import ChooseWay, SetKey
from barsoom.chase.events import Rolled
from barsoom.chase.options import way_offers
from barsoom.chase.owed import Roll, damage_roll
from barsoom.chase.state import Fall
from barsoom.rules.gaits import FLIGHT_SPEED, skill_of, stride
from barsoom.rules.harm import Meters, penalties
from barsoom.rules.mastery import Skill, secret_targets
from barsoom.rules.zones import QUARRY_ZONE, START_ZONE
from barsoom.scenario.course import Stretch, way_name
from barsoom.scenario.pawns import Character, Pawn
from barsoom.session import odds
from barsoom.session.odds_thread import ask
from barsoom.storage.cast import bundled_cast, bundled_stretches
from barsoom.text import words
from barsoom.text.telling import plainly
from barsoom.text.telling.figures import escape_chance
from barsoom.text.telling.narration import narrate
from barsoom_tui.demo.tour import HERO, PURSUER, RULES, Chapter, Option, Tour

HEROES = plainly.RUNNERS


def _cast(name: str) -> Pawn:
    return next(pawn for pawn in bundled_cast() if pawn.name == name)


def _character(name: str) -> Character:
    pawn = _cast(name)
    assert isinstance(pawn, Character)
    return pawn


def _story(tour: Tour) -> list[Message]:
    """The log's sentences for this chapter's last roll."""
    scenes = [scene for scene in tour.scenes if scene.rolled][-1:]
    return [line.text for scene in scenes for line in narrate(scene) if line.tone != "heading"]


def _last_roll(tour: Tour) -> list[Message]:
    """The log's sentences for the roll that ended this chase, in whichever chapter it came."""
    last = tour.viewer.last_roll(tour.viewer.moment.depth)
    return [line.text for line in narrate(last) if line.tone != "heading"] if last else []


def _dice_and_target(roll: Roll) -> dict[str, object]:
    return {"dice": words.count_dice(roll.dice), "n": roll.targets[0].total}


def _fall_cost(tour: Tour) -> Message:
    hero = tour.hero_now
    roll = damage_roll(tour.viewer.table.state, hero, Fall(HERO, "leap"))
    return say(
        "A fall rolls Mass against Resistance: for {who}, {dice}, and each {n} or more hurts.",
        who=hero.persona,
        **_dice_and_target(roll),
    )


def _show_heroes(tour: Tour) -> None:
    tour.set_table("chase", *map(_cast, HEROES), _cast("Talos"))


def _heroes(tour: Tour) -> Sequence[Option]:
    return [
        Option(join(name), hint, partial(setattr, tour, "hero", _character(name)))
        for name, hint in HEROES.items()
    ]


def _welcome(tour: Tour) -> Sequence[Message]:
    if tour.done:
        return ()
    return [
        say(
            "Welcome to Barsoom, a moon of the role-playing game THOAN. Here you weigh almost "
            "nothing, so nobody runs: you leap. In five minutes you will learn how, and then flee "
            "for your life."
        ),
        say("Who will you be? In a hurry, or with friends, press g for a quick game."),
    ]


def _first_steps(tour: Tour) -> Sequence[Option]:
    careless = partial(tour.viewer.submit, SetKey(HERO, "careless", "true"))
    return [
        Option(say("Stride out"), say("As you would at home."), careless),
        Option(say("Test the ground first"), say("One toe at a time."), lambda: None),
    ]


def _arrival(tour: Tour) -> Sequence[Message]:
    if tour.options:
        return [
            say("You step through the gate, onto yellow moss under a green sky. What do you do?")
        ]
    if tour.roll:
        return [say("That was careless! One step throws you high into the air."), _fall_cost(tour)]
    if not tour.rolled:
        return [
            say("Well done: a careless step would have thrown you into the air."),
            _fall_cost(tour),
        ]
    lesson = say("Each point ticks a box of exhaustion. Points beyond the second tick wounds too.")
    return [*_story(tour)[:2], lesson]


def _begin_learning(tour: Tour) -> None:
    hero = tour.hero if tour.viewer.table.state.collapsed(tour.hero_now) else tour.hero_now
    targets = secret_targets(_skill(hero), hero.winged)
    secret = {f"{_skill(hero)}_target": targets[tour.seed % len(targets)]}
    tour.set_table("learning", replace(hero, careless=False, **secret), _cast("Talos"))


def _skill(hero: Character) -> Skill:
    return skill_of(hero.natural_gait)


def _penalty(tour: Tour) -> list[Message]:
    """What the meters added to the last try, or add to the next."""
    path = tour.viewer.table.history.path
    tries = [m.before for m in path if m.rolled and m.rolled.roll.kind == "learning"]
    state = tries[-1] if tries and not tour.roll else path[-1].state
    penalty = sum(penalties(state.pawns[HERO].meters or Meters(), RULES))
    return [say("Your bruises add {n} to it.", n=penalty)] if penalty else []


def _learning(tour: Tour) -> Sequence[Message]:
    hero = tour.hero_now
    if not tour.rolled:
        return [
            say(
                "Now learn to {skill}. Roll {dice}: each die that reaches the GM's secret target "
                "is a success.",
                skill=say("fly here") if hero.winged else say("leap here"),
                dice=words.count_dice(RULES.ladder[hero.skill_rating(_skill(hero))]),
            ),
            *_penalty(tour),
            say(
                "Two are enough. One makes the next try easier; none, and you fall. You have {n} "
                "tries.",
                n=RULES.learning_attempts,
            ),
        ]
    if tour.roll:
        if tour.roll.fall:
            return [*_story(tour), _fall_cost(tour)]
        return [*_story(tour), say("Try again, at the secret target."), *_penalty(tour)]
    secret = RULES.ladder[hero.secret_target(_skill(hero))]
    eased = sum(rolled.quality == "partial" for rolled in _tries(tour)[:-1])
    reveal = join(
        say("The secret target was {n}.", n=secret),
        *[say("Near misses took {n} off.", n=eased)] * bool(eased),
        *_penalty(tour),
    )
    if hero.training(_skill(hero)).mastery != "untrained":
        return [*_story(tour), reveal, say("The better the mastery, the safer each landing.")]
    if tour.viewer.table.state.collapsed(hero):
        return [reveal, say("A full meter means collapse. Happily, here you have time to recover.")]
    return [*_story(tour), reveal, say("It has not come yet. Let us say that it does, with time.")]


def _tries(tour: Tour) -> list[Rolled]:
    return [rolled for rolled in tour.rolled if rolled.roll.kind == "learning"]


def _begin_chase(tour: Tour) -> None:
    skill = _skill(tour.hero)
    learnt = tour.hero_now.training(skill).mastery
    hero = replace(tour.hero, leap_mastery="normal", flight_mastery="normal")
    if learnt != "untrained":
        hero = replace(hero, **{f"{skill}_mastery": learnt})
    tour.set_table("chase", hero if hero.winged else replace(hero, gait="great"), _cast("Talos"))
    tour.chase = tour.viewer


def _leap(tour: Tour) -> Sequence[Message]:
    hero = tour.hero_now
    easy, great = (stride(hero.strength, gait, RULES.ladder) for gait in ("easy", "great"))
    if hero.winged:
        flying = say(
            "Rested and practised, you take wing. Those on foot leap as far as their Strength "
            "allows: yours would give {length} m at most. Length gives speed, and speed gives "
            "dice: {dice} for such leaps, and {flight} in flight.",
            length=great.length,
            dice=RULES.ladder[great.speed],
            flight=RULES.ladder[FLIGHT_SPEED],
        )
        return [flying]
    return [
        say(
            "Rested and practised, you take off. Strength sets a leap, and yours is {strength}. An "
            "easy leap is {easy_height} m high and {easy_length} m long. A great one, like this, "
            "is {height} m high and {length} m long. Length gives speed, and speed gives dice: "
            "{easy_dice} for easy leaps, {dice} for great ones.",
            strength=hero.strength,
            easy_height=easy.height,
            easy_length=easy.length,
            height=great.height,
            length=great.length,
            easy_dice=RULES.ladder[easy.speed],
            dice=RULES.ladder[great.speed],
        )
    ]


def _gaits(tour: Tour) -> Sequence[Option]:
    viewer = tour.viewer
    if viewer.view.phase == "over" or viewer.view.mid_round:
        return ()
    hints = {
        "fly": say("The fastest of all, and it costs no breath."),
        "great": say("Faster, but they test your Breath every round."),
        "easy": say("Slower, and they cost no breath."),
    }
    live, options = viewer.odds().get(HERO), []
    for gait in sorted(tour.hero_now.gaits, key=list(hints).index):
        odds = [escape_chance(live.by_gait[gait], 0)] if live and live.by_gait else []
        choose = partial(viewer.submit, SetKey(HERO, "gait", gait))
        options.append(Option(join(words.GAITS[gait], *odds), hints[gait], choose))
    return options


def _gait(tour: Tour) -> Sequence[Message]:
    if tour.done:
        return ()
    return [
        say(
            "The Talos are after you! You stay on zone 1 of the track, and they start on zone "
            "{start}. On zone 1 they catch you; on zone {lost} you have shaken them off. Hold out "
            "for {n} rounds and you reach the ruins. Each gait shows your exact chance of escape.",
            start=START_ZONE,
            lost=RULES.lost_zone,
            n=RULES.refuge_round,
        )
    ]


def _is_first_pace(tour: Tour, roll: Roll) -> bool:
    return roll.kind == "pace" and tour.viewer.view.round == 1


def _pace(tour: Tour) -> Sequence[Message]:
    if (roll := tour.roll) and roll.pawn == HERO:
        return [
            say(
                "Each side rolls its speed against the other's. You roll {dice}, and each die of "
                "{n} or more is a success.",
                **_dice_and_target(roll),
            )
        ]
    if roll:
        theirs = say(
            "Now roll for them: {dice}, against your speed of {n}.",
            **_dice_and_target(roll),
        )
        sixes = [say("Above 6, a 6 is rolled again and added.")] * (roll.reach > 6)
        return [*_story(tour), theirs, *sixes]
    mine, theirs_count = (rolled.successes[0] for rolled in tour.rolled)
    rule = say(
        "{mine} against {theirs}: the gap changes by the difference, {n} zones at most.",
        mine=words.count_successes(mine),
        theirs=theirs_count,
        n=RULES.max_shift,
    )
    return [rule, *(_story(tour)[1:] or [say("Nobody gains any ground.")])]


def _breath(tour: Tour) -> Sequence[Message]:
    rule = say(
        "A failure ticks one box of exhaustion. Ticked boxes raise all of your targets, and a full "
        "meter means collapse."
    )
    if roll := tour.roll:
        test = say(
            "Great leaps are tiring. Roll your Breath, {dice}: one die of {n} or more is enough.",
            **_dice_and_target(roll),
        )
        return [test, rule]
    spared = say("Your gait costs no breath. After great leaps, you would test it every round.")
    return [*(_story(tour) or [spared]), rule]


def _fall(tour: Tour) -> Sequence[Message]:
    if (roll := tour.roll) and roll.kind == "footing":
        return [
            say(
                "Every round you must keep your footing: {dice}, each {n} or more a success. With "
                "two, all is well. With one, you lose a zone. With none, you also fall.",
                **_dice_and_target(roll),
            )
        ]
    if roll:
        return [*_story(tour), say("Roll the damage: Mass against Resistance. Low dice are best.")]
    if not tour.rolled:
        spared = say(
            "Others must keep their footing every round. Your perfect mastery spares you that."
        )
        return [spared, _fall_cost(tour)]
    if any(rolled.roll.fall for rolled in tour.rolled):
        return [*_story(tour), say("A fall hurts, and it costs ground as well.")]
    return [*_story(tour), say("No fall this time."), _fall_cost(tour)]


def _begin_wings(tour: Tour) -> None:
    eagle = replace(_character("Phtie"), gait="fly", leap_mastery="normal", flight_mastery="normal")
    tour.set_table("chase", eagle, _cast("Talos"))


def _wings(tour: Tour) -> Sequence[Message]:
    if (roll := tour.roll) and roll.pawn == HERO:
        return [
            say(
                "A pause, to see what wings do. In flight Phtie the eagle has the top speed: "
                "{dice}. Wings also take {bonus} off her target, so she needs only {n}. Roll for "
                "her.",
                bonus=RULES.wing_bonus,
                **_dice_and_target(roll),
            )
        ]
    if roll and roll.pawn == PURSUER:
        theirs = say(
            "The Talos need {n}: only a 6, rolled again and added, can get there.",
            n=roll.targets[0].total,
        )
        return [*_story(tour), theirs]
    return [*_story(tour), say("A flier never tests Breath, and can carry a companion.")]


def _resume_chase(tour: Tour) -> None:
    assert tour.chase
    tour.viewer = tour.chase


def _finale(tour: Tour) -> Sequence[Message]:
    view = tour.viewer.view
    if view.phase == "over":
        return [
            *_last_roll(tour),
            say("That is a whole chase: gait, pace, breath, footing, and again."),
        ]
    intro = say("Back to your own chase. You know the rules now: play it to the end.")
    return [
        *(_story(tour) or [intro]),
        *[say("Round {n}: choose your gait.", n=view.round)] * bool(tour.options),
    ]


def _begin_fork(tour: Tour) -> None:
    assert tour.chase
    hero = tour.chase.table.header.scenario.pawns[0]
    deck = {stretch.name: stretch for stretch in bundled_stretches()}
    fork = Stretch(ways=(deck["The canyon"], replace(deck["The scarlet wood"], cover=None)))
    tour.set_table("chase", hero, replace(_cast("Talos"), zone=QUARRY_ZONE + 1), course=(fork,))
    state, offers = tour.viewer.table.state, way_offers(tour.viewer.table.state)
    tour.ways = ask(lambda: [lane for (lane,) in odds.offered(state, offers, then_best=False)])


def _ways(tour: Tour) -> Sequence[Option]:
    view = tour.viewer.view
    if not view.awaits_way or not view.stretch:
        return ()
    hints = (
        say("Whoever leaps less than 75 m goes round, and loses a zone."),
        say("Under the branches everyone has 3 dice, you and they alike."),
    )
    return [
        Option(
            way_name(view.stretch, rank),
            hint,
            partial(tour.viewer.submit, ChooseWay(str(rank + 1))),
        )
        for rank, hint in enumerate(hints)
    ]


def _ground(tour: Tour) -> Sequence[Message]:
    view, state = tour.viewer.view, tour.viewer.table.state
    if tour.options:
        hero, talos = (words.count_dice(RULES.ladder[view.pawns[p].speed]) for p in (HERO, PURSUER))
        choice = say(
            "Another day: the Talos are at your heels, one round from the gate. In the open you "
            "have {mine} and they have {theirs}. The ground can change that. Which way?",
            mine=hero,
            theirs=talos,
        )
        return [choice]
    if view.phase == "over":
        return [*_last_roll(tour), say("Thank you for playing! Now try a whole course.")]
    if tour.rolled:
        return _story(tour)
    # It was asked for as the chapter began, and takes a few milliseconds.
    chances, rank = tour.ways.result(), state.course[0].way or 0
    taken, other = chances[rank], chances[1 - rank]
    figures = {"taken": escape_chance(taken, 0), "other": escape_chance(other, 0)}
    if taken.escape >= other.escape:
        return [say("Well chosen: this way gives you {taken}, and the other {other}.", **figures)]
    return [say("This way gives you {taken}. The other would have given {other}!", **figures)]


CHAPTERS = (
    Chapter(say("Who are you?"), lambda _: "stage", _welcome, _show_heroes, _heroes),
    Chapter(
        say("The first step"),
        lambda tour: "stage" if tour.options else "pawns" if tour.done else "dice",
        _arrival,
        lambda tour: tour.set_table("arrival", tour.hero, _cast("Talos")),
        _first_steps,
        lambda tour, roll: bool(roll.fall and roll.fall.cause == "arrival"),
        pursued=False,
    ),
    Chapter(
        say("A secret target"),
        lambda _: "dice",
        _learning,
        _begin_learning,
        wants=lambda tour, roll: tour.viewer.view.phase == "learning",
        pursued=False,
    ),
    Chapter(say("Strength sets the leap"), lambda _: "stage", _leap, _begin_chase),
    Chapter(say("Easy or great leaps?"), lambda _: "track", _gait, options=_gaits),
    Chapter(
        say("The opposed roll"),
        lambda tour: "track" if tour.done else "dice",
        _pace,
        wants=_is_first_pace,
    ),
    Chapter(
        say("Breath and exhaustion"),
        lambda _: "pawns",
        _breath,
        wants=lambda tour, roll: roll.kind == "breath",
    ),
    Chapter(
        say("Footing and falls"),
        lambda _: "dice",
        _fall,
        wants=lambda tour, roll: roll.kind in ("footing", "damage"),
    ),
    Chapter(
        say("Wings"),
        lambda tour: "dice" if tour.rolled else "stage",
        _wings,
        _begin_wings,
        wants=_is_first_pace,
    ),
    Chapter(
        say("Run for the ruins"), lambda _: "track", _finale, _resume_chase, _gaits, lambda *_: True
    ),
    Chapter(
        say("Choose your ground"),
        lambda tour: "stage" if not tour.rolled and not tour.options else "track",
        _ground,
        _begin_fork,
        _ways,
        lambda *_: True,
    ),
)


def new_tour(seed: int) -> Tour:
    return Tour(CHAPTERS, _character(next(iter(HEROES))), seed)
