"""Logs of practice, made without a page."""

from oddice.course.questions import Choice
from oddice.course.work.log import Log
from oddice.course.work.records import PRACTICE
from oddice.practice.work import rounds
from oddice.practice.work.attempts import judged
from oddice.practice.work.history import History


def new_log(owner="visitor-1"):
    return Log(owner, PRACTICE)


def given(question, right):
    """The key, or the first typical mistake, as a try's data."""
    text = str(question.key if right else next(iter(question.mistakes)))
    if isinstance(question, Choice):
        places = range(len(question.options))
        return {"text": text, "option": next(n for n in places if _is(question, n, text))}
    return {"text": text}


def _is(question, place, text):
    return question.text_of({"option": place}) == text


def ask(log, skill, level=None):
    """Asks the skill's next question, in a new round if need be, and gives its attempt."""
    round = rounds.Round.latest(History(log))
    if not round or round.is_over or (round.skills, round.level) != ([skill], level):
        rounds.begin(log, [skill], level)
    rounds.Round.latest(History(log)).ask(log)
    return rounds.Round.latest(History(log)).attempts[-1]


def answer(log, attempt, right):
    data = given(attempt.question, right)
    verdict = judged(attempt.question.verdict_on(data))
    return log.add("try", attempt.record.step, variant=0, **data, **verdict)


def practise(log, skill, marks, level=None):
    """`marks` has a + for each question that earns its mark, and a - for each miss."""
    for mark in marks:
        attempt = ask(log, skill, level)
        for _ in range(1 if mark == "+" else attempt.tries.marking.tries_for_the_mark):
            answer(log, attempt, mark == "+")
    return log
