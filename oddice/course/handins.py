"""The file in which a student hands in a lesson's answers."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from typing import Any, TypeVar

from oddice.errors import InvalidInput
from oddice.text.dates import instant
from oddice.text.messages import tr

__all__ = ["Answer", "HandIn"]

FORMAT = "oddice hand-in"
VERSION = 1
MAX_BYTES = 200_000
MAX_ANSWERS = 200
MAX_ATTEMPTS = 10
MAX_TEXT = 2000

T = TypeVar("T")


@dataclass(frozen=True)
class Answer:
    """What a student did with one question. It never holds the right answer for them."""

    label: str
    prompt: str
    written: bool = False
    attempts: tuple[str, ...] = ()
    right: bool = False
    hint: bool = False
    solution: bool = False
    id: str = ""
    """From its step's id, where `label` is from the title. Older hand-ins have none."""
    choice: bool = False
    extra: bool = False
    """Asked in a step that may be skipped, so it carries no mark."""

    @property
    def earns_mark(self) -> bool:
        """A choice counts only at the first try, since trying every option must come right."""
        return not self.extra and (self.right_first_time if self.choice else self.right)

    @property
    def is_finished(self) -> bool:
        """Whether the question takes no more tries."""
        most = 1 if self.written else MAX_ATTEMPTS
        return self.right or self.solution or len(self.attempts) >= most

    @property
    def right_first_time(self) -> bool:
        return self.right and len(self.attempts) == 1


@dataclass(frozen=True)
class HandIn:
    lesson: str
    title: str
    student: str
    saved: str
    answers: tuple[Answer, ...]
    predictions: tuple[tuple[str, str], ...] = ()

    @property
    def when(self) -> datetime:
        """For putting hand-ins in order. One whose time can't be read comes first."""
        return instant(self.saved) or datetime.min.replace(tzinfo=UTC)

    @property
    def marked(self) -> tuple[Answer, ...]:
        return tuple(answer for answer in self.answers if not (answer.written or answer.extra))

    @property
    def score(self) -> int:
        """One mark for each core question answered rightly without being shown the solution."""
        return sum(answer.earns_mark for answer in self.marked)

    def to_json(self) -> str:
        fields: dict[str, Any] = {"format": FORMAT, "version": VERSION} | asdict(self)
        for answer in fields["answers"]:
            for optional in ("id", "choice", "extra"):
                if not answer[optional]:
                    del answer[optional]
        return json.dumps(fields, indent=1)

    @classmethod
    def parse(cls, data: bytes | str) -> HandIn:
        if len(data) > MAX_BYTES:
            raise InvalidInput(
                tr("It is over {n} kB, too big to be a hand-in.", n=MAX_BYTES // 1000)
            )
        try:
            fields = json.loads(data)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict) or fields.get("format") != FORMAT:
            raise InvalidInput(tr("It is not a hand-in. Students download one at a lesson's end."))
        if _field(fields, "version", int) > VERSION:
            raise InvalidInput(tr("It comes from a newer oddice. Update oddice to read it."))
        lesson, title, student, saved = (
            _field(fields, name, str) for name in ("lesson", "title", "student", "saved")
        )
        answers = tuple(map(_answer, _field(fields, "answers", list)))
        predictions = tuple(map(_prediction, _field(fields, "predictions", list)))
        return cls(lesson, title, student, saved, answers, predictions)


def _answer(fields: Any) -> Answer:
    return Answer(
        label=_field(fields, "label", str),
        prompt=_field(fields, "prompt", str),
        id=_checked(fields.get("id", ""), "id", str),
        choice=_checked(fields.get("choice", False), "choice", bool),
        extra=_checked(fields.get("extra", False), "extra", bool),
        attempts=tuple(_checked(a, "attempts", str) for a in _field(fields, "attempts", list)),
        **{name: _field(fields, name, bool) for name in ("written", "right", "hint", "solution")},
    )


def _prediction(pair: Any) -> tuple[str, str]:
    prompt, guess = pair if isinstance(pair, list) and len(pair) == 2 else (None, None)
    return _checked(prompt, "predictions", str), _checked(guess, "predictions", str)


def _field(fields: Any, name: str, kind: type[T]) -> T:
    return _checked(fields.get(name) if isinstance(fields, dict) else None, name, kind)


def _checked(value: Any, name: str, kind: type[T]) -> T:
    if isinstance(value, str):
        value = value.encode(errors="replace").decode()  # JSON can spell half a character.
    too_long = isinstance(value, str | list) and len(value) > (
        MAX_TEXT if isinstance(value, str) else MAX_ANSWERS
    )
    if not isinstance(value, kind) or too_long:
        raise InvalidInput(
            tr('Its "{name}" is damaged. Ask the student to download it again.', name=name)
        )
    return value
