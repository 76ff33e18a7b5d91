"""A lesson's work as a room's entries, and back.

A room files work under labels that never change. People read the steps' titles instead. An entry's
`more` is a JSON object, which rows from oddice 0.1.0 lack and which a student could forge.
"""

import json
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from oddice.course.handins import Answer, HandIn
from oddice.course.outcomes import Outcome, outcome, outcome_in_words
from oddice.game import AnyGame
from oddice.rooms import limits
from oddice.rooms.work import LONGEST_LABEL, Entry

__all__ = [
    "Place",
    "answer_entry",
    "answer_in",
    "game_entry",
    "legend",
    "place_entry",
    "place_in",
    "players_in",
    "readable",
    "titled",
    "titles_in",
    "version_in",
    "with_marks",
]

T = TypeVar("T")

_FLAGS = ("hint", "extra", "choice", "written")


class Place(NamedTuple):
    """Where a student is. Places count from 0, and the hand-in comes after the steps."""

    at: int
    reached: int
    titles: tuple[str, ...]
    ids: tuple[str, ...]
    """Of the student's steps. Empty if the entry doesn't say."""
    title: str
    """The lesson's."""
    marks: tuple[int, int] | None
    """The score that a hand-in would have, and what it is out of."""
    has_a_task: bool = False
    """Whether the step still waits for something that sends no entry, such as a practice roll."""


def legend(titles: Mapping[str, str]) -> str:
    """For the prompt of a "step" entry: a line for each label that differs from its title."""
    return "\n".join(f"{label}\t{title}" for label, title in titles.items() if label != title)


def titles_in(step: Entry) -> dict[str, str]:
    lines = (line.partition("\t") for line in step.prompt.splitlines())
    return {label: title for label, _, title in lines if title}


def place_entry(
    work: HandIn,
    steps: Mapping[str, str],
    titles: Mapping[str, str],
    at: int,
    reached: int,
    has_a_task: bool = False,
) -> Entry:
    """`steps` has each step's title by its id, and `titles` each part's by its label.

    It changes only when the student moves, finishes a task or earns a mark, so its age says
    if they are stuck.
    """
    facts = {"at": at, "title": work.title[:LONGEST_LABEL], "marks": [work.score, len(work.marked)]}
    facts |= {"task": True} if has_a_task else {}
    return Entry(
        "",
        "step",
        "step",
        legend(titles),
        text=f"{reached + 1} of {len(steps) + 1}",
        detail="\n".join(steps.values()),
        more=_with_ids(facts, steps),
    )


def with_marks(step: Entry, marks: tuple[int, int]) -> Entry:
    place = place_in(step)
    facts = {"at": min(place.at, 9999), "title": place.title[:LONGEST_LABEL], "marks": marks}
    facts |= {"task": True} if place.has_a_task else {}
    return step._replace(more=_with_ids(facts, place.ids))


def _with_ids(facts: Mapping[str, Any], ids: Iterable[str]) -> str:
    more = _written({**facts, "ids": list(ids)})
    return more if len(more) <= limits.TEXT else _written(facts)


# A teacher's page reads these every second or two, and most of a class has the same ones.
@lru_cache(maxsize=512)
def place_in(step: Entry) -> Place:
    more, number = _read(step), step.text.partition(" ")[0]
    reached = int(number) - 1 if number.isdecimal() and len(number) <= 4 else 0
    at, title, marks = more.get("at"), more.get("title"), _list(more, "marks", int)
    is_a_score = len(marks) == 2 and 0 <= marks[0] <= marks[1] <= limits.ENTRIES
    return Place(
        max(at if type(at) is int else reached, 0),
        max(reached, 0),
        tuple(step.detail.splitlines()),
        tuple(_list(more, "ids", str)),
        _whole(title) if isinstance(title, str) else "",
        (marks[0], marks[1]) if is_a_score else None,
        more.get("task") is True,
    )


