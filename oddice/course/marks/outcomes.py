"""How a question went for a student: an id to compare, and words to show."""

from enum import StrEnum

from oddice.base.messages import joined, trc
from oddice.course.questions import Marking
from oddice.course.work.answers import Answer


class Outcome(StrEnum):
    RIGHT_FIRST_TIME = "right first time"
    RIGHT_LATER = "right later"
    RIGHT_TOO_LATE = "right after two wrong tries"
    WRONG_CHOICE_FIRST = "wrong choice first"
    WRONG = "wrong"
    SHOWN_SOLUTION = "shown the solution"
    WRITTEN = "written"
    NOT_ANSWERED = "not answered"


_WORDS: dict[Outcome, str] = {
    Outcome.RIGHT_FIRST_TIME: trc("outcome", "right first time"),
    Outcome.RIGHT_LATER: trc("outcome", "right later"),
    Outcome.RIGHT_TOO_LATE: trc("outcome", "right after two wrong tries"),
    Outcome.WRONG_CHOICE_FIRST: trc("outcome", "wrong choice first"),
    Outcome.WRONG: trc("outcome", "wrong"),
    Outcome.SHOWN_SOLUTION: trc("outcome", "shown the solution"),
    Outcome.WRITTEN: trc("outcome", "written"),
    Outcome.NOT_ANSWERED: trc("outcome", "not answered"),
}


def outcome(answer: Answer) -> Outcome:
    if answer.right_first_time:
        return Outcome.RIGHT_FIRST_TIME
    if answer.right and answer.tries.is_in_time:
        return Outcome.RIGHT_LATER
    if answer.right:
        had_one_try = answer.tries.marking is Marking.FIRST_TRY
        return Outcome.WRONG_CHOICE_FIRST if had_one_try else Outcome.RIGHT_TOO_LATE
    if not answer.tries.counted:
        return Outcome.NOT_ANSWERED
    if answer.written:
        return Outcome.WRITTEN
    return Outcome.SHOWN_SOLUTION if answer.solution else Outcome.WRONG


def outcome_in_words(how: Outcome) -> str:
    return _WORDS[how]


def attempt_cells(answer: Answer) -> list[str | int]:
    tried, how = joined(" | ", answer.attempts), outcome_in_words(outcome(answer))
    return [answer.label, answer.prompt, tried, how, int(answer.hint)]
