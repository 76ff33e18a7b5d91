"""A room marks its teacher's questions, and tells a student no more than they have earned."""

import json
from dataclasses import replace

import pytest

from oddice.course import LESSONS
from oddice.course.marks.hand_ins import HandIn
from oddice.course.own_questions import OwnQuestion
from oddice.course.questions import Number
from oddice.course.tailoring import Tailoring
from oddice.course.work.log import Log
from oddice.course.work.records import Subject
from oddice.rooms import limits
from oddice.rooms.client import Room
from oddice.rooms.limits import Refused
from oddice.widgets.lessons import guided
from tests.helpers.learner import NUMBER as COMPUTED
from tests.helpers.learner import lesson_with
from tests.helpers.pupils import Pupil
from tests.helpers.script import Script, book, mark
from tests.helpers.stores import Classroom
from tests.helpers.tailorings import follow, only, tailor
from tests.helpers.user import User

NUMBER = OwnQuestion("own-n", "number", "How many?", "73519", hint="HINT")
CHOICE = OwnQuestion("own-c", "choice", "Which?", "Blue", ("Red", "Blue"))
WRITTEN = OwnQuestion("own-w", "written", "Why?", "MODEL")
QUIZ = only(2, questions=(NUMBER, CHOICE, WRITTEN))
SECRETS = ("73519", "HINT", "MODEL")


@pytest.fixture
def ada(school):
    tailor(school, QUIZ)
    return school.join("Ada")


def page(seat, shelf=None):
    return User(guided(2), shelf, member=seat.member, own=True)


def offer(script, question, *tries, then=()):
    """Sends these tries, and `then` records of other kinds. Gives what the student is told."""
    records = [script.attempt(question.id, text) for text in tries]
    records += [script.record(kind, question.id, variant=0) for kind in then]
    return script.send(*records)["told"].get(question.id, {})


def answer_to(teacher, question):
    work = book(teacher).in_room[1, Subject("2")]
    return next(one for one in work.answers if one.id == question.id)


def outcomes(school):
    return school.teacher.answers().query("kind == 'answer'")["outcome"].tolist()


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
    replies = [ada.call("GET", path) for path in ("tailorings", "lobby", "pool", "")]
    said = json.dumps([replies, user.shelf, Script(ada).send()])
    assert not any(secret in said + user.text for secret in SECRETS)
    assert not Tailoring.unpack(replies[0]["tailorings"]["2"]).questions
    tailor(school, replace(QUIZ, questions=(NUMBER, replace(CHOICE, answer="Red"), WRITTEN)))
    assert ada.call("GET", "tailorings") == replies[0]
    projector = Room(school.url, ada.code, school.teacher.call("GET", "desk")["projector_key"])
    for request in (("GET", "tailorings"), ("POST", "work", {})):
        with pytest.raises(Refused, match="only shows the projector"):
            projector.call(*request)


def test_each_kind_is_marked_and_resumed_on_another_device(school, ada):
    user = page(ada)
    assert "HINT" in user.click("Hint").text
    assert "Not yet" in user.submit(answer="5").text
    assert "Right." in user.submit(answer="73 519").text
    assert "The answer: Blue" in user.click("Next", "Red", "Show the solution").text
    assert "MODEL" in user.click("Next").submit(answer="Because it is.").text
    assert "1 of 2" in user.click("Next").text and mark(school.teacher) == (1, 2)
    for again in (page(ada, user.shelf), page(ada)):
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
    script = Script(ada)
    red = script.attempt(CHOICE.id, "Red")
    assert script.send(red) == script.send(red)
    offer(script, CHOICE, "Blue")
    assert answer_to(school.teacher, CHOICE).attempts == ("Red", "Blue")
    assert list(script.send(script.attempt(NUMBER.id, "lots", id="a"))["refused"]) == ["a"]
    for guess in (*range(1, 11), 73519):
        offer(script, NUMBER, str(guess))
    last = answer_to(school.teacher, NUMBER)
    assert (len(last.attempts), last.right) == (10, False)
    assert sorted(outcomes(school)) == ["wrong", "wrong choice first"]


def test_the_solution_takes_a_try_and_costs_the_mark(school, ada):
    script = Script(ada)
    assert offer(script, NUMBER, then=["solution"]) == {}
    assert offer(script, NUMBER, "1", then=["solution"])["answer"] == "73519"
    offer(script, NUMBER, "73519")
    assert mark(school.teacher) == (0, 2)


def test_a_full_log_is_refused_before_any_marking(ada, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 0)
    script = Script(ada)
    texts = "73519", "74000", "1", "lots"
    first, *others = (script.send(script.attempt(NUMBER.id, text, id="a")) for text in texts)
    assert others == [first] * 3 and "too much" in first["refused"]["a"]["why"]


def test_the_room_itself_keeps_to_a_lock(school, ada):
    school.set(hints_locked=True)
    assert offer(Script(ada), NUMBER, "1", then=["hint", "solution"]) == {}
    assert offer(Script(ada), WRITTEN, "Because it is.") == {}
    user = page(ada)
    assert "locked the hints" in user.text and "73519" not in user.text
    school.set(hints_locked=False)
    assert "The answer: 73519" in user.wait().text


