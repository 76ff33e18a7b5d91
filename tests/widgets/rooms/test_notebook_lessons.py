"""A lesson that joins a room from its notebook, whose cells may be run again at any time."""

import pytest

import oddice
from oddice.rooms.names import written_code
from oddice.widgets import lessons as parts
from oddice.widgets.lessons import door
from tests.helpers.user import User


def first_cell(link, nickname="Ada", **options):
    lesson = parts.Lesson("mini", "Mini", **options)
    lesson.join(link, nickname)
    return lesson


def step(lesson, n):
    return lesson.step(f"Step {n}", parts.Number(f"Type {n}.", n), id=f"s{n}")


def worked(link, answers=(1, 2)):
    top = User(first_cell(link))
    for n in (1, 2):
        cell = User(step(top.widget, n))
        if n in answers:
            cell.submit(answer=str(n))
    return User(top.widget)


def mark(school):
    return tuple(school.teacher.gradebook().loc["Ada"].iloc[:2])


def record(school):
    return school.teacher.answers().to_dict("records"), mark(school)


def restart_the_kernel():
    door._of_this_kernel.clear()


@pytest.mark.parametrize("has_its_browser", [True, False])
def test_a_lesson_that_is_being_built_leaves_the_rooms_record_alone(school, has_its_browser):
    link = school.teacher.seat_link("Ada")
    shelf, before = worked(link).shelf, record(school)
    assert before[1] == (2, 2)
    for steps in ((), (1,), (1,), (1, 2)):
        top = User(first_cell(link), shelf if has_its_browser else None)
        for n in steps:
            User(step(top.widget, n))
        assert record(school) == before
        shelf = User(top.widget).shelf


def test_a_mark_earned_in_half_a_lesson_adds_to_the_rest(school):
    link = school.teacher.seat_link("Ada")
    worked(link, answers=[2])
    User(step(first_cell(link), 1)).submit(answer="1")
    assert mark(school) == (2, 2)


def test_the_room_hears_of_each_new_step(school):
    link = school.teacher.seat_link("Ada")
    lesson = first_cell(link)
    User(step(lesson, 1)).submit(answer="1")
    step(lesson, 2)
    assert mark(school) == (1, 2)
    first_cell(link)
    assert mark(school) == (1, 2)


def test_a_step_that_was_removed_or_replaced_stops_counting(school):
    link = school.teacher.seat_link("Ada")
    worked(link)
    lesson = first_cell(link)
    step(lesson, 1), step(lesson, 3)
    assert mark(school) == (1, 2)
    lesson = first_cell(link)
    step(lesson, 1), lesson.hand_in()
    assert mark(school) == (1, 1)


def test_a_reloaded_dashboard_keeps_the_seat_and_the_record(school, monkeypatch):
    monkeypatch.setenv("VOILA_REQUEST_URL", "here")

    def load(shelf=None):
        lesson = first_cell(school.teacher.link)
        step(lesson, 1), step(lesson, 2)
        return User(lesson, shelf)

    user = load(load().shelf).submit(answer="1").click("Next").submit(answer="2")
    before = record(school)
    assert "Right." in load(user.shelf).text and record(school) == before and before[1] == (2, 2)
    assert "already called" in load().text


def test_running_the_cell_again_keeps_the_seat(school):
    shelf = worked(school.teacher.link).shelf
    assert "as Ada" in " ".join(User(first_cell(school.teacher.link)).text.split())
    restart_the_kernel()
    top = User(parts.Lesson("mini", "Mini"), shelf)
    top.widget.join(school.teacher.link, "Ada")
    assert "Right." in User(step(top.widget, 1)).text and len(school.teacher.gradebook()) == 1


def test_a_namesake_needs_the_personal_code_which_only_its_owner_is_shown(school):
    ada = worked(school.teacher.link)
    code = written_code(school.teacher.seat_link("Ada").partition("#")[2])
    assert code not in ada.text and code in ada.click("Show my personal code").text
    restart_the_kernel()
    other = User(first_cell(school.teacher.link))
    cell = User(step(other.widget, 1))
    assert "already called" in other.text and "Type 1." not in cell.text
    assert "not right" in other.submit(personal_code="BCDF-3467").text
    other.submit(personal_code=code.lower())
    assert "Right." in cell.text and mark(school) == (2, 2)


def test_a_browser_gives_its_seat_to_no_other_nickname(school):
    shelf = worked(school.teacher.link).shelf
    top = User(first_cell(school.teacher.link, "Ben"), shelf)
    assert "Ben" in top.text and "Right." not in User(step(top.widget, 1)).text


def test_a_removed_student_can_join_again(school):
    shelf = worked(school.teacher.link).shelf
    school.teacher.call("DELETE", "students/1")
    assert "closed" not in User(first_cell(school.teacher.link), shelf).text
    assert list(school.teacher.gradebook().index) == ["Ada"]


def test_a_seats_link_needs_no_nickname(school):
    lesson = parts.Lesson("mini", "Mini")
    lesson.join(school.teacher.seat_link("Ada"))
    assert "Ada" in User(lesson).text
    with pytest.raises(oddice.InvalidInput, match="looks like"):
        lesson.join(school.teacher.teacher_link)


def test_after_a_restart_a_joined_lesson_waits_for_its_room_and_does_not_look_wiped(school):
    link = school.teacher.seat_link("Ada")
    shelf = worked(link).shelf
    restart_the_kernel()
    top = User(parts.Lesson("mini", "Mini"), shelf)
    cell = User(step(top.widget, 1))
    assert "Run the cell that joins the room" in top.text
    assert not cell.page.select("[name=answer]")
    top.widget.join(link, "Ada")
    assert "Right." in cell.text


def test_joining_from_a_notebook_asks_before_it_takes_a_visitors_work(school):
    top = User(parts.Lesson("mini", "Mini"))
    User(step(top.widget, 1)).submit(answer="1")
    top.widget.join(school.teacher.link, "Ada")
    assert "Is it yours?" in top.text
    assert school.teacher.answers().query("kind == 'answer'").empty
    top.click("It’s mine")
    assert mark(school) == (1, 1)
