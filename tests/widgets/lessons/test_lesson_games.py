"""A lesson's games keep what was done in them."""

import re

from oddice import inverted
from oddice.course.plan import ending
from oddice.inverted.solver import solutions
from oddice.odicey import puzzles
from oddice.widgets import lessons
from tests.helpers.user import User


def pages(part):
    """Each call opens the lesson again on one device."""
    shelf = {}

    def opened():
        lesson = lessons.Lesson("own", "Mine", guided=True)
        lesson.step("Play", part())
        return User(lesson, shelf)

    return opened


def faces(user):
    return [int(n) for n in re.findall(r"\d", user.page.select_one(".od-tray")["aria-label"])]


def test_practice_counts_every_right_answer():
    user = (opened := pages(lambda: lessons.Practice(need=3)))()
    for _ in range(2):
        user.submit(result=str(inverted.score(faces(user)))).click("Next roll")
    assert "Right so far: 2" in opened().text


def test_the_methods_keep_their_latest_dice():
    user = (opened := pages(lambda: lessons.Methods([2, 3, 5, 5, 6])))()
    for _ in range(3):
        user.click("Roll")
        assert user.widget._signal["shelf"] and opened().text == user.text


def test_what_was_built_stays_built():
    (opened := pages(lambda: lessons.Build([6, 6, 7])))().click("That makes", "That makes")
    assert "Make 7." in opened().text


def test_a_decision_is_judged_again_once_the_solvers_table_is_there(monkeypatch):
    opened = pages(lambda: lessons.Decision(ending(9, 20), [1, 1, 2, 3, 4], 0))
    user = opened()
    verdicts = [user.click(f"Cross out {n}").page.select_one(".od-verdict").text for n in (9, 20)]
    with monkeypatch.context() as patch:
        patch.setattr(solutions, "building", lambda *_: 0.5)
        patch.setattr("oddice.widgets.inverted.review.TurnPlan", None)
        assert "getting ready" in (later := opened()).text
    assert later.wait().page.select_one(".od-verdict").text == verdicts[1] != verdicts[0]


def test_a_pick_and_its_answer_come_back():
    position = next(one.position for one in puzzles.puzzles() if one.kind == puzzles.PICK)
    user = (opened := pages(lambda: lessons.BestPick(position)))().click("Roll")
    assert "There is a better one" in opened().text
    assert user.click("Show the answer").text == opened().text


def test_a_game_in_two_tabs_is_one_game():
    opened = pages(lambda: lessons.Play(inverted.Game(["Ada"]).play("roll 2 3 5 5 6")))
    first, second = opened(), opened()
    first.click("Score 5"), second.click("Score 5", "Roll")
    assert faces(first.hear_other_tabs()) == faces(second) == faces(opened())
    assert not first.action("Swap games")
