"""A hand-in of version 1 keeps its answers, its mark and its time, in a room too."""

import json
from contextlib import closing
from datetime import datetime

import pytest

from oddice.base.catalogues import named
from oddice.base.errors import InvalidInput
from oddice.base.language import speaking
from oddice.base.messages import local
from oddice.course.marks.hand_ins import HandIn
from oddice.course.marks.marksheet import Marksheet
from oddice.course.work.records import Subject
from tests.helpers import earlier
from tests.helpers.earlier import COMMITS, FIRST, LAST, OldSchool
from tests.helpers.paths import FIXTURES
from tests.helpers.script import book

JO = 11


def file(commit, name):
    return (earlier.RELEASED / commit / "hand-ins" / f"{name}.json").read_text("utf-8")


def cells(rows):
    return [[str(cell) for cell in row] for row in rows]


@pytest.mark.parametrize("commit", COMMITS)
def test_each_has_the_mark_and_the_answers_that_its_release_showed(commit):
    for name, then in earlier.expected(commit)["hand_ins"].items():
        work = HandIn.parse(file(commit, name))
        assert (work.student, work.lesson) == (then["student"], then["lesson"])
        assert work.mark[:2] == (then["score"], then["out_of"]), name
        assert (
            work.when
            == datetime.fromisoformat(json.loads(file(commit, name))["saved"]).astimezone()
        )
        fields = ("label", "prompt", "written", "right", "hint", "solution")
        assert [
            [*(getattr(one, f) for f in fields), list(one.attempts)] for one in work.answers
        ] == [[*(one[f] for f in fields), one["attempts"]] for one in then["answers"]]
        guesses = json.loads(file(commit, name))["predictions"]
        assert [one.text for one in work.guesses] == [guess for _, guess in guesses]
        assert HandIn.parse(work.to_json()).log.records == work.log.records
        if commit == LAST:
            width = len(then["attempts"][0])
            assert [row[:width] for row in cells(Marksheet([work]).attempts())] == cells(
                then["attempts"]
            )


@pytest.mark.parametrize("commit", COMMITS)
def test_each_keeps_its_mark_when_it_is_added_to_a_room(commit, tmp_path):
    with closing(OldSchool(f"sqlite:///{tmp_path}/rooms", LAST)) as school:
        for name, then in earlier.expected(commit)["hand_ins"].items():
            body = {"data": file(commit, name), "replace": True}
            assert school.teacher.call("POST", f"hand-ins/{JO}", body)["taken"]
            mark = book(school.teacher).mark(JO, Subject(then["lesson"]))
            assert mark[:2] == (then["score"], then["out_of"]), name


def test_a_forged_one_gains_no_mark_in_a_room(tmp_path):
    fields = json.loads(file(FIRST, "ada-2-worse"))
    fields["answers"] = [one | {"right": True} for one in fields["answers"]]
    with closing(OldSchool(f"sqlite:///{tmp_path}/rooms", LAST)) as school:
        school.teacher.call("POST", f"hand-ins/{JO}", {"data": json.dumps(fields)})
        assert book(school.teacher).mark(JO, Subject("2")).score == 0


def test_a_teacher_reads_the_courses_words_in_her_own_language():
    work = HandIn.parse(file(LAST, "dev-2-link"))
    choice = next(one for one in work.answers if one.id == "check-2")
    with speaking(named("fr")):
        for words in (choice.prompt, *choice.attempts, work.guesses[0].text, work.answers[0].label):
            assert local(words) != str(words)


def test_one_from_a_notebook_that_named_itself_after_a_lesson_keeps_its_own_questions():
    work = HandIn.parse((FIXTURES / "hand-in-v1.json").read_bytes())
    assert (work.student, work.mark[:2], work.guesses[0].text) == ("Zoë", (1, 1), "tallest at 9")
    assert [(one.prompt, one.attempts, one.hint) for one in work.answers] == [
        ("What is it?", ("1/20", "0,15"), True),
        ("Why?", ("More rolls make 9.",), False),
    ]


@pytest.mark.parametrize(
    "damage", [{"answers": [{}]}, {"student": 7}, {"lesson": ""}, {"predictions": [["?"]]}]
)
def test_a_damaged_one_is_refused(damage):
    with pytest.raises(InvalidInput, match="damaged"):
        HandIn.parse(json.dumps(json.loads(file(LAST, "ada-2-worse")) | damage))
