"""Practice, in logs that are made without a page and on the page itself."""

import re
from fractions import Fraction
from functools import partial
from itertools import count

import pytest

from oddice.chance.workings.working import Step
from oddice.course.making import asking
from oddice.course.questions import Choice, Number
from oddice.course.skills import SKILLS, Asked
from oddice.course.work.log import Log
from oddice.course.work.records import PRACTICE
from oddice.practice.work import rounds
from oddice.practice.work.attempts import judged
from oddice.practice.work.history import History


def in_setting(skill, level, setting, count=12):
    """The first questions of the setting with this name."""
    names = [one.__name__ for one in SKILLS[skill].settings[level]]
    seeds = range(names.index(setting), count * len(names), len(names))
    return [Asked(skill, level, seed).question for seed in seeds]


def numbers(text):
    return [Fraction(found) for found in re.findall(r"\d+(?:[./]\d+)?", text)]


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


SLIP = SKILLS["venn"].slips[0]


def simple(asked, words="Double"):
    """Stands in for every skill's questions. The answer is even, and 1 is the typical mistake."""
    n = asked.seed % 1000 + 1
    worked = asking.in_steps("WORKING", Step("Twice it.", None, 2 * n))
    mistakes = {1: SLIP.reply("Not 1.")}
    return Number(f"{words} {n}.", 2 * n, mistakes=mistakes, hint="HINT", worked=worked)


@pytest.fixture
def simple_questions(monkeypatch):
    """Gives a function that changes every skill, as a later release might."""
    seeds = count(0, 20)
    monkeypatch.setattr(rounds, "new_seed", lambda: next(seeds))
    monkeypatch.setattr(Asked, "question", property(simple))
    return lambda: monkeypatch.setattr(Asked, "question", property(partial(simple, words="Twice")))


def on_page(user, marks):
    """Answers `simple` questions, and goes on from each. A ? is one wrong try, and stays there."""
    for mark in marks:
        for text in {"+": [user.widget.question.key], "-": ["1", "3"], "?": ["1"]}[mark]:
            user.submit(answer=text)
        if mark != "?":
            user.click("Next" if user.action("Next") else "Finish the round")
    return user


def history(user):
    return user.widget._panel._work.history
