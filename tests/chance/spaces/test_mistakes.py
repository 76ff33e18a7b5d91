"""A mistake gets an error that says what to write, and a question can say itself."""

import pytest

from oddice import OddiceError, Space, die, joint

s, other = Space(die(6), times=3), Space(die(6), times=3)
bag = Space.draw({"red": 5, "blue": 3}, 2)
coins, huge = Space(["H", "T"], times=2), Space(die(6), times=40)
six = s.count(6) >= 1


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda: s.sum() + other.sum(), "two different spaces"),
        (lambda: six.given(other[0] == 1), "two different spaces"),
        (lambda: joint(s[0], other[0]), "two different spaces"),
        (lambda: six and s[0] == 1, r"\(a\) & \(b\)"),
        (lambda: 2 < s[0] < 5, r"\(2 < x\) & \(x < 5\)"),
        (lambda: s[0] == 1 & s[1] == 2, "in brackets"),
        (lambda: s[0] in {1, 2}, "isin"),
        (lambda: s[0] == [1, 2], "isin"),
        (lambda: Space(die(6)) == 6, r"Compare a quantity.*s\[0\]"),
        (lambda: coins != ("H", "H"), "Compare a quantity"),
        (lambda: s >= 10, "Compare a quantity"),
        (lambda: s[:2], r"s\[0\] \+ s\[1\]"),
        (lambda: Space(die(6), 2), "times=2"),
        (lambda: Space.draw("BANANA", 2), r'list\("BANANA"\)'),
        (lambda: six + six, r"a \| b"),
        (lambda: six.given(s.sum() > 18), "“the total is more than 18” can't happen"),
        (lambda: six.given(s[0]), "not an event"),
        (lambda: (s.sum() == 2).wait(), "never end"),
        (lambda: bag.sum(), '"red" is a word'),
        (lambda: bag[0] + bag[1], '"red" is a word'),
        (lambda: bag[0] < "red", '"red" is a word'),
        (lambda: Space([1]).then(lambda _: ["a"]).sum(), '"a" is a word'),
        (lambda: coins.count("h"), 'Did you mean "H"'),
        (lambda: s[0] == "6", "Did you mean 6"),
        (lambda: coins[0] == 1, "are words"),
        (lambda: s.sum() == "ten", "are numbers"),
        (lambda: s[0] + die(6), "separate roll"),
        (lambda: die(6) + s[0], "separate roll"),
        (lambda: Space.draw({"red": 2}, 3), "holds only 2"),
        (lambda: Space.draw({"red": 0.5, "blue": 0.5}, 2), "whole number of each"),
        (lambda: Space(6), r"die\(6\)"),
        (lambda: Space("HT"), "a list such as"),
        (lambda: Space([]), "at least one outcome"),
        (lambda: Space(die(6), die(8)).inverted(), "same faces"),
        (lambda: s.highest(4), "from 1 to 3"),
        (lambda: s[3], "from -3 to 2"),
        (lambda: s.map(lambda a, b, c: a), "one argument"),
        (lambda: s.map(sorted), "a number or a word"),
        (lambda: s.then(lambda faces: die(6)), "here 3"),
        (lambda: (s[0] // (s[1] - 1)).mean, "divisor can be 0"),
        (lambda: joint(s[0], s[1] * 0).correlation, "never varies"),
        (lambda: huge.map(sum).mean, r"2,000,000.*sample\(\)"),
        (lambda: huge.then(lambda *_: die(6))[0].mean, r"2,000,000.*sample\(\)"),
        (lambda: Space(die(1000), times=400).highest(200).mean, r"sample\(\)"),
        (lambda: Space(die(1000), times=9000).sum().mean, r"sample\(\)"),
    ],
)
def test_a_mistake_is_told_what_to_write(mistake, advice):
    with pytest.raises(OddiceError, match=advice):
        mistake()


def test_a_space_can_still_be_looked_up():
    assert [None, other, s].index(s) == 2 and s != other and {s: 1}[s] == 1


def test_what_is_merely_impossible_has_no_chance():
    assert (bag.count("green") >= 1).chance == (s[0] == 7).chance == 0


@pytest.mark.parametrize(
    ("thing", "words"),
    [
        (six, "at least one six"),
        (~six, "no sixes"),
        (Space(["heads", "tails"], times=3).count("heads") == 1, "heads comes up exactly once"),
        (s[0] + s[1] - (s[2] + 1), "the first die + the second die − (the third die + 1)"),
        (s.count(6) > 1, "at least 2 sixes"),
        (s.count({5, 6}) == 2, "exactly 2 are 5 or 6"),
        (bag.count("red") != 0, "at least one red"),
        (bag[1] == "blue", "the second draw is blue"),
        ((s.sum() >= 10) & (s[0] % 2 == 0), "the total is at least 10 and the first die is even"),
        (~(s[0] % 2 == 0), "the first die is odd"),
        (six & ((s[0] == 1) | ~six), "at least one six and (the first die is 1 or no sixes)"),
        (~(six | six), "not (at least one six or at least one six)"),
        (s.highest(2) - s.lowest(), "the total of the highest 2 − the lowest"),
        (abs(s[0] - s[2]), "the difference between the first die and the third die"),
        (s.inverted().isin({7, 11}), "the inverted sum is 7 or 11"),
        (Space(die(6), ["H", "T"])[1] == "H", "the coin is H"),
        (~(s.most_alike() >= 2), "all are different"),
        (s, "3 dice with 6 sides"),
        (bag, "2 draws from 8, not put back"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_it_says_itself(thing, words):
    assert str(thing) == words