def answer_entry(label: str, answer: Answer, mistake: str, version: tuple[int, int]) -> Entry:
    """`mistake` is the reply to a wrong first attempt. `version` is as in "2 of 3"."""
    attempts = answer.attempts or ("",)
    facts: dict[str, Any] = {name: True for name in _FLAGS if getattr(answer, name)}
    facts["tries"] = len(answer.attempts)
    if version[1] > 1:
        facts["version"] = version
    # The first and last attempts have fields of their own.
    between, longest = list(attempts[1:-1]), limits.TEXT
    while len(more := _written(facts | {"between": between})) > limits.TEXT and longest:
        longest //= 2
        between = [text if len(text) <= longest else text[:longest] + "…" for text in between]
    said = attempts[0], attempts[-1], outcome(answer).value
    return Entry("", "answer", label, answer.prompt, *said, mistake, more)


def answer_in(entry: Entry) -> Answer:
    """Its `outcome` is the entry's. Of a row with no `more`, only two attempts are known."""
    more, how = _read(entry), entry.outcome
    came_right = how in (Outcome.RIGHT_LATER, Outcome.WRONG_CHOICE_FIRST)
    tries = more.get("tries", 2 if came_right or entry.first != entry.text else 1)
    attempts: tuple[str, ...] = (entry.first, *_list(more, "between", str), entry.text)
    if how == Outcome.NOT_ANSWERED:
        attempts = ()
    elif how == Outcome.RIGHT_FIRST_TIME or (tries == 1 and not came_right):
        attempts = (entry.first,)
    return Answer(
        entry.label,
        entry.prompt,
        written=how == Outcome.WRITTEN or more.get("written") is True,
        attempts=attempts,
        right=came_right or how == Outcome.RIGHT_FIRST_TIME,
        hint=more.get("hint") is True,
        solution=how == Outcome.SHOWN_SOLUTION,
        choice=how == Outcome.WRONG_CHOICE_FIRST or more.get("choice") is True,
        extra=more.get("extra") is True,
    )


def version_in(entry: Entry) -> tuple[int, int] | None:
    numbers = _list(_read(entry), "version", int)
    return (numbers[0], numbers[1]) if len(numbers) == 2 else None


def game_entry(game: AnyGame, result: str) -> Entry:
    """A game that was finished on a student's own device."""
    winners = [game.players.index(winner) for winner in game.winners]
    more = {"players": list(game.players), "totals": list(game.totals), "winners": winners}
    return Entry("", "game", str(game.id), game.full_title, text=result, more=_written(more))


def players_in(game: Entry) -> tuple[list[str], list[int], list[int]]:
    """The names, their totals if the game has any, and the winners' seats."""
    more = _read(game)
    return _list(more, "players", str), _list(more, "totals", int), _list(more, "winners", int)


def readable(entry: Entry) -> Entry:
    """For an export, with its outcome in words."""
    return entry._replace(outcome=outcome_in_words(entry.outcome))


def titled(entries: Iterable[tuple[int, Entry]]) -> list[tuple[int, Entry]]:
    """Students' entries, each with its step's title in place of its label."""
    entries = list(entries)
    titles = {(who, e.lesson): titles_in(e) for who, e in entries if e.kind == "step"}

    def shown(student: int, entry: Entry) -> Entry:
        if entry.kind == "step":
            return entry._replace(prompt="")
        title = titles.get((student, entry.lesson), {}).get(entry.label)
        return entry._replace(label=title) if title else entry

    return [(student, shown(student, entry)) for student, entry in entries]


def _written(more: Mapping[str, Any]) -> str:
    return json.dumps(more, ensure_ascii=False, separators=(",", ":"))


def _read(entry: Entry) -> dict[str, Any]:
    try:
        more = json.loads(entry.more) if entry.more else {}
    except (ValueError, RecursionError):
        return {}
    return more if isinstance(more, dict) else {}


def _list(more: Mapping[str, Any], name: str, kind: type[T]) -> list[T]:
    items = more.get(name)
    if not isinstance(items, list) or any(type(item) is not kind for item in items):
        return []
    checked: list[Any] = [_whole(item) if isinstance(item, str) else item for item in items]
    return checked


def _whole(text: str) -> str:
    """JSON can spell half a character, which no page or file can hold."""
    return text.encode(errors="replace").decode()
