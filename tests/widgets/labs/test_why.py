"""Each chance in the dice lab opens its working."""

import pytest

from oddice import widgets
from oddice.chance.trials import face_by_face
from oddice.widgets.labs.lab_dice import LabDice
from oddice.widgets.labs.result import Question
from tests.helpers.user import User, choose


def heading(user):
    return user.page.select_one(".od-working p").text


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize(
    ("dice", "weights"), [(1, (3, 1)), (2, (1,) * 6), (5, (1,) * 6), (4, (0.5, 0, 1, 0.25))]
)
def test_a_workings_answer_is_the_chance_beside_its_button(dice, weights, plain):
    lab = widgets.DiceLab(dice, len(weights), weights=weights)
    if plain:
        User(lab).click("Ordinary sum")
    exact = lab.distribution
    for sign, chance in {"==": exact.exactly, ">=": exact.at_least, "<=": exact.at_most}.items():
        question = Question(LabDice(dice, weights, plain), sign, exact.mode)
        assert question.explained().working.answer == chance(exact.mode)


def test_the_working_follows_the_result_and_the_dice():
    user = choose(User(widgets.DiceLab()), "Result", 9).click("Why? At least 9")
    assert "inverted sum is at least 9" in heading(user)
    assert "inverted sum is at least 12" in heading(choose(user, "Result", 12))
    assert "total is at least" in heading(user.click("Ordinary sum"))
    assert not user.click("Close").page.select(".od-working")


@pytest.mark.parametrize("weights", [None, [1, 1, 1, 1, 1, 3]])
def test_the_sets_of_missing_faces_are_shown_once(weights):
    user = User(widgets.DiceLab(weights=weights)).click("Why? Exactly")
    assert [one.text for one in user.page.select("th, text")].count("Missing faces") == 1


def test_past_the_limit_of_counting_it_says_so_and_lists_the_first_sets(monkeypatch):
    monkeypatch.setattr(face_by_face, "_MAX_COST", 0)
    user = User(widgets.DiceLab(dice=13, sides=11)).click("Why? Exactly")
    assert "too many cases" in user.text and "Missing faces" in user.text
    assert "too many cases" not in user.click("Why? Exactly").text
