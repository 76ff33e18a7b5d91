"""A win as an event says where each die goes, and can be worked out."""

from fractions import Fraction

import pytest

from oddice.base.errors import IllegalMove
from oddice.odicey import Position

CASES = [
    ("r1r2b3w4./...../...../...../b6....", "port port", "a 5 for e1", 11),
    ("r1r2b3w4./...../...../...../b6....", "c1 port", "a 3 for c1 and a 5 for e1", 2),
    ("r4r4r4../...../..w1../...../.....", "port port", "a double 4 for d1 and e1", 1),
    ("r1r2b3w4./...../b6.r6b6r6/...../.....", "port port", "a 6 for b3, or a 5 for e1", 20),
    (
        "r1r2b3w4./...../...../...../r2..r5r6",
        "port port",
        "a 5 for e1, or a 3 for b5 and a 4 for c5",
        13,
    ),
    ("...../...../..w1../...../.....", "port port", "a roll that completes a line", 0),
]


@pytest.mark.parametrize(("sea", "pick", "words", "rolls"), CASES)
def test_a_win_names_its_squares_and_every_method_finds_its_chance(sea, pick, words, rolls):
    win = Position.parse(f"{sea} blue normal").wins(pick)
    assert str(win) == words and words in win.working().question
    assert {win.working(method).answer for method in win.methods} == {Fraction(rolls, 36)}


def test_a_pick_that_is_not_allowed_has_no_event():
    with pytest.raises(IllegalMove, match="can't pick the red 1"):
        Position.parse(f"{CASES[0][0]} blue normal").wins("a1 port")