def test_a_pages_word_earns_no_mark(school, ada):
    script, lie = Script(ada), {"right": True, "kept": True}
    script.send(script.attempt(CHOICE.id, "Red", **lie), script.attempt(NUMBER.id, "1", **lie))
    assert mark(school.teacher) == (0, 2) and set(outcomes(school)) == {"wrong"}


@pytest.mark.parametrize("cut", ["out", "back"])
def test_an_answer_waits_for_a_dropped_connection_and_counts_once(school, ada, cable, cut):
    user = page(ada)
    cable.cut = cut
    user.submit(answer="73519")
    assert "73519" in user.text and "Waiting for the room" in user.text
    assert "Not yet" not in user.text and "Which?" in user.click("Next").text
    reloaded = page(ada, user.click("Back").shelf)
    cable.cut = ""
    assert "Right." in reloaded.wait().wait().text and "Right." in user.wait().text
    assert outcomes(school) == ["right first time"] and mark(school.teacher) == (1, 2)


def test_an_unreadable_answer_that_waited_is_shown_again(ada, cable):
    user = page(ada)
    cable.cut = "out"
    user.submit(answer="lots")
    cable.cut = ""
    assert "Your answer:  lots" in user.wait().text and "Not yet" not in user.text
    assert "lots" not in user.submit(answer="5").text


def test_a_shared_tablet_sends_nobody_elses_tries(school, ada):
    left = page(ada).submit(answer="73519").shelf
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


def test_a_student_with_the_link_gets_the_same_mark_in_its_own_column(school, ada):
    follow(QUIZ, member=ada.member).submit(answer="5").submit(answer="73519")
    assert outcomes(school) == ["right later"] and mark(school.teacher) is None
    assert mark(school.teacher, "2", QUIZ.version) == book(school.teacher).total(1)[:2] == (1, 2)


def test_a_hand_in_is_marked_by_the_room_too(school, ada):
    log = Log("visitor-1", Subject("2"))
    log.add("try", NUMBER.id, variant=0, text="73519")
    log.add("try", CHOICE.id, variant=0, text="Red", right=True)
    school.teacher.call("POST", "hand-ins/1", {"data": HandIn(log).to_json()})
    (kept,) = book(school.teacher).handed_in.values()
    assert [one.data["right"] for one in kept.log.records] == [True, False]


def test_marks_are_kept_in_either_database(database):
    room = Classroom(database)
    tailor(room, QUIZ)
    script = Script(room.ada)
    assert [offer(script, CHOICE, text).get("answer") for text in ("Red", "Blue")] == [None, "Blue"]
    assert answer_to(room.teacher, CHOICE).attempts == ("Red", "Blue")
    room.store.close()


def test_a_functions_question_reaches_the_room_and_another_device(school):
    ada = school.join("Ada")
    first, second = (User(lesson_with(lambda: COMPUTED), member=ada.member) for _ in range(2))
    first.submit(answer="5")
    second.submit(answer="73519")
    assert "Right." in first.wait().text and outcomes(school) == ["right later"]
    assert mark(school.teacher, "computed") == (1, 1)


def test_a_corrected_key_changes_the_mark_of_a_student_who_has_left(school, ada):
    page(ada).submit(answer="73519")
    assert mark(school.teacher) == (1, 2)
    tailor(school, only(2, questions=(replace(NUMBER, id="own-m", answer="5"),)))
    assert mark(school.teacher) == (0, 1)
    tailor(school, QUIZ)
    assert mark(school.teacher) == (1, 2)


@pytest.mark.parametrize("lesson", LESSONS)
def test_tailoring_counts_a_lessons_marks_as_its_page_does(school, lesson):
    ada = Pupil(school.join("Ada"), lesson)
    numbers = ada.steps_of(Number)
    for title in numbers:
        ada.go(title).answer(True)
    before = mark(school.teacher, str(lesson))
    tailor(school, Tailoring(lesson, questions=(NUMBER,)))
    assert mark(school.teacher, str(lesson)) == (before[0], before[1] + 1)
    assert before[0] == len(numbers) > 0


def test_a_try_that_came_while_its_question_was_withdrawn_leaves_it_open(school, ada):
    tailor(school, only(2))
    offer(Script(ada, "2"), NUMBER, "1")
    tailor(school, QUIZ)
    assert "Right." in page(ada).submit(answer="73519").text


def test_a_step_that_a_notebook_adds_to_the_course_has_no_mark_in_a_room_or_on_its_page(school):
    lesson, seat = guided(1), school.join("Ada")
    lesson.check(Number("How many?", 6))
    user, progress = User(lesson, member=seat.member), lesson._progress
    progress.go(len(progress.steps) - 1)
    user.deliver({"kind": "show"}).submit(answer="6")
    assert progress.hand_in().mark == book(school.teacher).in_room[1, Subject("1")].mark
