"""Two-way tables and Venn diagrams to fill in, with the steps that do it."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from oddice.base.messages import sentences, tr
from oddice.chance.diagrams import Diagram
from oddice.chance.workings import sums
from oddice.chance.workings.working import Step
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking
from oddice.course.making.asking import Exact, Mistakes
from oddice.course.making.crossing import (
    BOTH,
    EVERYTHING,
    NEITHER,
    ONLY_A,
    ONLY_B,
    REGIONS,
    A,
    B,
    Cell,
    Cells,
    Crossing,
)
from oddice.course.making.draw import need
from oddice.course.making.skill import Slip

WRONG_TOTAL = Slip("wrong-total", tr("Used the wrong total"))
ADDED_TO_TOTAL = Slip("added-to-a-total", tr("Added to a total instead of subtracting"))
OVERLAP_TWICE = Slip("overlap-twice", tr("Counted the overlap twice"))
OUTSIDE_LEFT_OUT = Slip("outside-left-out", tr("Forgot what is outside the circles"))

_MOST_STEPS = 4
_Entry = Blank | Exact


class Filling(NamedTuple):
    crossing: Crossing
    entries: Mapping[Cell, _Entry]
    empty: Diagram
    full: Diagram
    steps: Sequence[Step]
    hint: str

    def question(self, opening: str, task: str) -> Complete:
        steps, in_decimals = _at_most(_MOST_STEPS, self.steps), self.crossing.whole == 1
        worked = asking.in_steps(task, *steps, diagram=self.full, in_decimals=in_decimals)
        return Complete(sentences(opening, task), self.empty, hint=self.hint, worked=worked)

    def then_chance(
        self, opening: str, task: str, ask: str, cells: Cells, mistakes: Mistakes = ()
    ) -> Complete:
        """It goes on to `ask` for the chance of these cells."""
        whole, answer = self.crossing.whole, self.crossing.chance(cells)
        fit = _blank(sum(self.entries[cell] for cell in sorted(cells)))
        last = (fit / Fraction(whole)).but(mistakes=asking.apart(answer, mistakes))
        divide = sums.over(self.crossing.added(cells), sums.number(whole))
        steps = (
            *_at_most(_MOST_STEPS - 1, self.steps),
            divide.step(
                tr("For the probability, divide the number that fit by the number in all.")
            ),
        )
        worked = asking.in_steps(sentences(task, ask), *steps, diagram=self.full, is_a_chance=True)
        prompt = sentences(opening, task)
        return Complete(prompt, self.empty, then={ask: last}, hint=self.hint, worked=worked)


def _at_most(count: int, steps: Sequence[Step]) -> Sequence[Step]:
    if len(steps) <= count:
        return steps
    text = sentences(tr("Go on in the same way until one box is left."), steps[-1].text)
    return [*steps[: count - 1], steps[-1]._replace(text=text)]


def _blank(entry: _Entry) -> Blank:
    return entry if isinstance(entry, Blank) else Blank(entry)


def places(table: Crossing) -> list[Cell]:
    """Of all its numbers, with the totals."""
    return [(r, c) for r in range(len(table.rows) + 1) for c in range(len(table.columns) + 1)]


def table(crossing: Crossing, hidden: Sequence[Cell], stated: Sequence[Cell] = ()) -> Filling:
    """The `stated` numbers are copied from the question. Draws again if the rest don't follow."""
    every = places(crossing)
    entries: dict[Cell, _Entry] = {
        cell: Blank(crossing.at(*cell)) if cell in stated else crossing.at(*cell)
        for cell in every
        if cell not in hidden
    }
    lines = [
        [cell for cell in every if cell[side] == place]
        for side in (0, 1)
        for place in range(every[-1][side] + 1)
    ]
    steps, slips = [], 0
    for _ in hidden:
        ready = [line for line in lines if sum(cell not in entries for cell in line) == 1]
        need(ready)
        line = ready[0]
        (cell,) = (one for one in line if one not in entries)
        others = [one for one in line[:-1] if one != cell]
        known = sum(entries[one] for one in others)
        blank = _blank(known if cell == line[-1] else entries[line[-1]] - known)
        if cell in crossing.cells and not slips:
            blank, slips = blank.but(mistakes=_table_slips(crossing, line, blank.answer)), 1
        entries[cell] = blank
        steps.append(_table_step(crossing, line, cell, others))
    need(slips)
    hint = tr(
        "Look for a row or a column with only one number missing. It must add up to its total."
    )
    return Filling(
        crossing, entries, crossing.table(instead=entries), crossing.table(), steps, hint
    )


