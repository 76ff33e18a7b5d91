"""A room marks its teacher's questions, and tells a student no more than they have earned."""

import json
from dataclasses import replace

import pytest

from oddice.course.entries import answer_entry, place_entry
from oddice.course.handins import Answer, HandIn
from oddice.course.own_questions import OwnQuestion
from oddice.course.questions import Number
from oddice.course.tailoring import LESSONS, Tailoring
from oddice.rooms import classwork, lifetime, limits, seats, store, tailorings
from oddice.rooms.answers import Request
from oddice.rooms.client import Room
from oddice.rooms.limits import Refused
from oddice.widgets.lessons import guided
from tests.rooms.pupils import Pupil
from tests.rooms.test_gradebook import book, drop, tab
from tests.rooms.test_tailored import follow, only, tailor
from tests.widgets.test_computed_questions import NUMBER as COMPUTED
from tests.widgets.test_computed_questions import lesson_with
from tests.widgets.user import User

NUMBER = OwnQuestion("own-n", "number", "How many?", "73519", hint="HINT")
CHOICE = OwnQuestion("own-c", "choice", "Which?", "Blue", ("Red", "Blue"))
WRITTEN = OwnQuestion("own-w", "written", "Why?", "MODEL")
QUIZ = only(2, questions=(NUMBER, CHOICE, WRITTEN))
SECRETS = ("73519", "HINT", "MODEL")


@pytest.fixture
def ada(school):
    tailor(school, QUIZ)
    return school.join("Ada")


def page(seat, saved=None):
    return User(guided(2), member=seat.member, saved=saved, own=True)


def offer(seat, question, *tries, hint=False, solution=False):
    work = {question.id: [tries, hint, solution, 0]}
    return seat.call("POST", "tailorings/2", {"work": work})["standings"][question.id]


def outcomes(school):
    return school.teacher.answers().query("kind == 'answer'")["outcome"].tolist()


def mark(school):
    return tuple(book(school).mark(1, "2"))[:2]


@pytest.fixture
def cable(monkeypatch):
    """While `cut` is "out" no request arrives, and while it is "back" no reply does."""
    real = Room.call

    def call(room, *args):
        reply = None if call.cut == "out" else real(room, *args)
        if call.cut:
            raise Refused("No answer.", limits.UNREACHABLE)
        return reply

    call.cut = ""
    monkeypatch.setattr(Room, "call", call)
    return call


def test_no_reading_gives_a_student_an_answer(school, ada):
    user = page(ada).submit(answer="5")
    replies = [ada.call("GET", path) for path in ("tailorings", "overview", "copies/lesson_2", "")]
    said = json.dumps([replies, user.stored, offer(ada, NUMBER), offer(ada, WRITTEN)])
    assert not any(secret in said + user.text for secret in SECRETS)
    assert not Tailoring.unpack(replies[0]["tailorings"]["2"]).questions
    tailor(school, replace(QUIZ, questions=(NUMBER, replace(CHOICE, answer="Red"), WRITTEN)))
    assert ada.call("GET", "tailorings") == replies[0]
    projector = Room(school.url, ada.code, school.teacher.call("GET", "desk")["projector_key"])
    for request in (("GET", "tailorings"), ("POST", "tailorings/2", {"work": {}})):
        with pytest.raises(Refused, match="only shows the projector"):
            projector.call(*request)


def test_each_kind_is_marked_and_resumed_on_another_device(school, ada):
    user = page(ada)
    assert "HINT" in user.click("Hint").text
    assert "Not yet" in user.submit(answer="5").text
    assert "Right." in user.submit(answer="73 519").text
    assert "The answer: Blue" in user.click("Next", "Red", "Show the solution").text
    assert "MODEL" in user.click("Next").submit(answer="Because it is.").text
    assert "1 of 2" in user.click("Next").text and mark(school) == (1, 2)
    for again in (page(ada, user.stored), page(ada)):
        assert "1 of 2" in again.text and "already has your work" in again.text
        assert "MODEL" in again.click("Back").text
        assert "The answer: Blue" in again.click("Back").text
        assert "Right." in again.click("Back").text
        again.click("Next", "Next", "Next")
    assert sorted(outcomes(school)) == ["right later", "shown the solution", "written"]


