"""How a question went for a student: an id to store and compare, and words to show."""

from enum import StrEnum

from oddice.course.handins import Answer
from oddice.text.messages import trc


class Outcome(StrEnum):
    """The values are ids in rooms' databases, so they never change. Reword `_WORDS` instead."""

    RIGHT_FIRST_TIME = "right first time"
    RIGHT_LATER = "right later"
    WRONG_CHOICE_FIRST = "wrong choice first"
    WRONG = "wrong"
    SHOWN_SOLUTION = "shown the solution"
    WRITTEN = "written"
    NOT_ANSWERED = "not answered"


_WORDS: dict[str, str] = {
    Outcome.RIGHT_FIRST_TIME: trc("outcome", "right first time"),
    Outcome.RIGHT_LATER: trc("outcome", "right later"),
    Outcome.WRONG_CHOICE_FIRST: trc("outcome", "wrong choice first"),
    Outcome.WRONG: trc("outcome", "wrong"),
    Outcome.SHOWN_SOLUTION: trc("outcome", "shown the solution"),
    Outcome.WRITTEN: trc("outcome", "written"),
    Outcome.NOT_ANSWERED: trc("outcome", "not answered"),
}


def outcome(answer: Answer) -> Outcome:
    if answer.right and answer.right_first_time:
        return Outcome.RIGHT_FIRST_TIME
    if answer.right:
        return Outcome.WRONG_CHOICE_FIRST if answer.choice else Outcome.RIGHT_LATER
    if not answer.attempts:
        return Outcome.NOT_ANSWERED
    if answer.written:
        return Outcome.WRITTEN
    return Outcome.SHOWN_SOLUTION if answer.solution else Outcome.WRONG


def outcome_in_words(stored: str) -> str:
    """An id that this version doesn't know is shown as it is."""
    return _WORDS.get(stored, stored)
