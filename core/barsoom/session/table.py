"""One live chase. The only writer: it checks, decides, saves, then tells its viewers."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import count
from pathlib import Path

from barsoom.base.errors import IllegalCommandError
from barsoom.base.message import Message, say
from barsoom.chase.commands import Command, RollDice, SetKey
from barsoom.chase.decide import begin, decide
from barsoom.chase.decision import Decision
from barsoom.chase.history import (
    Action,
    Entry,
    HeadMove,
    History,
    Order,
    Redo,
    Reroll,
    Rewind,
    RollRound,
    Undo,
)
from barsoom.chase.owed import awaiting_advice, first_owed, owed_rolls
from barsoom.chase.state import MAX_ROUNDS, State, initial_state
from barsoom.chase.views import lane_is_secret
from barsoom.rules.gaits import GAITS
from barsoom.scenario.pawns import PawnId
from barsoom.scenario.scenario import Scenario
from barsoom.session.forecast import Forecast
from barsoom.session.seats import GM, Seat
from barsoom.storage.journal import Journal
from barsoom.storage.saves import Header, encode_line


class TooLateError(IllegalCommandError):
    def __init__(self) -> None:
        super().__init__(say("That roll has just been made. Nothing was rolled again."))


def seed_or_fresh(seed: int | None) -> int:
    """A fresh one is small enough for any JSON reader, and too large to guess."""
    return int.from_bytes(os.urandom(8)) >> 11 if seed is None else seed


class Table:
    def __init__(self, header: Header, history: History, journal: Journal | None = None) -> None:
        self.header = header
        self.history = history
        self.warning: Message | None = None
        self.forecast = Forecast()
        self.listeners: list[Callable[[], object]] = []
        self.revision = 0
        # Each owed roll has a token that is never used again, so a late answer is known.
        self.tokens: dict[PawnId, int] = {}
        self._prompts: dict[PawnId, object] = {}
        self._serials = count(1)
        self._journal = journal
        self._renew_tokens()

    @classmethod
    def start(
        cls, scenario: Scenario, seed: int | None = None, save: Path | None = None
    ) -> "Table":
        """A new chase. Without ``save`` it lives in memory only."""
        seed = seed_or_fresh(seed)
        opening = tuple(_advised(begin(scenario, seed)).events)
        header = Header(seed=seed, scenario=scenario, opening=opening)
        journal = Journal.create(save, encode_line(header)) if save else None
        return cls(header, History(initial_state(scenario, seed), opening), journal)

    @classmethod
    def open(cls, path: Path, take_over: bool = False) -> "Table":
        journal = Journal(path, take_over)
        try:
            save = journal.read()
        except BaseException:
            journal.close()
            raise
        table = cls(save.header, save.history, journal)
        table.warning = save.warning
        return table

    @property
    def state(self) -> State:
        return self.history.head.state

    @property
    def path(self) -> Path | None:
        return self._journal.path if self._journal else None

    def close(self) -> None:
        self.forecast.close()
        if self._journal:
            self._journal.close()

    def submit(self, order: Order, seat: Seat = GM, token: int | None = None) -> None:
        """Applies all of the order, or raises and applies none of it."""
        self._check_seat(order, seat)
        if isinstance(order, RollDice) and token not in (None, self.tokens.get(order.pawn)):
            raise TooLateError
        self._commit(self._entries(order))

    def play_out(self, max_rounds: int = MAX_ROUNDS) -> None:
        """Unattended play, in which nobody rolls their own dice."""
        last = self.state.whole_rounds + max_rounds
        self._commit(list(self._rolls(lambda state, _: state.round <= last)))

    def branch(self, depth: int, save: Path) -> "Table":
        """A new save with the actions that lead to this point, and no others."""
        history = History(self.history.path[0].before, self.header.opening)
        for number, moment in enumerate(self.history.path[1 : depth + 1], 1):
            history.record(Action(number, number - 1, moment.action.commands, moment.action.events))
        actions = b"".join(encode_line(moment.action) for moment in history.path[1:])
        return Table(self.header, history, Journal.create(save, encode_line(self.header) + actions))

    def show_odds(self, shown: bool) -> None:
        self.forecast.enabled = shown
        self.announce()

    def announce(self) -> None:
        """Tell the viewers that something has changed: the chase, or who is at the table."""
        self.revision += 1
        for listener in list(self.listeners):
            listener()

    def _check_seat(self, order: Order, seat: Seat) -> None:
        if not seat.allows(order):
            if seat.role == "spectator":
                raise IllegalCommandError(say("A spectator only watches."))
            raise IllegalCommandError(
                say("Only the GM can do that. You roll and choose for your own pawn.")
            )
        state = self.state
        if seat.role == "gm" or not isinstance(order, SetKey) or order.pawn not in state.pawns:
            return
        if order.key == "careless" and (state.under_way or state.records[order.pawn].arrived):
            raise IllegalCommandError(say("The arrival is over."))
        if GAITS.find(order.value) == "best" and lane_is_secret(state, state.pawns[order.pawn]):
            raise IllegalCommandError(
                say("The best gait would give away a secret target. Choose one yourself.")
            )

    def _entries(self, order: Order) -> Sequence[Entry]:
        head = self.history.head.action
        match order:
            case Undo():
                if not head.number:
                    raise IllegalCommandError(say("There is nothing to undo."))
                return [HeadMove("undo", head.parent if head.replaces is None else head.replaces)]
            case Redo():
                if not self.history.undone:
                    raise IllegalCommandError(say("There is nothing to redo."))
                return [HeadMove("redo", self.history.undone[-1])]
            case Rewind():
                return [HeadMove("rewind", order.action)] if order.action != head.number else []
            case Reroll():
                return [self._reroll(order)]
            case RollRound():
                return self._roll_round()
        events = _advised(decide(self.state, order)).events
        return [Action(len(self.history.moments), head.number, (order,), tuple(events))]

    def _roll_round(self) -> list[Action]:
        now = self.state
        if not (roll := first_owed(now)):
            raise IllegalCommandError(say("The chase is over."))
        if now.pawns[roll.pawn].own_dice:
            who = now.pawns[roll.pawn].persona
            raise IllegalCommandError(
                say("Waiting for the real dice of {who}. Type them, or roll with Enter.", who=who)
            )

        def goes_on(state: State, pawn: PawnId) -> bool:
            return (state.phase, state.round) == (now.phase, now.round) and not state.pawns[
                pawn
            ].own_dice

        return list(self._rolls(goes_on))

    def _rolls(self, goes_on: Callable[[State, PawnId], bool]) -> Iterator[Action]:
        state, parent = self.state, self.history.head.action.number
        for number in count(len(self.history.moments)):
            if not (roll := first_owed(state)) or not goes_on(state, roll.pawn):
                return
            decision = _advised(decide(state, command := RollDice(roll.pawn)))
            yield Action(number, parent, (command,), tuple(decision.events))
            state, parent = decision.state, number

    def _reroll(self, order: Reroll) -> Action:
        """Fresh dice for the last roll; the overrides made since are asked for again on top."""
        path = self.history.path
        last = next((moment for moment in reversed(path) if moment.rolled), None)
        if not last or not last.rolled:
            raise IllegalCommandError(say("No roll has been made yet."))
        asked = [command for moment in path[last.depth :] for command in moment.action.commands]
        commands: list[Command] = [
            RollDice(last.rolled.roll.pawn, order.dice, last.rolled.reroll + 1),
            *asked[1:],
        ]
        decision = Decision(last.before)
        for command in commands:
            for event in _advised(decide(decision.state, command)).events:
                decision.add(event)
        number, replaces = len(self.history.moments), path[-1].action.number
        return Action(number, last.action.parent, tuple(commands), tuple(decision.events), replaces)

    def _commit(self, entries: Sequence[Entry]) -> None:
        if self._journal and entries:
            self._journal.append(entries)
        for entry in entries:
            self.history.record(entry)
            if isinstance(entry, HeadMove) or entry.replaces is not None:
                self._prompts = {}
        self._renew_tokens()
        self.announce()

    def _renew_tokens(self) -> None:
        state = self.state
        prompts: dict[PawnId, object] = {
            roll.pawn: (state.phase, state.round, roll.kind, roll.skill, roll.attempt, roll.dice)
            for roll in owed_rolls(state)
        }
        self.tokens = {
            pawn: self.tokens[pawn] if self._prompts.get(pawn) == prompt else next(self._serials)
            for pawn, prompt in prompts.items()
        }
        self._prompts = prompts


def _advised(decision: Decision) -> Decision:
    """Resolves gait ``best``. Only then is the solver, and numpy with it, loaded."""
    if awaiting_advice(decision.state):
        from barsoom.odds.exact.advice import advice

        for event in advice(decision.state):
            if event.gait != decision.state.turn(event.pawn).advice:
                decision.add(event)
    return decision
