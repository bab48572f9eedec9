"""What the dice can do to one pawn, whatever happens in its lanes."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from barsoom.chase.owed import falls_on_arrival, lesson_of
from barsoom.chase.state import State
from barsoom.odds.chances import qualities, successes
from barsoom.rules import harm
from barsoom.rules.gaits import Gait, skill_of, tests_breath
from barsoom.rules.harm import Harm, Meters
from barsoom.rules.mastery import HARM, Quality, Skill, Training, after_test, skill_target
from barsoom.rules.ruleset import Ruleset
from barsoom.rules.zones import ground_lost
from barsoom.scenario.pawns import Character, Pawn, speed_of

MASTERED = Training("perfect")


class Condition(NamedTuple):
    meters: Meters = Meters()
    leap: Training = MASTERED
    flight: Training = MASTERED

    def training(self, skill: Skill) -> Training:
        return self.flight if skill == "flight" else self.leap


Ground = int | None
Spread = Mapping[Condition, float]
# A condition at the end of a round, with the ground lost in it: None for a collapse.
Outcomes = Mapping[tuple[Condition, Ground], float]


class Runner:
    """A pawn's ratings under one ruleset. Results are remembered: treat them as read-only."""

    def __init__(self, pawn: Pawn, rules: Ruleset) -> None:
        self.pawn = pawn
        self.rules = rules
        self.is_character = isinstance(pawn, Character)
        self.falls = lru_cache(maxsize=None)(self._falls)
        self.tests = lru_cache(maxsize=None)(self._tests)
        self.penalty = lru_cache(maxsize=None)(self._penalty)
        self._is_full = lru_cache(maxsize=None)(partial(harm.is_collapsed, rules=rules))
        self._qualities = lru_cache(maxsize=None)(partial(qualities, rules=rules))
        self._learnt = lru_cache(maxsize=None)(self._learn)

    @property
    def character(self) -> Character:
        assert isinstance(self.pawn, Character)
        return self.pawn

    def speed(self, gait: Gait) -> int:
        return self.rules.ladder[speed_of(self.pawn, gait, self.rules.ladder)]

    def pace_handicap(self, condition: Condition) -> int:
        """What this pawn adds to an opponent's speed to get its target."""
        winged = self.is_character and self.character.winged
        return self.penalty(condition.meters) - winged * self.rules.wing_bonus

    def collapsed(self, condition: Condition) -> bool:
        return self._is_full(condition.meters)

    def condition(self, meters: Meters, leap: Training, flight: Training) -> Condition:
        """Conditions that play alike are made equal, which keeps the tables small."""
        if not self._is_full(meters):
            return Condition(meters, leap, flight)
        if self.pawn.side == "pursued":
            return Condition(meters)
        return Condition(Meters(self.rules.exhaustion_boxes, self.rules.wound_boxes))

    def condition_of(self, pawn: Pawn) -> Condition:
        if not isinstance(pawn, Character):
            return Condition()
        flight = self._floored(pawn.training("flight"), "flight") if pawn.winged else MASTERED
        return self.condition(pawn.meters, self._floored(pawn.training("leap"), "leap"), flight)

    def effort(self, start: Condition, gait: Gait, breathed: bool = False) -> Outcomes:
        """Breath, then footing."""
        if breathed or not self.is_character or not tests_breath(gait) or self.collapsed(start):
            return self.tests(start, skill_of(gait))
        rules = self.rules
        target = rules.ladder[rules.breath_target] + self.penalty(start.meters)
        tested = {True: 0.0, False: 0.0}
        for count, chance in successes(rules.ladder[self.character.breath], target).items():
            tested[harm.keeps_breath(count, rules)] += chance
        outcomes: dict[tuple[Condition, Ground], float] = {}
        for passed, chance in tested.items():
            if chance:
                after = self.condition(harm.after_breath(start.meters, passed, rules), *start[1:])
                for outcome, share in self.tests(after, skill_of(gait)).items():
                    outcomes[outcome] = outcomes.get(outcome, 0.0) + chance * share
        return outcomes

    def rest_of_step(self, state: State, pawn: Pawn, gait: Gait, paced: bool) -> Outcomes:
        """From this very moment to the end of the round, or to the start of the chase."""
        spread: Spread = {self.condition_of(pawn): 1.0}
        for fall in state.falls:
            if fall.pawn == pawn.id:
                spread = self._fall(spread, fall.harm, fall.cause == "flight")
        turn = state.turn(pawn.id)
        if state.phase != "chase" and isinstance(pawn, Character):
            spread = self._prepare(spread, state, pawn)
        elif paced and "footing" not in turn.tested:
            return self.effort(self.condition_of(pawn), gait, "breath" in turn.tested)
        return {(end, None if self.collapsed(end) else turn.ground): p for end, p in spread.items()}

    def _prepare(self, spread: Spread, state: State, pawn: Character) -> Spread:
        if falls_on_arrival(state, pawn):
            spread = self._fall(spread, "stun", in_flight=False)
        if not (skill := lesson_of(state, pawn)):
            return spread
        for _ in range(state.records[pawn.id].attempts(skill), self.rules.learning_attempts):
            after: dict[Condition, float] = defaultdict(float)
            for start, chance in spread.items():
                if start.training(skill).mastery != "untrained":
                    after[start] += chance
                    continue
                for (end, _), share in self.tests(start, skill).items():
                    after[end] += chance * share
            spread = after
        return spread

    def _fall(self, spread: Spread, kind: Harm, in_flight: bool) -> Spread:
        after: dict[Condition, float] = defaultdict(float)
        for start, chance in spread.items():
            if self.collapsed(start):
                after[start] += chance
                continue
            for meters, share in self.falls(start.meters, kind, in_flight).items():
                after[self.condition(meters, *start[1:])] += chance * share
        return after

    def _penalty(self, meters: Meters) -> int:
        from_meters = sum(harm.penalties(meters, self.rules)) if self.is_character else 0
        return from_meters + self.pawn.modifier

    def _falls(self, meters: Meters, kind: Harm, in_flight: bool) -> Mapping[Meters, float]:
        pawn, rules = self.character, self.rules
        dice = rules.ladder[harm.falling_mass(pawn.mass, in_flight, rules)]
        after: dict[Meters, float] = defaultdict(float)
        for points, chance in successes(dice, rules.ladder[pawn.resistance]).items():
            after[harm.after_fall(meters, kind, points, rules)] += chance
        return after

    def _tests(self, start: Condition, skill: Skill) -> Outcomes:
        """One test on the learning table, with its fall."""
        if self.collapsed(start):
            return {(start, None): 1.0}
        training = start.training(skill)
        if training == MASTERED:
            return {(start, 0): 1.0}
        pawn, rules, meters = self.character, self.rules, start.meters
        target = skill_target(skill, training, pawn.secret_target(skill), rules)
        dice = rules.ladder[pawn.skill_rating(skill)]
        outcomes: dict[tuple[Condition, Ground], float] = defaultdict(float)
        for quality, chance in self._qualities(dice, target + self.penalty(meters)).items():
            learnt = self._learnt(training, quality, skill)
            leap, flight = (start.leap, learnt) if skill == "flight" else (learnt, start.flight)
            ground = ground_lost(quality, rules)
            if quality not in HARM:
                outcomes[Condition(meters, leap, flight), ground] += chance
                continue
            for hurt, share in self.falls(meters, HARM[quality], skill == "flight").items():
                end = self.condition(hurt, leap, flight)
                outcomes[end, None if self._is_full(hurt) else ground] += chance * share
        return outcomes

    def _learn(self, training: Training, quality: Quality, skill: Skill) -> Training:
        return self._floored(after_test(training, quality), skill)

    def _floored(self, training: Training, skill: Skill) -> Training:
        if not training.eased:
            return training
        floor = self.rules.ladder[self.character.secret_target(skill)] - 1
        return Training(
            training.mastery, min(training.eased, floor) * (training.mastery == "untrained")
        )


def runner_of(pawn: Pawn, rules: Ruleset) -> Runner:
    """The same runner for as long as only the pawn's condition changes."""
    pawn = replace(pawn, id=0, name="", zone=0, own_dice=False)
    if isinstance(pawn, Character):
        pawn = replace(
            pawn, exhaustion=0, wounds=0, gait="easy", careless=False, leap_eased=0,
            flight_eased=0, leap_mastery="untrained", flight_mastery="untrained",
        )  # fmt: skip
    return _runner(pawn, replace(rules, refuge_round=0))


_runner = lru_cache(maxsize=128)(Runner)
