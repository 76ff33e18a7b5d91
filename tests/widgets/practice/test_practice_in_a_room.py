"""Practice in a seat, and the room's marking of it."""

import pytest

from oddice.course.work.log import Log
from oddice.course.work.records import PRACTICE, record_in
from oddice.practice.work.hand_ins import hand_in
from oddice.practice.work.history import History
from oddice.rooms import limits
from oddice.rooms.limits import Refused
from oddice.widgets import SkillPractice
from oddice.widgets.work import device
from tests.helpers.exams import Candidate, move, set_test
from tests.helpers.gradebooks import book, tab
from tests.helpers.learner import stored
from tests.helpers.practising import SLIP, ask, history, new_log, on_page, practise
from tests.helpers.seats import cut_off, devices, restore
from tests.helpers.user import User, drop

pytestmark = pytest.mark.usefixtures("simple_questions")


def page(seat, shelf=None):
    return User(SkillPractice(), shelf, member=seat.member)


def offer(seat, records=()):
    body = {"subject": list(PRACTICE), "records": [one.written() for one in records], "after": 0}
    return seat.call("POST", "work", body)


def held(seat):
    reply = offer(seat)
    return History(Log(reply["owner"], PRACTICE, (record_in(row[1:]) for row in reply["records"])))


def test_practice_follows_a_seat_and_is_in_no_lessons_total(school):
    school.join("Ada")
    tablet, phone = devices(school)
    asked = on_page(page(tablet).click("Venn"), "+++?").widget.question
    ada = page(phone)
    assert "Under way · Core" in ada.text
    assert ada.click("Carry on").widget.question == asked and "one more try" in ada.text
    assert book(school).columns == [] and school.teacher.call("GET", "marks/0")["records"] == []


def test_a_pause_stops_it_and_locked_hints_hide_every_working(school):
    seat = school.join("Ada")
    ada = on_page(page(seat).click("Venn", "Hint"), "?").click("Worked example")
    school.set(hints_locked=True)
    assert "HINT" not in ada.wait().text and "WORKING" not in ada.text
    assert not ada.action("Worked example") and not ada.action("Show the solution")
    assert ada.submit(answer="3").action("Next")
    school.set(paused=True)
    assert "paused" in ada.wait().text and not ada.action("Next")
    with pytest.raises(Refused, match="paused"):
        offer(seat, practise(new_log(offer(seat)["owner"]), "tree", "+").records)


def test_the_room_works_out_each_verdict_and_slip_itself(school):
    seat = school.join("Ada")
    log = new_log(offer(seat)["owner"])
    log.add("try", ask(log, "venn").record.step, variant=0, text="1", right=True, kept=True)
    second = ask(log, "venn")
    log.add("try", second.record.step, variant=0, text=second.key, right=False, slip="other")
    unasked = log.add("try", "venn 1 999", variant=0, text="1", right=True)
    assert list(offer(seat, log.records)["refused"]) == [unasked.id]
    assert [(one.earned, one.slip) for one in held(seat).attempts] == [(False, SLIP.id), (True, "")]


def test_what_the_room_cant_check_stays_as_it_was_but_moves_no_standing(school, simple_questions):
    seat = school.join("Ada")
    log = practise(new_log(offer(seat)["owner"]), "venn", "++")
    offer(seat, log.records[:3])
    simple_questions()
    offer(seat, log.records)
    assert [(one.tries.right, one.earned) for one in held(seat).attempts] == [
        (True, True),
        (True, None),
    ]


def test_a_guests_long_practice_reaches_the_room_a_few_questions_at_a_time(school, monkeypatch):
    monkeypatch.setattr(limits, "PRACTICE_AT_ONCE", 4)
    guest, seat = on_page(User(SkillPractice()).click("Venn"), "+-+"), school.join("Ada")
    ada = page(seat, guest.shelf).click("It’s mine")
    assert held(seat).standing("venn")[3:5] == (2, 3)
    with pytest.raises(Refused, match="too much"):
        offer(seat, practise(new_log(history(ada).round.owner), "tree", "++").records)


def test_a_device_keeps_what_the_room_lacks_and_only_the_latest_of_the_rest(school, monkeypatch):
    monkeypatch.setattr(device, "LATEST_PRACTICE", 2)
    ada = on_page(page(school.join("Ada")).click("Venn"), "++")
    assert stored(ada, "try") == [{"variant": 0, "text": "4", "right": True}]
    with cut_off(monkeypatch):
        assert len(stored(on_page(ada, "++"), "try")) == 2
    assert history(ada.reopened(SkillPractice())).standing("venn").marks == 4


def test_a_student_is_told_when_the_room_is_full(school, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 1)
    ada = on_page(page(school.join("Ada")).click("Venn"), "++")
    assert "did not reach the room" not in ada.text
    assert "did not reach the room" in on_page(ada, "+").text


def test_hand_ins_add_up_in_a_room_which_marks_them_and_files_them(school, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "PRACTICE_AT_ONCE", 4)
    school.join("Ada")
    home, library = practise(new_log(), "venn", "+-+"), new_log("visitor-2")
    library.add("try", ask(library, "tree").record.step, variant=0, text="1", right=True)
    teacher = tab(school)
    for log in (home, library):
        log.add("name", name="Ada")
        assert "1 hand-in was added" in drop(teacher, hand_in(log).to_json().encode()).text
    rows = school.teacher.call("GET", "gradebook/1")["records"]
    tries = [record_in(row[3:]).data for row in rows if row[8] == "try"]
    assert sorted(one["right"] for one in tries) == [False, False, False, True, True]
    assert book(school).columns == []
    school.teacher.save(tmp_path / "room.oddice")
    restored = restore(school, (tmp_path / "room.oddice").read_bytes())
    assert len(restored.call("GET", "gradebook/2")["records"]) == len(rows)


def test_it_is_closed_to_a_seat_that_is_sitting_a_test(school):
    closed, name = "closed until you finish your test", set_test(school.teacher)
    sitter = Candidate(school, "Ada", name)
    ada = page(sitter.room).click("Venn", "Worked example")
    sitter.open()
    assert closed in ada.wait().text and "WORKING" not in ada.text
    assert closed in page(sitter.room).text and closed not in page(school.join("Ben")).text
    sitter.finish()
    assert "WORKING" in ada.wait().text
    sitter.reopen()
    assert closed in ada.wait().text
    move(school.teacher, name, "closed")
    assert closed not in ada.wait().text
