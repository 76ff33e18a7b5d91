"""A class's predictions on the projector."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from oddice.course import lessons
from oddice.course.predicted import read_back
from oddice.course.steps import Step, Task
from oddice.drawing import charts, crowds
from oddice.drawing.markup import Html
from oddice.errors import InvalidInput
from oddice.text.messages import changed, tr, trn
from oddice.text.numbers import read_number
from oddice.text.prose import plain

_KINDS = ("ChoicePrediction", "DrawnPrediction", "NumberPrediction")
_MOST_BARS = 6
_LONGEST_BAR = 60
_LARGEST = 10**9


class Asked(NamedTuple):
    prompt: str
    options: tuple[str, ...] = ()


@cache
def course_steps(lesson: str) -> dict[str, Step]:
    """By the label of their work in a room. A teacher's own lesson has none that are known."""
    numbers = {str(number): number for number in lessons.plans()}
    steps = lessons.steps(numbers[lesson]) if lesson in numbers else []
    return {step.formerly or step.id: step for step in steps}


def asked_in(lesson: str) -> dict[str, Asked]:
    """A lesson's predictions by their labels, before anyone has made one."""
    return {
        label: Asked(plain(task.args[0]), _options(task))
        for label, step in course_steps(lesson).items()
        for task in step.content
        if isinstance(task, Task) and task.part in _KINDS
    }


def _options(task: Task) -> tuple[str, ...]:
    return tuple(map(plain, task.args[1])) if task.part == "ChoicePrediction" else ()


def chart(predictions: Sequence[Sequence[str]], options: Sequence[str]) -> Html:
    """Each prediction is its text, and the heights of its bars if it was drawn."""
    texts = [text for text, _ in predictions]
    if drawings := [shares for _, heights in predictions if (shares := _shares(heights))]:
        return _average_drawing(drawings)
    if not options and (numbers := _numbers(texts)):
        dots = [crowds.Dot(number) for number in numbers]
        is_whole = all(number.is_integer() for number in numbers)
        return crowds.dot_plot([crowds.Row("", dots)], tr("Prediction"), whole=is_whole)
    return _votes(Counter(texts), options)


def _shares(heights: str) -> dict[int, float]:
    pairs = (pair.partition(":")[::2] for pair in heights.split())
    bars = {int(at): int(tall) for at, tall in pairs if _is_small(at) and _is_small(tall)}
    total = sum(bars.values())
    return {at: tall / total for at, tall in bars.items()} if total else {}


def _is_small(text: str) -> bool:
    return text.isdecimal() and len(text) <= 2


def _average_drawing(drawings: Sequence[dict[int, float]]) -> Html:
    results = sorted({result for drawing in drawings for result in drawing})
    mean = {r: sum(drawing.get(r, 0) for drawing in drawings) / len(drawings) for r in results}
    words = tr("The class’s average drawing.")
    return charts.histogram(exact=mean, y_label=tr("Our average drawing (%)"), description=words)


def _numbers(texts: Sequence[str]) -> list[float]:
    """None unless most of them are numbers."""
    numbers = []
    for text in texts:
        with suppress(InvalidInput):
            if abs(number := read_number(text)) < _LARGEST:
                numbers.append(float(number))
    return numbers if 2 * len(numbers) > len(texts) else []


def _cut(text: str) -> str:
    return text[:_LONGEST_BAR]


def _votes(votes: Counter[str], options: Sequence[str]) -> Html:
    """Where the options are known, no student's own words reach the wall."""
    named = list(options) or [text for text, _ in votes.most_common(_MOST_BARS - 1)]
    counts = [(changed(text if options else read_back(text), _cut), votes[text]) for text in named]
    if others := votes.total() - sum(count for _, count in counts):
        counts.append((tr("Something else"), others))
    lengths = [
        (trn("{choice} ({n} student)", "{choice} ({n} students)", count, choice=text), count)
        for text, count in counts
    ]
    return crowds.bars(lengths, tr("Students"))
