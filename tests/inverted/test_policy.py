import pytest
from pytest import approx

from oddice import InvalidInput, inverted
from oddice.course.plan import ending
from oddice.inverted import Card, Rules
from oddice.inverted.solver.reasons import TIE

CASES = {
    "points": (ending(2, 13, 17), "points"),
    "a title, lost on a miss": (Card(scored=set(range(1, 21)) - {4, 9}), "grandmaster"),
    "boxes that no roll makes": (Card(rules=Rules(dice=4, rolls=2, boxes=[1, 2])), "points"),
    "one roll, which can make 0": (Card(rules=Rules(dice=6, rolls=1, boxes=[9, 20])), "points"),
}


@pytest.mark.parametrize(("card", "goal"), CASES.values(), ids=CASES)
def test_every_row_is_what_advise_puts_first(card, goal):
    table = inverted.policy(card, goal)
    assert len(table) == {4: 126, 5: 252, 6: 462}[card.rules.dice] * card.rules.rolls
    assert table.index.is_unique
    for (rerolls, dice), result, _, move, value, ties in table.itertuples():
        faces = [int(face) for face in dice.split()]
        advice = inverted.advise(card, faces, rerolls, goal)
        assert (result, move) == (inverted.score(faces), advice[0].move)
        assert abs(value - advice[0].value) < 1e-12
        compared = advice if value or goal == "points" else inverted.advise(card, faces, rerolls)
        assert ties == sum(option.loss <= TIE for option in compared[1:])


@pytest.mark.parametrize(("card", "goal"), CASES.values(), ids=CASES)
def test_the_first_rolls_values_average_to_the_outlook(card, goal):
    first = inverted.policy(card, goal).loc[card.rules.rolls - 1]
    assert first["chance"].sum() == approx(1)
    assert first["chance"] @ first["value"] == approx(inverted.outlook(card, goal))


def test_a_title_that_is_lost_leaves_the_moves_for_points():
    card = Card(scored=range(1, 18), crossed={19})
    assert inverted.policy(card, "grandmaster").equals(inverted.policy(card).assign(value=0.0))


@pytest.mark.filterwarnings("error")
def test_a_row_is_looked_up_by_its_rerolls_and_dice():
    table = inverted.policy(ending(5, 13))
    assert table.loc[0, "2 3 5 5 6"][["result", "move"]].tolist() == [5, "score"]
    assert table.loc[1].loc["1 2 3 4 5", "chance"] == approx(120 / 7776)
    assert len(table.query("rerolls == 0 and result == 20")) == 1


def test_a_full_card_has_the_columns_and_no_rows():
    full, some = inverted.policy(Card(scored=range(1, 21))), inverted.policy(ending(9))
    assert full.empty and full.dtypes.equals(some.dtypes) and full.index.names == some.index.names


def test_a_wrong_card_or_goal_is_refused():
    with pytest.raises(InvalidInput, match="Give a card"):
        inverted.policy({5, 13})
    with pytest.raises(InvalidInput, match="The goal is"):
        inverted.policy(Card(scored=range(1, 21)), "win")
