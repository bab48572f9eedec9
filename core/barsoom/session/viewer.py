"""One person at a table: what they see, and what their keys and lines mean."""

from collections.abc import Mapping
from itertools import dropwhile
from time import monotonic

from msgspec.structs import replace

from barsoom.base.errors import IllegalCommandError, InvalidInputError
from barsoom.base.message import Message, say
from barsoom.chase.amending import Amendment
from barsoom.chase.commands import Add, FreeTest, RollDice
from barsoom.chase.history import Amend, Moment, Order, Reroll, RollOthers
from barsoom.chase.options import Offer, offers, way_offers
from barsoom.chase.owed import Roll
from barsoom.chase.rolling import SixesOwedError
from barsoom.chase.state import State
from barsoom.chase.views import Scene, View, lane_is_secret, scene, view, without_ambushes
from barsoom.odds.results import LiveOdds
from barsoom.scenario.pawns import Character, PawnId
from barsoom.session.seats import GM, Seat
from barsoom.session.table import Table, ThinkingError, TooLateError
from barsoom.storage.cast import with_cast
from barsoom.text import words
from barsoom.text.parsing.line_reader import LineReader, MissingWordError, pawn_named
from barsoom.text.parsing.lines import VERB_WORDS, Ask, readings
from barsoom.text.parsing.typed_dice import looks_like_dice, read_dice
from barsoom.text.telling.amendments import dropped_lines
from barsoom.text.telling.chronicle import log_entry
from barsoom.text.telling.lines import Line
from barsoom.text.telling.narration import headline
from barsoom.text.telling.personal import round_report
from barsoom.text.telling.why import explain

# A key pressed this soon after someone else made the roll was meant for that roll.
REACTION_SECONDS = 0.4
MISSED_ACTIONS = 60


