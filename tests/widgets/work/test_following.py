"""A student's lessons follow them from one device to another."""

import pytest

import oddice
from oddice.course import LESSONS
from oddice.course.own_questions import OwnQuestion
from oddice.course.questions import Number, OneOf
from oddice.course.tailoring import Tailoring
from oddice.rooms import limits, news
from oddice.rooms.limits import Refused
from oddice.widgets.lessons import Experiment, Lesson, NumberPrediction, guided
from tests.helpers.direct_line import Page
from tests.helpers.script import Script
from tests.helpers.seats import cut_off, devices
from tests.helpers.user import User

ROOT = "http://school/"


@pytest.fixture
def school(school):
    school.set(lesson="short")
    return school


def short():
    lesson = Lesson("short", "Rolls", guided=True)
    rolls = Experiment(sizes=(1, 10), need=0, pooled=True)
    lesson.step("Roll", rolls, Number("Sides?", 6, hint="Count."), id="roll")
    lesson.step("Guess", NumberPrediction("How many?"), id="guess")
    lesson.step("Add", OneOf([Number(f"{n} + 0?", n) for n in range(500)]), id="add")
    return lesson


def page(seat, shelf=None, make=short):
    return User(make(), shelf, member=seat and seat.member, root=ROOT)


def dice(user):
    return user.widget._progress.parts[0].part.values.tolist()


def answers(school):
    frame = school.teacher.answers().query("kind == 'answer'")
    return frame[["student", "first", "text", "outcome"]].values.tolist()


def test_another_device_carries_on_with_the_same_dice_step_and_question(school):
    laptop, tablet = devices(school)
    first = page(laptop).click("Roll 1", "Roll 10").submit(answer="6").click("Next")
    first.submit(guess="3").click("Next")
    second = page(tablet)
    assert second.text == first.text and "+ 0?" in second.text
    assert dice(second) == dice(first)
    assert school.rolls == 11


def test_a_click_costs_one_request_and_wakes_only_the_students_own_pages(school, monkeypatch):
    monkeypatch.setattr(news, "GATHER", 0)
    seats = [*devices(school), school.join("Ben")]
    laptop, tablet, classmate = (Page(school, short, member=seat.member) for seat in seats)
    asked, answer = [], school.service.answer_page
    monkeypatch.setattr(
        school.service,
        "answer_page",
        lambda *a: asked.append(a[1]["path"].partition("/")[2]) or answer(*a),
    )
    laptop.click("Roll 1", "Hint").submit(answer="6").click("Next")
    assert asked == ["work"] * 4
    assert "How many?" in tablet.hear().text
    assert set(asked[4:]) == {"work/news"}
    assert not classmate.has_news and not laptop.has_news


def test_two_open_devices_keep_each_others_rolls_and_pool_each_once(school):
    laptop, tablet = map(page, seats := devices(school))
    laptop.click("Roll 1", "Roll 10")
    tablet.click("Roll 1")
    laptop.click("Roll 1")
    tablet.wait()
    assert dice(laptop) == dice(tablet) == dice(page(seats[0]))
    assert sorted(dice(laptop)) == sorted(r.result for r in school.teacher.rolls().records)
    assert school.rolls == 13


def test_a_page_that_is_behind_undoes_no_mark(school):
    laptop, tablet = map(page, devices(school))
    laptop.submit(answer="6")
    assert "Right." in tablet.submit(answer="5").text
    assert answers(school) == [["Ada", "6", "6", "right first time"]]


def test_a_second_device_is_no_second_first_try(school):
    laptop, tablet = map(page, devices(school))
    laptop.submit(answer="5")
    assert "Right." in tablet.submit(answer="6").text
    ((_, first, last, outcome),) = answers(school)
    assert (first, last) == ("5", "6") and outcome != "right first time"


def test_an_old_laptops_copy_gives_way_but_its_unsent_work_counts(school, monkeypatch):
    laptop, tablet = devices(school)
    old = page(laptop).submit(answer="5")
    with cut_off(monkeypatch):
        old.click("Roll 1", "Roll 10")
    page(tablet).click("Roll 1").submit(answer="6").click("Next")
    back = page(laptop, old.shelf)
    assert "How many?" in back.text
    assert len(dice(back)) == school.rolls == 12
    assert answers(school)[0][1:3] == ["5", "6"]
    assert dice(page(tablet)) == dice(back)


def test_work_whose_reply_was_lost_counts_once(school, monkeypatch):
    laptop, tablet = devices(school)
    user = page(laptop)
    with cut_off(monkeypatch, after_sending=True):
        user.click("Roll 1", "Roll 10")
    assert "kept here" not in user.wait().text
    assert len(dice(page(tablet))) == school.rolls == 11


def test_work_begun_apart_on_two_devices_keeps_its_dice(school, monkeypatch):
    laptop, tablet = devices(school)
    apart = page(laptop)
    with cut_off(monkeypatch):
        apart.click("Roll 1", "Roll 10")
    rolled = dice(apart)
    page(tablet).submit(answer="6")
    assert "Right." in apart.wait().text
    assert dice(page(tablet)) == rolled and school.rolls == 11


