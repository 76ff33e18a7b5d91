from base64 import b64decode
from fractions import Fraction
from math import perm
from xml.etree.ElementTree import fromstring

import pytest

from oddice.base import catalogues
from oddice.base.language import speaking
from oddice.chance.equations import equation
from oddice.chance.workings.working import Step, Working
from oddice.drawing import formulas, workings
from tests.helpers.diagrams import BAG
from tests.helpers.questions import Questions
from tests.helpers.user import parsed

NONE = Fraction(5, 6) ** 5
STEPS = Step("No die is a six.", "(5/6)^5", NONE), Step("Take it from 1.", "1 - (5/6)^5", 1 - NONE)
WORKING = Working("At least one six", "complement", ("complement",), STEPS, BAG)


@pytest.mark.parametrize(
    ("formula", "value", "line"),
    [
        ("6/36", Fraction(1, 6), "6/36 = 1/6 ≈ 16.7%"),
        ("11 / 36", Fraction(11, 36), "11/36 ≈ 30.6%"),
        (None, Fraction(1, 2), "1/2 = 50%"),
        ("C(4,2)/2^4", Fraction(3, 8), "C(4, 2)/2^4 = 3/8 = 37.5%"),
        ("(1/3)/(1/2)", Fraction(2, 3), "1/3 ÷ 1/2 = 2/3 ≈ 66.7%"),
        ("0/36", Fraction(0), "0/36 = 0 = 0%"),
        ("(1/6)^30", Fraction(1, 6**30), "(1/6)^30 ≈ 4.523 * 10^(-24) < 0.000001%"),
        (
            f"1 - {perm(365, 23)}/365^23",
            1 - Fraction(perm(365, 23), 365**23),
            "1 - (4.220 * 10^58)/365^23 ≈ 0.5073 ≈ 50.7%",
        ),
    ],
)
def test_an_answer_says_nothing_twice_and_is_exact_only_where_it_says_so(formula, value, line):
    assert equation(formula, value, is_answer=True) == line


def test_a_long_product_has_dots_only_if_its_factors_follow_a_pattern():
    assert equation("9 * 8 * 7 * 6 * 5 * 4 * 3", Fraction(181440)) == "9 * 8 * ⋯ * 3 = 181440"
    assert "⋯" not in equation("9 * 8 * 7 * 7 * 5 * 4 * 3", Fraction(211680))
    assert equation("8/9*7/8*6/7*5/6*4/5*3/4*2/3", Fraction(2, 9)) == "8/9 * 7/8 * ⋯ * 2/3 = 2/9"


def test_a_number_too_long_for_python_to_write_is_rounded():
    assert equation(None, Fraction(3 * 10**5000)) == "≈ 3.000 * 10^5000"


@pytest.mark.parametrize("language", ["en", "fr", "es"])
def test_the_comma_of_a_binomial_is_neither_a_decimal_nor_a_thousands_mark(language):
    with speaking(catalogues.named(language)):
        (drawn,) = formulas.arithmetic("C(1000,100)")
        thousand = catalogues.named(language).figures("1,000")
    assert [n.text for n in parsed(drawn).select("mfrac[linethickness='0'] > mn")] == [
        thousand,
        "100",
    ]


def test_a_long_line_breaks_only_outside_its_brackets():
    pieces = formulas.arithmetic("(1 - 1/6)^2 * 1/6 + 1/36 + 1/216 = 4/27")
    assert [parsed(piece).text for piece in pieces] == ["(1−16)2×", "16+", "136+", "1216", "=427"]


def test_a_working_in_plain_text_and_as_a_table():
    assert str(WORKING).splitlines() == [
        "At least one six",
        "1. No die is a six. (5/6)^5 = 3125/7776",
        "2. Take it from 1. 1 − (5/6)^5 = 4651/7776 ≈ 59.8%",
    ]
    assert WORKING.to_frame().to_dict("records") == [step._asdict() for step in STEPS]


def test_a_notebook_gets_one_image_that_holds_the_steps_and_the_diagram():
    image = parsed(WORKING._repr_html_()).img
    assert image["alt"] == str(WORKING)
    picture = fromstring(b64decode(image["src"].partition(",")[2]))
    words = {node.text for node in picture.iterfind(".//{*}text")}
    assert {"At least one six", "Take it from 1.", "4,651", "59.8%", "red: 4"} < words


@pytest.mark.parametrize("seed", range(15))
def test_every_method_of_a_random_question_can_be_drawn(seed):
    event = Questions(seed).event().ours
    for method in event.methods:
        working = event.working(method=method)
        assert fromstring(working.svg()).get("aria-label")
        page = parsed(workings.html(working))
        assert len(page.select("li .od-arithmetic")) == len(working.steps)
        assert bool(page.svg) == (working.diagram is not None)
