from fractions import Fraction

import pytest

from oddice.odicey import Game, Position
from tests.helpers.references import ODICEY


@pytest.mark.parametrize("case", ODICEY["positions"])
def test_picks_match_the_reference(case):
    position = Position.parse(case["position"])
    assert str(position) == case["position"]
    assert [" ".join(pick) for pick in position.picks()] == list(case["winning_rolls_of_36"])


@pytest.mark.parametrize("case", ODICEY["positions"])
def test_win_chances_match_the_reference(case):
    position = Position.parse(case["position"])
    expected = {tuple(p.split()): Fraction(n, 36) for p, n in case["winning_rolls_of_36"].items()}
    assert position.win_chances() == expected
    assert {pick: position.win_chance(pick) for pick in position.picks()} == expected
    assert position.best_chance() == max(expected.values())


@pytest.mark.parametrize("case", ODICEY["games"])
def test_whole_games_match_the_reference(case):
    game = Game(case["red"], case["blue"])
    for player, move, choices, *position in case["steps"]:
        assert (game.player, len(game.legal_moves()), game.winners) == (player, choices, ())
        assert game.awaits_roll or move in game.legal_moves()
        game = game.play(move)
        assert not position or str(game.position) == position[0]
    assert game.is_over
    assert list(game.winners) == case["winners"]
    assert [list(line) for line in game.position.winning_lines()] == case["lines"]


@pytest.mark.parametrize("case", ODICEY["positions"])
def test_a_win_as_an_event_matches_the_reference(case):
    position = Position.parse(case["position"])
    for pick, rolls in case["winning_rolls_of_36"].items():
        assert position.wins(pick).chance == Fraction(rolls, 36)
