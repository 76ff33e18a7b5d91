"""A score card: its boxes, bonuses and titles."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from oddice.base.display import Drawable
from oddice.base.errors import InvalidInput, quote
from oddice.base.messages import sentences, tr, trc
from oddice.base.words import listed
from oddice.inverted.rules import (
    PUBLISHED,
    Rules,
    boxes_in_words,
    check_box,
    check_boxes,
    check_rules,
    rules_in_words,
)

MASTER, GRANDMASTER = 290, 360
_MASTER_TITLE, _GRANDMASTER_TITLE = tr("Inverted Master"), tr("Inverted Grandmaster")


def check_card(card: object) -> Card:
    if not isinstance(card, Card):
        raise InvalidInput(f"Give a card such as Card(scored={{1, 2}}), not {quote(card)}.")
    return card


def group_name(group: range) -> str:
    return f"{group[0]}–{group[-1]}"


@dataclass(frozen=True, init=False, repr=False)
class Card(Drawable):
    """A score card. `scored` and `crossed` are its filled boxes, and the rest are open.

    Its `rules` say which boxes it has, and what a bonus is worth.

    >>> from oddice import inverted
    >>> card = inverted.Card(scored={1, 2, 3, 4, 5}, crossed={20})
    >>> card.total, len(card.open)
    (65, 14)
    """

    scored: frozenset[int]
    crossed: frozenset[int]
    rules: Rules

    def __init__(
        self, scored: Iterable[int] = (), crossed: Iterable[int] = (), rules: Rules = PUBLISHED
    ) -> None:
        object.__setattr__(self, "scored", check_boxes(scored))
        object.__setattr__(self, "crossed", check_boxes(crossed))
        object.__setattr__(self, "rules", check_rules(rules))
        if strays := (self.scored | self.crossed).difference(rules.boxes):
            raise self._not_on_card(min(strays))
        if both := self.scored & self.crossed:
            raise InvalidInput(tr("Box {box} can't be both scored and crossed out.", box=min(both)))

    @property
    def open(self) -> frozenset[int]:
        return frozenset(self.rules.boxes) - self.scored - self.crossed

    @property
    def is_finished(self) -> bool:
        return not self.open

    @property
    def bonuses(self) -> tuple[int | None, ...]:
        """For each of `rules.groups`: the bonus once won, 0 once lost, and None until then."""
        bonus = self.rules.bonus
        return tuple(
            bonus if self.scored >= set(group) else 0 if self.crossed & set(group) else None
            for group in self.rules.groups
        )

    @property
    def total(self) -> int:
        return sum(self.scored) + sum(filter(None, self.bonuses))

    @property
    def title(self) -> str | None:
        """The titles belong to the published rules alone."""
        if not self.rules.is_published:
            return None
        if self.total == GRANDMASTER:
            return _GRANDMASTER_TITLE
        return _MASTER_TITLE if self.total >= MASTER else None

    def state(self, box: int) -> str:
        """Whether this `box` is "open", "scored" or "crossed".

        >>> from oddice import inverted
        >>> inverted.Card(scored={9}).state(9)
        'scored'
        """
        box = check_box(box)
        if box not in self.rules.boxes:
            raise self._not_on_card(box)
        return "scored" if box in self.scored else "crossed" if box in self.crossed else "open"

    def score(self, box: int) -> Card:
        """The card with this `box` scored.

        >>> from oddice import inverted
        >>> inverted.Card().score(9).total
        9
        """
        return Card(self.scored | {check_box(box)}, self.crossed, self.rules)

    def cross(self, box: int) -> Card:
        """The card with this `box` crossed out.

        >>> from oddice import inverted
        >>> inverted.Card().cross(20)
        Card(scored=[], crossed=[20])
        """
        return Card(self.scored, self.crossed | {check_box(box)}, self.rules)

    def describe(self) -> str:
        if self.rules.is_published:
            return self.describe_boxes()
        return sentences(rules_in_words(self.rules), self.describe_boxes())

    def describe_boxes(self) -> str:
        """The description without the rules.

        >>> from oddice import inverted
        >>> inverted.Card({9}, rules=inverted.SPRINT).describe_boxes()
        'A card with a total of 9. Scored: 9. Crossed out: none.'
        """
        none = trc("boxes", "none")
        return tr(
            "A card with a total of {total}. Scored: {scored}. Crossed out: {crossed}.",
            total=self.total,
            scored=listed(sorted(self.scored)) or none,
            crossed=listed(sorted(self.crossed)) or none,
        )

    def svg(self) -> str:
        from oddice.inverted.pictures import card_picture

        return card_picture(self)

    def __repr__(self) -> str:
        boxes = f"scored={sorted(self.scored)}, crossed={sorted(self.crossed)}"
        return f"Card({boxes})" if self.rules.is_published else f"Card({boxes}, rules={self.rules})"

    def _not_on_card(self, box: int) -> InvalidInput:
        boxes = boxes_in_words(self.rules.boxes)
        # Translators: {boxes} is like "boxes 6 to 15".
        words = tr("Box {box} is not on this card, which has {boxes}.", box=box, boxes=boxes)
        return InvalidInput(words)
