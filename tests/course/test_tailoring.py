import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from oddice.base.errors import InvalidInput
from oddice.course.own_questions import OwnQuestion
from oddice.course.tailoring import Tailoring
from oddice.course.work.outline import needs, outline
from oddice.drawing.prose import inline, plain, prose
from tests.helpers.paths import FIXTURES

SHARE = OwnQuestion(
    "own-a", "number", "What share is left?", "5/16", hint="Count.", after="predict"
)
COLOUR = OwnQuestion("own-b", "choice", "Which?", "Turquoise", ("Vermilion", "Turquoise"))
WHY = OwnQuestion("own-c", "written", "Warum? 🎲", after="warm-up")
TAILORING = Tailoring(2, frozenset({"roll-few", "play"}), (SHARE, COLOUR, WHY))


def ids(tailoring):
    return [step.id for step in outline(tailoring)]


def packed(fields, version=1):
    return f"{version}.{urlsafe_b64encode(zlib.compress(json.dumps(fields).encode())).decode()}z"


def test_questions_take_their_places_and_left_out_steps_go():
    assert ids(TAILORING)[:6] == [
        "warm-up",
        "own-c",
        "predict",
        "own-a",
        "roll-many",
        "compare-many",
    ]
    assert ids(TAILORING)[-2:] == ["check-4", "own-b"] and "play" not in ids(TAILORING)
    assert outline(TAILORING)[-1].title == "Teacher’s question 3"


def test_a_question_keeps_its_place_when_the_step_before_it_goes():
    assert ids(Tailoring(2, frozenset({"predict"}), (SHARE,)))[:3] == [
        "warm-up",
        "own-a",
        "roll-few",
    ]


def test_a_step_needs_an_experiment_but_not_a_prediction_that_it_recalls():
    assert needs(7)["truth"] == ("experiment",)
    assert "explain" in ids(Tailoring(1, frozenset({"predict"})))
    assert "own-table" not in ids(Tailoring(5, frozenset({"experiment"})))


def test_a_link_of_version_1_opens_whole():
    link = (FIXTURES / "tailored-link-v1.txt").read_text("utf-8")
    assert Tailoring.unpack(link) == TAILORING


def test_a_link_is_short_and_shows_no_answer():
    link = TAILORING.link("https://school.example/dice/")
    page, _, data = link.partition("#t=1.")
    assert page == "https://school.example/dice/lessons/2" and len(link) < 400
    assert b"Turquoise" not in link.encode() + urlsafe_b64decode(data[:-1] + "==")
    assert Tailoring.unpack(f" {link}). ") == TAILORING


def test_no_cut_or_slip_in_a_link_is_misread():
    text = TAILORING.packed()
    cuts = [text[:n] for n in range(len(text))]
    slips = [text[:n] + "AB"[text[n] == "A"] + text[n + 1 :] for n in range(2, len(text) - 2)]
    for damaged in cuts + slips:
        try:
            assert Tailoring.unpack(damaged) == TAILORING
        except InvalidInput as error:
            assert "damaged or cut short" in str(error)


@pytest.mark.parametrize(
    "fields",
    [
        None,
        [9, [], []],
        [2, [[1]], []],
        [2, [], [["warm-up", "written", "Q", "", [], "", ""]]],
        [2, [], [["own-a", "written", 5, "", [], "", ""]]],
        [2, [], [["own-a", "written", "Q", "", [], "", ""]] * 2],
        [2, ["x" * 1_000_000], []],
    ],
    ids=range(7),
)
def test_a_link_that_holds_something_else_is_refused(fields):
    with pytest.raises(InvalidInput, match="damaged"):
        Tailoring.unpack(packed(fields))


def test_a_newer_link_says_so():
    with pytest.raises(InvalidInput, match="newer oddice"):
        Tailoring.unpack(packed([2, [], []], version=3))


PIECES = [
    "<b>",
    "&amp;",
    "$1$",
    "*a*",
    "[1 2]",
    "![x](a.png)",
    "# ",
    "1. ",
    "\\",
    "`",
    "> ",
    "é",
    "|",
]


@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=6).map("".join))
def test_her_text_stays_text(text):
    text = " ".join(text.split())
    question = OwnQuestion("own-a", "choice", text, text, (text, "other"), hint=text).asked()
    for html in (prose(question.prompt), inline(question.hint), inline(question.answer)):
        page = BeautifulSoup(html, "html.parser")
        assert page.get_text() == text and {tag.name for tag in page.find_all()} <= {"p"}
    assert question.wording == question.key == text
    assert question.mark(plain(question.answer)).right and not question.mark("other").right


@pytest.mark.parametrize(
    ("key", "right", "wrong"),
    [("5/16", "0.31", "0.4"), ("30%", "3/10", "3"), ("12", "12.0", "13"), ("0,25", "1/4", "52")],
)
def test_her_number_is_marked_like_the_courses(key, right, wrong):
    question = OwnQuestion("own-a", "number", "Q", key).asked()
    assert question.mark(right).right and not question.mark(wrong).right


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        (("number", " ", "1"), "Type your question"),
        (("number", "Q", ""), "Type the right answer"),
        (("number", "Q", "1,296"), "two ways"),
        (("written", "Q" * 501), "500 characters"),
        (("choice", "Q", "a", ("a",)), "from 2 to 6"),
        (("choice", "Q", "a b", ("a b", "a  b")), "the same"),
        (("choice", "Q", "", ("a", "b")), "which option is right"),
    ],
)
def test_a_question_that_could_not_be_marked_is_refused(fields, words):
    with pytest.raises(InvalidInput, match=words):
        OwnQuestion("own-a", *fields)
