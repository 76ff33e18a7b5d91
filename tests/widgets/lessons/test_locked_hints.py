"""While a teacher has locked the hints, no part of a lesson shows or says an answer."""

import pytest

from oddice.course.lessons.lesson_4_threats import CHOICE
from oddice.widgets import lessons as parts
from oddice.widgets.lessons.progress import Progress
from tests.helpers.user import User

NUMBER = parts.Number("How many?", 73519, hint="HINT", solution="WORKING")


@pytest.fixture
def settings(monkeypatch):
    settings = {"hints_locked": True}
    monkeypatch.setattr(Progress, "setting", lambda _, name: settings.get(name))
    return settings


def at(part, shelf=None):
    lesson = parts.Lesson("locks", "A lesson", guided=True)
    lesson.step("A step", part)
    return User(lesson, shelf)


def told(user):
    return user.widget._html + user.widget._signal.get("say", "")


def test_ten_wrong_tries_keep_the_answer_until_the_lock_is_lifted(settings):
    user = at(NUMBER)
    for guess in range(10):
        user.submit(answer=str(guess))
    for one in (user, at(NUMBER, user.shelf)):
        assert "73,519" not in told(one) and "WORKING" not in told(one)
        assert "all your tries" in one.text and one.action("Next")
    settings.clear()
    assert "The answer: 73,519" in user.wait().text and "WORKING" in user.text


def test_a_lock_takes_back_what_was_shown(settings):
    settings.clear()
    hinted = at(NUMBER).click("Hint")
    shown = at(NUMBER).click("Hint").submit(answer="1").click("Show the solution")
    assert "73,519" in shown.widget._signal["say"]
    settings["hints_locked"] = True
    assert "HINT" not in told(hinted.wait()) and "73,519" not in told(shown.wait())


@pytest.mark.parametrize(
    ("question", "answer"),
    [(NUMBER, "73519"), (parts.Why("Why?", solution="WORKING"), "I have no idea")],
)
def test_an_answer_earns_no_solution_under_a_lock(settings, question, answer):
    user = at(question).submit(answer=answer)
    assert "WORKING" not in told(user) and user.action("Next")
    settings.clear()
    assert "WORKING" in user.wait().text


def test_a_grid_is_not_filled_in(settings):
    user = at(parts.Grid("Mark the doubles.", lambda dice: dice[0] == dice[1])).click("Check")
    assert not user.action("Show me") and user.action("Next")
    settings.clear()
    assert user.wait().action("Show me")


def test_practice_offers_another_roll_instead_of_the_answer(settings):
    user = at(parts.Practice())
    assert not user.action("Show me") and user.action("Next roll")
    settings.clear()
    assert user.wait().action("Show me")


def test_the_best_pick_is_not_shown(settings):
    user = at(parts.BestPick(CHOICE)).click("Roll two port dice")
    assert "better one" in user.text and not user.action("Show the answer")
    assert not user.action("Why?")
    settings.clear()
    assert user.wait().action("Show the answer") and user.action("Why?")


def test_a_decision_is_judged_without_the_coachs_ranking(settings):
    user = at(parts.Decision(parts.ending(9), [2, 3, 5, 5, 6], 1))
    user.submit(move=user.page.select("option")[-1]["value"])
    locked = user.text
    assert "on average" in locked or "best move." in locked
    settings.clear()
    assert len(user.wait().text) > len(locked)
