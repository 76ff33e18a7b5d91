"""The widgets, as someone who knows ipywidgets would use them."""

import json
from fractions import Fraction
from functools import partial

import ipywidgets
import pytest
import traitlets

from oddice import InvalidInput, OddiceError, Space, inverted, odicey, widgets
from oddice.course.plan import ending
from oddice.widgets import lessons
from oddice.widgets.runtime.stock_voila import notebook_only
from tests.helpers.user import User

MIDDLE = odicey.Position.parse("r1b2.../.w4.../..b4../...r3./b6.... red normal")
SETTABLE = [
    ("Dice", "faces", (1, 1, 2), [1, 7]),
    ("Dice", "sides", 8, 21),
    ("Explainer", "sides", 8, 1),
    ("Explainer", "faces", (6, 6, 6, 6, 1), "23556"),
    ("InvertedDice", "game", inverted.Game(["Zoe"]).roll(1), odicey.Game()),
    ("Odicey", "game", odicey.Game(position=MIDDLE), None),
    ("Adviser", "card", ending(9, 20), {9}),
    ("Adviser", "faces", (1, 1, 1, 1, 1), [1, 2]),
    ("PositionEditor", "position", MIDDLE, 7),
    ("ChanceLab", "event", Space(["a", "b"])[0] == "a", 0.5),
    ("SkillPractice", "skill", "venn", "ven"),
    ("SkillPractice", "level", 3, 4),
    ("DiceLab", "dice", 3, 2.5),
    ("DiceLab", "sides", 8, 21),
    ("DiceLab", "weights", (1, 1, 1, 1, 1, 2.5), [0] * 6),
    ("DiceLab", "weights", (1, 1, 1, 1, 1, Fraction(1, 3)), [1, 2]),
]


def make(name, **traits):
    start = [ending(5)] if name == "Adviser" and "card" not in traits else []
    return getattr(widgets, name)(*start, **traits)


def heard(widget, *names):
    changes = []
    widget.observe(lambda change: changes.append((change.name, change.new)), names)
    return changes


@pytest.mark.parametrize(("name", "trait", "good", "bad"), SETTABLE)
def test_an_assignment_fires_once_and_redraws_and_a_bad_one_changes_nothing(name, trait, good, bad):
    widget = make(name)
    changes, before = heard(widget, trait), (getattr(widget, trait), widget._html)
    with pytest.raises(OddiceError):
        setattr(widget, trait, bad)
    assert (getattr(widget, trait), widget._html) == before
    setattr(widget, trait, good)
    setattr(widget, trait, good)
    assert changes == [(trait, good)]
    assert widget._html != before[1]


@pytest.mark.parametrize(("name", "trait", "good", "bad"), SETTABLE)
def test_a_trait_is_a_keyword_links_both_ways_and_is_not_a_visitors(name, trait, good, bad):
    first, second = make(name, **{trait: good}), make(name)
    old = getattr(second, trait)
    traitlets.link((first, trait), (second, trait))
    assert getattr(second, trait) == good
    setattr(second, trait, old)
    first.set_state({trait: 4, "value": 4})
    assert getattr(first, trait) == old
    assert not {trait, "value"} & first.get_state().keys()


@pytest.mark.parametrize(
    ("name", "clicks", "traits"),
    [
        ("Dice", ["Roll"], ["value", "faces", "result"]),
        ("Explainer", ["Roll"], ["value", "faces", "result"]),
        ("Adviser", ["Box 7", "Box 7"], ["value", "card", "advice"] * 2),
        ("DiceLab", ["Roll 10"], ["counts"]),
        ("ChanceLab", ["2,000 times"], ["trials", "hits"]),
        ("DiceLab", ["Ordinary sum"], ["distribution"]),
        ("PositionEditor", ["red 2", "e5"], ["value", "position"]),
    ],
)
def test_a_click_fires_each_changed_trait_once(name, clicks, traits):
    widget = make(name, **({"seed": 1} if name in ("Dice", "Explainer") else {}))
    changes = heard(widget, *set(traits))
    User(widget).click(*clicks)
    assert sorted(trait for trait, _ in changes) == sorted(traits)


def test_a_click_that_plays_two_moves_is_one_change():
    user = User(widgets.InvertedDice(inverted.Game().play("roll 1 2 3 4 5")))
    changes = heard(user.widget, "game")
    user.click("Die 1", "Reroll")
    assert [len(game.moves) for _, game in changes] == [3]