@pytest.mark.parametrize("has_a_copy", [True, False])
def test_a_classmates_work_on_a_laptop_is_never_shown_or_offered(school, has_a_copy):
    ada, ben = school.join("Ada"), school.join("Ben")
    if has_a_copy:
        page(ben).submit(answer="4")
    trolley = page(ada).click("Roll 1").submit(answer="6").shelf
    user = page(ben, trolley)
    assert not dice(user) and "Right." not in user.text and "yours?" not in user.text
    assert ("Not yet" in user.text) == has_a_copy
    assert "Right." not in page(None, trolley).text
    assert school.rolls == 1


def test_unsent_work_waits_on_a_shared_laptop_for_its_student(school, monkeypatch):
    (monday, friday), ben = devices(school), school.join("Ben")
    user = page(monday).click("Roll 1")
    with cut_off(monkeypatch):
        user.submit(answer="6")
        waiting = page(ben, user.shelf)
        assert "Looking for your work" in waiting.text and "Right." not in waiting.text
    trolley = waiting.wait().click("Roll 1").shelf
    assert answers(school) == []
    assert "Right." in page(friday, trolley).text
    assert answers(school) == [["Ada", "6", "6", "right first time"]]


def test_work_done_in_no_room_makes_way_and_comes_back(school):
    ada, homework = school.join("Ada"), page(None).click("Roll 1", "Roll 10")
    page(ada).submit(answer="6")
    in_class = page(ada, homework.shelf).click("Not mine")
    assert "Right." in in_class.text and not dice(in_class) and school.rolls == 0
    at_home = page(None, in_class.shelf).click("Not you?", "Guest", "It’s mine")
    assert dice(at_home) == dice(homework) != []


def test_cleared_work_comes_back_from_no_device(school):
    laptop, tablet = devices(school)
    stale = page(laptop).click("Roll 1").submit(answer="6").shelf
    school.teacher.call("DELETE", "work/1")
    page(tablet).click("Hint")
    assert "cleared your work" in page(laptop, stale).text
    assert school.rolls == 0 and "Right." not in page(tablet).text


@pytest.mark.parametrize("meanwhile", [0, 2])
def test_a_room_restored_from_an_older_file_gets_the_newer_work_again(school, tmp_path, meanwhile):
    (ada,) = devices(school, count=1)
    user = page(ada).click("Roll 1")
    school.teacher.save(tmp_path / "room")
    user.click("Roll 10").submit(answer="6")
    school.teacher.delete()
    school.teacher = oddice.restore_room(school.url, tmp_path / "room")
    assert school.rolls == 1
    laptop, tablet = devices(school)
    page(tablet).click(*["Roll 1"] * meanwhile)
    assert len(dice(page(laptop, user.shelf))) == school.rolls == 11 + meanwhile
    assert len(answers(school)) == 1


def test_only_its_student_reads_a_log(school):
    page(ada := school.join("Ada")).submit(answer="6")
    assert Script(ada, "short").held() and not Script(school.join("Ben"), "short").held()
    with pytest.raises(Refused, match="Join the room"):
        Script(school.teacher, "short").held()


@pytest.mark.parametrize("limit", ["RECORDS", "LOG"])
def test_rolls_past_a_logs_limit_are_told_and_cost_no_answer(school, monkeypatch, limit):
    user = page(school.join("Ada")).click("Roll 1")
    monkeypatch.setattr(limits, limit, 1)
    monkeypatch.setattr(limits, "FOR_ANSWERS", 2000)
    assert "too much for the room" in user.click("Roll 10").submit(answer="6").text
    assert len(answers(school)) == school.rolls == 1
    assert len(dice(page(oddice.join_room(school.teacher.seat_link("Ada")), user.shelf))) == 11


@pytest.mark.parametrize("data", [{"size": -1, "seed": [1]}, {"size": 2**53, "seed": [-1]}])
def test_a_damaged_record_in_the_room_costs_only_itself(school, data):
    laptop, tablet = devices(school)
    user, script = page(laptop).click("Roll 1").submit(answer="6"), Script(laptop, "short")
    script.send(script.record("batch", "roll", **data))
    for one in (user.wait(), page(tablet)):
        assert "Right." in one.text and len(dice(one)) == 1


def test_after_a_clearing_every_device_starts_at_step_1_and_follows_the_next_call(school):
    def lesson(seat, shelf=None):
        return page(seat, shelf, lambda: guided(2))

    titles = guided(2).titles
    ids, (laptop, tablet, new) = list(titles), devices(school, count=3)
    school.set(lesson="2", sent_to=ids[10], times_sent=1)
    is_open, was_closed = lesson(laptop), lesson(tablet)
    assert is_open.page.h2.text.startswith(titles[ids[10]])
    school.teacher.call("DELETE", "work/1")
    pages = [one.click("Start again") for one in (is_open.wait(), lesson(tablet, was_closed.shelf))]
    pages += [lesson(new), lesson(laptop, is_open.shelf)]
    assert {one.wait().page.h2.text for one in pages} == {titles[ids[0]]}
    school.set(sent_to=ids[1], times_sent=2)
    assert {one.wait().page.h2.text for one in pages} == {titles[ids[1]]}


