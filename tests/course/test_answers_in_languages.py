"""Typed answers are read in French and Spanish, whatever the page's language."""

from contextlib import suppress
from fractions import Fraction as F

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from oddice.base.catalogues import named
from oddice.base.errors import InvalidInput
from oddice.base.language import speaking
from oddice.base.messages import local
from oddice.base.numbers import (
    is_share,
    read_number,
    read_whole_number,
    read_within,
    readings,
)
from oddice.base.rounding import Match, best_match
from oddice.course.questions import Chance, Number

LANGUAGES = ("en", "fr", "es")
SPELLINGS = {
    F(1, 6): (
        "1 sur 6|une chance sur six|1 chance sur 6|un sixième|Un sixieme|une fois sur six|"
        "1 de cada 6|uno de cada seis|una de seis|un sexto|la sexta parte|1 entre 6|1 sobre 6|"
        "una vez de cada seis|1 dividido por 6|1 divisé par 6|P(gagner) = 1 sur 6|"
        "6/36 = un sexto|0,16 periódico|1 en 6|1 cas parmi 6|environ 1 sur 6"
    ),
    F(1, 2): (
        "la moitié|un demi|une chance sur deux|moitié-moitié|cinquante pour cent|la mitad|"
        "un medio|mitad y mitad|el 50 %|un cincuenta por ciento|zéro virgule cinq|cero punto cinco"
    ),
    F(1, 3): "un tiers|le tiers|un tercio|la tercera parte|0,3 périodique",
    F(2, 3): "deux tiers|les deux tiers|dos tercios|dos terceras partes|2 tercios",
    F(1, 4): "0,25|0'25|un quart|un cuarto|cero coma veinticinco|vingt-cinq centièmes",
    F(1, 20): "zéro virgule zéro cinq|un vingtième|un veinteavo|cinco centésimas",
    F(3, 25): "12 %|12\u202f%|12 pour cent|douze pourcent|doce por ciento|un 12 por 100",
    F(3, 200): "un virgule cinq pour cent|uno coma cinco por ciento",
    F(1, 100): "un pour cent|un por ciento|un sur cent|un centième|uno de cada cien",
    F(1, 36): "un trente-sixième|un treintaiseisavo|un treinta y seis avo|1 sur trente-six",
    F(11, 36): "onze trente-sixièmes|once treintayseisavos|once de cada treinta y seis",
    F(5, 16): "cinq seizièmes|cinco dieciseisavos|5 chances sur 16",
    F(930, 7776): "930 sur 7 776|930 de cada 7.776|930 lancers sur 7\u00a0776",
    F(129, 10**6): "0,000 129|environ 1,29 × 10^-4",
    F(7, 2): "3,5|3'5|trois et demi|tres y medio|3 virgule 5|sept demis",
    F(41, 2): "vingt et demi|veinte y medio",
    F(1296, 1000): "1,296 fois|uno coma doscientos noventa y seis",
    7776: (
        "7 776|7\u202f776|7\u00a0776 lancers|7.776 tiradas|unas 7776 formas|7776 environ|"
        "sept mille sept cent soixante-seize|siete mil setecientos setenta y seis"
    ),
    10**6: "1.000.000|1 000 000|un million|un millón",
    2000: "2 mil|deux mille",
    216: "deux cent seize|doscientas dieciséis",
    97: "quatre-vingt-dix-sept|nonante-sept|noventa y siete",
    80: "quatre-vingts|huitante|ochenta",
    71: "soixante et onze|septante et un|setenta y uno",
    21: "vingt et un|vingt-et-une façons|veintiún puntos",
    11: "onze|once|once veces",
    1: "un|une|uno|1 dé|un dado|certaine|c'est sûr|seguro|suceso seguro",
    0: "zéro|cero|aucune|ninguno|aucune chance|imposible|événement impossible",
    -3: "moins trois|menos 3",
}
CASES = [(text, value) for value, texts in SPELLINGS.items() for text in texts.split("|")]


