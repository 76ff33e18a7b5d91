"""The dice lab in several tabs of a device."""

from oddice.widgets import DiceLab
from oddice.widgets.labs import runs
from tests.helpers.user import User


def tab(user):
    return user.reopened(DiceLab())


def rolls(user):
    return sum(user.widget.counts.values())


def test_the_rolls_of_two_tabs_add_up():
    first = User(DiceLab()).click("Roll 10")
    second = tab(first).click("Roll 10,000")
    first.click("Roll 1")
    frames = [u.hear_other_tabs().widget.to_frame() for u in (first, second, tab(first))]
    assert len(frames[0]) == 10_011 and all(frame.equals(frames[0]) for frame in frames)


def test_clearing_reaches_every_tab_but_takes_no_run_that_it_has_not_shown():
    first = User(DiceLab()).click("Roll 10")
    second = tab(first).click("Roll 100")
    first.click("Clear", "Clear it")
    assert rolls(first.hear_other_tabs()) == rolls(second.hear_other_tabs()) == 100
    first.click("Clear", "Clear it")
    assert rolls(second.hear_other_tabs().click("Roll 1")) == rolls(tab(first)) == 1


def test_other_dice_reach_every_tab():
    first = User(DiceLab()).click("Roll 10")
    second = tab(first)
    first.widget.dice = 2
    assert (second.hear_other_tabs().widget.dice, rolls(second)) == (2, 0)


def test_rolls_of_different_dice_are_never_added_up_and_both_are_kept():
    first = User(DiceLab())
    second = tab(first).click("Roll 100")
    first.widget.dice = 2
    assert (first.click("Roll 10").hear_other_tabs().widget.dice, rolls(first)) == (2, 10)
    assert (first.click("Show those rolls").widget.dice, rolls(first)) == (5, 100)
    assert rolls(second.hear_other_tabs()) == rolls(tab(first)) == 100
    assert rolls(first.click("Show those rolls")) == 10


def test_a_lab_that_was_only_looked_at_stores_no_record():
    user = User(DiceLab())
    user.send(user.page.select_one("[data-bar='7']")["data-click"])
    assert list(user.shelf) == ["visitor"]
    assert tab(user).page.select_one("[data-reveal='result 7']")


def test_a_seed_gives_the_same_rolls():
    one, same, other = (User(DiceLab(seed=n)).click("Roll 10", "Roll 100") for n in (1, 1, 2))
    assert one.widget.counts == same.widget.counts != other.widget.counts


def test_a_lab_whose_dice_code_gave_neither_shows_nor_clears_the_kept_rolls():
    first = User(DiceLab()).click("Roll 10")
    given = first.reopened(DiceLab(weights=[1] * 6)).click("Roll 1")
    assert rolls(given) == 1 and not given.action("Not you?")
    assert rolls(tab(given.click("Clear", "Clear it"))) == 10


def test_the_next_person_gets_the_usual_dice_and_no_rolls():
    user = User(DiceLab())
    user.widget.dice = 2
    user.click("Roll 10", "Not you?", "Start afresh")
    assert (user.widget.dice, rolls(user), rolls(tab(user))) == (5, 0, 0)


def test_a_click_draws_only_its_own_batch_and_a_full_lab_says_so(monkeypatch):
    user, drawn, draw = User(DiceLab()).click("Roll 1", "Roll 1"), [], runs.Runs._draw
    monkeypatch.setattr(runs.Runs, "_draw", lambda *given: drawn.append(1) or draw(*given))
    monkeypatch.setattr(runs, "MAX_BATCHES", 3)
    assert "The lab is full" in user.click("Roll 1", "Roll 1").text
    assert (len(drawn), rolls(user)) == (1, 3)
