"""Outside a room, a lesson says whose work it shows, and the next student can start afresh."""

import json

from oddice.widgets import lessons as parts
from oddice.widgets.work.keeper import MOST_PUT_AWAY
from tests.helpers.learner import marks, own, words
from tests.helpers.user import User


def lesson():
    return own(parts.Number("How many?", 7351))


def finished(user, name):
    return user.submit(answer="7351").click("Next").submit(name=name)


def is_fresh(user):
    is_nobodys = words(user, ".od-whose") == "Guest Not you?"
    return is_nobodys and user.page.h2.text == "Task" and marks(user) == (0, 1)


def test_the_next_student_gets_neither_the_work_nor_the_name():
    user = finished(User(lesson()), "Ada")
    other_tab = user.reopened(lesson())
    assert words(other_tab, ".od-whose") == "Ada Not you?"
    user.click("Not you?", "Start afresh")
    assert user.widget._signal["forget"]
    for one in (user, other_tab.hear_other_tabs(), user.reopened(lesson())):
        assert is_fresh(one) and "Ada" not in one.widget._html
    assert "Ada" not in user.submit(answer="1").click("Next").widget._html


def test_cancelling_changes_nothing():
    user = finished(User(lesson()), "Ada")
    before = json.dumps(user.shelf), user.text
    user.click("Not you?", "Cancel")
    assert (json.dumps(user.shelf), user.text) == before


def test_work_that_was_put_away_comes_back_and_puts_the_others_away():
    user = finished(User(lesson()), "Ada").click("Not you?", "Start afresh")
    user.submit(answer="1").click("Next").submit(name="Ben")
    user = user.reopened(lesson()).click("Not you?", "Ada", "It’s mine")
    assert (user.page.h2.text, marks(user)) == ("Hand in", (1, 1)) and "Ben" not in user.text
    assert marks(user.click("Not you?", "Ben", "It’s mine")) == (0, 1)


def test_erased_work_leaves_the_device_and_takes_no_one_elses():
    user = finished(User(lesson()), "Ada").click("Not you?", "Start afresh")
    other_tab = finished(user, "Zebedee").reopened(lesson())
    user.click("Not you?", "Erase it instead", "Erase and start afresh")
    assert is_fresh(user) and is_fresh(other_tab.hear_other_tabs())
    assert "Zebedee" not in json.dumps(user.shelf)
    assert user.click("Not you?").action("Ada")


def test_the_screen_names_the_work_that_must_make_way():
    user = User(lesson())
    for number in range(MOST_PUT_AWAY):
        assert "erases" not in finished(user, f"Guest {number}!").click("Not you?").text
        user.click("Start afresh")
    finished(user, "Ada").click("Not you?")
    assert "erases the oldest: Guest 0!" in words(user, ".od-box")
    kept = json.dumps(user.click("Start afresh").shelf)
    assert "Guest 0!" not in kept and "Guest 1!" in kept and "Ada" in kept
