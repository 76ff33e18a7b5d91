"""A room sets and marks a test, and reveals nothing until the teacher releases it."""

import json
from fractions import Fraction

import pytest

import oddice
from oddice.course.questions import Chance
from oddice.course.skills import Asked
from oddice.practice import SKILLS, paper
from oddice.rooms import exam_results, limits
from oddice.rooms.limits import Refused
from tests.helpers.exams import Candidate, move, set_test

SLIP = SKILLS["single-event"].slips[0]


def ask(monkeypatch, words="Seed {}?", answer=Fraction(3, 8)):
    """Every question is worth one mark."""
    mistakes, made = {Fraction(3, 5): SLIP.reply("Count them all.")}, []

    def question(asked):
        made.append(asked)
        return Chance(words.format(asked.seed % 10**9), answer, mistakes=mistakes, hint="A hint.")

    monkeypatch.setattr(Asked, "question", property(question))
    return made


@pytest.fixture
def ada(school, monkeypatch):
    ask(monkeypatch)
    return Candidate(school, "Ada", set_test(school.teacher))


def marks(teacher):
    return {name: mark for name, mark, *_ in exam_results.mark_rows(teacher.call)[1:]}


def test_everyone_has_their_own_question_and_keeps_it(school, ada):
    first, ben = ada.open(), Candidate(school, "Ben", ada.test)
    assert ben.open() != first == ada.open() != ada.open(2)


def test_nothing_that_a_student_can_ask_for_tells_of_the_marking_until_release(school, ada):
    def heard(text):
        reply = ada.answer(text)
        assert not reply["refused"]
        assert json.loads(max(reply["records"])[-1]) == {"text": text}
        rest = {name: one for name, one in reply.items() if name not in ("records", "count")}
        asked = [ada.room.call("GET", path) for path in ("sittings", "lobby", "calls")]
        return json.dumps([rest, ada.open(), asked])

    (told,) = {heard(text) for text in ("3/5", "0.38", "37.5", "1/9", "3/8")}
    assert not any(one in told for one in ("3/8", "hint.", str(ada.kept()["seed"]), "earned"))
    for path in ("exams", f"exams/{ada.test}", f"exams/{ada.test}_{ada.id}", f"file/{ada.id}"):
        with pytest.raises(Refused, match="Only the teacher"):
            ada.room.call("GET", path)
    ada.finish()
    move(school.teacher, ada.test, "closed")
    assert "earned" not in ada.seen
    with pytest.raises(Refused, match="over for you"):
        ada.open()
    move(school.teacher, ada.test, "released")
    assert ada.seen["earned"] == {"1": 1} and ada.open()["kept"]["key"] == "3/8"


def test_the_answer_that_was_given_last_counts_whichever_arrives_last(school, ada):
    ada.open()
    held_up = ada.log.add("answer", "1", text="3/5")
    ada.answer("3/8")
    assert not ada.send(held_up)["refused"]
    assert marks(school.teacher) == {"Ada": 1}
    ada.answer("")
    assert marks(school.teacher) == {"Ada": 0}


@pytest.mark.parametrize("end", ["finished", "closed", "released"])
def test_a_late_answer_changes_no_mark(school, ada, end):
    ada.answer("3/5")
    late = ada.log.add("answer", "1", text="3/8")
    ada.finish() if end == "finished" else move(school.teacher, ada.test, end)
    assert late.id in ada.send(late)["refused"]
    assert marks(school.teacher) == {"Ada": 0}
    assert not ada.room.call("GET", "calls")["exams"]


def test_after_release_only_an_absent_student_can_sit_it_and_sees_nothing_meanwhile(school, ada):
    ben = Candidate(school, "Ben", ada.test)
    ada.answer("3/5")
    glimpsed = ben.open()
    move(school.teacher, ada.test, "released")
    for too_late in (ada.reopen, lambda: move(school.teacher, ada.test, "open")):
        with pytest.raises(Refused, match="marks are released"):
            too_late()
    ben.reopen()
    assert ben.open()["sealed"] != glimpsed["sealed"]
    ben.answer("3/8")
    assert "earned" not in ben.seen
    ben.finish()
    assert ben.seen["earned"] == {"1": 1}


def test_a_change_to_a_skill_alters_no_question_and_no_mark(school, ada, monkeypatch):
    ada.answer("3/8")
    before = ada.open(2)["sealed"]["prompt"]
    ask(monkeypatch, "Something else, {}?", Fraction(1, 7))
    assert ada.open(2)["sealed"]["prompt"] == before
    ada.answer("0.375", 2)
    assert marks(school.teacher) == {"Ada": 2}


def test_a_request_makes_only_its_own_question(school, monkeypatch):
    made = ask(monkeypatch)
    long = paper(["single-event"], questions=40, seed=1)
    assert len(long.marks) == 40
    made.clear()
    ada = Candidate(school, "Ada", set_test(school.teacher, made=long))
    assert not made
    ada.answer("3/8", 40)
    assert len(set(made) - {long.asked[-1]}) == 1


def test_marks_and_answers_reach_python_and_the_exports_and_move_with_the_room(
    school, ada, tmp_path
):
    school.join("Ben")
    ada.answer("3/5")
    ada.answer("3/8", 2)
    school.teacher.save(tmp_path / "room")
    moved = oddice.restore_room(school.url, tmp_path / "room")
    assert moved.tests().fillna(-1).to_dict("index") == {
        "Ada": {"Test 1": 1, "Test 1 out of": 2},
        "Ben": {"Test 1": -1, "Test 1 out of": -1},
    }
    assert [row[5:] for row in exam_results.answer_rows(moved.call)[1:]] == [
        ["3/5", "3/8", 0, 1, SLIP.name],
        ["3/8", "3/8", 1, 1, ""],
    ]


@pytest.mark.parametrize("path", ["work/{id}", "students/{id}", "exams/{test}"])
def test_clearing_removing_and_deleting_leave_no_answer(school, ada, path):
    ada.answer("nobody else typed this")
    assert b"nobody else typed this" in school.files
    school.teacher.call("DELETE", path.format(id=ada.id, test=ada.test))
    assert b"nobody else typed this" not in school.files


def test_a_room_holds_so_many_tests_each_with_a_name_of_its_own(school, ada, monkeypatch):
    monkeypatch.setattr(limits, "EXAMS", 2)
    for title, why in [("Test  1", "already a test"), (" ", "a name"), ("x" * 61, "at most 60")]:
        with pytest.raises(Refused, match=why):
            set_test(school.teacher, title)
    with pytest.raises(Refused, match="not work"):
        school.teacher.call(
            "POST", f"exams/{'a' * 12}", {"title": "A", "paper": {"questions": [1]}}
        )
    set_test(school.teacher, "Another")
    with pytest.raises(Refused, match="holds 2 tests"):
        set_test(school.teacher, "A third")