def test_an_unreadable_answer_costs_nothing(school, ada):
    user = page(ada).submit(answer="lots")
    assert user.page.select_one(".od-neutral") and "taken" not in user.widget._signal
    assert "Right." in user.submit(answer="73519").text
    assert outcomes(school) == ["right first time"]


def test_every_guess_counts_once_and_none_is_taken_back(school, ada):
    assert offer(ada, CHOICE, "Red") == offer(ada, CHOICE, "Red")
    assert offer(ada, CHOICE, "Blue")["tries"] == ["Red", "Blue"]
    assert offer(ada, NUMBER, "1", "2", "lots")["problem"]
    for guess in range(3, 11):
        offer(ada, NUMBER, str(guess))
    last = offer(ada, NUMBER, "73519")
    assert (len(last["tries"]), last["right"]) == (10, False)
    assert sorted(outcomes(school)) == ["wrong", "wrong choice first"]


def test_the_solution_takes_a_try_and_costs_the_mark(ada):
    assert offer(ada, NUMBER, solution=True)["told"] == {}
    assert offer(ada, NUMBER, "1", solution=True)["told"]["answer"] == "73519"
    assert not offer(ada, NUMBER, "1", "73519")["right"]


def test_a_full_seat_is_refused_before_any_marking(ada, monkeypatch):
    monkeypatch.setattr(limits, "ENTRIES", 0)
    for text in ("73519", "1", "lots"):
        with pytest.raises(Refused, match="takes up to"):
            offer(ada, NUMBER, text)


def test_the_room_itself_keeps_to_a_lock(school, ada):
    school.set(hints_locked=True)
    assert offer(ada, NUMBER, "1", hint=True, solution=True)["told"] == {}
    assert offer(ada, WRITTEN, "Because it is.")["told"] == {}
    user = page(ada)
    assert "locked the hints" in user.text and "73519" not in user.text
    school.set(hints_locked=False)
    assert "The answer: 73519" in user.wait().text


def test_a_pages_word_earns_no_mark(school, ada):
    lies = [
        Answer(one.id, "?", attempts=("Red", "1")[n : n + 1], right=True)
        for n, one in ((0, CHOICE), (1, NUMBER))
    ]
    entries = [answer_entry(lie.label, lie, "", (1, 1)) for lie in lies]
    entries.append(entries[0]._replace(kind="prediction"))
    for steps in ({NUMBER.id: "", CHOICE.id: ""}, {}):
        step = place_entry(HandIn("2", "", "", "", tuple(lies)), steps, {}, 0, 0)
        ada.call("POST", "work", {"entries": [e._replace(lesson="2") for e in (step, *entries)]})
        assert mark(school) == (0, 2)
    assert set(school.teacher.answers()["outcome"]) == {"", "wrong"}


@pytest.mark.parametrize("cut", ["out", "back"])
def test_an_answer_waits_for_a_dropped_connection_and_counts_once(school, ada, cable, cut):
    user = page(ada)
    cable.cut = cut
    user.submit(answer="73519")
    assert "73519" in user.text and "Waiting for the room" in user.text
    assert "Not yet" not in user.text and "Which?" in user.click("Next").text
    reloaded = page(ada, user.click("Back").stored)
    cable.cut = ""
    assert "Right." in reloaded.wait().wait().text and "Right." in user.wait().text
    assert outcomes(school) == ["right first time"] and mark(school) == (1, 2)


def test_an_unreadable_answer_that_waited_is_shown_again(ada, cable):
    user = page(ada)
    cable.cut = "out"
    user.submit(answer="lots")
    cable.cut = ""
    assert "Your answer:  lots" in user.wait().text and "Not yet" not in user.text
    assert "lots" not in user.submit(answer="5").text


def test_a_shared_tablet_sends_nobody_elses_tries(school, ada):
    left = page(ada).submit(answer="73519").stored
    ben = page(school.join("Ben"), left)
    assert "Right." not in ben.text and outcomes(school) == ["right first time"]


