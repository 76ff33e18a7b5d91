"""Each die keeps its identity, and each god speaks when its rule acts."""

import pytest

from oddice import odicey
from oddice.odicey.couriers import whereabouts
from oddice.odicey.omens import omen
from tests.helpers.games import played

SEA = "r1b2.../.b4.../..b3../...../..w3.. red normal"


@pytest.mark.parametrize("seed", range(3))
def test_all_25_dice_are_always_where_the_game_has_them(seed):
    game, bot = odicey.Game(["Ada", "Ben"], ["Cy"]), odicey.bot("random", seed=seed)
    while not game.is_over and len(game.moves) < 150:
        before = whereabouts(game)
        game = game.roll(seed) if game.awaits_roll else game.play(bot(game))
        now = whereabouts(game)
        red, blue = now.ports["red"], now.ports["blue"]
        assert len({*red, *blue, *now.hand, *now.sea.values()}) == 25
        assert (len(red), len(blue)) == (game.port("red"), game.port("blue"))
        assert [c.colour for c in now.hand] == [*game.lifted, *(die.colour for die in game.hand)]
        assert {cell: c.colour for cell, c in now.sea.items()} == {
            cell: die.colour for cell, die in game.sea.items()
        }
        assert all(
            now.sea[cell] == before.sea[cell] for cell in now.sea if cell not in game.moves[-1]
        )


def test_a_switch_trades_the_die_in_hand_for_the_one_in_the_cell():
    game = played(SEA, "pick port port", "roll 1 4")
    before, after = whereabouts(game), whereabouts(game.play("place r4 b2"))
    assert after.sea["b2"] == before.hand[1]
    assert after.hand == [before.hand[0], before.sea["b2"]]


@pytest.mark.parametrize(
    ("moves", "rule", "why"),
    [
        ("pick port port, roll 1 4, place r4 b2", "Hermes’ trick", "the blue 4 moves on"),
        ("pick c3 port", "Zeus’ favour", "The blue 3 matches"),
        ("pick c3 port, roll 5 6", "Zeus’ favour", "The blue 3 matches"),
        ("pick port port, roll 5 5, place r5 e1, place r5 e2", "Athena’s Aegis", "you get another"),
        ("pick port port, roll 3 3, place r3 e1, place r3 e2", "Zeus’ Aegis", "of Zeus’ 3"),
        (
            "pick port port, roll 3 3, place r3 e1, place r3 e2, pick c3 c5",
            "Zeus’ Aegis",
            "any two",
        ),
        (
            "pick port port, roll 5 5, place r5 e1, place r5 e2, remove b1 b2",
            "Athena’s Aegis",
            "let Red send",
        ),
    ],
)
def test_a_god_says_why_its_rule_acts(moves, rule, why):
    acting = omen(played(SEA, *moves.split(", ")))
    assert acting.rule == rule
    assert why in acting.why


@pytest.mark.parametrize(
    "moves",
    [
        "pick a1 port",
        "pick port port, roll 1 4, place r4 e2",
        "pick port port, roll 1 4, place r4 b2, place b4 e2",
        "pick port port, roll 5 5, place r5 e1, place r5 e2, pass",
    ],
)
def test_no_god_speaks_of_an_ordinary_move(moves):
    assert omen(played(SEA, *moves.split(", "))) is None
