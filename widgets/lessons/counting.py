"""Ways to count: the 6 × 6 grid, a tree, a Venn diagram and a two-way table."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import TypeAlias

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, h, table
from oddice.base.messages import changed, figures, joined, sentences, tr, trn
from oddice.chance.dice import FACES
from oddice.chance.percents import fraction_and_percent, percent
from oddice.course.plan import dice
from oddice.course.work.records import Record
from oddice.drawing import diagrams
from oddice.drawing.diagrams import Branch
from oddice.drawing.dice import die
from oddice.drawing.prose import inline, plain
from oddice.odicey.threats import TWO_DICE_ROLLS

from ..controls.elements import (
    box,
    button,
    columns,
    figure,
    main_button,
    note,
    pressable,
    pressed,
    prompt,
    row,
    verdict,
)
from ..runtime.panel import on, say
from .experiments import Experiment
from .part import Part, last, most_done

Event: TypeAlias = Callable[[tuple[int, ...]], object]


class Grid(Part):
    """The student marks the rolls of two dice that make an event."""

    def __init__(self, task: str, event: Event, moral: str = "") -> None:
        self._task, self._moral = task, moral
        self._wanted = {index for index, roll in enumerate(TWO_DICE_ROLLS) if event(roll)}

    @property
    def todo(self) -> str:
        return "" if self._was_checked else tr("Mark the cells, then check.")

    def render(self) -> Child:
        done = self._was_checked and self._marked == self._wanted and self._checked

        def cell(index: int) -> Child:
            first, second = TWO_DICE_ROLLS[index]
            action = not done and on("click", self._mark, index)
            return pressable(
                # Translators: two dice in a small cell. It must not look like a decimal.
                tr("{first},{second}", first=first, second=second),
                action,
                aria_pressed=pressed(index in self._marked),
                aria_label=tr("{first} then {second}", first=first, second=second),
            )

        rows = ([die(face), map(cell, range(6 * face - 6, 6 * face))] for face in FACES)
        grid = h(
            "div",
            h("span"),
            map(die, FACES),
            rows,
            class_="od-grid",
            role="group",
            aria_label=tr("The 36 rolls"),
        )
        check = main_button(tr("Check"), on("click", self._check))
        may_show = self._was_checked and not self.progress.hints_locked
        side = box(
            prompt(inline(self._task)),
            note(
                tr(
                    "The first die picks the row, and the second the column. Marked: {count}.",
                    count=len(self._marked),
                )
            ),
            self._checked and verdict(bool(done), inline(self._reply())),
            not done and row(check, may_show and button(tr("Show me"), on("click", self._show))),
        )
        return columns(side, grid)

    def _reply(self) -> str:
        extra, missed = self._marked - self._wanted, self._wanted - self._marked
        if extra:
            return tr(
                "Look again at {roll}. It doesn’t belong.", roll=dice(TWO_DICE_ROLLS[min(extra)])
            )
        if mirrored := [
            index
            for index in missed
            if TWO_DICE_ROLLS.index(TWO_DICE_ROLLS[index][::-1]) in self._marked
        ]:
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
        count = len(self._wanted)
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

    def _mark(self, index: int) -> None:
        self.keep("cells", cells=sorted(self._marked ^ {index}), checked=False)

    def _check(self) -> None:
        self.keep("cells", cells=sorted(self._marked), checked=True)
        say(plain(self._reply()))

    def _show(self) -> None:
        self._marked = set(self._wanted)
        self._check()

    def read(self, records: Sequence[Record]) -> None:
        """Once it is right it stays so, whatever is marked on another device."""
        checked = [one for one in records if one.data.get("checked")]
        right = [one for one in checked if set(one.data["cells"]) == self._wanted]
        latest = last(right or records, "cells")
        self._marked = set(latest.get("cells", ())) & set(range(len(TWO_DICE_ROLLS)))
        self._checked, self._was_checked = bool(latest.get("checked")), bool(checked)


class Staged(Part):
    """Uncovers a picture stage by stage."""

    stages: int
    label: str

    def picture(self, stage: int) -> Child:
        raise NotImplementedError

    @property
    def todo(self) -> str:
        return tr("Press “{button}”.", button=self.label) if self._stage < self.stages - 1 else ""

    def render(self) -> Child:
        return [
            self.picture(self._stage),
            self.todo and row(main_button(self.label, on("click", self._on))),
        ]

    def _on(self) -> None:
        self.keep("done", count=self._stage + 1)

    def read(self, records: Sequence[Record]) -> None:
        self._stage = min(most_done(records), self.stages - 1)


class Tree(Staged):
    """Grows one level at a time. `moral` appears with the last."""

    label = tr("Grow the tree")

    def __init__(self, branches: Sequence[Branch], moral: str = "") -> None:
        self._branches, self._moral = branches, moral
        self.stages = max(branch.depth for branch in branches) + 1

    def picture(self, stage: int) -> Child:
        def cut(branches: Sequence[Branch], levels: int) -> list[Branch]:
            return [
                Branch(b.name, b.weight, cut(b.then, levels - 1) if levels else ())
                for b in branches
            ]

        whole = stage == self.stages - 1
        tree = diagrams.tree(self._branches if whole else cut(self._branches, stage))
        return [figure(tree), whole and self._moral and verdict(None, inline(self._moral))]


def _two(events: Mapping[str, Event]) -> tuple[tuple[str, Event], tuple[str, Event]]:
    if len(events) != 2:
        raise InvalidInput(f"Give two events, each with its name, not {len(events)}.")
    first, second = events.items()
    return first, second


def _split(rolls: Iterable[Sequence[int]], a: Event, b: Event) -> list[int]:
    """Only the first, both, only the second, and neither."""
    pairs = [(bool(a(tuple(roll))), bool(b(tuple(roll)))) for roll in rolls]
    return [
        pairs.count(pair) for pair in ((True, False), (True, True), (False, True), (False, False))
    ]


class Venn(Staged):
    """Two named events on two dice. The overlap is filled in first."""

    label, stages = tr("Fill in more"), 4

    def __init__(self, events: Mapping[str, Event]) -> None:
        (self._left, a), (self._right, b) = _two(events)
        self._regions = _split(TWO_DICE_ROLLS, a, b)

    def picture(self, stage: int) -> Child:
        left, both, right, neither = self._regions
        shown = [
            n if stage >= due else "?" for n, due in zip(self._regions, (2, 1, 2, 3), strict=True)
        ]
        words = (
            tr(
                "One circle holds {first} rolls and the other {second}. Do they overlap?",
                first=left + both,
                second=right + both,
            ),
            trn("{n} roll is in both circles.", "{n} rolls are in both circles.", both),
            tr("That leaves {left} and {right} in just one.", left=left, right=right),
            (
                tr(
                    "At least one: {first} + {second} − {both} = **{count}** of the 36 rolls.",
                    first=left + both,
                    second=right + both,
                    both=both,
                    count=36 - neither,
                )
            ),
        )
        return [
            figure(diagrams.venn(self._left, self._right, shown)),
            verdict(None, inline(words[stage])),
        ]


class TwoWayTable(Part):
    """Two named events, in the 36 rolls of two dice or in an experiment's own rolls.

    A name may also give its opposite, as in "Even / Odd".
    """

    def __init__(self, events: Mapping[str, Event], data: Experiment | None = None) -> None:
        (self._row, self._a), (self._column, self._b) = _two(events)
        self._data = data
        if data:
            names = product(_with_opposite(self._row), _with_opposite(self._column))
            data.tally_by([joined(", ", pair) for pair in names], self._cell)

    def _cell(self, roll: Sequence[int]) -> int:
        """From 0 to 3, along the first row and then the second."""
        row = 0 if self._a(tuple(roll)) else 1
        column = 0 if self._b(tuple(roll)) else 1
        return 2 * row + column

    @property
    def todo(self) -> str:
        return "" if len(self._seen) == 2 else tr("Look at both rows.")

    def render(self) -> Child:
        rolls = self._data.faces.tolist() if self._data else TWO_DICE_ROLLS
        cells = Counter(map(self._cell, rolls))
        cells.update(self._data.tapped_cells if self._data else ())
        both, only, other, neither = (cells[cell] for cell in range(4))
        unsorted = self._data.count - cells.total() if self._data else 0
        left_out = unsorted > 0 and note(
            trn(
                "This leaves out {n} outcome tapped in without a row.",
                "This leaves out {n} outcomes tapped in without a row.",
                unsorted,
            )
        )
        counts = [(both, only), (other, neither), (both + other, only + neither)]
        given, asked = _with_opposite(self._row), _with_opposite(self._column)

        def line(index: int, name: str) -> list[Child]:
            look = "od-lit" if index in self._seen[-1:] else None
            return [
                name,
                *(
                    h("span", figures(f"{n:,}"), class_=look)
                    for n in (*counts[index], sum(counts[index]))
                ),
            ]

        def finding(index: int) -> Child:
            hits, total = counts[index][0], sum(counts[index])
            share = (
                tr(
                    "{hits} out of {total} = {percent}",
                    hits=hits,
                    total=total,
                    percent=percent(hits / total),
                )
                if total
                else tr("no rolls")
            )
            return verdict(
                None,
                tr(
                    "{event}, given “{condition}”: {share}",
                    event=asked[0],
                    condition=given[index],
                    share=h("strong", share),
                ),
            )

        buttons = (
            button(
                tr("Given: {name}", name=name),
                on("click", self._look, i),
                aria_pressed=pressed(i in self._seen[-1:]),
            )
            for i, name in enumerate(given)
        )
        rows = (line(index, name) for index, name in enumerate([*given, tr("Total")]))
        return columns(
            box(
                table([tr("Rolls"), *asked, tr("Total")], rows, tr("A two-way table")),
                left_out,
                row(buttons),
            ),
            [finding(i) for i in sorted(self._seen)] or note(tr("Choose a row to look at.")),
        )

    def _look(self, index: int) -> None:
        self.keep("row", row=index)

    def read(self, records: Sequence[Record]) -> None:
        rows = (one.data["row"] for one in reversed(records) if one.kind == "row")
        self._seen = [index for index in dict.fromkeys(rows) if index in (0, 1)][::-1]


def _with_opposite(name: str) -> tuple[str, str]:
    event = changed(name, lambda words: words.partition(" / ")[0])
    if not name.partition(" / ")[2]:
        return event, tr("Not: {event}", event=event)
    return event, changed(name, lambda words: words.split(" / ", 1)[-1])
