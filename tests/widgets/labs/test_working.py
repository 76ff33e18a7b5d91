from oddice import Space, die
from oddice.chance.workings.working import METHODS
from oddice.widgets.labs.working import WorkingPanel
from oddice.widgets.runtime.view import View
from tests.helpers.user import User

TWO = Space(die(6), times=2)
SIX = TWO.count(6) >= 1


def shown(user):
    return len(user.page.select(".od-worked li:not([aria-hidden])"))


def test_the_steps_come_one_at_a_time():
    panel = WorkingPanel(SIX)
    user, total = User(View(panel)), len(panel.working.steps)
    assert shown(user) == 1
    assert shown(user.click("Next step")) == 2
    assert shown(user.click(METHODS[panel.working.method], "All steps")) == total
    assert not user.action("Next step")
    assert shown(user.click("First step")) == 1


def test_another_method_starts_at_its_first_step_and_keeps_the_condition():
    panel = WorkingPanel(SIX, given=TWO.sum() == 7)
    other = panel.working.methods[-1]
    user = User(View(panel)).click("All steps", METHODS[other])
    assert (panel.working.method, shown(user)) == (other, 1)
    assert panel.working.answer == SIX.given(TWO.sum() == 7)
    assert user.page.select_one("[aria-pressed=true]").text == METHODS[other]


def test_every_step_can_be_shown_at_once():
    panel = WorkingPanel(SIX, stepwise=False)
    user = User(View(panel)).click(METHODS[panel.working.methods[1]])
    assert shown(user) == len(panel.working.steps) > 1
    assert "Next step" not in user.text
