"""An independent model in icepool: Issia leaps away from groups, under the default rules.

It shares no code with Barsoom. Its sub-rolls are cached, so that it is a fair baseline for speed.
"""

from functools import cache

from icepool import Die, Vector, d6

ESCAPED, CAUGHT = ((99,), 0, 0, 0), ((0,), 0, 0, 0)
TIRED, HURT = (0, 1, 1, 2, 2, 3), (0, 0, 1, 1, 2, 2)
AGILITY, MASS, RESISTANCE, BREATH = 4, 3, 4, 3
CATASTROPHE, FAILURE, PARTIAL, NORMAL, NEAR_PERFECT, PERFECT = range(6)


@cache
def _die(target):
    return d6.explode(depth=(target - 1) // 6)


@cache
def _successes(dice, target):
    return dice @ (_die(target) >= target)


@cache
def _quality(target):
    def read(counts):
        hits, ones = counts
        return CATASTROPHE if not hits and 2 * ones > AGILITY else min(PERFECT, hits + 1)

    return (
        AGILITY @ _die(target).map(lambda face: Vector((int(face >= target), int(face == 1))))
    ).map(read, star=False)


@cache
def _shifts(speed, penalty, pursuers):
    targets = [each + penalty for each in pursuers]
    leads = speed @ _die(max(targets)).map(lambda face: Vector(int(face >= t) for t in targets))
    for at, each in enumerate(pursuers):
        theirs = _successes(each, speed).map(
            lambda n, at=at: Vector(n * (k == at) for k in range(len(pursuers)))
        )
        leads -= theirs
    return leads.map(lambda lead: tuple(max(-2, min(2, n)) for n in lead), star=False)


@cache
def _footing(tired, hurt, mastery):
    """The meters, the mastery and the ground lost."""
    if tired >= 6 or mastery == PERFECT:
        return Die([(tired, hurt, mastery, 0)])

    def land(quality):
        fall = _successes(MASS, RESISTANCE)
        if quality == CATASTROPHE:
            return fall.map(lambda n: (tired, min(6, hurt + n), mastery, 2))
        if quality == FAILURE:
            return fall.map(lambda n: (min(6, tired + n), min(6, hurt + max(0, n - 2)), mastery, 1))
        return (tired, hurt, max(mastery, quality), int(quality == PARTIAL))

    return (
        _quality((3 if mastery == NORMAL else 2) + TIRED[tired] + HURT[hurt]).map(land).simplify()
    )


@cache
def _effort(tired, hurt, mastery, great):
    if not great:
        return _footing(tired, hurt, mastery)
    winded = _successes(BREATH, 2 + TIRED[tired] + HURT[hurt]) == 0
    return winded.map(lambda out: _footing(tired + out, hurt, mastery)).simplify()


def _moved(zones, shifts):
    return tuple(
        7 if zone == 7 else max(1, min(7, zone + n)) for zone, n in zip(zones, shifts, strict=True)
    )


@cache
def _after_pace(zones, tired, hurt, mastery, great):
    if min(zones) in (1, 7):
        return CAUGHT if min(zones) == 1 else ESCAPED

    def settle(tired, hurt, mastery, ground):
        moved = _moved(zones, [-ground] * len(zones))
        return CAUGHT if 6 in (tired, hurt) or min(moved) == 1 else (moved, tired, hurt, mastery)

    return _effort(tired, hurt, mastery, great).map(settle, star=True)


def after_rounds(rounds, pursuers=(3,), great=True, exhaustion=0):
    """The chances of having escaped, and of having been caught."""

    @cache
    def pace(state):
        if state in (ESCAPED, CAUGHT):
            return state
        zones, tired, hurt, mastery = state
        shifts = _shifts(4 if great else 3, TIRED[tired] + HURT[hurt], pursuers)
        return shifts.map(lambda by: (_moved(zones, by), tired, hurt, mastery), star=False)

    def effort(state):
        return state if state in (ESCAPED, CAUGHT) else _after_pace(*state, great)

    # Two small maps a round are faster here than one that does both.
    states = Die([((4,) * len(pursuers), exhaustion, 0, NORMAL)])
    for _ in range(rounds):
        states = states.map(pace, star=False).map(effort, star=False)
    return float(states.probability(ESCAPED)), float(states.probability(CAUGHT))
