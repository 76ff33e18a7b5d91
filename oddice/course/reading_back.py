"""Students' stored work, which is in English, as messages that a teacher reads in her language.

A text becomes a message only if the course has that very text in that very place. So each is equal
to what was stored, and a student's own words and a teacher's own questions stay as they were typed.
"""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from oddice.course import lessons, predicted
from oddice.course.handins import Answer, HandIn
from oddice.course.outline import Slot, outline, own_title, part_title
from oddice.course.questions import Choice, Number
from oddice.course.tailoring import LESSONS, Tailoring
from oddice.rooms.work import Entry
from oddice.text.messages import joined, tr
from oddice.text.prose import plain

__all__ = ["read_answer", "read_entry", "read_hand_in", "read_title"]

_NUMBERS = {str(number): number for number in LESSONS}


class _Words(dict[str, str]):
    """Messages by their English. Any other text stands for itself."""

    def __init__(self, messages: Iterable[str] = ()) -> None:
        super().__init__((str(message), message) for message in messages)

    def __missing__(self, text: str) -> str:
        return text


class _Part(NamedTuple):
    """All that the versions of one question or prediction say."""

    prompts: _Words
    options: _Words
    replies: _Words


_UNKNOWN = _Part(_Words(), _Words(), _Words())


def read_title(lesson: str, title: str) -> str:
    """The title of a lesson, of one of its steps, or of a part of a step."""
    if lesson not in _NUMBERS:
        return title
    own = re.search(r" (\d\d?)$", title)
    return (
        own_title(int(own[1]))
        if own and own_title(int(own[1])) == title
        else _titles(lesson)[title]
    )


def read_entry(entry: Entry) -> Entry:
    """Its `label` may be a room's, or a step's title."""
    lesson, label = entry.lesson, entry.label
    if entry.kind == "step":
        titles = (read_title(lesson, title) for title in entry.detail.split("\n"))
        return entry._replace(text=_place(entry.text), detail=joined("\n", titles))
    part = _part(lesson, label)
    entry = entry._replace(label=read_title(lesson, label), prompt=part.prompts[entry.prompt])
    if entry.kind == "prediction":
        return entry._replace(text=_guess(entry.text, part))
    first, last = part.options[entry.first], part.options[entry.text]
    return entry._replace(first=first, text=last, detail=part.replies[entry.detail])


def read_answer(lesson: str, answer: Answer) -> Answer:
    part = _part(lesson, answer.id or answer.label)
    return replace(
        answer,
        label=read_title(lesson, answer.label),
        prompt=part.prompts[answer.prompt],
        attempts=tuple(part.options[attempt] for attempt in answer.attempts),
    )


def read_hand_in(work: HandIn) -> HandIn:
    def prediction(prompt: str, guess: str) -> tuple[str, str]:
        part = next((p for p in _parts(work.lesson).values() if prompt in p.prompts), _UNKNOWN)
        return part.prompts[prompt], _guess(guess, part)

    return replace(
        work,
        title=read_title(work.lesson, work.title),
        answers=tuple(read_answer(work.lesson, answer) for answer in work.answers),
        predictions=tuple(prediction(*pair) for pair in work.predictions),
    )


def _place(stored: str) -> str:
    found = re.fullmatch(r"(\d{1,3}) of (\d{1,3})", stored)
    return tr("{some} of {n}", some=found[1], n=found[2]) if found else stored


def _guess(stored: str, part: _Part) -> str:
    if stored in part.options:
        return part.options[stored]
    return predicted.read_back(stored, list(part.options.values()))


def _part(lesson: str, name: str) -> _Part:
    return _parts(lesson).get(name, _UNKNOWN)


def _parts(lesson: str) -> dict[str, _Part]:
    return _parts_of(_NUMBERS[lesson]) if lesson in _NUMBERS else {}


@cache
def _titles(lesson: str) -> _Words:
    number = _NUMBERS[lesson]
    titles = (
        part_title(step.title, place)
        for step in outline(Tailoring(number))
        for place in range(1, max(len(step.slots), 1) + 1)
    )
    return _Words([lessons.plan(number).title, *titles])


@cache
def _parts_of(lesson: int) -> dict[str, _Part]:
    """By each name that one goes by: its title, its id in hand-ins, and its label in rooms."""
    by_title, by_id = {}, {}
    for step in outline(Tailoring(lesson)):
        for place, slot in enumerate(step.slots, 1):
            part = _said_in(slot)
            by_title[str(part_title(step.title, place))] = by_id[slot.key] = by_id[slot.label] = (
                part
            )
    return by_title | by_id


def _said_in(slot: Slot) -> _Part:
    if slot.task and slot.kind.endswith("Prediction"):
        prompt, *more = slot.task.args
        offered = more[0] if slot.kind == "ChoicePrediction" else ()
        return _Part(_Words([plain(prompt)]), _Words(map(plain, offered)), _Words())
    options, replies = list[str](), list[str]()
    for question in slot.versions:
        if isinstance(question, Choice):
            options += question.options
            replies += question.options.values()
        elif isinstance(question, Number):
            replies += question.mistakes.values()
    prompts = _Words(question.wording for question in slot.versions)
    return _Part(prompts, _Words(map(plain, options)), _Words(map(plain, replies)))
