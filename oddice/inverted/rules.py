"""The published rules of Inverted Dice, and the house rules that vary them."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import joined, tr, trc, trn
from oddice.base.words import listed
from oddice.chance.dice import NUMBER_OF_DICE

DICE = 5
ROLLS_A_TURN = 3
BONUS = 50
BOXES = range(1, 21)
GROUPS = (range(1, 6), range(6, 16), range(16, 21))

DICE_ALLOWED = range(4, 7)
ROLLS_ALLOWED = range(1, 6)
MAX_BONUS = 1000
_MOST_LISTED = 1000

NUMBER_OF_ROLLS = tr("The number of rolls")
THE_BONUS = tr("The bonus")
HOUSE_RULES = tr("House rules")
NUMBER_WORDS = {
    3: trc("dice or rerolls", "three"),
    4: trc("dice or rerolls", "four"),
    5: trc("dice or rerolls", "five"),
    6: trc("dice or rerolls", "six"),
}
_A_BOX = tr("A box")


def check_box(box: int) -> int:
    return whole(box, _A_BOX, BOXES[0], BOXES[-1])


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
            "dice": whole(dice, NUMBER_OF_DICE, DICE_ALLOWED[0], DICE_ALLOWED[-1]),
            "rolls": whole(rolls, NUMBER_OF_ROLLS, ROLLS_ALLOWED[0], ROLLS_ALLOWED[-1]),
            "bonus": whole(bonus, THE_BONUS, 0, MAX_BONUS),
            "boxes": tuple(sorted(check_boxes(boxes))),
        }
        if not checked["boxes"]:
            raise InvalidInput(tr("A card needs at least one box. Give some or all of 1 to 20."))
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
        return _NAMES.get(self, HOUSE_RULES)

    def describe(self) -> str:
        """The rules as a short list, with no full stop."""
        has_bonus = self.bonus and self.groups
        items = [
            trn("{n} die", "{n} dice", self.dice),
            trn("{n} roll a turn", "{n} rolls a turn", self.rolls),
            boxes_in_words(self.boxes),
            tr("a bonus of {points}", points=self.bonus) if has_bonus else tr("no bonus"),
        ]
        return joined(", ", items)

    def __repr__(self) -> str:
        boxes = self.boxes
        shown = range(boxes[0], boxes[-1] + 1) if is_a_run(boxes) else list(boxes)
        return f"Rules(dice={self.dice}, rolls={self.rolls}, bonus={self.bonus}, boxes={shown})"


PUBLISHED = Rules()
QUICK = Rules(boxes=range(6, 16))
SPRINT = Rules(boxes=(3, 6, 9, 12, 15))
_NAMES = {PUBLISHED: tr("Published game"), QUICK: tr("Quick game"), SPRINT: tr("Sprint")}


def check_rules(rules: object) -> Rules:
    if not isinstance(rules, Rules):
        raise InvalidInput(f"Give rules such as Rules(rolls=4), not {quote(rules)}.")
    return rules


def rules_in_words(rules: Rules) -> str:
    # Translators: as in "Quick game: 5 dice, 3 rolls a turn, boxes 6 to 15, a bonus of 50."
    return tr("{name}: {rules}.", name=rules.name, rules=rules.describe())


def boxes_in_words(boxes: tuple[int, ...]) -> str:
    """box 9; boxes 6 to 15; boxes 3, 6 and 9."""
    if len(boxes) == 1:
        return tr("box {box}", box=boxes[0])
    if is_a_run(boxes):
        return tr("boxes {first} to {last}", first=boxes[0], last=boxes[-1])
    return tr("boxes {boxes}", boxes=listed(boxes))


def boxes_as_typed(boxes: tuple[int, ...]) -> str:
    """The reverse of `read_boxes`."""
    return f"{boxes[0]}-{boxes[-1]}" if is_a_run(boxes) else ", ".join(map(str, boxes))


def read_boxes(text: str) -> frozenset[int]:
    """The boxes in a text such as "1-5, 9, 16 to 20". French and Spanish ranges are read too."""
    boxes: set[int] = set()
    tidy = re.sub(r" ?(-|–|to|à|al?) ?", "-", " ".join(text[:_MOST_LISTED].lower().split()))
    for word in re.sub("[,;]", " ", tidy).split():
        run = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", word)
        if not run or len(text) > _MOST_LISTED:
            raise InvalidInput(
                tr('Type the boxes as in "6-15" or "3, 6, 9", not {text}.', text=quote(text))
            )
        first, last = sorted(check_box(int(end)) for end in (run[1], run[2] or run[1]))
        boxes.update(range(first, last + 1))
    return frozenset(boxes)


def is_a_run(boxes: tuple[int, ...]) -> bool:
    return len(boxes) > 2 and boxes[-1] - boxes[0] == len(boxes) - 1
