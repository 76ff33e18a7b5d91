"""Ways to count: the 6 × 6 grid, a tree, a Venn diagram and a two-way table."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence, Set
from fractions import Fraction
from itertools import product
from typing import TypeAlias

from oddice.base.errors import InvalidInput
from oddice.base.messages import changed, joined, sentences, tr, trn
from oddice.chance import diagrams
from oddice.chance.diagrams import Branch
from oddice.chance.dice import FACES
from oddice.chance.percents import fraction_and_percent
from oddice.chance.spaces.space import Space
from oddice.chance.trials import counting
from oddice.course.parts.experiments import Experiment
from oddice.course.plan import dice
from oddice.course.steps import Entry, Part, last, most_done
from oddice.odicey.threats import TWO_DICE_ROLLS

Event: TypeAlias = Callable[[tuple[int, ...]], object]

_TWO_DICE = Space(FACES, times=2)


def _regions(first: Event, second: Event) -> tuple[int, int, int, int]:
    """How many rolls of two dice are in both, only the first, only the second, and neither."""
    a, b = _TWO_DICE.map(lambda r: bool(first(r))), _TWO_DICE.map(lambda r: bool(second(r)))
    ways = Counter(counting.ways(_TWO_DICE.trial, a.term, b.term))
    return ways[1, 1], ways[1, 0], ways[0, 1], ways[0, 0]


class Grid(Part):
    """The student marks the rolls of two dice that make an event."""

    marked: Set[int] = frozenset()
    """By their places in `TWO_DICE_ROLLS`."""
    is_checked = was_checked = False

    def __init__(self, task: str, event: Event, moral: str = "") -> None:
        self.task, self._moral = task, moral
        self.wanted = {index for index, roll in enumerate(TWO_DICE_ROLLS) if event(roll)}

    def read(self, records: Sequence[Entry]) -> None:
        """Once it is right it stays so, whatever is marked on another device."""
        checked = [one for one in records if one.data.get("checked")]
        right = [one for one in checked if set(one.data["cells"]) == self.wanted]
        latest = last(right or records, "cells")
        self.marked = set(latest.get("cells", ())) & set(range(len(TWO_DICE_ROLLS)))
        self.is_checked, self.was_checked = bool(latest.get("checked")), bool(checked)

    @property
    def todo(self) -> str:
        return "" if self.was_checked else tr("Mark the cells, then check.")

    @property
    def is_right(self) -> bool:
        return self.is_checked and self.marked == self.wanted

    @property
    def diagram(self) -> diagrams.Grid:
        cells = [divmod(index, len(FACES)) for index in range(len(TWO_DICE_ROLLS))]
        # Translators: two dice in a small cell. It must not look like a decimal.
        rolls = (tr("{first},{second}", first=a, second=b) for a, b in TWO_DICE_ROLLS)
        lit = frozenset(cells[index] for index in self.marked)
        labels = dict(zip(cells, rolls, strict=True))
        return diagrams.Grid(FACES, FACES, lit, labels, of_dice=(True, True))

    def reply(self) -> str:
        extra, missed = self.marked - self.wanted, self.wanted - self.marked
        if extra:
            return tr(
                "Look again at {roll}. It doesn’t belong.", roll=dice(TWO_DICE_ROLLS[min(extra)])
            )
        marked = {TWO_DICE_ROLLS[index] for index in self.marked}
        if mirrored := [index for index in missed if TWO_DICE_ROLLS[index][::-1] in marked]:
            roll = TWO_DICE_ROLLS[min(mirrored)]
            return tr(
                "Order matters: {roll} is a different roll from {other}.",
                roll=dice(roll),
                other=dice(roll[::-1]),
            )
        if missed:
            return trn(
                "So far so good. Find {n} more cell.",
                "So far so good. Find {n} more cells.",
                len(missed),
            )
        count = len(self.wanted)
        chance = fraction_and_percent(Fraction(count, 36), 36)
        return sentences(
            trn(
                "{n} of the 36 rolls: **{chance}**.",
                "{n} of the 36 rolls: **{chance}**.",
                count,
                chance=chance,
            ),
            self._moral,
        )


class Staged(Part):
    """Uncovers a picture stage by stage."""

    stages: int
    label: str
    stage = 0

    def read(self, records: Sequence[Entry]) -> None:
        self.stage = min(most_done(records), self.stages - 1)

    @property
    def todo(self) -> str:
        return tr("Press “{button}”.", button=self.label) if self.stage < self.stages - 1 else ""


class Tree(Staged):
    """Grows one level at a time. `moral` appears with the last."""

    label = tr("Grow the tree")

    def __init__(self, branches: Sequence[Branch], moral: str = "") -> None:
        self._branches, self.moral = branches, moral
        self.stages = max(branch.depth for branch in branches) + 1

    @property
    def diagram(self) -> diagrams.Tree:
        return diagrams.Tree(self._branches, grown=self.stage + 1 if self.todo else None)


def _two(events: Mapping[str, Event]) -> tuple[tuple[str, Event], tuple[str, Event]]:
    if len(events) != 2:
        raise InvalidInput(f"Give two events, each with its name, not {len(events)}.")
    first, second = events.items()
    return first, second


class Venn(Staged):
    """Two named events on two dice. The overlap is filled in first."""

    label, stages = tr("Fill in more"), 4

    def __init__(self, events: Mapping[str, Event]) -> None:
        (self.left, a), (self.right, b) = _two(events)
        both, left, right, neither = _regions(a, b)
        self._regions = left, both, right, neither

    @property
    def diagram(self) -> diagrams.Venn:
        """With the counts so far. In the end, all that is in either circle is lit."""
        regions = zip(self._regions, (2, 1, 2, 3), strict=True)
        counts = [count if self.stage >= due else "?" for count, due in regions]
        return diagrams.Venn(
            self.left, self.right, counts, frozenset(() if self.todo else (0, 1, 2))
        )

    @property
    def remark(self) -> str:
        left, both, right, neither = self._regions
        return (
            tr(
                "One circle holds {first} rolls and the other {second}. Do they overlap?",
                first=left + both,
                second=right + both,
            ),
            trn("{n} roll is in both circles.", "{n} rolls are in both circles.", both),
            tr("That leaves {left} and {right} in just one.", left=left, right=right),
            tr(
                "At least one: {first} + {second} − {both} = **{count}** of the 36 rolls.",
                first=left + both,
                second=right + both,
                both=both,
                count=36 - neither,
            ),
        )[self.stage]


class TwoWayTable(Part):
    """Two named events, in the 36 rolls of two dice or in an experiment's own rolls.

    A name may also give its opposite, as in "Even / Odd".
    """

    seen: Sequence[int] = ()
    """The rows that the student has looked at, the latest last."""

    def __init__(self, events: Mapping[str, Event], data: Experiment | None = None) -> None:
        (row, self._a), (column, self._b) = _two(events)
        self.rows, self.columns, self.data = _with_opposite(row), _with_opposite(column), data
        if data:
            names = product(self.rows, self.columns)
            data.tally_by([joined(", ", pair) for pair in names], self._cell)

    def _cell(self, roll: Sequence[int]) -> int:
        """From 0 to 3, along the first row and then the second."""
        row = 0 if self._a(tuple(roll)) else 1
        column = 0 if self._b(tuple(roll)) else 1
        return 2 * row + column

    def read(self, records: Sequence[Entry]) -> None:
        rows = (one.data["row"] for one in reversed(records) if one.kind == "row")
        self.seen = [index for index in dict.fromkeys(rows) if index in (0, 1)][::-1]

    @property
    def todo(self) -> str:
        return "" if len(self.seen) == 2 else tr("Look at both rows.")

    def counts(self) -> list[tuple[int, int]]:
        """Of each row, and then of both."""
        if self.data:
            cells = Counter(map(self._cell, self.data.faces.tolist()))
            cells.update(self.data.tapped_cells)
            both, only, other, neither = (cells[cell] for cell in range(4))
        else:
            both, only, other, neither = _regions(self._a, self._b)
        return [(both, only), (other, neither), (both + other, only + neither)]

    @property
    def diagram(self) -> diagrams.Table:
        """The row that is being looked at has its hits lit, and its total ringed."""
        names = *self.rows, tr("Total")
        rows = [(name, *pair, sum(pair)) for name, pair in zip(names, self.counts(), strict=True)]
        lit, ringed = (frozenset((row, column) for row in self.seen[-1:]) for column in (1, 3))
        return diagrams.Table([tr("Rolls"), *self.columns, tr("Total")], rows, lit, ringed)


def _with_opposite(name: str) -> tuple[str, str]:
    event = changed(name, lambda words: words.partition(" / ")[0])
    if not name.partition(" / ")[2]:
        return event, tr("Not: {event}", event=event)
    return event, changed(name, lambda words: words.split(" / ", 1)[-1])
