"""The dice lab, the adviser and the explainer: what they show, keep and ask."""

import json
import re
from base64 import b64decode
from decimal import Decimal

import pytest
from bs4 import BeautifulSoup

from oddice import inverted, widgets
from oddice.drawing import charts
from oddice.inverted.solver.luck import Mistake, Review
from oddice.widgets.inverted.coach import Coach
from tests.helpers.user import User, choose

LOADED = {f"bar{face}": "12" if face == 6 else "4" for face in range(1, 7)}
LATE = inverted.Card(scored=range(2, 18), crossed={1})


def downloaded(user, name):
    return b64decode(user.click(name).widget._signal["download"]["data"]).decode("utf-8-sig")


def test_the_labs_rolls_and_loading_survive_a_reload():
    user = User(widgets.DiceLab(seed=1)).submit(**LOADED).click("Roll 10,000", "Roll 100")
    again = user.reopened(widgets.DiceLab(seed=1))
    assert again.widget.weights == (4, 4, 4, 4, 4, 12)
    assert again.widget.to_frame().equals(user.widget.to_frame())
    assert len(json.dumps(user.shelf)) < 2000
    results = again.click("Roll 100").widget.to_frame()["result"].tolist()
    assert len(results) == 10_200
    assert results[-100:] != results[:100]


def test_results_over_255_survive_a_reload():
    user = choose(choose(User(widgets.DiceLab(seed=1)), "Dice", 30), "Sides", 20)
    counts = user.click("Ordinary sum", "Roll 100").widget.counts
    assert max(counts) > 255
    assert user.reopened(widgets.DiceLab()).widget.counts == counts


def test_a_damaged_copy_of_the_lab_is_named():
    user = User(widgets.DiceLab(seed=1)).click("Roll 100")
    list(user.shelf.values())[-1]["record"][-1]["size"] = -1
    again = user.reopened(widgets.DiceLab()).click("Roll 10")
    assert "are damaged" in again.text and "10 rolls." in again.text


@pytest.mark.parametrize(
    ("change", "yes"),
    [
        (lambda user: user.click("Clear"), "Clear it"),
        (lambda user: user.click("Ordinary sum"), "Change and clear"),
        (lambda user: user.click("Make the dice fair"), "Change and clear"),
        (lambda user: user.submit(**LOADED | {"bar1": "0"}), "Change and clear"),
        (lambda user: choose(user, "Dice", 2), "Change and clear"),
        (lambda user: choose(user, "Sides", 8), "Change and clear"),
    ],
)
def test_the_lab_asks_before_it_clears_rolls(change, yes):
    user = User(widgets.DiceLab(seed=1)).submit(**LOADED).click("Roll 100")
    kept = dict(user.shelf)
    assert "Your 100 rolls will be lost" in change(user).text
    assert user.click("Cancel").shelf == kept
    assert change(user).click(yes).widget.counts == {}


def test_the_same_dice_keep_their_rolls_and_code_is_not_asked():
    user = User(widgets.DiceLab(seed=1)).click("Roll 100").submit(**dict.fromkeys(LOADED, "7"))
    assert sum(user.click("Make the dice fair").widget.counts.values()) == 100
    user.widget.dice = 2
    assert (user.widget.counts, user.action("Cancel")) == ({}, None)


def test_weights_that_are_all_zero_are_refused():
    user = User(widgets.DiceLab()).submit(**dict.fromkeys(LOADED, "0"))
    assert "all zero" in user.text
    assert user.widget.weights == (1,) * 6


def test_loaded_rolls_add_up_to_their_fraction_and_exports_name_the_weights():
    user = choose(User(widgets.DiceLab(seed=1)).submit(**LOADED), "Result", 15).click(
        "Roll 10", "Why? Exactly"
    )
    rows = user.page.select("table")[1].select("tbody tr")
    counts = [int(row.select("th, td")[1].text) for row in rows]
    assert sum(counts) == 453
    assert "453/32768" in user.text
    assert "weights 1, 1, 1, 1, 1, 3" in user.text
    for name in ("Counts (CSV)", "Rolls (CSV)", "Figure (SVG)"):
        assert "1, 1, 1, 1, 1, 3" in downloaded(user, name)


