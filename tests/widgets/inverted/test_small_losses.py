"""No loss is printed as a figure that rounds to nothing."""

from oddice import inverted, widgets
from oddice.widgets.inverted.review import DecisionPanel
from oddice.widgets.runtime.view import View
from tests.helpers.user import User


def card_with(*boxes):
    return inverted.Card(crossed=set(range(1, 21)) - set(boxes))


def review_of(card, *moves):
    game = inverted.Game(["Ada"], cards=[card])
    for move in moves:
        game = game.play(move)
    while not game.is_over:
        if game.awaits_roll:
            game = game.play("roll " + "6 " * game.dice_to_roll)
        else:
            game = game.play(inverted.advise(game.card, game.dice, game.rerolls)[0].move)
    return User(widgets.InvertedDice(game)).click("Review")


def test_a_small_mistake_is_listed_in_hundredths():
    user = review_of(card_with(1, 2), "roll 1 1 1 1 3", "keep")
    assert "“Reroll all five” lost 0.02." in user.text


def test_a_loss_that_rounds_to_nothing_is_no_mistake_to_retry():
    user = review_of(card_with(1, 4), "roll 1 1 1 1 4", "keep 4")
    assert "0.00 mistakes" in user.text and "No mistakes." in user.text
    assert not user.action("Retry")


def test_such_a_move_is_right_but_is_not_called_the_best_or_said_to_lose_nothing():
    user = User(View(DecisionPanel(card_with(1, 4), (1, 1, 1, 1, 4), 2))).submit(move="keep 4")
    assert "within 0.01 points of the best" in user.page.select_one(".od-right").text
    assert user.page.find("td", string="Keep 4").parent.select("td")[-1].text == "under 0.01"
