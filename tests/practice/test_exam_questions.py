"""A question in a test gives nothing away, and is marked fairly."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from oddice.chance.diagrams import Venn
from oddice.course.blanks import Blank, Complete
from oddice.course.making.building import BuildARoll
from oddice.course.questions import Chance, Choice, Number
from oddice.course.skills import Asked
from oddice.course.tapping import OnTheLine, Select
from oddice.practice import SKILLS
from oddice.practice.exams import (
    another_like,
    as_kept,
    marked,
    sealed,
    to_keep,
    unreadable,
    unsealed,
)
from tests.helpers import diagram_questions

EIGHTHS, SIXTH = (Chance("?", Fraction(*pair)) for pair in ((3, 8), (1, 6)))


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        (EIGHTHS, ["6/16", "37.5", "0.38", "0.37", "38%"], ["0.4", "0.375%", "3.75", "", "red"]),
        (SIXTH, ["0.166", "0.17", "16.7", "17"], ["0.2", "0.18", "6"]),
        (Chance("?", Fraction(999, 1000)), ["99.9"], ["1.0", "100"]),
        (Chance("?", Fraction(1, 200)), ["0.5%"], ["0.5"]),
        (Number("?", 123), ["123%"], ["120", "122.9"]),
        (Number("?", Fraction(25, 2), unit="%"), ["0.125", "12.5"], ["1.25"]),
        (
            Complete("?", Venn("A", "B", [Blank(Fraction(3, 8)), 1, 2, Blank(4)])),
            ["37.5; 4"],
            ["37.5"],
        ),
    ],
)
def test_what_a_lesson_would_ask_about_gets_the_benefit_of_the_doubt(question, right, wrong):
    assert [text for text in right + wrong if marked(question, {"text": text}).right] == right


def test_only_what_cant_be_read_is_queried():
    roll = unsealed(sealed(BuildARoll("?", (2, 3, 5, 5, 6))))
    assert "five numbers" in unreadable(roll, "2 3") and not unreadable(roll, "4 4 4 4 4")
    asked = unsealed(sealed(EIGHTHS))
    assert [text for text in ("37.5", "0.38", "9", "", "red") if unreadable(asked, text)] == ["red"]
    assert unreadable(unsealed(sealed(diagram_questions.VENN)), "; lots; 30").startswith("Box b:")


@pytest.mark.parametrize(
    "make",
    [
        lambda n: Chance("?", Fraction(1, n + 1), hint=str(n), solution=str(n), mistakes={n: "No"}),
        lambda n: Choice("?", {"1": str(n), "2": ""}, str(n)),
        lambda n: Complete("?", Venn("A", "B", [Blank(n), 4, 7, 9]), then={"?": Blank(n)}),
        lambda n: Select("?", Venn("A", "B", lit=frozenset({n}))),
        lambda n: OnTheLine("?", {"It rains.": Blank(Fraction(n, 4))}),
    ],
)
def test_what_is_sent_is_the_same_whatever_the_answer(make):
    assert make(1).key != make(2).key
    assert sealed(make(1)) == sealed(make(2))


@pytest.mark.parametrize("skill", SKILLS)
def test_a_question_takes_its_key_even_if_its_skill_changes(skill):
    model = Asked(skill, 2, 1)
    kept, question = to_keep(model), model.question
    assert type(unsealed(json.loads(json.dumps(sealed(question)))).shown) is type(question.shown)
    assert as_kept(model, kept) is question
    changed = as_kept(model, kept | {"digest": "of an earlier release"})
    assert changed.wording.split() == question.wording.split()
    given = {"text": kept["key"]}
    if kept["options"]:
        given = {"option": kept["options"].index(kept["key"])}
    assert marked(question, given).right and marked(changed, given).right
    assert not marked(changed, {"text": "98765"}).right


def test_a_students_question_is_in_the_same_setting_and_repeats_none(monkeypatch):
    seeds = iter([0, 0, 1])
    monkeypatch.setattr("secrets.randbits", lambda bits: next(seeds))
    settings = [lambda draw, n=n: Number(f"{n} {draw.between(1, 10**9)}", 1) for n in range(3)]
    skill = replace(SKILLS["venn"], id="made-up", settings={1: settings})
    for module in ("practice.exams", "course.skills"):
        monkeypatch.setattr(f"oddice.{module}.SKILLS", {"made-up": skill})
    model = Asked("made-up", 1, 101)
    first = another_like(model, ())
    second = another_like(model, {to_keep(first)["digest"]})
    assert first != second
    assert {one.question.prompt[0] for one in (model, first, second)} == {"2"}


def test_a_wrong_percentage_with_no_sign_gets_the_reply_to_its_slip():
    question = Chance("?", Fraction(3, 8), mistakes={Fraction(3, 5): "Count them all."})
    assert [marked(question, {"text": text}).reply for text in ("60", "7")] == [
        "Count them all.",
        "",
    ]
