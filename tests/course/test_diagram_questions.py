"""Diagrams to complete: their marking, their words and their pages."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from oddice.base import catalogues
from oddice.base.errors import InvalidInput
from oddice.base.language import speaking
from oddice.base.markup import join
from oddice.chance.diagrams import Branch, Grid, Table, Tree, Venn
from oddice.course.blanks import Blank, Complete
from oddice.course.questions import Number
from oddice.course.shown import packed, unpacked
from oddice.course.tapping import OnTheLine, Select
from oddice.course.work.tries import is_worded
from tests.helpers.diagram_questions import (
    ALL,
    CELLS,
    GRID,
    LINE,
    LIST,
    PATHS,
    TABLE,
    TREE,
    VENN,
    tosses,
)
from tests.helpers.user import parsed


def test_boxes_are_lettered_in_reading_order_and_named_by_where_they_are():
    assert TREE.key == "3/8; 3/7; 5/7; 2/7; 3/28; 25/28"
    assert [(box.letter, box.name) for box in TREE.shown.inside][1::3] == [
        ("b", "Red, then Blue"),
        ("e", "The whole path: Blue, then Blue"),
    ]
    assert "Blue (box a), then Blue (box d): box e" in TREE.wording
    assert TREE.wording.endswith("Box f: What is the chance of at least one red?")
    assert "Neither: box b. Total: box c." in VENN.wording
    assert "Columns: 1; 2; 3; 4; 5; 6. Row 1: 2; 3; 4; 5; 6; 7." in GRID.wording
    assert LIST.key == "0.35"


def test_a_box_that_follows_from_a_slip_is_told_so():
    verdict = TREE.mark("3/8; 3/7; 5/8; 3/8; 9/64; 1/2")
    assert [one.right for one in verdict.blanks] == [True, True, False, False, False, False]
    assert [one.follows for one in verdict.blanks] == [False, False, True, False, True, False]
    assert verdict.reply == "The counter is not put back."


def test_a_blank_that_is_used_twice_is_judged_twice():
    same = Blank(0.3)
    twice = Complete("", Tree([Branch("A", same), Branch("B", same)]))
    assert [one.right for one in twice.mark("0.4; 0.3").blanks] == [False, True]


@pytest.mark.parametrize(
    ("question", "text", "words"),
    [
        (VENN, "", "Fill in all 3 boxes."),
        (VENN, "10; ; 30", "Fill in box b too."),
        (VENN, "10; lots; 30", "Box b: "),
        (VENN, "1; 2; 3; 4", "only 3 boxes"),
        (PATHS, " ", "at least one"),
        (PATHS, "2; 5", 'no part "5"'),
        (LINE, "1/2; ; 1", "each event"),
    ],
)
def test_what_is_no_answer_is_refused_by_name_and_is_wrong_in_a_test(question, text, words):
    with pytest.raises(InvalidInput, match=words):
        question.mark(text)
    assert question.mark_as_it_is(text + ";").right is False


def test_a_test_judges_the_boxes_that_can_be_read():
    assert [one.right for one in VENN.mark_as_it_is("10; lots").blanks] == [True, False, False]


def test_a_choice_of_places_is_told_what_is_amiss():
    assert PATHS.mark("3;2").right
    assert PATHS.mark("2").reply == "The head may come second."
    assert "there is more" in PATHS.mark("3").reply
    assert "doesn’t belong" in PATHS.mark("1; 2; 3").reply
    assert PATHS.spelled(PATHS.key) == "Heads, then Tails; Tails, then Heads"


@pytest.mark.parametrize("steps", [2, 3, 20])
def test_every_mark_on_a_line_counts_as_a_try(steps):
    for at in range(steps + 1):
        line = OnTheLine("", {"A": Fraction(at, steps)}, steps=steps)
        assert [n for n, mark in enumerate(line.shown.marks) if line.mark(mark).right] == [at]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            VENN,
            replace(VENN, diagram=Venn("Cat", "Dog", [Blank(0.5), 4, 7, Blank(1)], total=Blank(2))),
        ),
        (PATHS, replace(PATHS, diagram=tosses("TT"))),
        (CELLS, replace(CELLS, diagram=CELLS.diagram._replace(lit={(0, 1)}))),
        (LINE, replace(LINE, events=dict.fromkeys(LINE.events, 0))),
    ],
)
def test_nothing_that_a_student_is_shown_depends_on_the_answer(one, other):
    def seen(question):
        return question.wording, packed(question.shown), join(question.printed())

    assert seen(one) == seen(other)
    assert join(one.printed_key()) != join(other.printed_key())


@pytest.mark.parametrize("question", ALL.values(), ids=ALL)
def test_what_is_shown_travels_as_json(question):
    with speaking(catalogues.named("fr")):
        arrived = unpacked(json.loads(json.dumps(packed(question.shown))))
        assert join(arrived.printed()) == join(question.shown.printed())


def test_a_key_has_the_completed_diagram_and_the_working():
    key = parsed(join(TREE.printed_key()))
    assert "(e) 3/28; (f) 25/28" in key.p.text
    assert [
        "Blue (3/8), then Blue (2/7): 3/28" in one["aria-label"] for one in key("svg", role="img")
    ] == [True]
    assert len(key.select(".od-working li")) == len(TREE.working.steps)


def test_a_question_draws_itself_in_a_notebook_without_its_answer():
    assert "Bus (box a)" in TABLE._repr_html_()
    assert parsed(Number("How many?", 77)._repr_html_()).p.text == "How many?"


def test_a_long_wording_is_whole_and_its_stored_start_is_still_known():
    long = Number("Word " * 500 + "end?", 1)
    assert long.wording.endswith("end?")
    assert is_worded(long, long.wording[:1000]) and not is_worded(long, long.wording[:999])


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Blank("3/8"), "An answer is a number"),
        (lambda: Complete("", "a tree"), "Give a Tree"),
        (lambda: Complete("", Venn("A", "B")), "Put from 1"),
        (lambda: Complete("", Venn("A", "B", [Blank(1)])), "four regions"),
        (lambda: Complete("", Table(["", "A"], [["B", 1, Blank(1)]])), "as long as its header"),
        (lambda: Complete("", Grid([Blank(1)], [2], labels={(0, 0): Blank(3)})), "a heading"),
        (lambda: Complete("", Tree(["Red"])), "list of Branches"),
        (lambda: Complete("", VENN.diagram, then={"How many?": 3}), "its Blank"),
        (lambda: Select("", tosses()), "Light the right answer"),
        (lambda: Select("", VENN.diagram._replace(lit={1})), "no Blanks"),
        (lambda: Select("", Grid("AB", "CD", {(2, 2)})), "counted from 0"),
        (lambda: Select("", tosses("HH"), wrong=((Venn("A", "B"), "No."),)), "same diagram"),
        (lambda: OnTheLine("", {"A six": Fraction(1, 6)}), "not a mark"),
        (lambda: OnTheLine("", {"Sure": 2}), "not a mark"),
        (lambda: OnTheLine("", {"Sure": 1}, steps=0), "number of steps"),
    ],
)
def test_an_authors_slip_is_refused_clearly(make, words):
    with pytest.raises(InvalidInput, match=words):
        make()


@pytest.mark.parametrize("question", [GRID, PATHS, LINE])
def test_an_answer_that_is_not_text_is_refused_in_words(question):
    with pytest.raises(InvalidInput, match="as one text"):
        question.mark([1, 2])


def test_one_lit_place_is_still_a_set():
    with pytest.raises(InvalidInput, match="set of places"):
        Select("Shade A only.", Venn("A", "B", lit=0))
