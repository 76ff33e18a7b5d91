"""The published rules of Inverted Dice, and the house rules that vary them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from oddice.dice import whole
from oddice.errors import InvalidInput, quote
from oddice.text.words import counted, listed

DICE = 5
ROLLS_A_TURN = 3
BONUS = 50
BOXES = range(1, 21)
GROUPS = (range(1, 6), range(6, 16), range(16, 21))

DICE_ALLOWED = range(4, 7)
ROLLS_ALLOWED = range(1, 6)
MAX_BONUS = 1000
_MOST_LISTED = 1000


def check_box(box: int) -> int:
    return whole(box, "A box", BOXES[0], BOXES[-1])


def check_boxes(boxes: Iterable[int]) -> frozenset[int]:
    if isinstance(boxes, str | bytes) or not isinstance(boxes, Iterable):
        raise InvalidInput(f"Give boxes as a set such as {{1, 2, 3}}, not {quote(boxes)}.")
    return frozenset(map(check_box, islice(boxes, _MOST_LISTED)))


@dataclass(frozen=True, init=False, repr=False)
class Rules:
    """The rules of a game of Inverted Dice. The defaults are the published game's.

    A turn has up to so many `rolls` (1 to 5) of so many `dice` (4 to 6). The card's `boxes` are
    some or all of 1 to 20, and each group that is wholly on it can earn the `bonus` (0 to 1,000).

    >>> from oddice import inverted
    >>> rules = inverted.Rules(rolls=4, boxes=range(6, 16))
    >>> rules.describe()
    '5 dice, 4 rolls a turn, boxes 6 to 15, a bonus of 50'
    >>> inverted.Game(["Ada"], rules=rules).rounds
    10
    """

    dice: int
    rolls: int
    bonus: int
    boxes: tuple[int, ...]

    def __init__(
        self,
        dice: int = DICE,
        rolls: int = ROLLS_A_TURN,
        bonus: int = BONUS,
        boxes: Iterable[int] = BOXES,
    ) -> None:
        checked = {
            "dice": whole(dice, "The number of dice", DICE_ALLOWED[0], DICE_ALLOWED[-1]),
            "rolls": whole(rolls, "The number of rolls", ROLLS_ALLOWED[0], ROLLS_ALLOWED[-1]),
            "bonus": whole(bonus, "The bonus", 0, MAX_BONUS),
            "boxes": tuple(sorted(check_boxes(boxes))),
        }
        if not checked["boxes"]:
            raise InvalidInput("A card needs at least one box. Give some or all of 1 to 20.")
        for name, value in checked.items():
            object.__setattr__(self, name, value)

    @property
    def groups(self) -> tuple[range, ...]:
        """The bonus groups that are wholly on the card."""
        boxes = set(self.boxes)
        return tuple(group for group in GROUPS if boxes.issuperset(group))

    @property
    def is_published(self) -> bool:
        return self == PUBLISHED

    @property
    def name(self) -> str:
        """What to call a game under these rules, such as "Quick game" or "House rules"."""
        return _NAMES.get(self, "House rules")

    def describe(self) -> str:
        """The rules as a short list, with no full stop."""
        bonus = f"a bonus of {self.bonus:,}" if self.bonus and self.groups else "no bonus"
        rolls = counted(self.rolls, "roll")
        return f"{self.dice} dice, {rolls} a turn, {boxes_in_words(self.boxes)}, {bonus}"

    def __repr__(self) -> str:
        boxes = self.boxes
        shown = range(boxes[0], boxes[-1] + 1) if _is_a_run(boxes) else list(boxes)
        return f"Rules(dice={self.dice}, rolls={self.rolls}, bonus={self.bonus}, boxes={shown})"


PUBLISHED = Rules()
QUICK = Rules(boxes=range(6, 16))
SPRINT = Rules(boxes=(3, 6, 9, 12, 15))
_NAMES = {PUBLISHED: "Published game", QUICK: "Quick game", SPRINT: "Sprint"}


def check_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InvalidInput(f"Give rules such as Rules(rolls=4), not {quote(rules)}.")
    return rules


def boxes_in_words(boxes: tuple[int, ...]) -> str:
    """box 9; boxes 6 to 15; boxes 3, 6 and 9."""
    if len(boxes) == 1:
        return f"box {boxes[0]}"
    return f"boxes {boxes[0]} to {boxes[-1]}" if _is_a_run(boxes) else f"boxes {listed(boxes)}"


def boxes_as_typed(boxes: tuple[int, ...]) -> str:
    """The reverse of `read_boxes`."""
    return f"{boxes[0]}-{boxes[-1]}" if _is_a_run(boxes) else ", ".join(map(str, boxes))


def read_boxes(text: str) -> frozenset[int]:
    """The boxes in a text such as "1-5, 9, 16 to 20"."""
    boxes: set[int] = set()
    joined = re.sub(r" ?(-|–|to) ?", "-", " ".join(text[:_MOST_LISTED].lower().split()))
    for word in joined.replace(",", " ").split():
        run = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", word)
        if not run or len(text) > _MOST_LISTED:
            raise InvalidInput(f'Type the boxes as in "6-15" or "3, 6, 9", not {quote(text)}.')
        first, last = sorted(check_box(int(end)) for end in (run[1], run[2] or run[1]))
        boxes.update(range(first, last + 1))
    return frozenset(boxes)


def _is_a_run(boxes: tuple[int, ...]) -> bool:
    return len(boxes) > 2 and boxes[-1] - boxes[0] == len(boxes) - 1