def test_derived_traits_are_read_only_and_right_before_any_observer_runs():
    dice, seen = widgets.Dice(), []
    dice.observe(lambda _: seen.append((dice.value, dice.result)), "faces")
    dice.value = [1, 1, 1, 2, 2]
    assert seen == [((1, 1, 1, 2, 2), 18)]
    with pytest.raises(traitlets.TraitError, match="read-only"):
        dice.result = 3
    assert dice.roll() == dice.faces == seen[-1][0]


def test_interact_takes_a_widget():
    dice, seen = widgets.Dice([1]), []
    box = ipywidgets.interactive(lambda faces: seen.append(faces), faces=dice)
    dice.faces = [2]
    assert (seen, box.children[0]) == ([(1,), (2,)], dice)


def test_a_failing_observer_loses_neither_the_move_nor_the_other_traits():
    user = User(widgets.InvertedDice(inverted.Game().play("roll 2 3 5 5 6")))
    user.widget.observe(lambda _: 1 / 0, "game")
    changes = heard(user.widget, "value")
    with pytest.raises(ZeroDivisionError):
        user.click("Score")
    assert user.widget.game.cards[0].total == 5 and "scored 5" in user.text
    assert len(changes) == 1


def test_held_notifications_and_a_subclasss_own_observers_and_validators_work():
    class Sorted(widgets.Dice):
        results = ()

        @traitlets.validate("faces")
        def _sort(self, proposal):
            return sorted(proposal.value)

        @traitlets.observe("result")
        def _keep(self, change):
            self.results += (change.new,)

    dice = Sorted([1])
    with dice.hold_trait_notifications():
        dice.faces = [6]
        dice.faces = [3, 2]
    assert (dice.faces, dice.results) == ((2, 3), (16,))


@pytest.mark.parametrize("name", widgets.__all__)
def test_every_widget_takes_a_layout_and_closes(name):
    widget = make(name, layout={"width": "300px"})
    assert widget.layout.width == "300px"
    assert "od-still" in widget._repr_mimebundle_()[0]["text/html"]
    widget.close()
    assert widget.comm is None


@pytest.mark.parametrize(
    "maker",
    [
        *(partial(make, name) for name in widgets.__all__),
        partial(lessons.guided, 2),
        partial(lessons.Lesson, "own", "Mine"),
        lessons.Tailor,
    ],
)
def test_every_widget_refuses_an_unknown_keyword(maker):
    with pytest.raises(TypeError, match="colour"):
        maker(colour="red")


def test_a_value_from_code_wins_over_the_browsers_copy():
    old = User(widgets.InvertedDice()).submit(name0="Old", name1="Older").click("Roll")
    table = widgets.InvertedDice()
    table.game = inverted.Game(["New"])
    assert old.reopened(table).widget.game.players == ("New",)


def test_the_lab_keeps_its_rolls_until_the_dice_change():
    lab = User(widgets.DiceLab(dice=2)).click("Roll 10").widget
    lab.dice, lab.sides, lab.weights = 2, 6, None
    assert sum(lab.counts.values()) == 10
    lab.sides = 4
    assert (lab.counts, lab.weights) == ({}, (1, 1, 1, 1))
    assert lab.distribution == inverted.distribution(2, 4)
    with pytest.raises(InvalidInput, match="4 weights"):
        lab.weights = [[1] * 4] * 4


def test_a_half_edited_board_leaves_the_last_position():
    user = User(widgets.PositionEditor(MIDDLE)).click("Clear")
    assert user.widget.position == MIDDLE and not user.action("Play from here")


def test_stock_voila_never_skips_a_cell_that_a_likely_notebook_shows(tmp_path):
    def write(name, *cells):
        listed = [{"cell_type": "code", "source": s, "metadata": {"tags": t}} for s, t in cells]
        (tmp_path / f"{name}.ipynb").write_text(json.dumps({"cells": listed}))

    write("one", ("start", []), ("a", ["notebook-only"]), ("b", ["notebook-only"]))
    write("twin", ("start", []), ("b", []))
    write("other", ("a", []), ("c", ["notebook-only"]))
    (tmp_path / "broken.ipynb").write_text("{")
    assert notebook_only(tmp_path, "start") == {"a"}
