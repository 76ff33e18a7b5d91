"""A student's lessons and games follow them from one device to another."""

import json
from contextlib import contextmanager

import pytest

import oddice
from oddice import inverted
from oddice.course.own_questions import OwnQuestion
from oddice.course.questions import Number, OneOf
from oddice.course.tailoring import Tailoring
from oddice.rooms import limits, news
from oddice.rooms.client import Room
from oddice.rooms.limits import Refused
from oddice.widgets import InvertedDice, Odicey
from oddice.widgets.lessons import Experiment, Lesson, NumberPrediction, guided
from tests.references import FIXTURES
from tests.rooms.test_news import Page
from tests.widgets.user import User

ROOT = "http://school/"


def short():
    lesson = Lesson("2", "Rolls", guided=True)
    rolls = Experiment(sizes=(1, 10), need=0, pooled=True)
    lesson.step("Roll", rolls, Number("Sides?", 6, hint="Count."), id="roll")
    lesson.step("Guess", NumberPrediction("How many?"), id="guess")
    lesson.step("Add", OneOf([Number(f"{n} + 0?", n) for n in range(500)]), id="add")
    return lesson


def page(seat, saved=None, make=short):
    return User(make(), member=seat and seat.member, saved=saved, root=ROOT)


def devices(school, name="Ada", count=2):
    link = school.teacher.seat_link(name)
    return [oddice.join_room(link) for _ in range(count)]


def dice(user):
    return user.widget._progress.parts[0].values.tolist()


def answers(school):
    frame = school.teacher.answers().query("kind == 'answer'")
    return frame[["student", "first", "text", "outcome"]].values.tolist()


@contextmanager
def cut_off(monkeypatch, after_sending=False):
    call = Room.call

    def fail(room, *request):
        if after_sending:
            call(room, *request)
        raise Refused("No answer.", limits.UNREACHABLE)

    with monkeypatch.context() as patch:
        patch.setattr(Room, "call", fail)
        yield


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
        school.service, "answer_page", lambda *a: asked.append(a[1]["method"]) or answer(*a)
    )
    laptop.click("Roll 1", "Hint").submit(answer="6").click("Next")
    assert asked == ["POST"] * 4
    assert "How many?" in tablet.hear().text
    assert set(asked[4:]) == {"GET"}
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
    back = page(laptop, old.stored)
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
    with cut_off(monkeypatch):
        apart = page(laptop).click("Roll 1", "Roll 10")
    rolled = dice(apart)
    page(tablet).submit(answer="6")
    assert "Right." in apart.wait().text
    assert dice(page(tablet)) == rolled and school.rolls == 11


@pytest.mark.parametrize("has_a_copy", [True, False])
def test_a_classmates_work_on_a_laptop_is_never_shown_or_offered(school, has_a_copy):
    ada, ben = school.join("Ada"), school.join("Ben")
    if has_a_copy:
        page(ben).submit(answer="4")
    trolley = page(ada).click("Roll 1").submit(answer="6").stored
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
        waiting = page(ben, user.stored)
        assert "Looking for your work" in waiting.text and "Right." not in waiting.text
    trolley = waiting.wait().click("Roll 1").stored
    assert answers(school) == []
    assert "Right." in page(friday, trolley).text
    assert answers(school) == [["Ada", "6", "6", "right first time"]]


def test_work_done_in_no_room_makes_way_and_comes_back(school):
    ada, homework = school.join("Ada"), page(None).click("Roll 1", "Roll 10")
    page(ada).submit(answer="6")
    in_class = page(ada, homework.stored)
    assert "Right." in in_class.text and not dice(in_class) and school.rolls == 0
    assert dice(page(None, in_class.stored)) == dice(homework)


def test_cleared_work_comes_back_from_no_device(school):
    laptop, tablet = devices(school)
    stale = page(laptop).click("Roll 1").submit(answer="6").stored
    game = playing(laptop).stored
    school.teacher.call("DELETE", "work/1")
    page(tablet).click("Hint")
    assert "cleared your work" in page(laptop, stale).text
    assert "Who is playing?" in page(laptop, game, InvertedDice).text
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
    assert len(dice(page(laptop, user.stored))) == school.rolls == 11 + meanwhile
    assert len(answers(school)) == 1


def test_only_its_student_reads_a_copy(school):
    page(school.join("Ada")).submit(answer="6")
    assert school.join("Ben").call("GET", "copies/lesson_2")["data"] == ""
    with pytest.raises(Refused, match="Join the room"):
        school.teacher.call("GET", "copies/lesson_2")


@pytest.mark.parametrize("copy", [5, ["a b", 0, ""], ["a", "0", ""], ["a", 0, 5], ["a", 0, "\0"]])
def test_a_malformed_copy_is_refused(school, copy):
    with pytest.raises(Refused, match="copy"):
        school.join("Ada").call("POST", "work", {"copy": copy})


@pytest.mark.parametrize("limit", ["COPY", "COPIES", "COPIES_IN_ALL"])
def test_a_copy_past_a_limit_is_told_and_costs_no_answer(school, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 0)
    assert "too much for the room" in page(school.join("Ada")).submit(answer="6").text
    assert len(answers(school)) == 1


@pytest.mark.parametrize("data", ["{", '{"version":1,"line":"a","work":{"seed":"x"}}'])
def test_a_damaged_copy_in_the_room_gives_way_to_the_devices(school, data):
    laptop, tablet = devices(school)
    user = page(laptop).submit(answer="6")
    seen = laptop.call("GET", "copies/lesson_2")["revision"]
    laptop.call("POST", "work", {"copy": ["lesson_2", seen, data]})
    user.wait()
    assert "Right." in page(tablet).text


