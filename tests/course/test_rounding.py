"""What earns the mark, what is wrong, and what is asked about at no cost."""

import random
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, Inexact, localcontext
from fractions import Fraction as F

import pytest

from oddice import read_number
from oddice.base.errors import InvalidInput
from oddice.course.questions import Chance, Number
from oddice.course.typed_keys import TypedNumber


def said(question, text):
    try:
        return "right" if question.mark(text).right else "wrong"
    except InvalidInput as asked:
        return str(asked)


def typed(key):
    value = read_number(key)
    return TypedNumber("?", int(value) if value.denominator == 1 else value, typed=key)


def ends_within_three_figures(value):
    with localcontext(prec=3) as context:
        context.clear_flags()
        context.divide(value.numerator, value.denominator)
        return not context.flags[Inexact]


def test_only_the_exact_answer_or_its_right_rounding_earns_the_mark():
    rng, earned = random.Random(20), []
    for _ in range(600):
        bottom = rng.choice([2, 3, 4, 7, 8, 16, 20, 36, 40, 200, 216, 7776])
        value = F(rng.randint(1, bottom * rng.choice([1, 1, 30])), bottom) * rng.choice([1, 1, -1])
        scale, sign = rng.choice([(1, ""), (100, "%"), (100, "\u00a0%")])
        full = Decimal(value.numerator * scale) / value.denominator
        step = Decimal(10) ** -rng.randint(0, 4)
        rounded = full.quantize(step, ROUND_HALF_UP)
        question = (Chance if 0 < value < 1 else Number)("?", value)
        for number in {full.quantize(step, ROUND_DOWN), rounded, rounded + step, rounded - step}:
            figures = len(number.as_tuple().digits)
            may_round = figures >= 2 and not ends_within_three_figures(value)
            is_right = number == full or (may_round and number == rounded)
            text = f"{number:f}".replace(".", rng.choice(".,")) + sign
            assert (said(question, text) == "right") == is_right, (value, text)
            if number and number == rounded:
                assert said(question, text) != "wrong", (value, text)
            earned.append(is_right)
    assert 300 < sum(earned) < len(earned) - 300


@pytest.mark.parametrize(
    ("answer", "texts", "reply"),
    [
        (F(21, 2), "10|11", "no rounding"),
        (12.5, "12|13", "no rounding"),
        (0.1 * 125, "13", "no rounding"),
        (F(1, 8), "0.13|0,12|13 %|0.12...", "no rounding"),
        (F(1, 6), "0.166|16.6%|0,16", "how you rounded"),
        (F(5, 16), "0.312", "how you rounded"),
        (F(1, 6), "0.2", "another digit"),
        (123.456, "120", "another digit"),
        (F(11, 36), "0.3...", "another digit"),
        (1 / 3, "1/3|0.33", "right"),
        (0.1 * 3, "0.3", "right"),
        (F(1, 7), "0.142...|0.14…|14.2...%|0.143...", "right"),
        (F(1, 4), "0.25...", "right"),
        (F(1, 7), "0.141...|0.15...", "wrong"),
        (50, "50%|50 %|50 per cent|%50|cinquante pour cent", "leave out the %"),
        (50, "40%|0.5", "wrong"),
        (1, "50/50", "wrong"),
    ],
)
def test_what_is_said_to_an_answer(answer, texts, reply):
    for text in texts.split("|"):
        assert reply in said(Number("?", answer), text), text


@pytest.mark.parametrize(
    ("key", "texts", "reply"),
    [
        ("10.5", "10|11", "no rounding"),
        ("12,5", "12|13", "no rounding"),
        ("12,5", "12.5|25/2|douze et demi", "right"),
        ("12.5%", "13%", "no rounding"),
        ("50", "50%", "Do you mean 50? Then leave out"),
        ("30%", "30|30,0|treinta", "Do you mean 30%? Then add"),
        ("30%", "0.3|3/10|30 %", "right"),
        ("30%", "40|3", "wrong"),
        ("100%", "100", "add the %"),
        ("150 %", "150", "add the %"),
        ("3/10", "30", "add the %"),
        ("2.5", "250", "wrong"),
        ("30.6%", "11/36|0.3056", "Round it to 3"),
        ("0.17", "1/6", "Round it to 2"),
        ("0.17", "1/5", "wrong"),
        ("0.3...", "1/3|0.33", "right"),
        ("0.142...", "1/7|0.142", "right"),
        ("0.142...", "1/6", "wrong"),
        ("50/50", "1/2|evens", "right"),
    ],
)
def test_what_is_said_under_a_teachers_own_key(key, texts, reply):
    for text in texts.split("|"):
        assert reply in said(typed(key), text), text


def test_a_number_whose_unit_is_per_cent_takes_the_sign():
    question = Number("?", 50, unit="%")
    assert [said(question, text) for text in ("50", "50%", "40%")] == ["right", "right", "wrong"]