class Viewer:
    def __init__(self, table: Table, seat: Seat = GM) -> None:
        self.table = table
        self.seat = seat
        self.hidden = False
        self.chosen: PawnId | None = None
        self.sixes: SixesOwedError | None = None
        # A roll that was asked for while the table was thinking.
        self.waiting: Order | None = None
        # An amendment that awaits an answer or, if this viewer ``reviews`` them, a yes.
        self.amending: tuple[Amend, Amendment] | None = None
        self.reviews = False
        # What the last order has to say, beyond the log.
        self.remarks: list[Message] = []
        self._unfinished: RollDice | Reroll | FreeTest | None = None
        self._warned_at: Moment | None = None
        self._beaten_until = 0.0
        self._see()

    @property
    def secrets(self) -> bool:
        return self.seat.role == "gm" and not self.hidden

    @property
    def pending(self) -> Roll | None:
        """The roll that Enter makes."""
        mine = [roll for roll in self.view.owed if self.seat.plays(roll.pawn)]
        return next((roll for roll in mine if roll.pawn == self.chosen), mine[0] if mine else None)

    def look(self) -> None:
        """Catch up with what others have done."""
        self.table.catch_up()
        if self._tokens is self.table.tokens:
            return
        awaited = self.pending
        if awaited and self.table.tokens.get(awaited.pawn) != self._tokens.get(awaited.pawn):
            self._beaten_until = monotonic() + REACTION_SECONDS
            self.sixes = None
        if self.moment is not self.table.history.head and self._is_stale(self.waiting):
            self.waiting = None
        self._see()

    def resume(self) -> None:
        """Makes the roll that was waiting, once the advice is in."""
        self.look()
        if self.waiting and not self.table.thinking:
            self.submit(self.waiting)

    def hide(self, hidden: bool) -> None:
        self.hidden = hidden
        self._see()

    def choose_next(self, step: int) -> None:
        """Turn to another pawn that owes a roll."""
        if pending := self.pending:
            mine = [roll.pawn for roll in self.view.owed if self.seat.plays(roll.pawn)]
            self.chosen, self.sixes = mine[(mine.index(pending.pawn) + step) % len(mine)], None

    def enter(self, line: str) -> Ask | None:
        """Carry out the first legal reading of a typed line, or return the question it asks."""
        if self.amending and self.amending[1].question:
            if not line.strip() or looks_like_dice(line):
                self.answer_amendment(line)
                return None
            self.amending = None
            self.remarks.append(say("The amendment is given up. Nothing has changed."))
            if VERB_WORDS.find(line) == "undo":
                return None
        if self.sixes and (not line.strip() or looks_like_dice(line)):
            self.roll(line)
            return None
        pending, refusals = self.pending, []
        for reading in readings(line, self.view, pending.pawn if pending else None):
            if isinstance(reading, Ask):
                return reading
            try:
                if isinstance(reading, InvalidInputError):
                    raise reading
                if not line.strip() or looks_like_dice(line):
                    self._check_in_time()
                self.submit(reading)
                return None
            except TooLateError:
                raise
            except InvalidInputError as refusal:
                refusals.append(refusal)
        # That a word is missing says the least, since a longer name may have taken it.
        raise min(refusals, key=lambda refusal: isinstance(refusal, MissingWordError))

    def roll(self, dice: str = "") -> None:
        """The pending roll, with these real dice if there are any. They are never a name."""
        if self.sixes:
            self._add_faces(self.sixes, dice)
            return
        pending = self.pending
        line = LineReader(dice, self.view, pending.pawn if pending else None, [])
        order = line.roll(line.pending())
        self._check_in_time()
        self.submit(order)

    def submit(self, order: Order) -> None:
        """Typed dice that lack a 6's next face are kept in ``sixes`` until it comes."""
        self.sixes = self.waiting = None
        if isinstance(order, Amend):
            self._amend(order)
            return
        if isinstance(order, RollOthers):
            self._warn_of_lost_choices()
        if isinstance(order, Add):
            order = Add(order.side, with_cast(order.fields))
        token = None
        if isinstance(order, RollDice) and order.pawn in {*self._tokens, *self.table.tokens}:
            token = self._tokens.get(order.pawn, 0)
        try:
            self.table.submit(order, self.seat, token)
        except SixesOwedError as owed:
            assert isinstance(order, RollDice | Reroll | FreeTest)
            self.sixes, self._unfinished = owed, order
            return
        except ThinkingError:
            self.waiting = order
            return
        self._beaten_until = 0.0
        self._see()
        if not self.view.owed_by(self.chosen):
            self.chosen = None

    def answer_amendment(self, typed: str) -> None:
        assert self.amending
        order, dice = self.amending[0], read_dice(typed) if typed.strip() else None
        self._amend(replace(order, answers=(*order.answers, dice)))

    def confirm_amendment(self) -> None:
        """If play has gone on meanwhile, it is shown again first."""
        assert self.amending
        order, shown = self.amending
        if self.moment is not self.table.history.head or self._shown_at is not self.moment:
            self.look()
            self._amend(order)
            return
        self.table.submit(order, self.seat)
        self.amending, self.remarks = None, dropped_lines(shown, self.secrets)
        self._see()

    def _amend(self, order: Amend) -> None:
        self.table.check_seat(order, self.seat)
        self.look()
        try:
            amendment = self.table.amendment(order)
        except ThinkingError:
            self.waiting = order
            return
        order = replace(order, action=amendment.corrected.action.number, pawn=None)
        self.amending, self._shown_at = (order, amendment), self.moment
        if not amendment.question and not self.reviews:
            self.confirm_amendment()

    def _warn_of_lost_choices(self) -> None:
        """Once: the same order, given again, goes ahead."""
        table, state = self.table, self.table.state
        if not (state.pacing and state.rules.tactics) or self._warned_at is table.history.head:
            return
        rolling = {r.pawn for r in self.view.owed if not table.is_held_by_a_player(state, r.pawn)}
        choosing = [
            pawn.name
            for pawn in state.pawns.values()
            if isinstance(pawn, Character) and table.is_held_by_a_player(state, pawn.id)
            if pawn.carried_by is None and rolling.intersection(state.opponents(pawn))
            if not state.turn(pawn.id).chosen and not state.is_committed(pawn)
        ]
        if choosing:
            self._warned_at = table.history.head
            raise IllegalCommandError(
                say(
                    "This closes the choice of tactic for {names}. Once more goes ahead.",
                    names=choosing,
                )
            )

    def scene(self, moment: Moment) -> Scene:
        return scene(moment, self.secrets)

    def log_entry(self, depth: int) -> list[Line]:
        path = self.table.history.path
        return log_entry(path, depth, self.secrets) + self.own_news(path[depth])

    def recall_what_was_missed(self, last_seen: Moment) -> None:
        """The newest lines since then, or since the part of it that still stands."""
        history = self.table.history
        while last_seen not in history.path[last_seen.depth : last_seen.depth + 1]:
            last_seen = history.moments[last_seen.action.parent]

        def is_own(moment: Moment) -> bool:
            return all(
                getattr(each, "pawn", None) == self.seat.pawn for each in moment.action.commands
            )

        # What their last keys did, they know.
        missed = list(dropwhile(is_own, history.path[last_seen.depth + 1 :]))
        depths = [moment.depth for moment in missed[-MISSED_ACTIONS:]]
        if lines := [line.text for depth in depths for line in self.log_entry(depth)]:
            self.remarks = [words.WHILE_AWAY, *lines]

    def own_news(self, moment: Moment) -> list[Line]:
        """For a player, as a round ends."""
        if self.seat.pawn is None:
            return []
        return round_report(self.table.history.path, moment.depth, self.seat.pawn)

    def undoes(self) -> Message | None:
        head = self.table.history.head
        if not head.depth:
            return None
        if head.action.replaces is not None:
            return say("the reroll") if head.rolled else say("the amendment")
        return headline(self.scene(head)) or say("a secret")

    def last_roll(self, depth: int, pawn: PawnId | None = None) -> Scene | None:
        for index in range(depth, 0, -1):
            moment = self.table.history.path[index]
            if (rolled := moment.rolled) and pawn in (None, rolled.roll.pawn):
                return self.scene(moment)
        return None

    def why(self, name: str = "") -> list[Line]:
        """The pending roll and the last one made, or those of the named pawn."""
        pawn = pawn_named(name, self.view) if name else None
        owed = self.view.owed_by(pawn) if name else self.pending or next(iter(self.view.owed), None)
        lines = explain(owed, self.view) if owed else []
        if (past := self.last_roll(self.moment.depth, pawn)) and past.rolled:
            lines += explain(past.rolled, past)
        return lines or [Line("plain", say("No roll has been made yet."))]

    def may_see_odds(self, quarry: PawnId, moment: Moment | None = None) -> bool:
        state = (moment or self.moment).state
        if not self.table.forecast.enabled or quarry not in state.pawns:
            return False
        if self.secrets:
            return True
        return self._is_in_audience(quarry) and not lane_is_secret(state, state.pawns[quarry])

    def known_state(self, moment: Moment | None = None) -> State:
        """The state whose odds are this viewer's. It is for the odds service, not for a screen."""
        state = (moment or self.moment).state
        return state if self.secrets else without_ambushes(state)

    def offers(self, pawn: PawnId | None) -> list[Offer]:
        """A character's choices or, with none named, the ways of the next fork.

        Each keeps only the lanes whose odds this viewer may see.
        """
        state = (
            self.table.advised_state
            if self.moment is self.table.history.head
            else self.moment.state
        )
        state = state if self.secrets else without_ambushes(state)
        return [
            self._as_offered_here(offer, pawn)
            for offer in (way_offers(state) if pawn is None else offers(state, pawn))
        ]

    def why_no_odds(self, quarry: PawnId) -> Message:
        if not self.table.forecast.enabled or self._is_in_audience(quarry):
            return words.ODDS_WITHHELD
        if self.view.rules.odds_for == "gm":
            return say("The GM keeps the odds hidden.")
        return say("The odds are shown once the choice is made.")

    def _as_offered_here(self, offer: Offer, pawn: PawnId | None) -> Offer:
        try:
            if pawn and self.seat.plays(pawn):
                self.table.check_seat(offer.choice, self.seat)
        except IllegalCommandError as error:
            return offer._replace(refusal=error.problems[0], lanes=())
        return offer._replace(lanes=tuple(filter(self.may_see_odds, offer.lanes)))

    def _is_in_audience(self, quarry: PawnId) -> bool:
        """A player goes by their own choice, and other eyes by the quarry's."""
        audience, view = self.view.rules.odds_for, self.view
        if audience != "chosen" or view.phase == "over":
            return audience == "everyone" or view.phase == "over"
        chooser = view.pawns.get(self.seat.pawn or quarry)
        return not chooser or not chooser.character or chooser.character.decided

    def odds(self) -> Mapping[PawnId, LiveOdds]:
        """The figures that are ready for the position shown, and that give nothing away."""
        known = self.table.forecast.known(self.moment.state, self.secrets)
        return {quarry: odds for quarry, odds in known.items() if self.may_see_odds(quarry)}

    def odds_faults(self) -> Mapping[PawnId, Message]:
        faults = self.table.forecast.faults(self.moment.state)
        return {quarry: fault for quarry, fault in faults.items() if self.may_see_odds(quarry)}

    def view_at(self, moment: Moment) -> View:
        table = self.table
        seen = view(
            table.advised_state if moment is table.history.head else moment.state, self.secrets
        )
        own = self.seat.pawn
        if own is None or own not in seen.pawns:
            return seen
        return replace(seen, pawns={own: seen.pawns[own], **seen.pawns})

    def _is_stale(self, waiting: Order | None) -> bool:
        """Whether what someone else has done is more than another pawn's roll."""
        rolled = self.table.history.head.rolled
        return not rolled or (isinstance(waiting, RollDice) and waiting.pawn == rolled.roll.pawn)

    def _check_in_time(self) -> None:
        if monotonic() < self._beaten_until:
            raise TooLateError

    def _see(self) -> None:
        self.moment = self.table.history.head
        self._tokens = self.table.tokens
        self.view = self.view_at(self.moment)

    def _add_faces(self, owed: SixesOwedError, line: str) -> None:
        faces = read_dice(line)
        if len(faces) != len(owed.sixes):
            raise InvalidInputError(*owed.problems)
        dice = list(owed.command.dice or ())
        for index, face in zip(owed.sixes, faces, strict=True):
            dice[index] += face
        assert self._unfinished
        self.submit(replace(self._unfinished, dice=tuple(dice)))