def _table_slips(crossing: Crossing, line: Sequence[Cell], answer: Exact) -> dict[Exact, str]:
    total = crossing.at(*line[-1])
    known = total - answer
    wrong_total = tr(
        "You subtracted from {whole}, the total of the whole table. Use the total of this box’s own"
        " row or column.",
        whole=crossing.whole,
    )
    added = tr("You added {known} to a total. It is part of that total, so subtract.", known=known)
    mistakes = [
        (crossing.whole - known, WRONG_TOTAL.reply(wrong_total)),
        (total + known, ADDED_TO_TOTAL.reply(added)),
    ]
    return asking.apart(answer, mistakes)


def _table_step(crossing: Crossing, line: Sequence[Cell], cell: Cell, others: list[Cell]) -> Step:
    row, column = (names[place] for names, place in zip(crossing.names, cell, strict=True))
    is_row = line[0][0] == line[1][0]
    known = sums.added(sums.number(crossing.at(*one)) for one in others)
    if cell == line[-1]:
        return known.step(
            tr("Add along the row “{row}”.", row=row)
            if is_row
            else tr("Add down the column “{column}”.", column=column)
        )
    return sums.minus(sums.number(crossing.at(*line[-1])), known).step(
        tr("In the row “{row}”, subtract to find “{column}”.", row=row, column=column)
        if is_row
        else tr("In the column “{column}”, subtract to find “{row}”.", row=row, column=column)
    )


def venn(
    pair: Crossing, known: Cells, *, is_shown: bool = False, mistakes: Mistakes = ()
) -> Filling:
    """From the sizes of both circles, and of one `known` region: the overlap or the outside.

    That region `is_shown`, or else is a blank with these `mistakes`.
    """
    size, term = pair.size, pair.term

    def box(cells: Cells, entry: _Entry, mistakes: Mistakes = ()) -> Blank:
        written = str(pair.said(cells)) if pair.whole == 1 else ""
        return _blank(entry).but(mistakes=asking.apart(size(cells), mistakes), written=written)

    given = size(known) if is_shown else box(known, size(known), mistakes)
    both, steps = given, []
    if known == NEITHER:
        forgot = tr(
            "That leaves nothing outside the circles. Take the {n} that are outside from the whole"
            " first.",
            n=pair.said(NEITHER),
        )
        short = size(BOTH) - size(NEITHER)
        slips = [(short, OUTSIDE_LEFT_OUT.reply(forgot))] if short > 0 else []
        both = box(BOTH, size(A) + size(B) - pair.whole + given, slips)
        steps.append(overlap_step(pair))
    alone = []
    for circle, event in (A, pair.rows[0]), (B, pair.columns[0]):
        twice = tr(
            "{n} is the whole of the circle “{name}”, with the overlap. This box is only for the"
            " part outside the overlap.",
            n=pair.said(circle),
            name=event.describe(),
        )
        slips = [(size(circle), OVERLAP_TWICE.reply(twice))]
        alone.append(box(circle - BOTH, size(circle) - both, slips))
        text = tr("Take the overlap from the whole circle “{name}”.", name=event.describe())
        steps.append(sums.minus(term(circle), term(BOTH)).step(text))
    neither = given
    if known == BOTH:
        twice = tr(
            "You took away both {a} and {b}, so the overlap went twice. Take it away only once.",
            a=pair.said(A),
            b=pair.said(B),
        )
        short = size(NEITHER) - size(BOTH)
        slips = [(short, OVERLAP_TWICE.reply(twice))] if short >= 0 else []
        neither = box(NEITHER, pair.whole - (alone[0] + both + alone[1]), slips)
        inside = sums.added(map(term, (ONLY_A, BOTH, ONLY_B)))
        text = tr("What is left of the whole goes outside the circles.")
        steps.append(sums.minus(term(EVERYTHING), inside).step(text))
    entries = [alone[0], both, alone[1], neither]
    hint = (
        tr("Start from the overlap. It is a part of each circle.")
        if known == BOTH
        else tr("Add the two circles and the outside. Why does that give more than the whole?")
    )
    by_cell = dict(zip(REGIONS, entries, strict=True))
    return Filling(pair, by_cell, pair.venn(regions=entries), pair.venn(), steps, hint)


def overlap_step(pair: Crossing) -> Step:
    """From both circles and what is outside them."""
    counted = sums.added(map(pair.term, (A, B, NEITHER)))
    return sums.minus(counted, pair.term(EVERYTHING)).step(
        tr("Add both circles and the outside. The amount over the whole is the overlap.")
    )
