"""Spaces, and all that is made from them, as pictures and tables."""

from xml.etree import ElementTree

import pytest
from matplotlib.figure import Figure

from oddice import OddiceError, Space, die, joint

s, huge = Space(die(6), times=2), Space(die(6), times=40)
bag = Space.draw({"red": 5, "<b>": 3}, 2)
six = s.count(6) >= 1


@pytest.mark.parametrize(
    ("thing", "words"),
    [
        (bag, ["2 draws from 8, not put back", "<b>", "× 3"]),
        (Space(die(20)).then(die), ["20", "…", "1/20", "and 1 more part"]),
        (bag[0], ["The first draw", "5/8 (62.5%)"]),
        (six, ["At least one six", "2 dice with 6 sides", "11/36 (30.6%)"]),
        (six.times(3), ["How often “at least one six” happens in 3 trials"]),
        (joint(s.lowest(), s.highest()), ["The lowest", "2/36", "Correlation: 0.48"]),
        (joint(bag[0], bag[1]), ["<b>", "20/56"]),
        (joint(s[0] ** 40 + s[1], s[0] * 0), ["Neighbouring values share a square."]),
        ((s[0] == 6).wait(), ["0.87% of waits are longer than 26. The mean wait is 6."]),
        ((s[0] > 0).wait(), ["The mean wait is 1."]),
        ((huge.sum() == 40).wait(), ["too small to draw"]),
        (huge.map(sum).named("mine"), ["Mine", "sample()"]),
        (huge.map(sum).named("mine") > 3, ["Mine is more than 3", "sample()"]),
        (joint(huge.map(sum).named("mine"), huge[0]), ["Mine, together with", "sample()"]),
    ],
)
def test_it_draws_itself(thing, words):
    texts = ElementTree.fromstring(thing._repr_svg_()).findall(".//{*}text")
    shown = " ".join(text.text for text in texts)
    assert [one for one in words if one not in shown] == []


def test_the_tables_add_up():
    assert bag.to_frame()["fraction"].tolist() == ["20/56", "15/56", "15/56", "6/56"]
    assert six.to_frame()["chance"].sum() == pytest.approx(11 / 36)
    assert list(joint(s[0], s[0]).to_frame())[:2] == ["first", "second"]
    wait = six.wait()
    row = wait.to_frame().iloc[2].tolist()
    assert row == pytest.approx([3, wait.exactly(3), wait.at_least(3), wait.at_most(3)])
    with pytest.raises(OddiceError, match="sample"):
        huge.to_frame()


def test_a_bubbles_area_follows_its_chance():
    (discs,) = joint(bag[0], bag.count("red")).plot(Figure().subplots()).collections
    assert discs.get_offsets().tolist() == [[0, 1], [0, 2], [1, 0], [1, 1]]
    assert 20 * discs.get_sizes() / max(discs.get_sizes()) == pytest.approx([15, 20, 6, 15])


def test_words_keep_the_order_in_which_they_were_given():
    colours = ["red", "blue", "green"]
    draws = Space.draw(dict.fromkeys(colours, 9), 6)
    assert list(draws[0].distribution) == list(draws[1].given(draws[0] == "blue")) == colours
