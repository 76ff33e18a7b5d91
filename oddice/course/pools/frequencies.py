"""Lessons 1 to 6: the class's rolls, beside the exact chances."""

from collections import Counter
from collections.abc import Iterable, Sequence

from oddice.base.messages import figures, tr, trn
from oddice.chance.percents import percent
from oddice.course.samples import FEW, Pooled, Sample, counts_in
from oddice.drawing import charts, crowds
from oddice.drawing.crowds import Dot, Mark, Row
from oddice.inverted import distribution

_RESULTS = range(1, 21)
_STEADY = 1000
_BOXES = (5, 13)


def _each(samples: Sequence[Sample], name: str, possible: Iterable[int]) -> list[Counter[int]]:
    return [counts for sample in samples if (counts := counts_in(sample, name, possible))]


def _together(each: Sequence[Counter[int]]) -> Counter[int]:
    return sum(each, Counter[int]())


def _size(counts: Counter[int]) -> str:
    return trn("{n} roll by the class.", "{n} rolls by the class.", counts.total())


def extremes(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (counts := _together(_each(samples, "all", _RESULTS))):
        return None
    low, high = min(counts), max(counts)
    # The axis would give away how far the results can go.
    over = _RESULTS if revealed else ()
    findings = [
        _size(counts),
        tr("Our smallest result is {low}, and our biggest is {high}.", low=low, high=high),
    ]
    if revealed:
        findings.append(tr("The smallest possible is 1. The biggest is 20, from five ones."))
    return Pooled(charts.histogram(counts, over=over, highlight=(low, high)), findings)


def rolls(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (counts := _together(_each(samples, "rolls", _RESULTS))):
        return None
    findings = [_size(counts)]
    if revealed:
        findings.append(tr("The black marks show the exact chances."))
    exact = distribution() if revealed else None
    return Pooled(charts.histogram(counts, exact, over=_RESULTS), findings)


def everyones_rolls(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (each := _each(samples, "rolls", _RESULTS)):
        return None
    words = tr("Each chart is one student’s results, from 1 to 20. Why do they differ?")
    return Pooled(crowds.small_charts(each, _RESULTS), [words])


def ten_and_twenty(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    exact = distribution(2)
    if not (counts := _together(_each(samples, "all", exact))):
        return None
    findings = [
        _size(counts),
        tr("Tens: {tens}. Twenties: {twenties}.", tens=counts[10], twenties=counts[20]),
    ]
    if revealed:
        findings.append(tr("Two of the 36 rolls make 10, and only one makes 20."))
    marks = exact if revealed else None
    return Pooled(charts.histogram(counts, marks, over=list(exact), highlight=(10, 20)), findings)


def at_least_one(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (each := _each(samples, "all", (0, 1))):
        return None
    counts = _together(each)
    # One student with three rolls would stretch the scale until 11/36 and 12/36 looked alike.
    steady = [own for own in each if own.total() >= _STEADY]
    name = tr("Students with {n} rolls or more", n=_STEADY) if steady else tr("Each student")
    dots = [Dot(100 * own[1] / own.total()) for own in steady or each]
    marks = [Mark(100 * 2 / 6, figures("2/6 = 33.3%"))]
    if revealed:
        marks.append(Mark(100 * 11 / 36, figures("11/36 = 30.6%"), is_exact=True))
    findings = [
        _size(counts),
        tr("{share} had at least one 4.", share=percent(counts[1] / counts.total())),
    ]
    label = tr("Rolls with at least one 4 (%)")
    return Pooled(crowds.dot_plot([Row(name, dots)], label, marks, over=(28, 35)), findings)


def second_tries(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (cells := _together(_each(samples, "cells", range(4)))):
        return None
    after_hit, after_miss = (cells[0], cells[0] + cells[1]), (cells[2], cells[2] + cells[3])
    lengths = []
    for (hits, tries), first_hit in ((after_hit, True), (after_miss, False)):
        if not tries:
            continue
        values = {"hits": hits, "tries": tries, "share": percent(hits / tries)}
        name = (
            tr("After a hit: {hits} of {tries}, or {share}", **values)
            if first_hit
            else tr("After a miss: {hits} of {tries}, or {share}", **values)
        )
        lengths.append((name, 100 * hits / tries))
    marks = [Mark(100 / 3, figures("1/3 = 33.3%"), is_exact=True)] if revealed else []
    findings = [trn("{n} pair of tries.", "{n} pairs of tries.", cells.total())]
    if revealed:
        findings.append(tr("The second try hits 1/3 of the time, whatever the first did."))
    return Pooled(crowds.bars(lengths, tr("Second tries that hit (%)"), marks, (50,)), findings)


def boxes_at_first(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    each = [own for own in _each(samples, "first", _RESULTS) if own.total() == FEW]
    return _boxes(each, revealed)


def boxes_at_last(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    each = [own for own in _each(samples, "all", _RESULTS) if own.total() >= _STEADY]
    return _boxes(each, revealed)


def _boxes(each: Sequence[Counter[int]], revealed: bool) -> Pooled | None:
    if not each:
        return None
    rows, counts = [], _together(each)
    for box in _BOXES:
        worth = float(box * distribution()[box])
        mark = Mark(worth, tr("Expected: {points}", points=figures(f"{worth:.2f}")), is_exact=True)
        dots = [Dot(box * own[box] / own.total()) for own in each]
        rows.append(Row(tr("Keep {box}", box=box), dots, mark if revealed else None))
    leads = [13 * own[13] - 5 * own[5] for own in each]
    findings = [
        tr(
            "Students with 5 ahead: {five}. With 13 ahead: {thirteen}. Level: {level}.",
            five=sum(lead < 0 for lead in leads),
            thirteen=sum(lead > 0 for lead in leads),
            level=leads.count(0),
        ),
        tr(
            "The class’s points a roll: {five} for box 5, and {thirteen} for box 13.",
            five=figures(f"{5 * counts[5] / counts.total():.2f}"),
            thirteen=figures(f"{13 * counts[13] / counts.total():.2f}"),
        ),
    ]
    return Pooled(crowds.dot_plot(rows, tr("Mean points a roll"), over=(0, 1)), findings)