@pytest.mark.parametrize(("text", "value"), CASES)
def test_a_spelling_has_one_value_on_every_page(text, value):
    for code in LANGUAGES:
        with speaking(named(code)):
            assert read_number(text) == value


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("7,776", [7776, F(7776, 1000)]),
        ("7.776", [F(7776, 1000), 7776]),
        ("8'444", [8444, F(8444, 1000)]),
        ("1,296 veces", [F(1296, 1000), 1296]),
        ("0,125", [F(1, 8)]),
        ("7 776", [7776]),
        ("7 coma 776", [F(7776, 1000)]),
        ("once", [11, 1]),
    ],
)
def test_a_text_of_two_meanings_is_right_for_both(text, values):
    assert [reading.value for reading in readings(text)] == values
    assert all(Number("?", value).mark(text).right for value in values)


def test_a_field_settles_two_meanings_by_its_range_or_asks():
    assert read_within("8,444", 1, 20) == read_within("8.444", 1, 20) == F(8444, 1000)
    assert read_within("12,125 %", 0, 1) == F(12125, 10**5)
    assert read_within("7.776", 100, 10_000) == 7776
    assert read_within("0.16 recurring", 0, 1) == F(1, 6)
    with pytest.raises(InvalidInput, match="two ways"):
        read_within("7,776", 0, 10_000)


def test_a_count_is_never_guessed():
    texts = ("7.776", "7 776", "1,000", "mille", "doce")
    assert [read_whole_number(t, "A count", 0, 9999) for t in texts] == [7776, 7776, 1000, 1000, 12]
    for text in ("1.000", "once"):
        with pytest.raises(InvalidInput, match="two ways"):
            read_whole_number(text, "A count", 0, 9999)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 contre 5", "ratio"),
        ("1 a 5", "ratio"),
        ("1 sur 0", "0 at the bottom"),
        ("2 fois 300", "Work it out"),
        ("6 por 6", "Work it out"),
        ("1/5 = un sexto", "not equal"),
        *((text, "not a number") for text in ("deux trois", "la mitad de 10", "dos 300")),
        *((text, "not a number") for text in ("about once", "once in 6", "beaucoup", "1,296 mil")),
    ],
)
def test_what_is_no_number_is_not_taken_for_one(text, message):
    with pytest.raises(InvalidInput, match=message):
        read_number(text)


def test_shares_and_roundings_count_as_in_english():
    assert all(map(is_share, ("12 pour cent", "1 de cada 6", "la moitié", "imposible")))
    assert not any(map(is_share, ("doce", "0,3", "7 776 lancers")))
    assert (
        best_match(readings("1 sur 8,4"), F(930, 7776))
        == best_match(readings("31 por ciento"), F(5, 16))
        == Match.ROUNDED
    )
    assert Chance("?", F(1, 6), mistakes={F(1, 3): "No."}).mark("un tercio").reply == "No."


def test_a_refusal_is_said_in_the_pages_language():
    with pytest.raises(InvalidInput) as refused:
        read_number("beaucoup")
    with speaking(named("fr")):
        assert "pas un nombre" in local(str(refused.value)) and "0,25" in local(str(refused.value))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(0, 10**7), st.integers(0, 5), st.sampled_from(LANGUAGES), st.booleans())
def test_any_number_that_a_page_shows_can_be_typed_back(digits, places, code, is_percentage):
    units, decimals = divmod(digits, 10**places)
    english = f"{units:,}" + (f".{decimals:0{places}}" if places else "") + "%" * is_percentage
    value = F(digits, 10**places) / (100 if is_percentage else 1)
    with_points = english.translate(str.maketrans(",.", ".,"))
    for text in (named(code).figures(english), with_points):
        assert best_match(readings(text), value) == Match.EXACT


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(sorted({w for t, _ in CASES for w in t.split()})), max_size=5))
def test_any_words_are_a_number_or_a_polite_refusal(words):
    text = " ".join(words)
    with suppress(InvalidInput):
        assert best_match(readings(text), read_number(text)) == Match.EXACT