def test_cleared_work_is_asked_afresh(school, ada):
    user = page(ada).submit(answer="5")
    school.teacher.call("DELETE", "work/1")
    user.submit(answer="6").click("Start again")
    assert "Not yet" not in user.text and outcomes(school) == []


def test_a_notebook_that_joins_is_marked(school, ada):
    lesson = guided(2)
    lesson.join(school.teacher.link, "Ben")
    assert "Right." in User(lesson).submit(answer="73519").text
    assert outcomes(school) == ["right first time"]


def test_a_student_with_the_link_gets_the_same_mark(school, ada):
    follow(QUIZ, member=ada.member).submit(answer="5").submit(answer="73519")
    assert outcomes(school) == ["right later"] and mark(school) == (1, 2)


def test_the_first_releases_marks_stand(school):
    question = OwnQuestion("own-n", "number", "Mean?", "10.5")
    tailor(school, only(2, questions=(question,)))
    saved = {"version": 3, "seed": 1, "parts": {"own-n": [["10"], False, False]}}
    user = page(school.join("Ada"), saved).click("It’s mine")
    assert "Right." in user.text and mark(school) == (1, 1)


def test_a_hand_in_is_marked_by_the_room_too(school, ada):
    waited = Answer("Q1", "?", attempts=("73519",), id=NUMBER.id)
    edited = Answer("Q2", "?", attempts=("Red",), right=True, id=CHOICE.id, choice=True)
    drop(tab(school), HandIn("2", "T", "Ada", "", (waited, edited)).to_json().encode())
    (kept,) = school.teacher.call("GET", "gradebook/1")["hand_ins"]
    assert [answer.right for answer in HandIn.parse(kept).answers] == [True, False]


@pytest.mark.parametrize("work", [None, [], {"own-n": None}, {"own-n": [[1], True, True, 0]}])
def test_work_of_another_shape_is_refused(ada, work):
    with pytest.raises(Refused, match="not work that a room takes"):
        ada.call("POST", "tailorings/2", {"work": work})


def test_marks_are_kept_in_either_database(database):
    rooms = store.Store(database)
    code, key = map(lifetime.open_room(rooms, "2").get, ("code", "key"))
    seats.join(rooms, code, "Ada", "a" * 32)
    with rooms.caller(code, key) as teacher:
        body = {"tailoring": QUIZ.packed()}
        tailorings.answer(teacher, Request("POST", code, "tailorings", "", key, body))
    for text in ("Red", "Blue"):
        with rooms.caller(code, "a" * 32) as ada:
            answer = classwork.mark(ada, "2", {"work": {CHOICE.id: [[text], False, False, 0]}})
    assert answer.reply["standings"][CHOICE.id]["tries"] == ("Red", "Blue")
    rooms.close()


def test_a_functions_question_reaches_the_room_and_another_device(school):
    ada = school.join("Ada")
    first, second = (User(lesson_with(lambda: COMPUTED), member=ada.member) for _ in range(2))
    first.submit(answer="5")
    second.submit(answer="73519")
    assert "Right." in first.wait().text and outcomes(school) == ["right later"]
    assert tuple(book(school).mark(1, "computed"))[:2] == (1, 1)


def test_a_corrected_key_changes_the_mark_of_a_student_who_has_left(school, ada):
    page(ada).submit(answer="73519")
    assert mark(school) == (1, 2)
    tailor(school, only(2, questions=(replace(NUMBER, id="own-m", answer="5"),)))
    assert mark(school) == (0, 1)
    tailor(school, QUIZ)
    assert mark(school) == (1, 2)


@pytest.mark.parametrize("lesson", LESSONS)
def test_tailoring_counts_a_lessons_marks_as_its_page_does(school, lesson):
    ada = Pupil(school.join("Ada"), lesson)
    numbers = ada.steps_of(Number)
    for title in numbers:
        ada.go(title).answer(True)
    before = book(school).mark(1, str(lesson))
    tailor(school, Tailoring(lesson, questions=(NUMBER,)))
    assert book(school).mark(1, str(lesson)) == before._replace(out_of=before.out_of + 1)
    assert before.score == len(numbers) > 0
