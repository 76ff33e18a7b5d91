"""A teacher's changes to one of the course's lessons, and the link in which they travel."""

from __future__ import annotations

import hashlib
import json
from dataclasses import astuple, dataclass, replace
from functools import lru_cache
from typing import Any, Protocol, TypeAlias

from oddice.base import packing
from oddice.base.errors import InvalidInput, whole
from oddice.base.messages import tr
from oddice.course import LESSONS
from oddice.course.own_questions import OwnQuestion
from oddice.course.sealed import Sealed
from oddice.course.tailoring.additions import AddedLab, AddedSkill

__all__ = ["Tailoring", "in_room"]

Added: TypeAlias = OwnQuestion | AddedSkill | AddedLab

VERSION = 2
MAX_QUESTIONS = 10
MAX_PACKED = 100_000
FRAGMENT = "#t="
"""What follows it in a link is never sent to the site that holds the page."""


@dataclass(frozen=True)
class Tailoring:
    """Steps are named by their ids. One that the lesson doesn't have is passed over."""

    lesson: int
    left_out: frozenset[str] = frozenset()
    questions: tuple[Added, ...] = ()

    def __post_init__(self) -> None:
        whole(self.lesson, tr("A lesson’s number"), LESSONS[0], LESSONS[-1])
        ids = {question.id for question in self.questions}
        are_ids = all(isinstance(id, str) and len(id) <= 80 for id in self.left_out)
        if not are_ids or len(self.left_out) > 100 or len(ids) < len(self.questions):
            raise _damaged()
        if len(self.questions) > MAX_QUESTIONS:
            raise InvalidInput(tr("A lesson takes up to {n} of your questions.", n=MAX_QUESTIONS))

    def __bool__(self) -> bool:
        return bool(self.left_out or self.questions)

    @property
    def typed(self) -> list[OwnQuestion]:
        """The questions that she wrote, whose answers a room keeps from its students."""
        return [one for one in self.questions if isinstance(one, OwnQuestion)]

    @property
    def skills(self) -> list[str]:
        return [one.skill for one in self.questions if isinstance(one, AddedSkill)]

    def with_question(self, question: Added, instead_of: str = "") -> Tailoring:
        """It takes the place of the one with the id `instead_of`, or with its own, if any."""
        ids = (instead_of, question.id)
        questions = tuple(question if old.id in ids else old for old in self.questions)
        return replace(
            self, questions=questions if question in questions else (*questions, question)
        )

    def without_question(self, id: str) -> Tailoring:
        return replace(self, questions=tuple(one for one in self.questions if one.id != id))

    def link(self, root: str) -> str:
        """`root` is the address of a server's or a static site's home page, with its slash."""
        return f"{root}lessons/{self.lesson}{FRAGMENT}{self.packed()}"

    def packed(self) -> str:
        """In version 1 if that can hold it, as the link may be for an earlier release's site."""
        return packing.pack(1 if len(self.typed) == len(self.questions) else VERSION, self._json())

    @property
    def version(self) -> str:
        """A fingerprint, under which work on its link is kept."""
        return hashlib.sha256(self._json()).hexdigest()[:16]

    def _json(self) -> bytes:
        fields = [self.lesson, sorted(self.left_out), [*map(_written, self.questions)]]
        return json.dumps(fields, separators=(",", ":")).encode()

    @classmethod
    def unpack(cls, text: object) -> Tailoring:
        """From what `packed` gave, or from a whole link."""
        if not isinstance(text, str) or len(text) > MAX_PACKED:
            raise _damaged()
        try:
            packed = text.strip().rpartition(FRAGMENT)[2]
            lesson, left_out, questions = packing.unpack(VERSION, packed, 4 * MAX_PACKED)
            return cls(lesson, frozenset(left_out), tuple(map(_read, questions)))
        except packing.TooNew:
            raise InvalidInput(tr("This tailored lesson comes from a newer oddice.")) from None
        except (ValueError, TypeError, RecursionError):
            raise _damaged() from None


unpacked = lru_cache(maxsize=256)(Tailoring.unpack)


def _written(added: Added) -> list[Any]:
    id, *rest = astuple(added)
    return [id, *rest] if isinstance(added, OwnQuestion) else [id, added.kind, *rest]


def _read(fields: Any) -> Added:
    match fields:
        case [id, AddedSkill.kind, skill, int(level), after]:
            return AddedSkill(id, skill, level, after)
        case [id, AddedLab.kind, str(fragment), after]:
            return AddedLab(id, fragment, after)
    id, kind, prompt, answer, options, hint, after = fields
    return OwnQuestion(id, kind, prompt, answer, tuple(options), hint, after)


def for_students(added: Added) -> object:
    """As JSON, which `in_room` reads."""
    return Sealed.fields_of(added) if isinstance(added, OwnQuestion) else _written(added)


def _damaged() -> InvalidInput:
    return InvalidInput(tr("The link to this tailored lesson is damaged or cut short."))


class _Room(Protocol):
    def call(self, method: str, path: str) -> dict[str, Any]: ...


def in_room(room: _Room) -> dict[str, Tailoring]:
    """By the lesson's name, as in the room's settings. Every lesson is there, changed or not.

    A student's have `Sealed` questions.
    """
    reply = room.call("GET", "tailorings")
    every = {str(number): Tailoring(number) for number in LESSONS}
    every |= {name: Tailoring.unpack(text) for name, text in reply["tailorings"].items()}
    for name, sealed in reply.get("sealed", {}).items():
        added = (Sealed(**one) if isinstance(one, dict) else _read(one) for one in sealed)
        every[name] = replace(every[name], questions=tuple(added))
    return every
