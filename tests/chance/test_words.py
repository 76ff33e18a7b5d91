"""Distributions whose results are words, and powers."""

from fractions import Fraction
from xml.etree import ElementTree

import pandas as pd
import pytest
from matplotlib.figure import Figure

from oddice import Distribution, OddiceError, Space, die

d6, colours = die(6), Distribution({"red": 2, "blue": 1})


def test_words_have_chances():
    assert colours.chance_of("red") == colours.exactly("red") == Fraction(2, 3)
    assert colours.chance_of({"blue", "green"}) == colours.ties("blue") == Fraction(1, 3)
    assert colours.ties(colours) == Fraction(5, 9)
    assert dict(colours.given("blue")) == {"blue": 1}
    assert colours.mode == "red"
    assert set(colours.sample(50, seed=1)) == {"red", "blue"}
    assert colours.fit({"red": 30, "blue": 30}).statistic == pytest.approx(7.5)


def test_a_map_leads_to_words_and_back():
    assert d6.map(lambda face: "red" if face > 2 else "blue") == colours
    assert colours.map({"red": 3, "blue": d6}).mean == Fraction(19, 6)
    assert list(d6.map({1: "again"})) == [2, 3, 4, 5, 6, "again"]
    assert d6.map(str).given(["1", "2"])["2"] == Fraction(1, 2)
    assert Space(d6, d6).map(lambda faces: f"{faces[0]}{faces[1]}").distribution.mode == "11"


@pytest.mark.parametrize(
    "ask",
    [
        *(lambda d: d + 1, lambda d: d6 * d, lambda d: 2 @ d, lambda d: d**2, abs, lambda d: -d),
        *(lambda d: d.mean, lambda d: d.variance, lambda d: d.sd, lambda d: d.median),
        *(lambda d: d.at_least(2), lambda d: d.at_most("red"), d6.beats, lambda d: d.beats(1)),
    ],
)
def test_words_have_no_arithmetic_and_no_order(ask):
    for words in (colours, d6.map({1: "blue"})):
        with pytest.raises(OddiceError, match=r'"blue" is a word.*map'):
            ask(words)


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: Distribution(pd.Series(["1", "2", "2"]).value_counts()), "look like numbers"),
        (lambda: Distribution(["1", "2,5", "n/a"]), "look like numbers"),
        (lambda: Space.draw(["1", "2"]), "look like numbers"),
        (lambda: d6.fit({"1": 9, "2": 11}), "Did you mean 1"),
        (lambda: d6.chance_of("red"), "are numbers"),
        (lambda: colours.exactly(1), "are words"),
        (lambda: colours.ties("Red"), 'Did you mean "red"'),
        (lambda: d6 ** Fraction(1, 2), "whole number"),
        (lambda: d6**10**9, "100 digits"),
        (lambda: (d6 - 1) ** -1, "divisor"),
    ],
)
def test_a_slip_is_refused(slip, advice):
    with pytest.raises(OddiceError, match=advice):
        slip()


def test_the_ranks_of_cards_are_words():
    assert Distribution(list("A23456789TJQK"))["2"] == Fraction(1, 13)


def test_a_power_takes_a_distribution_on_either_side():
    assert list(die(3) ** 2) == [1, 4, 9]
    assert list(2 ** -die(2)) == [Fraction(1, 4), Fraction(1, 2)]
    assert (die(2) ** die(2))[1] == Fraction(1, 2)


def test_a_table_of_words_has_no_tails_and_keeps_their_capitals():
    assert colours.rows()[:2] == [
        ["result", "chance", "fraction", "percent"],
        ["red", 2 / 3, "2/3", "66.7%"],
    ]
    heads = Space(["H", "T"], times=2).count("H").distribution
    assert heads.rows()[0][0] == "the number of times H comes up"
    assert heads.describe().startswith("The number of times H comes up: values run from 0 to 2")


def test_a_word_is_drawn_as_text():
    odd = Distribution(["$^$", "<b>&"])
    assert {"$^$", "<b>&"} <= set(ElementTree.fromstring(odd.svg("$^$")).itertext())
    ax = odd.plot(Figure().subplots())
    Distribution(["new", "<b>&"]).plot(ax)
    ax.figure.draw_without_rendering()
    assert [label.get_text() for label in ax.get_xticklabels()] == [r"\$^\$", "<b>&", "new"]
    assert [round(bar.get_center()[0]) for bar in ax.patches] == [0, 1, 2, 1]
