"""A class's predictions on the projector."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from oddice.base.markup import Html
from oddice.base.messages import changed, tr, trn
from oddice.course.parts.predictions import bars_in, in_words
from oddice.drawing import charts, crowds

_MOST_BARS = 6
_LONGEST_BAR = 60
_LARGEST = 10**9


def chart(predictions: Sequence[Mapping[str, Any]], options: Sequence[str]) -> Html:
    """Each prediction is the data of its record."""
    if mean := mean_shares(map(bars_in, predictions)):
        words, label = tr("The class’s average drawing."), tr("Our average drawing (%)")
        return charts.histogram(exact=mean, y_label=label, description=words)
    # No axis can be drawn for numbers that are vast, or that differ by next to nothing.
    given = (float(one["number"]) for one in predictions if "number" in one)
    numbers = [round(number, 4) for number in given if abs(number) < _LARGEST]
    if 2 * len(numbers) > len(predictions):
        dots = [crowds.Dot(number) for number in numbers]
        is_whole = all(number.is_integer() for number in numbers)
        return crowds.dot_plot([crowds.Row("", dots)], tr("Prediction"), whole=is_whole)
    return _votes(Counter(in_words(one, options) for one in predictions), options)


def mean_shares(drawings: Iterable[Mapping[int, int]]) -> dict[int, float]:
    """Each student's drawing weighs the same, however tall its bars are."""
    drawn, mean = [bars for bars in drawings if bars], defaultdict[int, float](float)
    for bars in drawn:
        total = sum(bars.values()) * len(drawn)
        for result, height in bars.items():
            mean[result] += height / total
    return dict(sorted(mean.items()))


def _cut(text: str) -> str:
    return text[:_LONGEST_BAR]


def _votes(votes: Counter[str], options: Sequence[str]) -> Html:
    named = list(options) or [text for text, _ in votes.most_common(_MOST_BARS - 1) if text]
    counts = [(changed(text, _cut), votes[text]) for text in named]
    if others := votes.total() - sum(count for _, count in counts):
        counts.append((tr("Something else"), others))
    lengths = [
        (trn("{choice} ({n} student)", "{choice} ({n} students)", count, choice=text), count)
        for text, count in counts
    ]
    return crowds.bars(lengths, tr("Students"))
