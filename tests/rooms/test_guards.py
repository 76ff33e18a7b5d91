"""What a student's program can't do to a mark, a classmate or the room, on either database."""

from contextlib import closing

import pytest

from oddice.base.errors import OddiceError
from oddice.course.own_questions import OwnQuestion
from oddice.course.tailoring import Tailoring
from oddice.course.work.outline import outline
from oddice.rooms import limits
from oddice.rooms.limits import Refused
from tests.helpers.script import FUTURE, PAST, Script, book, mark
from tests.helpers.stores import Classroom
from tests.helpers.tailorings import CHOICE, NUMBER, QUIZ, WRITTEN, only, tailor

MARKED = [
    slot
    for step in outline(QUIZ)
    for slot in step.questions
    if slot.kind != "written" and step.marked
]
OURS = next(slot for slot in MARKED if slot.kind == "number" and len(slot.versions) > 1)
NONE = 0, len(MARKED)
CLOSE = "13"
"""A page is told so, at no cost, but only as its student stakes a try on it."""


@pytest.fixture
def room(database):
    made = Classroom(database)
    with closing(made.store):
        tailor(made, QUIZ)
        yield made


@pytest.fixture
def ada(room):
    return Script(room.ada)


def total(room):
    return book(room.teacher).total(1)[:2]


def test_the_room_gives_its_own_verdict_on_the_courses_questions(room, ada):
    ada.send(*(ada.attempt(slot.key, "-77", right=True, kept=True) for slot in MARKED))
    assert mark(room.teacher) == NONE
    ada.send(ada.attempt(OURS.key, OURS.versions[0].key, right=False))
    assert mark(room.teacher) == (1, len(MARKED))


def test_no_time_variant_or_kept_mark_makes_a_third_try_a_second(room, ada):
    ada.send(*(ada.attempt(OURS.key, "-77", variant=n, time=FUTURE, right=False) for n in (0, -1)))
    ada.send(ada.attempt(OURS.key, OURS.versions[1].key, variant=1, time=PAST, kept=True))
    assert [one.data["right"] for one in ada.held() if one.kind == "try"].count(True) == 1
    assert mark(room.teacher) == NONE


def test_an_answer_cannot_be_dated_before_the_solution_that_gave_it(room, ada):
    solution = ada.record("solution", NUMBER.id, variant=0, time=FUTURE)
    told = ada.send(ada.attempt(NUMBER.id, "1"), solution, ada.attempt(WRITTEN.id, "No"))["told"]
    ada.send(*(ada.attempt(id, one["answer"], time=PAST) for id, one in told.items()))
    answers = {one.id: one for one in book(room.teacher).in_room[1, ada.subject].answers}
    assert answers[WRITTEN.id].attempts == ("No", WRITTEN.answer)
    assert mark(room.teacher) == NONE and len(told) == 2


def test_a_pages_outline_or_link_leaves_the_rooms_version_as_it_is(room, ada):
    easy = only(2, questions=(OwnQuestion("own-x", "number", "One?", "1"),))
    steps = [{"id": "own-x", "slots": [{"key": "own-x", "kind": "number"}]}]
    ada.send(
        ada.record("link", tailoring=easy.packed()),
        ada.record("outline", steps=steps),
        *(ada.attempt(key, "1", right=True) for key in ("own-x", "made-up")),
    )
    assert total(room) == NONE


@pytest.mark.parametrize("kept", [(), [step.id for step in outline(Tailoring(2))]])
def test_a_students_own_link_is_no_part_of_the_total(room, ada, kept):
    tailor(room, Tailoring(2))
    tailor(room, QUIZ)
    own = only(2, OURS.key, *kept)
    home = Script(room.ada, "2", own.version)
    ada.send(ada.attempt(NUMBER.id, "1"))
    link = home.record("link", tailoring=own.packed())
    home.send(link, home.attempt(OURS.key, OURS.versions[0].key))
    assert mark(room.teacher, "2", own.version)[0] == 1 and total(room) == NONE


def test_work_on_the_teachers_link_is_never_held_without_that_link(room, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 2)
    home = Script(room.ada, "2", QUIZ.version)
    described = home.record("outline", steps=[{"id": OURS.key}])
    link = home.record("link", tailoring=QUIZ.packed(), time=FUTURE)
    junk = [home.record("link", tailoring=text) for text in (Tailoring(2).packed(), "junk")]
    for records in ([described], [*junk, link, described]):
        with pytest.raises(OddiceError, match="not work that a room takes"):
            home.send(*records)
    home.send(described, home.attempt(OURS.key, OURS.versions[0].key), link)
    assert total(room) == (1, len(MARKED))


def test_only_the_teacher_grades(room, ada):
    ada.send(written := ada.attempt(WRITTEN.id, "Because it is.", right=True))
    grade = {"mark": 1, "comment": "", "read": [written[0]]}
    with pytest.raises(OddiceError, match="not work that a room takes"):
        ada.send(ada.record("grade", WRITTEN.id, **grade))
    with pytest.raises(Refused, match="Only the teacher"):
        room.ada.call("POST", "grades/1", grade | {"subject": ["2", ""], "step": WRITTEN.id})
    assert book(room.teacher).total(1) == (*NONE, 1)