def test_copies_of_version_1_open_whole(school):
    ada, kept = school.join("Ada"), json.loads((FIXTURES / "room-copies-v1.json").read_text())
    for name, copy in kept["room"].items():
        ada.call("POST", "work", {"copy": [name, 0, json.dumps(copy)]})
    assert dice(page(ada)) == kept["dice"]
    assert list(page(ada, make=InvertedDice).widget.game.moves) == kept["moves"]
    assert dice(page(ada, kept["browser"]))[:-1] == kept["dice"]


def test_everyone_is_sent_to_a_step_once_latecomers_too(school):
    laptop, tablet = devices(school)
    user = page(laptop)
    school.set(sent_to="add", times_sent=1)
    assert "+ 0?" in user.wait().text and "brought everyone" in user.text
    assert "How many?" in user.click("Back").wait().text
    assert "How many?" in page(tablet).text and "How many?" in page(laptop, user.stored).text
    assert "+ 0?" in page(school.join("Late")).click("Back", "Back", "Next", "Next").text
    school.set(times_sent=2)
    assert "+ 0?" in user.wait().text
    school.set(lesson="3", sent_to="roll", times_sent=3)
    assert "+ 0?" in user.wait().click("Stay here").text


@pytest.mark.parametrize("number", range(1, 9))
def test_every_step_can_be_reached_with_nothing_done(number):
    user = User(guided(number))
    for place, title in enumerate(user.widget.titles.values()):
        user.widget._progress.at = place
        user.widget.redraw()
        assert "went wrong" not in user.text and title in user.page.h2.text
        assert all(said.text for said in user.page.select(".od-verdict strong"))


def test_a_step_that_needs_earlier_data_sends_the_student_for_it_and_back(school):
    school.set(sent_to="compare-few", times_sent=1)
    user = page(school.join("Ada"), make=lambda: guided(2))
    assert "uses your own work from “Roll 20 times”" in user.text and not user.action("Next")
    user.click("Do that first", "Roll 1", "Roll 10", "Roll 10", "Rejoin the class")
    assert user.page.h2.text == user.widget.titles["compare-few"] and user.page.select("svg")


def test_another_device_carries_on_at_the_teachers_own_question(school):
    laptop, tablet = devices(school)
    own = OwnQuestion("own-a", "number", "How many legs?", "4", after="warm-up")
    tailoring = Tailoring(2, questions=(own,))
    school.teacher.call("POST", "tailorings", {"tailoring": tailoring.packed()})
    school.set(sent_to="own-a", times_sent=1)
    first = page(laptop, make=lambda: guided(2)).submit(answer="4")
    for seat, saved in ((tablet, None), (laptop, first.stored)):
        again = page(seat, saved, lambda: guided(2))
        assert "How many legs?" in again.text and "Right." in again.text


def test_a_notebooks_cells_take_up_the_work_and_name_the_teachers_step(school):
    page(devices(school)[0]).submit(answer="6")
    school.set(sent_to="roll", times_sent=1)
    lesson = Lesson("2", "Rolls")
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


def playing(seat, saved=None):
    user = page(seat, saved, InvertedDice)
    user.widget.game = inverted.Game(["Ada"])
    return user.click("Roll")


def move(user, *moves):
    for one in moves:
        user.widget.game = user.widget.game.play(one)
    return user.deliver({"kind": "show"})


def test_each_game_carries_on_from_another_device_even_in_a_pause(school):
    laptop, tablet = devices(school)
    school.set(paused=True)
    first, sea = playing(laptop), page(laptop, make=Odicey)
    sea.send(sea.page.select_one(".od-quick-start")["data-click"]).click("Roll")
    assert page(tablet, make=InvertedDice).widget.game == first.widget.game
    assert page(tablet, make=Odicey).widget.game == sea.widget.game
    assert first.widget.game.moves and sea.widget.game.moves


def test_of_two_moves_in_one_game_the_rooms_stands(school):
    laptop, tablet = devices(school)
    first = playing(laptop)
    second = page(tablet, make=InvertedDice)
    move(first, "keep", "roll 1 1 1 1 1")
    move(second, f"keep {second.widget.game.dice[0]}")
    assert second.widget.game == first.widget.game and "another device" in second.text


def test_two_unfinished_games_are_both_kept(school, monkeypatch):
    laptop, tablet = devices(school)
    with cut_off(monkeypatch):
        user = playing(laptop)
    own, other = user.widget.game, playing(tablet).widget.game
    assert user.wait().widget.game == other
    assert user.click("Swap games").widget.game == own
    assert page(tablet, make=InvertedDice).widget.game == own
    assert user.click("Swap games", "Delete the other game").widget.game == other
    assert not user.action("Swap games")


def test_a_game_found_on_a_laptop_is_a_students_only_once_they_play_on(school):
    (laptop, tablet), ben = devices(school), school.join("Ben")
    assert not page(laptop, playing(ben).stored, InvertedDice).widget.game.moves
    found = page(laptop, playing(None).stored, InvertedDice)
    assert found.action("Not you?") and not page(tablet, make=InvertedDice).widget.game.moves
    move(found, "keep")
    assert page(tablet, make=InvertedDice).widget.game == found.widget.game


def test_a_notebooks_own_game_stays_and_only_its_result_is_sent(school):
    kept = playing(ada := school.join("Ada")).widget.game
    given = inverted.Game(["Zed"], rules=inverted.Rules(boxes=[5]))
    user = move(page(ada, make=lambda: InvertedDice(given)), "roll 2 3 5 5 6", "score")
    assert user.widget.game.is_over and list(school.teacher.answers()["kind"]) == ["game"]
    assert page(ada, make=InvertedDice).widget.game == kept