def test_everyone_is_sent_to_a_step_once_latecomers_too(school):
    laptop, tablet = devices(school)
    user = page(laptop)
    school.set(sent_to="add", times_sent=1)
    assert "+ 0?" in user.wait().text and "brought everyone" in user.text
    assert "How many?" in user.click("Back").wait().text
    assert "How many?" in page(tablet).text and "How many?" in page(laptop, user.shelf).text
    assert "+ 0?" in page(school.join("Late")).click("Back", "Back", "Next", "Next").text
    school.set(times_sent=2)
    assert "+ 0?" in user.wait().text
    school.set(lesson="3", sent_to="roll", times_sent=3)
    assert "+ 0?" in user.wait().click("Stay here").text


@pytest.mark.parametrize("number", LESSONS)
def test_every_step_can_be_reached_with_nothing_done(number):
    user = User(guided(number))
    for place, title in enumerate(user.widget.titles.values()):
        user.widget._progress.go(place)
        user.widget.redraw()
        assert "went wrong" not in user.text and title in user.page.h2.text
        assert all(said.text for said in user.page.select(".od-verdict strong"))


def test_a_step_that_needs_earlier_data_sends_the_student_for_it_and_back(school):
    school.set(lesson="2", sent_to="compare-few", times_sent=1)
    user = page(school.join("Ada"), make=lambda: guided(2))
    assert "uses your own work from “Roll 20 times”" in user.text and not user.action("Next")
    user.click("Do that first", "Roll 1", "Roll 10", "Roll 10", "Rejoin the class")
    assert user.page.h2.text == user.widget.titles["compare-few"] and user.page.select("svg")


def test_another_device_carries_on_at_the_teachers_own_question(school):
    laptop, tablet = devices(school)
    own = OwnQuestion("own-a", "number", "How many legs?", "4", after="warm-up")
    tailoring = Tailoring(2, questions=(own,))
    school.teacher.call("POST", "tailorings", {"tailoring": tailoring.packed()})
    school.set(lesson="2", sent_to="own-a", times_sent=1)
    first = page(laptop, make=lambda: guided(2)).submit(answer="4")
    for seat, shelf in ((tablet, None), (laptop, first.shelf)):
        again = page(seat, shelf, lambda: guided(2))
        assert "How many legs?" in again.text and "Right." in again.text


def test_a_notebooks_cells_take_up_the_work_and_name_the_teachers_step(school):
    page(devices(school)[0]).submit(answer="6")
    school.set(sent_to="roll", times_sent=1)
    lesson = Lesson("short", "Rolls")
    cell = lesson.step("Roll", Experiment(pooled=True), Number("Sides?", 6), id="roll")
    assert "go to “Roll”" in User(lesson, member=devices(school)[0].member).text
    assert "Right." in cell._html


def test_a_change_of_lesson_leads_there_but_an_old_lesson_can_be_opened(school):
    user = page(ada := school.join("Ada"))
    school.set(lesson="5")
    assert user.wait().page.select_one("a.od-main")["href"] == f"{ROOT}lessons/5"
    assert not user.action("Roll 1")
    for other in (user.click("Stay here"), page(ada)):
        assert other.action("Roll 1") and other.page.select(f"a[href='{ROOT}lessons/5']")


def test_the_hand_in_says_that_the_teacher_has_the_work_only_if_she_does(school, monkeypatch):
    user = page(school.join("Ada")).submit(answer="6").click("Next").submit(guess="1").click("Next")
    with cut_off(monkeypatch):
        assert "has not reached your teacher" in user.submit(answer="-1").click("Next").text
    assert "already has your work" in user.wait().text


def test_a_file_from_before_a_clearing_erases_no_newer_work_on_a_device(school, tmp_path):
    seat = school.join("Ada")
    school.teacher.save(tmp_path / "room")
    school.teacher.call("DELETE", "work/1")
    shelf = page(seat).click("Roll 1").shelf
    newer = {name for name in shelf if name.startswith("seat-")}
    school.teacher.delete()
    oddice.restore_room(school.url, tmp_path / "room")
    assert "cleared" not in page(seat, shelf).text
    assert newer and newer <= shelf.keys()


def test_a_clearing_is_told_only_where_it_took_some_work(school):
    seat = school.join("Ada")
    idle, busy = page(seat), page(seat).click("Roll 1")
    school.teacher.call("DELETE", "work/1")
    assert ["cleared" in page(seat, one.shelf).text for one in (idle, busy)] == [False, True]
