"""One picker for a round's choices: each character's gaits and tactics, and the ways of a fork."""

from collections.abc import Iterator, Sequence
from functools import partial

from rich.cells import cell_len

from barsoom.base.errors import IllegalCommandError
from barsoom.base.message import join, say
from barsoom.chase.commands import Declare
from barsoom.chase.options import Offer
from barsoom.odds.results import LaneOdds
from barsoom.scenario.course import stretch_name
from barsoom.scenario.pawns import PawnId
from barsoom.session import odds
from barsoom.session.odds_thread import ask
from barsoom.text.telling.choices import both_chances, offer_chances, offer_effect, offer_label
from barsoom.text.telling.figures import escape_chance
from barsoom.text.telling.ground import place_name, what_it_does
from barsoom_tui.features.chase.live_page import LivePage
from barsoom_tui.kit.canvas import Span, pad
from barsoom_tui.kit.dialogs import BACK, Menu, confirm
from barsoom_tui.kit.picker import Item
from barsoom_tui.kit.shortcuts import Shortcut

LONGEST_LABEL = 22
# For each offer, the odds of its lanes.
Chances = list[list[LaneOdds]]


class ChoiceMenu(Menu):
    """It has a page for each character, and one, ``None``, for the next fork."""

    CSS = """
    ChoiceMenu > Vertical { width: 120; }
    ChoiceMenu TextPanel { height: 4; }
    """

    def __init__(self, chase: LivePage, pawn: PawnId | None = None) -> None:
        super().__init__(say("Choices"), self._items, self._lines)
        viewer = self.viewer = chase.viewer
        if not self._pages():
            raise IllegalCommandError(say("No character has a gait to choose."))
        pending = viewer.pending.pawn if viewer.pending else None
        wanted = pawn or (None if viewer.view.awaits_way else pending)
        self._page = wanted if wanted in self._pages() else self._pages()[0]
        self._asked_for: object = None
        self._offers: list[Offer] = []
        self._rows: list[int | None] = []
        self._kept: Chances = []
        self._best: Chances = []

    def begin(self) -> None:
        self._turn(0)

    def shortcuts(self) -> list[Shortcut]:
        other = say("next page") if len(self._pages()) > 1 else None
        return [
            *self.picker.shortcuts(),
            Shortcut("enter", say("choose"), self.picker.choose),
            Shortcut("space", say("choose and stay"), self._choose_and_stay),
            Shortcut("tab right", other, lambda: self._turn(1)),
            Shortcut("shift+tab left", None, lambda: self._turn(-1)),
            Shortcut("escape q", BACK, self.close),
        ]

    def fill(self) -> None:
        self.viewer.look()
        if not (pages := self._pages()):
            self.call_next(self.close)
            return
        self._page = self._page if self._page in pages else pages[0]
        if (
            asked_for := (self._page, self.viewer.view, self.viewer.table.forecast.enabled)
        ) != self._asked_for:
            self._asked_for = asked_for
            self._offers, self._kept, self._best = self.viewer.offers(self._page), [], []
            self._ask(then_best=False)
        self.picker.offer(self._items())
        super().fill()

    def on_resize(self) -> None:
        self.show()

    def on_option_list_option_highlighted(self) -> None:
        self.show()

    def _pages(self) -> list[PawnId | None]:
        view, seat = self.viewer.view, self.viewer.seat
        mine = [p.id for p in view.pawns.values() if p.character and p.running and seat.plays(p.id)]
        return [*mine, None] if view.fork and view.phase != "over" else [*mine]

    def _ask(self, then_best: bool) -> None:
        def keep(chances: Chances) -> None:
            (self._best if then_best else self._kept)[:] = chances
            if not then_best:
                self.call_next(self._ask_best, offers)

        offers = self._offers
        work = partial(odds.offered, self.viewer.known_state(), offers, then_best)
        self.await_answer(ask(work), keep)

    def _ask_best(self, offers: list[Offer]) -> None:
        if offers is self._offers:
            self._ask(then_best=True)

    def _turn(self, step: int) -> None:
        pages = self._pages()
        self._page = pages[(pages.index(self._page) + step) % len(pages)]
        self.fill()
        in_force = next((at for at, offer in enumerate(self._offers) if offer.in_force), 0)
        self.picker.highlighted = self._rows.index(in_force)

    @property
    def _at(self) -> int:
        """The offer under the cursor."""
        return self._rows[self.picker.highlighted or 0] or 0

    def _lines(self) -> Iterator[Span]:
        view, tr = self.viewer.view, self.tr
        if self._page is None:
            number = view.fork or 0
            title = say("The way in round {n}", n=number)
            yield (
                tr(join(title, stretch_name(view.course[number - 1], number), separator=" · ")),
                "ink bold",
            )
            who = (
                say("You set the way for the whole party.")
                if self.viewer.seat.role == "gm"
                else say("You show which way you prefer. The GM sets it.")
            )
            yield tr(who), "dim"
            yield tr(offer_effect(self._offers[self._at], view)), "ink"
            return
        place = []
        if view.stretch:
            place = [place_name(view.stretch, view.round), what_it_does(view.stretch, view.rules)]
        yield tr(join(view.pawns[self._page].label, *place[:1], separator=" · ")), "ink bold"
        offer = self._offers[self._at]
        yield tr(offer_effect(offer, view)), "bad" if offer.refusal else "ink"
        if view.pawns[self._page].lane and not self.viewer.may_see_odds(self._page):
            yield tr(self.viewer.why_no_odds(self._page)), "dim"
        elif self._best and self._best[self._at]:
            yield tr(both_chances(self._kept[self._at], self._best[self._at])), "accent"

    def _items(self) -> list[Item]:
        rows = list(self._way_rows() if self._page is None else self._character_rows())
        self._rows = [at for at, _ in rows]
        return [
            Item(text, None if at is None else partial(self._choose, at, stay=False))
            for at, text in rows
        ]

    def _label(self, offer: Offer) -> str:
        mark = "×" if offer.refusal else "●" if offer.in_force else "○"
        return f"{mark} {self.tr(offer_label(offer, self.viewer.view))}"

    def _character_rows(self) -> Iterator[tuple[int | None, str]]:
        view, tr = self.viewer.view, self.tr
        labels = min(LONGEST_LABEL, max(cell_len(self._label(offer)) for offer in self._offers))
        heads = (
            [tr(say("escape")), tr(say("then best"))] if any(o.lanes for o in self._offers) else []
        )
        room = min(120, self.size.width) - 7 - labels - sum(len(head) + 2 for head in heads)

        def row(label: str, does: str, figures: Sequence[str]) -> str:
            cells = (
                figure.rjust(len(head) + 2) for figure, head in zip(figures, heads, strict=False)
            )
            return f"{pad(label, labels)}  {pad(does, room)}{''.join(cells)}"

        yield None, row(tr(say("Gait")), "", heads)
        for at, offer in enumerate(self._offers):
            if offer.choice == Declare(self._page or 0, "none"):
                yield None, tr(say("Tactic"))
            figures = [
                tr(escape_chance(known[at][0], 0)) if known else "…"
                for known in ((self._kept, self._best) if offer.lanes else ())
            ]
            yield at, row(self._label(offer), tr(offer_effect(offer, view)), figures)

    def _way_rows(self) -> Iterator[tuple[int | None, str]]:
        view, tr = self.viewer.view, self.tr
        heads = (tr(say("escape")), tr(say("then best")))
        for at, offer in enumerate(self._offers):
            yield at, f"{self._label(offer)}  {tr(offer_effect(offer, view))}"
            for head, known in (
                zip(heads, (self._kept, self._best), strict=True) if offer.lanes else ()
            ):
                figures = tr(offer_chances(known[at])) if known else "…"
                yield None, f"    {pad(head, max(map(len, heads)))}  {figures}"

    def _choose_and_stay(self) -> None:
        self._choose(self._at, stay=True)

    def _choose(self, at: int, stay: bool) -> None:
        offer, view = self._offers[at], self.viewer.view
        own = view.pawns[self._page].character if self._page else None

        def submit() -> None:
            # To keep what one has is a choice too, but only once.
            if not (offer.in_force and own and own.decided):
                self.viewer.submit(offer.choice)
            if not stay:
                self.close()

        if not offer.refusal and self._page and offer.choice == Declare(self._page, "stand"):
            question = say("{who} will be caught at once.", who=view.pawns[self._page].persona)
            self.app.open(confirm(question, say("Stand and hold them off"), submit))
        else:
            submit()
