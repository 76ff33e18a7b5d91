"""`Dice` and `Explainer` with other sides and with weights."""

from collections import Counter

import pytest
from traitlets import link

import oddice
from oddice import InvalidInput, inverted
from oddice.course.plan import ending
from oddice.widgets import Adviser, Dice, DiceLab, Explainer
from tests.helpers.user import User

LOADED = (1, 0, 0, 0, 0, 0, 0, 3)


def test_rolls_follow_the_weights_and_a_zero_weight_never_shows():
    dice = Dice(12, seed=1, sides=8, weights=LOADED)
    counts = Counter(face for _ in range(50) for face in dice.roll())
    assert counts.keys() == {1, 8} and 420 < counts[8] < 480
    user = User(dice).click("Die 1")
    assert [die.text for die in user.page.select(".od-setter button")] == ["1", "8"]
    assert user.click("Set to 1").widget.faces[0] == 1


@pytest.mark.parametrize(
    ("trait", "value", "cause"),
    [
        ("faces", [1, 9], "from 1 to 8"),
        ("faces", [1, 2], "weight is 0"),
        ("faces", oddice.Roll([1]), "dice with 6"),
        ("weights", [1] * 6, "8 weights"),
        ("weights", [0] * 8, "all zero"),
        ("weights", [-1] * 8, "0 or more"),
    ],
)
def test_what_the_dice_cannot_be_is_refused(trait, value, cause):
    dice = Dice(faces=[8, 1], sides=8, weights=LOADED)
    with pytest.raises(InvalidInput, match=cause):
        setattr(dice, trait, value)
    assert (dice.faces, dice.weights, dice.result) == ((8, 1), LOADED, 27)


def test_every_observer_sees_whole_dice_when_the_sides_change():
    dice, seen = Dice([1, 8, 8], sides=8, weights=LOADED), set()
    names = ["sides", "weights", "faces", "result"]
    dice.observe(lambda _: seen.add(tuple(getattr(dice, name) for name in names)), names)
    dice.sides = 4
    assert seen == {(4, (1, 1, 1, 1), dice.faces, inverted.score(list(dice.faces), sides=4))}
    assert dice.faces[0] == 1
    dice.weights = [0, 0, 1, 0]
    assert dice.faces == (3, 3, 3)


def test_the_lab_can_choose_the_dice():
    lab, dice = DiceLab(), Dice()
    for trait in ("sides", "weights"):
        link((lab, trait), (dice, trait))
    lab.sides, lab.weights = 8, LOADED
    assert set(dice.faces) <= {1, 8} and dice.weights == lab.weights == LOADED


def test_a_linked_explainer_follows_the_sides_though_the_faces_stay():
    dice, explainer = Dice([1, 2, 2]), Explainer()
    link((dice, "faces"), (explainer, "faces"))
    dice.sides = 8
    user = User(explainer)
    assert explainer.result == dice.result == inverted.score(dice.faces) == 33
    assert "36 − (1 + 2) = 33" in user.text and "six" not in user.text and "21" not in user.text
    assert user.click("Die 1", "Set to 8") and dice.faces == (8, 2, 2) and user.stored is None


def test_practice_knows_the_sides():
    user = User(Explainer([1, 2, 2], sides=20, practice=True))
    assert "20 sides" in user.text and "away from 210" in user.submit(result="3").text
    assert "from 1 to 20" in user.submit(result="100").text
    assert "Right!" in user.submit(result="207").text


def test_the_adviser_refuses_other_dice_though_their_faces_would_fit():
    with pytest.raises(InvalidInput, match="6 sides"):
        Adviser(ending(5)).faces = Dice([1, 2, 3, 4, 5], sides=8).faces