def test_no_record_takes_back_or_replaces_a_try(room, ada):
    ada.send(ada.attempt(CHOICE.id, "Red", id="a"))
    before = ada.held()
    ended = {"save": "", "options": {}, "by": "", "n": 0, "after": {}}
    ada.send(ada.attempt(CHOICE.id, "Blue", id="a"))
    ada.send(ada.record("game", CHOICE.id, id="a", **ended))
    with pytest.raises(OddiceError):
        ada.send(ada.record("cleared", CHOICE.id))
    assert ada.held() == before
    ada.send([*ada.record("taken_back", CHOICE.id)[:-1], {"id": "a"}])
    ada.send(ada.attempt(CHOICE.id, "Blue"))
    assert mark(room.teacher) == NONE


def test_records_of_a_classmate_a_visitor_or_a_cleared_log_are_not_taken(room, ada):
    ben = Script(room.ben)
    ben.send(ben.attempt(CHOICE.id, "Blue", id="a"))
    before = ben.held()
    room.teacher.call("DELETE", "work/1")
    for owner in (ben.owner, "visitor-1", ada.owner):
        records = [ada.attempt(CHOICE.id, "Red", time=PAST), ada.batch(10)]
        reply = ada.send(*([id, owner, *rest] for id, _, *rest in records))
        assert (reply["records"], reply["told"]) == ([], {})
    assert room.counts() == [] and mark(room.teacher) is None
    afresh = Script(room.ada)
    afresh.send(afresh.attempt(CHOICE.id, "Red", id="a"))
    assert ben.held() == before and mark(room.teacher, student=2) == (1, len(MARKED))


def test_a_try_that_does_not_count_gets_the_same_reply_whatever_it_says(room, ada):
    ada.send(ada.record("place", id="used"))
    in_vain = [
        lambda text: [ada.attempt(NUMBER.id, text, id="used")],
        lambda text: [ada.attempt(NUMBER.id, text, owner="visitor-1")],
        lambda text: [ada.record("place", id="twice"), ada.attempt(NUMBER.id, text, id="twice")],
    ]
    for records in in_vain:
        right, close, wrong = (ada.send(*records(text)) for text in (NUMBER.answer, CLOSE, "1"))
        assert right == close == wrong
    assert "close" in ada.send(ada.attempt(NUMBER.id, CLOSE, id="new"))["refused"]["new"]["why"]


def test_guesses_that_come_together_all_count(room, ada):
    guesses = [ada.attempt(NUMBER.id, str(n)) for n in (1, 2, NUMBER.answer)]
    spoiler = ada.record("batch", "roll", size=5, seed=[-1], pool="a")
    ada.send(*guesses[::-1], spoiler)
    assert mark(room.teacher) == NONE


def test_another_version_of_the_lesson_tells_nothing_of_her_questions(room):
    for version in ("by-hand", (plain := Tailoring(2)).version):
        script = Script(room.ada, "2", version)
        tries = [script.attempt(NUMBER.id, text) for text in (NUMBER.answer, CLOSE, "1")]
        reply = script.send(script.record("link", tailoring=plain.packed()), *tries)
        assert not (reply["told"] or reply["refused"])
        assert not any("right" in one.data for one in script.held())


def test_a_pause_stops_tries_and_rolls_under_any_subject(room, ada):
    room.teacher.call("PATCH", "", {"paused": True})
    with pytest.raises(Refused, match="paused"):
        ada.send(ada.attempt(NUMBER.id, CLOSE))
    lab = Script(room.ada, "", "dice-lab")
    lab.send(lab.batch(10))
    assert room.counts() == []


def test_too_many_rolls_cost_no_answer(room, ada, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 20)
    batches = [ada.batch(size) for size in (2**53, *[1500] * 29)]
    reply = ada.send(*batches, ada.attempt(NUMBER.id, NUMBER.answer))
    assert set(reply["refused"]) == {id for id, *_ in batches[20:]} and reply["problem"]
    assert sum(count for *_, count in room.counts()) == 13 * 1500
    assert mark(room.teacher) == (1, len(MARKED))
    assert ada.send(*(ada.attempt(WRITTEN.id, "More") for _ in range(30)))["count"] == 25


def test_too_many_logs_never_shut_a_student_out_of_the_course(room, ada, monkeypatch):
    monkeypatch.setattr(limits, "LOGS", 2)
    others = [Script(room.ada, name) for name in "abca"]
    assert [len(one.send(one.record("place"))["refused"]) for one in others] == [0, 0, 1, 0]
    ada.send(ada.attempt(NUMBER.id, NUMBER.answer))
    assert mark(room.teacher) == (1, len(MARKED))


def test_a_full_lab_can_be_cleared(room, monkeypatch):
    monkeypatch.setattr(limits, "RECORDS", 4)
    lab = Script(room.ada, "", "dice-lab")
    assert lab.send(*(lab.record("results", "a", packed=[], last=[]) for _ in range(5)))["refused"]
    assert lab.send(lab.record("cleared", "a"))["count"] == 1


def test_work_of_another_shape_is_refused(room, ada):
    sound = {"subject": ["2", ""], "records": [], "after": 0}
    elsewhere = Script(room.ada, "3").record("place")
    too_late = ada.record("place", time="8999-12-31T23:59:59Z")
    for name, values in {
        "subject": [None, "2", [2, ""], ["2"], ["\0", ""], ["x" * 201, ""]],
        "records": [None, {}, [None], [[]], [elsewhere], [too_late]],
        "after": [None, True, 1.5, "0", 2**63],
    }.items():
        for value in values:
            with pytest.raises(OddiceError, match=r"not work that|damaged"):
                room.ada.call("POST", "work", sound | {name: value})
