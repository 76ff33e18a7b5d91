"""A score card: twenty boxes in three bonus groups."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from oddice.dice import whole
from oddice.drawing.drawable import Drawable
from oddice.errors import InvalidInput, quote
from oddice.text.words import listed

BOXES = range(1, 21)
GROUPS = (range(1, 6), range(6, 16), range(16, 21))
BONUS = 50
MASTER, GRANDMASTER = 290, 360


def check_boxes(boxes: Iterable[int]) -> frozenset[int]:
    if isinstance(boxes, str) or not isinstance(boxes, Iterable):
        raise InvalidInput(f"Give boxes as a set such as {{1, 2, 3}}, not {quote(boxes)}.")
    return frozenset(map(_box, islice(boxes, 1000)))


def check_card(card: object) -> Card:
    if not isinstance(card, Card):
        raise InvalidInput(f"Give a card such as Card(scored={{1, 2}}), not {quote(card)}.")
    return card


def _box(box: int) -> int:
    return whole(box, "A box", 1, 20)


def group_name(group: range) -> str:
    return f"{group[0]}–{group[-1]}"


@dataclass(frozen=True, init=False, repr=False)
class Card(Drawable):
    """A score card. `scored` and `crossed` are its filled boxes, from 1 to 20. The rest are open.

    >>> from oddice import inverted
    >>> card = inverted.Card(scored={1, 2, 3, 4, 5}, crossed={20})
    >>> card.total, len(card.open)
    (65, 14)
    """

    scored: frozenset[int]
    crossed: frozenset[int]

    def __init__(self, scored: Iterable[int] = (), crossed: Iterable[int] = ()) -> None:
        object.__setattr__(self, "scored", check_boxes(scored))
        object.__setattr__(self, "crossed", check_boxes(crossed))
        if both := self.scored & self.crossed:
            raise InvalidInput(f"Box {min(both)} can't be both scored and crossed out.")

    @property
    def open(self) -> frozenset[int]:
        return frozenset(BOXES) - self.scored - self.crossed

    @property
    def is_finished(self) -> bool:
        return not self.open

    @property
    def bonuses(self) -> tuple[int | None, ...]:
        """For each group: 50 once it is won, 0 once it is lost, and None until then."""
        return tuple(
            BONUS if self.scored >= set(group) else 0 if self.crossed & set(group) else None
            for group in GROUPS
        )

    @property
    def total(self) -> int:
        return sum(self.scored) + sum(filter(None, self.bonuses))

    @property
    def title(self) -> str | None:
        if self.total == GRANDMASTER:
            return "Inverted Grandmaster"
        return "Inverted Master" if self.total >= MASTER else None

    def state(self, box: int) -> str:
        """Whether this `box` is "open", "scored" or "crossed".

        >>> from oddice import inverted
        >>> inverted.Card(scored={9}).state(9)
        'scored'
        """
        box = _box(box)
        return "scored" if box in self.scored else "crossed" if box in self.crossed else "open"

    def score(self, box: int) -> Card:
        """The card with this `box` scored.

        >>> from oddice import inverted
        >>> inverted.Card().score(9).total
        9
        """
        return Card(self.scored | {_box(box)}, self.crossed)

    def cross(self, box: int) -> Card:
        """The card with this `box` crossed out.

        >>> from oddice import inverted
        >>> inverted.Card().cross(20)
        Card(scored=[], crossed=[20])
        """
        return Card(self.scored, self.crossed | {_box(box)})

    def describe(self) -> str:
        return (
            f"A card with a total of {self.total}. "
            f"Scored: {listed(sorted(self.scored)) or 'none'}. "
            f"Crossed out: {listed(sorted(self.crossed)) or 'none'}."
        )

    def svg(self) -> str:
        from oddice.drawing.inverted import card_picture

        return card_picture(self)

    def __repr__(self) -> str:
        return f"Card(scored={sorted(self.scored)}, crossed={sorted(self.crossed)})"
