from functools import reduce
from itertools import product

import pytest

from oddice import IllegalMove, InvalidInput
from oddice.course.plan import ending
from oddice.inverted import Card, Game, explain, score
from oddice.inverted.mistakes import reply
from tests.helpers.references import INVERTED

MISS = ["roll 1 1 1 1 1", "keep 1 1 1 1", "roll 1", "keep 1 1 1 1", "roll 1"]


def played(moves, game=None):
    return reduce(Game.play, moves, game or Game(["Ada"]))


def test_both_methods_agree_on_every_roll():
    for roll in product(range(1, 7), repeat=5):
        steps = explain(roll)
        assert score(roll) == sum(steps.missing) == 21 - sum(steps.shown) == 21 - sum(set(roll))


@pytest.mark.parametrize("case", INVERTED["games"])
def test_whole_games_match_the_reference(case):
    game = played(case["moves"], Game(case["players"]))
    assert [card.total for card in game.cards] == case["totals"]
    assert [card.title for card in game.cards] == case["titles"]
    assert list(game.winners) == case["winners"]


@pytest.mark.parametrize(
    ("first", "last", "total", "title"),
    [
        (1, 15, 220, None),
        (1, 18, 271, None),
        (6, 18, 206, None),
        (6, 20, 295, "Inverted Master"),
        (1, 20, 360, "Inverted Grandmaster"),
    ],
)
def test_totals_and_titles(first, last, total, title):
    card = Card(range(first, last + 1))
    assert (card.total, card.title) == (total, title)


def test_master_begins_at_290():
    assert ending(crossed={20}).title == "Inverted Master"
    assert ending(crossed={6, 15}).title is None


def test_a_crossed_out_box_loses_its_groups_bonus():
    assert Card(scored={1, 2, 3, 4}, crossed={5}).total == 10


def test_a_die_kept_once_may_be_rolled_next():
    game = played(["roll 1 2 3 4 5", "keep 1 2", "roll 6 6 6", "keep 6 6 6", "roll 4 4"])
    assert game.dice == (4, 4, 6, 6, 6)


def test_an_open_third_roll_must_be_scored():
    assert played(MISS).legal_moves() == ("score",)


def test_a_failed_third_roll_crosses_out_any_open_box():
    game = played(MISS, Game(["Ada"], [ending(3, 9)]))
    assert game.legal_moves() == ("cross 3", "cross 9")
    assert game.play("cross 9").card.crossed == {9}


def test_equal_totals_share_the_win_but_only_at_the_end():
    game = played(["roll 1 1 1 1 1", "score"], Game(["Ada", "Ben"], [ending(20)] * 2))
    assert (game.player, game.winners) == ("Ben", ())
    assert played(["roll 1 1 1 1 1", "score"], game).winners == ("Ada", "Ben")


def test_case_spacing_and_order_are_forgiven():
    assert played([" ROLL 6,5 5  3 2", "Keep 5 2 5"]).moves[-1] == "keep 2 5 5"


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["score"], "must first roll"),
        (["roll 1 2 3"], "5 dice, not 3"),
        (["roll 1 2 3 4 7"], "can't show 7"),
        (["roll 0 2 3 4 5"], "can't show 0"),
        (["dance"], "not a move"),
        ([MISS[0], "keep 1 1 1 1 1"], "at most four"),
        ([MISS[0], "keep 2"], "can't keep 2"),
        ([MISS[0], "cross 3"], "only after a third roll"),
        ([*MISS, "keep"], "only two rerolls"),
        ([*MISS, "cross 3"], "must score"),
        ([MISS[0], "score", MISS[0], "score"], "already scored"),
        ([MISS[0], "score", *MISS, "cross 20"], "not open"),
    ],
)
def test_an_illegal_move_names_its_rule(moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        played(moves)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: score([]), "no dice"),
        (lambda: score([0]), "1 to 6, not 0"),
        (lambda: score([7]), "1 to 6, not 7"),
        (lambda: Game(list("ABCDEF")), "1 to 5 players, not 6"),
        (lambda: Game([]), "not 0"),
        (lambda: Game(["A", " "]), "blank"),
        (lambda: Game(["A", "A "]), "Two players"),
        (lambda: Card({3}, {3}), "both scored and crossed"),
        (lambda: Card({21}), "1 to 20"),
    ],
)
def test_bad_input_names_its_cause(make, cause):
    with pytest.raises(InvalidInput, match=cause):
        make()


@pytest.mark.parametrize(
    ("answer", "words"),
    [(13, "sum of the dice"), (8, "more than once"), (10, "away from 21"), (40, "Not quite")],
)
def test_practice_replies_to_the_actual_mistake(answer, words):
    assert words in reply([1, 2, 3, 3, 4], answer)
    assert reply([1, 2, 3, 3, 4], 11) is None
