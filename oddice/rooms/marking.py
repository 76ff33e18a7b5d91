"""Marking the teacher's own questions. A student's entry for one is the room's record of it.

Every try that gets a verdict is counted, and none is ever taken back, so a script learns no more
than a page does.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa

from oddice.course.entries import answer_entry, answer_in, place_in, with_marks
from oddice.course.first_marks import first_mark
from oddice.course.handins import MAX_ATTEMPTS, Answer, HandIn
from oddice.course.own_questions import OwnQuestion
from oddice.course.questions import Question
from oddice.course.tailoring import LESSONS, Tailoring
from oddice.errors import InvalidInput
from oddice.rooms import limits, quick
from oddice.rooms.schema import entries, tailorings
from oddice.rooms.store import Caller
from oddice.rooms.wording import sent
from oddice.rooms.work import Entry, check_text
from oddice.text.messages import tr

_TAILORING = sa.select(tailorings.c.data).where(
    tailorings.c.room == sa.bindparam("code"), tailorings.c.lesson == sa.bindparam("name")
)
_HELD = sa.select(*(entries.c[name] for name in Entry._fields)).where(
    entries.c.student == sa.bindparam("whose"),
    entries.c.lesson == sa.bindparam("name"),
    entries.c.kind == "answer",
)

unpacked = lru_cache(maxsize=256)(Tailoring.unpack)


class Offer(NamedTuple):
    """All that a page has of one question, so that offering it twice changes nothing."""

    tries: Sequence[str]
    hint: bool
    solution: bool
    first: int = 0
    """How many of the tries were made under the marking of oddice 0.1.0."""


def check_offer(fields: Any) -> Offer:
    match fields:
        case [list(tries), bool(hint), bool(solution), int(first)] if all(
            isinstance(text, str) for text in tries
        ):
            return Offer(tries, hint, solution, first)
    raise InvalidInput(tr("That is not work that a room takes."))


class Paper:
    """One student's answers to the teacher's questions in one lesson."""

    def __init__(self, caller: Caller, lesson: str) -> None:
        self._lesson, self._is_locked = lesson, caller.settings["hints_locked"]
        asked = {"code": caller.code, "whose": caller.student, "name": lesson}
        self.questions: dict[str, OwnQuestion] = {
            question.id: question
            for (packed,) in quick.run(caller.db, _TAILORING, asked).fetchall()
            for question in unpacked(packed).questions
        }
        rows = quick.run(caller.db, _HELD, asked).fetchall() if self.questions else []
        self._held = {entry.label: entry for entry in (Entry(*row) for row in rows)}
        self._problems: dict[str, str] = {}
        self.changed: dict[str, Entry] = {}

    def _answer(self, id: str) -> Answer:
        own = self.questions[id]
        answer = answer_in(self._held[id]) if id in self._held else Answer(id, "")
        prompt, written, choice = own.asked().wording, own.kind == "written", own.kind == "choice"
        return replace(answer, prompt=prompt, written=written, choice=choice, extra=False)

    def take(self, id: str, offer: Offer) -> None:
        """It never raises, as that would roll back tries whose verdicts it has given away."""
        question, answer = self.questions[id].asked(), self._answer(id)
        if offer.hint and question.hint and not answer.is_finished:
            answer = replace(answer, hint=True)
        for place, text in _untried(offer.tries[:MAX_ATTEMPTS], answer.attempts):
            if answer.is_finished:
                break
            try:
                check_text(text, tr("An answer"), limits.TEXT)
                mark = first_mark(question, text) if place < offer.first else question.mark(text)
            except InvalidInput as error:
                self._problems[id] = error.args[0]
            else:
                attempts = (*answer.attempts, question.worded(text))
                answer = replace(answer, attempts=attempts, right=bool(mark.right))
        if offer.solution and answer.attempts and not answer.is_finished:
            answer = replace(answer, solution=True)
        entry = answer_entry(id, answer, "", (1, 1))._replace(lesson=self._lesson)
        if (answer.attempts or answer.hint) and entry != self._held.get(id):
            self._held[id] = self.changed[id] = entry

    def standing(self, id: str) -> dict[str, Any]:
        """For the student's page, with just what they have earned the sight of."""
        question, answer = self.questions[id].asked(), self._answer(id)
        earned = {"hint": question.hint} if answer.hint else {}
        if answer.is_finished:
            earned |= {"answer": question.key, "solution": question.solution}
        return {
            "tries": answer.attempts,
            "right": answer.right,
            "hint": answer.hint,
            "solution": answer.solution,
            "told": {} if self._is_locked else earned,
            **sent("problem", self._problems.get(id, "")),
        }

    def recounted(self, step: Entry) -> Entry:
        """A page counts the marks for the course's questions, but can't add or drop one here."""
        place = place_in(step)
        asked = [id for id in self.questions if id in place.ids or not place.ids]
        marked = [answer for answer in map(self._answer, asked) if not answer.written]
        if not (marked and place.marks):
            return step
        earned, out_of = sum(one.earns_mark for one in marked), max(place.marks[1], len(marked))
        marks = min(max(place.marks[0], earned), earned + out_of - len(marked)), out_of
        return step if marks == place.marks else with_marks(step, marks)


def remarked(caller: Caller, work: HandIn) -> HandIn:
    """A page that could not reach the room hands in its tries unmarked."""
    questions = Paper(caller, work.lesson).questions
    answers = (
        replace(one, right=_came_right(questions[one.id].asked(), one))
        if one.id in questions
        else one
        for one in work.answers
    )
    return replace(work, answers=tuple(answers))


def _came_right(question: Question, answer: Answer) -> bool:
    if answer.attempts and not answer.solution:
        # A hand-in doesn't say which release marked it.
        with suppress(InvalidInput):
            if answer.right and first_mark(question, answer.attempts[-1]).right:
                return True
        with suppress(InvalidInput):
            return bool(question.mark(answer.attempts[-1]).right)
    return False


def _untried(offered: Sequence[str], tried: Sequence[str]) -> list[tuple[int, str]]:
    """With their places. Another device's tries come after those that the room has."""
    numbered = list(enumerate(offered))
    if tuple(offered[: len(tried)]) == tuple(tried):
        return numbered[len(tried) :]
    return [(place, text) for place, text in numbered if text not in tried]


def papers_for(caller: Caller, given: Sequence[Entry]) -> dict[str, Paper]:
    """By lesson, where these entries may speak of the teacher's questions."""
    if not caller.settings["times_tailored"]:
        return {}
    lessons = {one.lesson for one in given if one.kind == "step" or one.label.startswith("own-")}
    papers = {name: Paper(caller, name) for name in map(str, LESSONS) if name in lessons}
    return {name: paper for name, paper in papers.items() if paper.questions}


def vouched(given: Sequence[Entry], papers: Mapping[str, Paper]) -> list[Entry]:
    """A page's entries, with the room's verdicts in place of its own."""
    others = []
    for entry in {entry[:3]: entry for entry in given}.values():
        paper = papers.get(entry.lesson)
        if not paper or entry.label not in paper.questions:
            others.append(entry)
        elif entry.kind == "answer":
            claim = answer_in(entry)
            paper.take(entry.label, Offer(claim.attempts, claim.hint, claim.solution))
    return [
        *(entry for paper in papers.values() for entry in paper.changed.values()),
        *(
            papers[one.lesson].recounted(one)
            if one.kind == "step" and one.lesson in papers
            else one
            for one in others
        ),
    ]
