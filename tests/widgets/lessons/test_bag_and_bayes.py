"""Lessons 11 and 12: the bag and its switch, the hidden die, and their numbers."""

from collections import Counter
from fractions import Fraction as F

import numpy as np
import pytest

from oddice.course.blanks import Complete
from oddice.course.lessons import lesson_11_bag as bag
from oddice.course.lessons import lesson_12_which_die as which
from oddice.course.lessons import plan, pool
from oddice.course.parts.bags import Bag, Calling, SwitchTree, TwoPicks
from oddice.course.parts.suspects import Games, Suspect, after
from tests.helpers.learner import device, keys, own, part, words
from tests.helpers.user import User


def showing(one):
    return User(own(one), device())


def test_the_keys_of_the_questions_that_carry_no_mark():
    assert keys(11) == {
        "warm-up": "5/8",
        "one-out": "4; 7; 4/7",
        "tree": "5/7; 2/7",
        "multiply": "20/56",
        "paths": "2; 3",
        "add": "15/56; 15/56; 30/56",
        "remembers": "Deal two cards",
        "cards": "1/221",
    }
    assert keys(12) == {
        "warm-up": "1/3",
        "tree": "12; 48; 6; 6; 8; 40; 6/14",
        "table": "14; 46; 6/12; 6/14",
        "again": "9; 9; 4; 20; 9/13",
        "cards": "20/50",
    }


def test_the_keys_of_the_trees_in_the_checks():
    assert [[one.key for one in plan(n).check[0].versions] for n in (11, 12)] == [
        ["3/5; 2/5; 4/5; 1/5", "2/7; 5/7; 3/7; 4/7", "5/9; 4/9; 6/9; 3/9", "1/7; 6/7; 2/7; 5/7"],
        [
            "12; 108; 6; 6; 18; 90; 6/24",
            "12; 60; 8; 4; 10; 50; 8/18",
            "30; 90; 20; 10; 15; 75; 20/35",
            "12; 84; 10; 2; 14; 70; 10/24",
        ],
    ]
    assert all(isinstance(plan(n).worksheet[1], Complete) for n in (11, 12))


@pytest.mark.parametrize(
    ("question", "typed", "reply"),
    [
        (bag.ONE_OUT, "4; 7; 4/8", "bottom number goes down"),
        (bag.ONE_OUT, "4; 7; 5/7", "top number goes down"),
        (bag.WIN, "25/64", "full bag"),
        (bag.WIN, "9/15", "Multiply"),
        (bag.ADD, "15/56; 15/56; 15/56", "Add the two tops"),
        (bag.ADD, "15/56; 15/56; 30/112", "bottom stays the same"),
        (which.screening(1, 90, 10), "90%", "turned round"),
        (which.coins(4), "2/3", "equally common"),
    ],
)
def test_a_misconception_gets_its_own_reply(question, typed, reply):
    assert reply in question.mark(typed).reply


def test_the_switch_turns_five_eighths_into_four_sevenths():
    tree = SwitchTree(Bag(5, 3))
    user = showing(tree)
    assert tree.todo and [one.weight for one in tree.tree().branches[0].then] == ["5/8", "3/8"]
    assert "Red next: 4/7" in words(user.click("Put it back"))
    assert not tree.todo and [one.weight for one in tree.tree().branches[0].then] == ["4/7", "3/7"]


def test_each_way_gives_its_own_chances():
    goes = TwoPicks(Bag(5, 3)).draw(np.random.default_rng(1), 200_000)
    shares = [np.bincount(way) / len(way) for way in goes.T]
    assert shares[0] == pytest.approx(np.array([25, 15, 15, 9]) / 64, abs=0.005)
    assert shares[1] == pytest.approx(np.array([20, 15, 15, 6]) / 56, abs=0.005)


def test_the_experiment_needs_both_ways_and_keeps_their_goes_apart():
    picks = TwoPicks(Bag(5, 3), sizes=(1, 10))
    user = showing(picks).click("1 go").click("10 goes")
    assert picks.todo == "Tap the switch."
    user.click("Put it back").click("red, then red× 0").click("blue, then red× 0")
    user.click("Take back the last")
    assert picks.todo and picks.sample()["kept_out"] == [[0, 1]]
    user.click("10 goes")
    assert not picks.todo and [len(picks.goes(way)) for way in (False, True)] == [11, 11]


def test_guessing_empties_the_bag_and_judges_each_guess_by_what_was_left():
    game = Calling(Bag(3, 1))
    user = showing(game)
    assert "1/4. The other colour had 3/4." in words(user.click("Guess blue"))
    for _ in range(3):
        user.click("Guess blue")
    assert (game.points, game.left) == (1, Bag(0, 0))
    user.click("Play again")
    assert (game.points, game.left) == (0, Bag(3, 1))


def test_each_roll_updates_the_chance_that_the_die_is_loaded():
    rolls = [], [6], [2], [6, 6], [6, 2, 6]
    assert list(map(after, rolls)) == [F(1, 5), F(3, 7), F(3, 23), F(9, 13), F(27, 47)]
    moves = [which.last_roll(*one).key for one in ([6], [6, 6], [6, 1, 6, 3], [6, 2, 6])]
    assert moves == ["Roll the spare", "Roll that die"] * 2


def test_the_dice_behave_as_the_story_says():
    rng = np.random.default_rng(1)
    picked, loaded, fair = Suspect().draw(rng, 100_000).T
    found = picked.mean(), (loaded == 6).mean(), (fair == 6).mean()
    assert found == pytest.approx((1 / 5, 1 / 2, 1 / 6), abs=0.005)
    shares = np.bincount(Games().draw(rng, 100_000)) / 100_000
    assert shares == pytest.approx(np.array([6, 6, 8, 40]) / 60, abs=0.005)


def test_a_hidden_die_stays_the_same_die_and_joins_the_pool_after_its_last_roll():
    secrets = Counter()
    for seed in range(8):
        die = Suspect()
        view = part(showing(die))
        view.add("batch", size=1, seed=[seed, 0, 0])
        first, secret = die.rolls, die.is_loaded
        assert not die.sample()
        view.add("batch", size=11, seed=[seed, 0, 1])
        assert die.rolls[:1] == first
        assert die.sample() == {"sixes_and_secret": [die.rolls.count(6), secret]}
        secrets[secret] += 1
    assert len(secrets) == 2


def test_the_projector_keeps_the_loaded_dice_secret_until_it_is_told():
    def drawn(secret, revealed):
        return pool("12", "hidden").draw([{"sixes_and_secret": [5, secret]}], revealed)

    assert drawn(0, False) == drawn(1, False)
    assert "loaded dice: 1 of 1" in drawn(1, True).findings[-1]


def test_the_pools_add_up_the_class():
    goes = [{"put_back": [[0, 2], [3, 2]], "kept_out": [[0, 1], [1, 3]]}, {"kept_out": [[2, 1]]}]
    assert pool("11", "reds").draw(goes, False).findings == [
        "Put back: 50.0% of 4 goes.",
        "Kept out: 20.0% of 5 goes.",
    ]
    games = [{"all": [[0, 1], [1, 9], [2, 1]]}, {"all": [[2, 2]]}]
    assert pool("12", "sixes").draw(games, False).findings == [
        "Sixes from the loaded die: 1 of 4, or 25.0%."
    ]
