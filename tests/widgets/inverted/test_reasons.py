"""An option's reason is what the adviser and Hint show."""

import pickle
from dataclasses import asdict

import pytest

from oddice import inverted, widgets
from oddice.base import catalogues
from oddice.base.language import speaking
from oddice.course.plan import ending
from oddice.inverted import Card, Game, Rules
from oddice.inverted.solver.coach import TurnPlan
from tests.helpers.user import User, choose, switch

LATE = ending(5, 13)


def plain(text):
    return " ".join(text.split())


@pytest.mark.parametrize("dice", [[1, 1, 2, 5, 5], [1, 2, 2, 4, 6]])
def test_the_best_options_reason_is_the_advisers_in_each_language(dice):
    best, user = inverted.advise(LATE, dice)[0], User(widgets.Adviser(LATE, faces=dice))
    said = set()
    for code in ("fr", "es", "en"):
        with speaking(catalogues.named(code)):
            reason = best.reason
        assert type(reason) is str and plain(reason) in plain(switch(user, code).text)
        said.add(reason)
    assert len(said) == 3


def test_a_title_out_of_reach_is_said_to_be_before_the_reason_for_points():
    card, dice = Card(scored=range(1, 18), crossed={19}), [1, 1, 1, 4, 6]
    lost, usual = inverted.advise(card, dice, goal="grandmaster"), inverted.advise(card, dice)
    start = "Grandmaster (360) is out of reach, so this is the best for points."
    assert [one.reason for one in lost[:2]] == [f"{start} {usual[0].reason}", usual[1].reason]
    user = User(widgets.Adviser(card, faces=dice))
    choose(user, "Goal", "grandmaster")
    assert lost[0].reason in plain(user.text)


def test_the_other_options_are_compared_with_the_best():
    # Of 7,776 rolls, 360 make 13 and 930 make 9. So the boxes are worth 0.60 and 1.08.
    once = Card(rules=Rules(rolls=1, boxes=[9, 13]))
    worse = inverted.advise(once, [1] * 5)[1]
    assert worse.reason == "On average it loses 0.47 points against “Cross out 13”."
    never = Card(rules=Rules(dice=4, rolls=1, boxes=[1, 2]))
    assert inverted.advise(never, [1] * 4)[1].reason == "It is as good as “Cross out 1”."
    last = Card(scored=set(range(1, 21)) - {18})
    advice = inverted.advise(last, [1, 1, 2, 2, 2], 1, "grandmaster")
    assert advice[1].reason.startswith(
        "Its chance of the title is 33.3%, against 100% for “Score 18”. These dice aim at 18:"
    )


def test_a_reason_to_win_is_the_hints():
    rules = Rules(rolls=1, boxes=[9, 10, 13])
    cards = [Card({10}, rules=rules), Card(crossed={10}, rules=rules)]
    game = Game(["Ben", "Ada"], cards=cards)
    game = game.play("roll 1 1 1 1 1").play("cross 9").play("roll 1 1 1 1 1")
    best, other = inverted.advise_to_win(game)
    assert best.reason.startswith("This is not the best move for points. “Cross out 9” wins 4.4%")
    assert other.reason == "Its chance of winning is 0%, against 4.4% for “Cross out 9”."
    user = User(widgets.InvertedDice(game)).click("Hint")
    choose(user, "Goal", "win")
    assert best.reason in plain(user.text)


def test_no_reason_is_worked_out_until_it_is_read(monkeypatch):
    monkeypatch.setattr(TurnPlan, "box_chances", lambda *_: 1 / 0)
    best = inverted.advise(LATE, [1, 2, 2, 4, 6])[0]
    with pytest.raises(ZeroDivisionError):
        assert best.reason


def test_options_show_their_reasons_in_a_notebook_and_stay_plain_values():
    advice = inverted.advise(LATE, [1, 1, 2, 5, 5])
    best = advice[0]
    assert best.reason in best._repr_html_() and advice[:3]._repr_html_().count("<tr>") == 4
    assert advice.to_frame()["reason"][0] == best.reason
    assert list(asdict(best)) == ["move", "value", "loss"]
    assert pickle.loads(pickle.dumps(best)).reason == best.reason