SPELLINGS = {
    F(1, 2): (
        "50/50|50-50|50:50|50 : 50|50–50|50%-50%|fifty-fifty|Fifty/fifty|a 50/50 chance|"
        "fifty\u2011fifty|cinquante\u2011cinquante|50/50 (1/2)|1/2 = 50/50"
    ),
    1: "50 out of 50",
    F(1, 3): "0.3...|0.33…|0,333...|.3..|0.3 ...|33.3...%|33.3%...|1/3rd|0.33... = 1/3",
    F(1, 6): (
        "0.16...|0.1666…|1/6th|1/6 th|1/6ᵗʰ|one\u2011sixth|1/6e|1/6ème|1/6º|1/6 or 0.167|"
        "\u200e1/6\u200b|1\u00a0in\u20096|\ufeff1/6"
    ),
    F(2, 3): "0.6...|2/3rds|two\u2010thirds",
    F(4, 33): "0.1212...",
    F(1, 7): "0.142857...|one seventh",
    F(142, 1000): "0.142...",
    F(11, 36): (
        "0.305...|11/36 (30.6%)|11/36(0.306)|30.6% (11/36)|11/36 = 0.306|11/36 (about 31%)|"
        "11/36 (= 0.305...)|11/36 soit 30,6 %|11/36 = 0.31 (2 d.p.)|11/36ths|P = 11/36 (30.6%)"
    ),
    F(306, 1000): "0.306 (3 s.f.)|0.306 to 3dp",
    -3: "|".join(dash + "3" for dash in "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\uff0d\x1e"),
}


@pytest.mark.parametrize("value", SPELLINGS, ids=str)
def test_what_a_student_means(value):
    texts = SPELLINGS[value].split("|")
    assert {text: read_number(text) for text in texts} == dict.fromkeys(texts, value)


@pytest.mark.parametrize("text", ["11/36 (33%)", "11/36 = 0.4", "1/6 or 2/6"])
def test_parts_that_disagree_are_asked_about(text):
    assert "not equal" in said(Chance("?", F(11, 36)), text)


@pytest.mark.parametrize("text", ["1/6(1/6)", "6th", "1/6 (or not)", "50:60"])
def test_what_only_looks_like_an_answer_is_refused(text):
    with pytest.raises(InvalidInput):
        read_number(text)


@pytest.mark.parametrize(
    ("key", "texts", "reply"),
    [
        ("0.17", "0.167|16.7%|0.1666...|0.165", "Round it to 2"),
        ("33%", "33.3%|0.333", "Round it to 2"),
        ("0.25", "0.251", "Round it to 2"),
        ("2.0", "1.96", "Round it to 2"),
        ("10%", "9.6%", "Round it to 1 significant figure."),
        ("-0.17", "-0.167", "Round it to 2"),
        ("0.17", "0.175|0.164|-0.167", "wrong"),
        ("0.3", "1/3|0.25", "wrong"),
        ("12", "11.8", "wrong"),
        ("0.3333", "1/3|0.33|0.33333", "right"),
        ("0.1667", "1/6|0.17|0.16667", "right"),
        ("0.6666", "2/3|0.67", "right"),
        ("0.3125", "0.3126|0.3124|1/3", "wrong"),
        ("0.142...", "0.14|0.143|0.1429|14.3%", "right"),
        ("-0.142...", "-0.143|-1/7", "right"),
        ("0.142...", "0.144|0.1431|0.15|-0.143", "wrong"),
    ],
)
def test_an_answer_more_exact_than_a_teachers_key_costs_nothing(key, texts, reply):
    for text in texts.split("|"):
        assert reply in said(typed(key), text), text


@pytest.mark.parametrize("answer", [12.5, F(50, 3), 30, 0.3])
@pytest.mark.parametrize("text", ["12", "13", "16.6", "17", "30", "20", "3000"])
def test_where_the_unit_is_per_cent_the_sign_changes_nothing(answer, text):
    question = Number("?", answer, unit="%", mistakes={20: "No."})
    assert said(question, text + "%") == said(question, text)
    assert question.mark("20%").reply == "No."


@pytest.mark.parametrize(
    ("question", "texts", "reply"),
    [
        (Number("?", 30, unit="%"), "0.3|3/10", "as a percentage"),
        (Number("?", F(50, 3), unit="%"), "1/6|0.167", "as a percentage"),
        (Number("?", 30, unit="%"), "0.4|0.3%", "wrong"),
        (Number("?", 12.5), "12%", "leave out the %"),
        (typed("0.3"), "30", "add the %"),
        (typed("12.5%"), "13", "add the %"),
    ],
)
def test_a_percentage_in_the_wrong_form_is_asked_about(question, texts, reply):
    for text in texts.split("|"):
        assert reply in said(question, text), text


@pytest.mark.parametrize("ask", [lambda key: Chance("?", F(key)), typed])
def test_only_the_certain_is_1_and_only_the_impossible_is_0(ask):
    for key, texts in {"7775/7776": "100%|1.0|1,00", "1/7776": "0%|0.000"}.items():
        for text in texts.split("|"):
            assert "another digit" in said(ask(key), text), text
    assert said(ask("7775/7776"), "99.99%") == said(ask("1"), "100%") == "right"
    assert said(ask("1/6"), "0") == said(ask("1/6"), "0%") == "wrong"


ENGLISH = {
    "1-in-6": F(1, 6),
    "one\u2011in\u2011thirty-six": F(1, 36),
    "minus 2.5": F(-5, 2),
    "negative two and a half": F(-5, 2),
    "minus a half": F(-1, 2),
    "fifty": 50,
    "seventy five per cent": F(3, 4),
    "ten and a half": F(21, 2),
    "2 and three quarters": F(11, 4),
    "twenty\u2011one": 21,
}


def test_english_words_are_read():
    assert {text: read_number(text) for text in ENGLISH} == ENGLISH
    assert said(Chance("?", F(1, 3)), "33...%") == said(Chance("?", F(2, 3)), "66…%") == "right"


@pytest.mark.parametrize("text", ["thirty-sixth", "five thirty-sixths", "5 minus 2", "forty ten"])
def test_english_words_are_not_misread(text):
    with pytest.raises(InvalidInput):
        read_number(text)
