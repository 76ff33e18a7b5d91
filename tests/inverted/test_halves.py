import numpy as np
import pytest

from oddice.inverted.odds import hands
from oddice.inverted.rules import DICE_ALLOWED, ROLLS_ALLOWED
from oddice.inverted.solver import halves


@pytest.mark.parametrize("rolls", ROLLS_ALLOWED)
@pytest.mark.parametrize("dice", DICE_ALLOWED)
def test_a_turn_is_worth_the_same_among_many_cards_as_among_few(dice, rolls):
    endings = np.random.default_rng(1).random((hands.RESULTS, halves.WIDE))
    among_many = halves.of(dice).turn_value(endings, rolls)[::20]
    among_few = hands.of(dice).turn_value(endings[:, ::20], rolls)
    assert among_many == pytest.approx(among_few, abs=1e-12)
