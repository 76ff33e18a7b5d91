from contextlib import suppress
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import oddice
from oddice.base.errors import InvalidInput
from oddice.base.numbers import read_number, read_whole_number, readings
from oddice.base.rounding import Match, best_match
from oddice.course.questions import Chance, Choice, Number, OneOf, Verdict, Why

SPELLINGS = {
    F(5, 16): (
        "5/16|10/32|.3125|0,3125|,3125|31.25 %|31,25%|5 in 16|5 out of 16| 5 / 16 |5÷16|"
        "p = 5/16|P(win)=0.3125|31.25 per cent|five in sixteen|a 5 in 16 chance|5/16.|31 1/4 %|"
        "3.125e-1|5\N{FRACTION SLASH}16|\N{FULLWIDTH DIGIT FIVE}/16|0·3125"
    ),
    F(1, 2): "½|a half|half|one half|50%|0.50|1 of 2",
    F(3, 2): "1½|1 1/2|1,5",
    F(2, 3): "two thirds|two-thirds",
    7776: "7776|7,776|7 776|7.776|7'776|7776 rolls|7776.0|about 7,776 ways",
    F(930, 7776): "930/7,776|930 in 7 776|155/1296|930 rolls out of 7776",
    F(1000, 7776): "1 000/7 776",
    7: "7|Seven|07|+7|7.|14/2",
    -3: "-3|−3|- 3",
}


@pytest.mark.parametrize(
    ("text", "value"), [(t, value) for value, texts in SPELLINGS.items() for t in texts.split("|")]
)
def test_an_answer_counts_in_any_ordinary_spelling(text, value):
    assert best_match(readings(text), value) == Match.EXACT


@pytest.mark.parametrize(
    ("text", "value", "fit"),
    [
        ("0.31", F(5, 16), Match.ROUNDED),
        ("0.312", F(5, 16), Match.ROUGH),
        ("0.313", F(5, 16), Match.ROUNDED),
        ("31%", F(5, 16), Match.ROUNDED),
        ("0.166", F(1, 6), Match.ROUGH),
        ("1 in 8.4", F(930, 7776), Match.ROUNDED),
        ("72", F(930 * 600, 7776), Match.ROUNDED),
        ("0.3", F(5, 16), Match.ROUGH),
        ("0.66", F(2, 3), Match.ROUGH),
        ("0.32", F(5, 16), Match.NO),
        ("0.310", F(5, 16), Match.NO),
        ("1/3", F(5, 16), Match.NO),
        ("0", F(1, 7776), Match.NO),
        ("869.6", 870, Match.NO),
        ("8.7e2", 871, Match.NO),
    ],
)
def test_rounding_counts_from_two_figures_and_never_for_a_count(text, value, fit):
    assert best_match(readings(text), value) == fit


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("  ", "Type your answer"),
        ("1/0", "0 at the bottom"),
        ("5:11", "ratio"),
        ("6/36 = 1/5", "not equal"),
        (0.5, "as text"),
        ("3+4", "Work it out"),
        ("6²", "Work it out"),
        ("9**9**9", "not a number"),
        ("1e999999999", "not a number"),
        ("nan", "not a number"),
        ("1 2 3", "not a number"),
        ("print(1)", "not a number"),
        ("9" * 1000, "too long"),
    ],
)
def test_what_is_not_a_number_is_refused_with_its_cause(text, message):
    with pytest.raises(InvalidInput, match=message):
        read_number(text)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("0123456789 .,/%-e½²inof", max_size=12) | st.text(max_size=12))
def test_any_text_is_a_number_or_a_polite_refusal(text):
    with suppress(InvalidInput):
        assert isinstance(read_number(text), F)
        assert best_match(readings(text), read_number(text)) == Match.EXACT


def test_a_typical_mistake_gets_its_own_reply_in_any_spelling():
    question = Chance("?", F(11, 36), mistakes={F(1, 3): "Counted twice."})
    assert question.mark("30.6%") == Verdict(True)
    assert question.mark("2/6") == question.mark("0.33") == Verdict(False, "Counted twice.")
    assert question.mark("0.9") == Verdict(False)


def test_a_rounding_that_fits_both_the_answer_and_a_mistake_is_right():
    question = Chance("?", F(5, 36), mistakes={F(3, 21): "No."})
    assert question.mark("14%") == Verdict(True)
    assert question.mark("14.3%") == question.mark("1/7") == Verdict(False, "No.")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *((t, F(129, 10**6)) for t in ("1.29 × 10^-4", "1,29x10^(-4)", "1.29 × 10⁻⁴")),
        *((t, F(1, 3)) for t in ("0.3 recurring", "0.3r", "33.3% recurring", "0.(3)")),
        *((t, F(1, 6)) for t in ("0.16\u0307", "0.1(6)", "0.16 recurring", "6/36 = 1/6")),
        *((t, F(1, 7)) for t in ("0.1\u030742857\u0307", "0.142857 recurring")),
        *((t, F(11, 36)) for t in ("11/36 ≈ 30.6%", "P = 1 - 25/36 = 11/36", "0.31 = 11/36")),
        *((t, F(1, 2)) for t in ("evens", "An even chance", "fifty-fifty")),
        ("0.27 recurring", F(3, 11)),
        ("%30.6", F(306, 1000)),
        ("certain", 1),
        ("impossible", 0),
    ],
)
def test_the_likeliest_reading(text, value):
    assert oddice.read_number(text) == value


@pytest.mark.parametrize("text", ["lots", "2.5", "1/0", "3:4", "100%", "certain", "", "-1", "3+4"])
def test_a_whole_number_field_asks_only_for_a_whole_number(text):
    with pytest.raises(InvalidInput, match=r"^A count .* whole number from 0 to 9,999"):
        read_whole_number(text, "A count", 0, 9999)


def test_a_whole_number_in_any_spelling():
    texts = ("1,250", "1.250", " 1250 ", "seven")
    assert [read_whole_number(t, "A count", 0, 9999) for t in texts] == [1250, 1250, 1250, 7]


def test_a_mistake_that_happens_to_be_the_answer_is_the_answer():
    assert Number("?", 5, mistakes={5: "No."}).mark("5").right


@pytest.mark.parametrize(
    ("text", "chance"), [("30.6", F(11, 36)), ("45", F(11, 36)), ("0.39", F(30, 7776))]
)
def test_a_percentage_without_its_sign_is_not_an_attempt(text, chance):
    with pytest.raises(InvalidInput, match=f"Do you mean {text}%"):
        Chance("?", chance).mark(text)


def test_choices_and_written_answers():
    choice = Choice("?", {"**Yes**": "Good.", "No": "Look again."}, "**Yes**")
    assert choice.mark(choice.key) == Verdict(True, "Good.")
    assert choice.mark("No") == Verdict(False, "Look again.")
    assert Why("?").mark("Dice have no memory.").right is None
    with pytest.raises(InvalidInput, match="sentence"):
        Why("?").mark("idk")


@pytest.mark.parametrize(
    "make",
    [
        lambda: Number("?", "5/16"),
        lambda: Number("?", float("nan")),
        lambda: Chance("?", 2),
        lambda: Choice("?", {"a": ""}, "b"),
        lambda: OneOf([]),
    ],
)
def test_an_author_is_told_of_a_question_that_cannot_be_answered(make):
    with pytest.raises(InvalidInput):
        make()
