"""A class's written answers, question by question, for their teacher to mark."""

from collections.abc import Iterator
from typing import NamedTuple

from oddice.course.marks.gradebook import Column, Gradebook
from oddice.course.work.answers import Answer

__all__ = ["Script", "WrittenQuestion", "written_questions"]


class Said(NamedTuple):
    id: str
    """Of its record."""
    text: str
    is_handed_in: bool


class Script(NamedTuple):
    """What one student has written for one question, in the room and in a hand-in.

    One mark is given for all of it.
    """

    answers: list[tuple[Answer, bool]]
    """Each with whether it was handed in."""

    @property
    def answer(self) -> Answer:
        """For the question as they saw it, the mark and the comment."""
        return max((answer for answer, _ in self.answers), key=lambda one: bool(one.tries.counted))

    @property
    def said(self) -> list[Said]:
        return [
            Said(record.id, text, is_handed_in)
            for answer, is_handed_in in self.answers
            for record, text in zip(answer.tries.counted, answer.attempts, strict=True)
        ]

    @property
    def unmarked(self) -> set[str]:
        """The ids of the answers that are waiting."""
        grade = self.answer.grade
        return {one.id for one in self.said} - set(grade.data["read"] if grade else ())

    @property
    def is_waiting(self) -> bool:
        return any(answer.is_waiting for answer, _ in self.answers)


class WrittenQuestion(NamedTuple):
    column: Column
    key: str
    scripts: dict[int, Script]
    """Of each student who has begun the lesson."""

    @property
    def example(self) -> Answer:
        """For its title, wording and model answer. A notebook's come only with an answer."""
        answers = (script.answer for script in self.scripts.values())
        return max(answers, key=lambda one: bool(one.tries.counted))

    @property
    def waiting(self) -> int:
        return sum(script.is_waiting for script in self.scripts.values())


def written_questions(book: Gradebook, column: Column) -> Iterator[WrittenQuestion]:
    """Those of one lesson that carry a mark, in its order."""
    scripts: dict[str, dict[int, Script]] = {}
    for student in book.names:
        for work in book.works(student, column.subject):
            for answer in work.answers:
                if answer.written and answer.marked:
                    script = scripts.setdefault(answer.id, {}).setdefault(student, Script([]))
                    script.answers.append((answer, book.is_handed_in(student, work)))
    return (WrittenQuestion(column, key, theirs) for key, theirs in scripts.items())
