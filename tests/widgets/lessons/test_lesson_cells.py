"""A lesson with one step in each of a notebook's cells. Only its first cell has the shelf."""

import pytest

from oddice import inverted
from oddice.widgets import lessons as parts
from tests.helpers.learner import marks, stored, work
from tests.helpers.user import User


def add(lesson, n):
    return lesson.step(f"Sum {n}", parts.Number(f"What is {n} + {n}?", 2 * n), id=f"sum-{n}")


def notebook(*numbers, shelf=None, is_browser_first=True):
    lesson = parts.Lesson("own", "Mine")
    top = User(lesson, shelf) if is_browser_first else None
    cells = [User(add(lesson, n)) for n in numbers]
    return top or User(lesson, shelf), *cells


@pytest.mark.parametrize("is_browser_first", [True, False])
def test_a_cells_work_is_there_after_the_kernel_restarts(is_browser_first):
    top, one, two = notebook(1, 2)
    one.submit(answer="2"), two.submit(answer="5")
    items = set(top.shelf)
    top, one, two = notebook(1, 2, shelf=top.shelf, is_browser_first=is_browser_first)
    assert "Right." in one.text and "one more try" in two.text and marks(top) == (1, 2)
    assert set(top.shelf) == items


def test_a_cell_that_is_run_again_keeps_its_work():
    top, one = notebook(1)
    one.submit(answer="3")
    again = User(add(top.widget, 1)).submit(answer="2")
    assert "Right." in again.text and work(top).answers[0].attempts == ("3", "2")


def test_the_marks_of_cells_that_have_yet_to_run_still_count():
    top, one, two, _ = notebook(1, 2, 3)
    one.submit(answer="2"), two.submit(answer="4")
    top, three = notebook(3, shelf=top.shelf)
    three.submit(answer="6")
    assert marks(top) == (3, 3)
    assert [answer.label for answer in work(top).answers] == ["Sum 1", "Sum 2", "Sum 3"]


def test_the_hand_in_counts_the_questions_before_any_is_tried():
    top, *_ = notebook(1, 2)
    assert "0 of 2" in User(top.widget.hand_in()).text


def test_a_name_that_is_given_in_the_last_cell_shows_in_the_first_and_goes_with_its_work():
    top, one = notebook(1)
    one.submit(answer="2")
    last = User(top.widget.hand_in()).submit(name="Ada")
    assert "1 of 1" in last.text and "Ada" in top.text
    top.click("Not you?")
    assert "Right." not in one.text and not last.page.select("form")
    top.click("Start afresh")
    assert "two tries" in one.text and "0 of 1" in last.text and "Ada" not in last.widget._html
    assert one.widget._signal["forget"] and last.widget._signal["forget"]


def test_another_tabs_work_reaches_the_cells():
    top, one = notebook(1)
    notebook(1, shelf=top.shelf)[1].submit(answer="2")
    top.hear_other_tabs()
    assert "Right." in one.text


def test_a_computers_move_in_a_cell_is_kept_with_no_further_click():
    lesson = parts.Lesson("own", "Mine")
    game = inverted.Game(["Robot", "Ada"]).with_options(0, computer="random")
    top, cell = User(lesson), User(lesson.step("Play", parts.Play(game)))
    assert not stored(top, "game")
    cell.wait()
    assert stored(top, "game")