@pytest.mark.parametrize("rolls", [1000, 10_000, 10_011, 200_000])
def test_the_last_label_of_an_axis_is_whole(rolls):
    chart = BeautifulSoup(charts.lines({"a": [(20, 1), (rolls, 2)]}, "x", "y"), "html.parser")
    last = chart.find("text", string=f"{round(rolls, -3):,}")
    assert float(last["x"]) + 4.2 * len(last.text) <= charts.WIDTH


def test_the_reviews_printed_sum_adds_up():
    review = Review("Ada", 250.004, {1: 10.004}, [Mistake(None, None, None, 0.008)])
    start, luck, mistakes, total = map(Decimal, re.findall(r"[\d.]+", review.equation()))
    assert start + luck - mistakes == total == 260


@pytest.mark.parametrize(
    ("card", "rerolls"), [(LATE, 2), (inverted.Card(scored=range(1, 18)), 0)], ids=["lost", "now"]
)
def test_a_goal_out_of_reach_gets_the_best_move_for_points(card, rerolls):
    dice = [1, 1, 1, 4, 6]
    user = choose(User(widgets.Adviser(card, faces=dice)), "After the", rerolls)
    best = user.page.select_one(".od-verdict strong").text
    assert "out of reach" in choose(user, "Goal", "grandmaster").text
    assert user.page.select_one(".od-verdict strong").text == best
    for_points = [option.move for option in inverted.advise(card, dice, rerolls)]
    assert [(o.move, o.value) for o in user.widget.advice] == [(m, 0) for m in for_points]


def test_the_adviser_resumes_whole_and_from_a_card_alone():
    user = User(widgets.Adviser(), saved=[sorted(LATE.scored), [1]])
    assert user.widget.card == LATE
    choose(choose(user.submit(dice="11146"), "After the", 1), "Goal", "master")
    again = user.reopened(widgets.Adviser())
    assert (again.widget.card, again.widget.faces) == (LATE, (1, 1, 1, 4, 6))
    chosen = again.page.select("[data-change] [selected]")
    assert [option["value"] for option in chosen] == ["1", "master"]


def test_the_adviser_asks_before_it_clears_the_card():
    user = User(widgets.Adviser(LATE)).click("Clear the card")
    assert "17 filled boxes" in user.text
    assert user.click("Cancel").widget.card == LATE
    assert user.click("Clear the card", "Clear it").widget.card == inverted.Card()


def test_the_coach_keeps_its_goal():
    coach = Coach()
    coach.restore("master")
    assert coach.snapshot() == coach.goal == "master"
    coach.restore(None)
    assert (coach.goal, coach.snapshot()) == ("points", None)


def test_the_explainer_keeps_its_dice_and_score():
    user = User(widgets.Explainer(seed=1))
    assert "1 + 2 + 3 + 4 + 5 + 6 = 21" in user.text
    explored = user.click("Roll").widget.faces
    user.click("Practise").submit(result=str(user.widget.result))
    again = user.reopened(widgets.Explainer(seed=2))
    assert "Right so far: 1" in again.text
    assert again.widget.faces == user.widget.faces
    assert again.action("Next roll")
    assert again.click("Explore").widget.faces == explored


def test_a_cell_that_is_run_again_gets_its_own_labs_back(monkeypatch):
    def run(cell, request):
        monkeypatch.setattr("oddice.widgets.runtime.view.running_cell", lambda: (cell, request))
        return [widgets.DiceLab()._signal["key"] for _ in range(2)]

    first, other = run("a", "1"), run("b", "2")
    assert run("a", "3") == first
    assert len({*first, *other}) == 4


@pytest.mark.parametrize(("dice", "rolls"), [(2, 100), (3, 0)])
def test_a_linked_lab_keeps_its_given_dice_and_resumes_their_rolls(dice, rolls):
    first = User(widgets.DiceLab())
    first.widget.dice = 2
    first.click("Roll 100")
    again = widgets.DiceLab()
    again.dice = dice
    User(again, first.shelf)
    assert (again.dice, sum(again.counts.values())) == (dice, rolls)


def test_not_you_on_one_widget_puts_the_last_visitors_work_away_on_the_others():
    here, there = (User(widgets.DiceLab()).click("Roll 10") for _ in range(2))
    here.click("Not you?", "Start afresh")
    there.shelf["turn"] = here.shelf["turn"]
    assert there.hear_other_tabs().widget.counts == {}
    there.click("Not you?", "Guest", "It’s mine")
    assert sum(there.reopened(widgets.DiceLab()).widget.counts.values()) == 10
