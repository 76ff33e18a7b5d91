"""The coach for a game at a real table."""

from collections.abc import Iterable
from typing import Any

from oddice.dice import Roll
from oddice.drawing.markup import Child
from oddice.errors import InvalidInput, quote
from oddice.inverted.card import Card
from oddice.inverted.coach import Option, advise
from oddice.inverted.scoring import score

from ..controls import (
    box,
    button,
    columns,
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
from ..dice import DicePanel
from ..panel import Panel, on
from ..view import Trait, ValueView
from .card import score_card
from .coach import Coach

_REROLLS = {2: "First roll", 1: "Second roll", 0: "Third roll"}
_DICE = (2, 3, 5, 5, 6)


class AdviserPanel(Panel):
    def __init__(self, card: Card | None) -> None:
        self.card, self._rerolls = Card() if card is None else card, 2
        self._dice, self._coach = DicePanel(_DICE), Coach()

    @property
    def card(self) -> Card:
        return self._card

    @card.setter
    def card(self, card: Card) -> None:
        if not isinstance(card, Card):
            raise InvalidInput(f"Give a card such as Card(scored={{9}}), not {quote(card)}.")
        self._card = card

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

    def render(self) -> Child:
        dice = tuple(sorted(self._dice.faces))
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
            look="felt",
        )
        choices = row(
            select("After the", _REROLLS, self._rerolls, **on("change", self._rolled)),
            self._coach.chooser(),
        )
        if self.card.is_finished:
            advice: Child = verdict(None, f"This card is finished, with {self.card.total}.")
        else:
            advice = self._coach.hint(self.card, dice, self._rerolls)
        card = score_card(
            self.card, "Your card", lambda number: on("click", self._cycle, number), lit=False
        )
        help_ = note("Tap a box once for scored, twice for crossed out, and again for open.")
        return columns(
            [felt, box(choices, advice)],
            [card, help_, row(button("Clear the card", on("click", self.restore, None)))],
        )

    def _type(self, fields: dict[str, str]) -> None:
        self.faces = Roll.parse(fields.get("dice", ""))

    def _rolled(self, rerolls: str) -> None:
        self._rerolls = whole_number(rerolls, "The number of rerolls", 0, 2)

    def _cycle(self, number: int) -> None:
        card, rest = self.card, Card(self.card.scored - {number}, self.card.crossed - {number})
        self.card = {"open": rest.score(number), "scored": rest.cross(number)}.get(
            card.state(number), rest
        )

    def snapshot(self) -> Any:
        return (
            None if self.card == Card() else [sorted(self.card.scored), sorted(self.card.crossed)]
        )

    def restore(self, saved: Any) -> None:
        self.card = Card(*saved or ())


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
