"""What a placement leaves, against every way of playing the hand out."""

import random
from fractions import Fraction

import pytest

from oddice import odicey
from oddice.odicey.gifts import endings, gift, gift_after, least_gift, placed
from tests.helpers.games import TRICK, played, random_position, turn_endings


def brute_force(game, side):
    return min(gift(end.sea, side) for end in turn_endings(game))


def crowded_turn(seed):
    """Few empty cells, so that brute force is quick. Ports may be empty, and Zeus' die in hand."""
    rng = random.Random(seed)
    while True:
        position = random_position(rng.random())
        pick, roll = rng.choice(position.picks()), (rng.randint(1, 6), rng.randint(1, 6))
        game = played(position, "pick {} {}".format(*pick), "roll {} {}".format(*roll))
        if len(game.sea) >= 22 and sum(die.value in roll for die in game.sea.values()) <= 6:
            return game


def test_the_least_gift_matches_brute_force_with_switches():
    helped = 0
    for game in map(crowded_turn, range(30)):
        least = brute_force(game, "red")
        assert least_gift(game.sea, game.hand, "red") == least, (game.start, game.moves)
        plain = (placed(game.sea, game.hand, cells) for cells in endings(game.sea, game.hand))
        helped += least < min(gift(sea, "red") for sea in plain)
    assert helped >= 3


@pytest.mark.parametrize("seed", range(4))
def test_each_placement_matches_brute_force(seed):
    game = crowded_turn(seed)
    for move in game.legal_moves():
        assert gift_after(game, move) == brute_force(game.play(move), "red"), move


def test_the_other_die_may_switch():
    game = played(TRICK, "pick port port", "roll 2 1")
    assert gift_after(game, "place r2 a3") == 0
    assert gift_after(game, "place r1 a3") == Fraction(11, 36)
    reasons = {hint.move: hint.reason for hint in odicey.hints(game, 100)}
    assert reasons["place r2 a3"].endswith("leaves them no winning roll.")


def test_displacing_zeus_takes_no_line_away():
    reasons = {
        hint.move: hint.reason
        for hint in odicey.hints(played(TRICK, "pick port port", "roll 3 4"), 100)
    }
    assert "away from them" not in reasons["place r3 c3"]


def test_the_review_counts_a_switch_that_was_missed():
    game = played(TRICK, "pick port port", "roll 2 1", "place r2 a3", "place r1 b4")
    assert odicey.review(game)[0].slip == "Gave away 11/36, where 0/36 was possible."
