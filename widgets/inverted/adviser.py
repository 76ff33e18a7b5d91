"""The coach for a game at a real table."""

from collections.abc import Iterable
from typing import Any

from oddice.dice import Roll, whole
from oddice.drawing.markup import Child, h
from oddice.errors import InvalidInput
from oddice.inverted.card import Card, check_card
from oddice.inverted.scoring import score
from oddice.inverted.solver.coach import Option, advise
from oddice.text.words import counted

from ..common.controls import (
    box,
    button,
    field,
    form,
    note,
    prompt,
    row,
    select,
    submit,
    verdict,
    whole_number,
)
from ..runtime.panel import Panel, confirm, on
from ..runtime.view import Trait, ValueView
from ..tools.dice import DicePanel
from .card import score_card
from .coach import Coach

_REROLLS = {2: "First roll", 1: "Second roll", 0: "Third roll"}
_DICE = (2, 3, 5, 5, 6)
_START: list[Any] = [[], [], list(_DICE), 2, None]


class AdviserPanel(Panel):
    erased = "The card, the dice and the goal will be erased."

    def __init__(self, card: Card | None) -> None:
        self.card, self._rerolls = Card() if card is None else card, 2
        self._dice, self._coach = DicePanel(_DICE), Coach()

    @property
    def card(self) -> Card:
        return self._card

    @card.setter
    def card(self, card: Card) -> None:
        self._card = check_card(card)

    @property
    def faces(self) -> Roll:
        return self._dice.faces

    @faces.setter
    def faces(self, faces: Iterable[int]) -> None:
        if len(dice := Roll(faces)) != len(_DICE):
            raise InvalidInput(f"The adviser needs all five dice, not {len(dice)}.")
        self._dice.faces = dice

    @property
    def advice(self) -> tuple[Option, ...]:
        if self.card.is_finished:
            return ()
        return tuple(advise(self.card, self.faces, self._rerolls, self._coach.goal))

    def settle(self) -> None:
        if not self.card.is_finished:
            self._coach.prepare(self.card, tuple(sorted(self.faces)), self._rerolls)

    def render(self) -> Child:
        dice = tuple(sorted(self._dice.faces))
        finished = self.card.is_finished
        best = "" if finished else self._coach.best_move(self.card, dice, self._rerolls)
        felt = box(
            prompt(f"Set the dice on your table. These make {score(dice)}."),
            self._dice.dice(),
            self._dice.setter(),
            form(
                on("submit", self._type),
                field("Or type all five", "dice", inputmode="numeric", size=9),
                submit("Set", ""),
                key=dice,
            ),
            h("p", best and ["Best: ", h("strong", best)], class_="od-best"),
            look="felt",
        )
        choices = row(
            select("After the", _REROLLS, self._rerolls, **on("change", self._rolled)),
            self._coach.chooser(),
        )
        if finished:
            advice: Child = verdict(None, f"This card is finished, with {self.card.total}.")
        else:
            advice = self._coach.hint(self.card, dice, self._rerolls)
        card = score_card(
            self.card, "Your card", lambda number: on("click", self._cycle, number), lit=False
        )
        help_ = note("Tap a box once for scored, twice for crossed out, and again for open.")
        clear = button("Clear the card", self.card != Card() and on("click", self._ask_to_clear))
        # The advice changes its height at every tap, so nothing that is tapped comes after it.
        return h(
            "div",
            h("div", felt, box(choices), class_="od-stack"),
            h("div", help_, card, row(clear), class_="od-stack od-adviser-card"),
            h("div", box(advice), class_="od-advice"),
            class_="od-adviser",
        )

    def _ask_to_clear(self) -> None:
        filled = counted(len(self.card.scored | self.card.crossed), "filled box", "filled boxes")
        confirm(f"Clear the card? Its {filled} will be open again.", "Clear it", self._clear)

    def _clear(self) -> None:
        self.card = Card()

    def _type(self, fields: dict[str, str]) -> None:
        self.faces = Roll.parse(fields.get("dice", ""))

    def _rolled(self, rerolls: str) -> None:
        self._rerolls = whole_number(rerolls, "The number of rerolls", 0, 2)

    def _cycle(self, number: int) -> None:
        state = self.card.state(number)
        reopened = Card(self.card.scored - {number}, self.card.crossed - {number})
        if state == "open":
            self.card = reopened.score(number)
        elif state == "scored":
            self.card = reopened.cross(number)
        else:
            self.card = reopened

    def snapshot(self) -> Any:
        card = [sorted(self.card.scored), sorted(self.card.crossed)]
        saved = [*card, list(self.faces), self._rerolls, self._coach.snapshot()]
        return None if saved == _START else saved

    def restore(self, saved: Any) -> None:
        # A copy may hold the card alone.
        kept: list[Any] = saved or []
        scored, crossed, self.faces, rerolls, goal = [*kept, *_START[len(kept) :]]
        self.card = Card(scored, crossed)
        self._rerolls = whole(rerolls, "The number of rerolls", 0, 2)
        self._coach.restore(goal)


class Adviser(ValueView[AdviserPanel]):
    """The best move for any card and dice.

    `card` is the one to start with. Other keywords are traits, such as `faces` or `layout`.

    >>> last_box = Card(crossed=set(range(1, 21)) - {5})
    >>> Adviser(last_box, faces=[2, 3, 5, 5, 6]).advice[0].move
    'score'
    """

    _main_trait, _natural_width = "card", 46
    card = Trait[Card, Card]("The card to advise on.")
    faces = Trait[Roll, Iterable[int]]("The five dice on the table.")
    advice = Trait[tuple[Option, ...], tuple[Option, ...]](
        "Every legal move, best first, for the roll and the goal on view.", read_only=True
    )

    def __init__(self, card: Card | None = None, **kwargs: Any) -> None:
        super().__init__(AdviserPanel(card), resumes=card is None, **kwargs)
