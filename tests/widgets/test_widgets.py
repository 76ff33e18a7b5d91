import random
import re

import ipywidgets
import pytest

import oddice
from oddice import inverted, odicey, widgets
from oddice.course import LESSONS
from oddice.course.plan import ending
from oddice.inverted.solver import solutions
from oddice.rooms.client import request
from oddice.widgets import lessons
from tests.helpers.user import User
from tests.helpers.wandering import IN_A_ROOM, WAIT_FOR_A_TEACHER, wander

MIDDLE = "r1b2.../.w4.../..b4../...r3./b6.... red normal"
KEEP_NOTHING = ["Dice", "Marksheet"]


@pytest.fixture
def dashboard(monkeypatch):
    monkeypatch.setenv("ODDICE_PAGES", "served")


def records_on(user):
    return [item["record"] for item in user.shelf.values() if "record" in item]


@pytest.mark.parametrize(
    "name", sorted(set(widgets.__all__) - {*IN_A_ROOM, *WAIT_FOR_A_TEACHER, *KEEP_NOTHING})
)
def test_no_clicks_or_typing_break_a_widget_and_what_it_stores_resumes(name, monkeypatch):
    monkeypatch.setattr(solutions, "building", lambda *_: 0.5)
    make, rng, kept = getattr(widgets, name), random.Random(1), []
    user = User(make())
    assert isinstance(user.widget, ipywidgets.DOMWidget)
    for _ in range(4):
        assert wander(user, rng, 10)
        again = user.reopened(make(), own=True)
        assert again.stored == user.stored and "can't be resumed" not in again.text
        for trait in ("game", "counts") if records_on(user) else ():
            assert getattr(again.widget, trait, None) == getattr(user.widget, trait, None)
        kept.append(records_on(user) or user.stored)
    assert any(copy not in (None, User(make()).stored) for copy in kept)


@pytest.mark.parametrize("name", KEEP_NOTHING)
def test_no_clicks_or_files_break_a_widget_that_keeps_nothing(name):
    user = User(getattr(widgets, name)())
    assert len(wander(user, random.Random(1), 30)) >= 4
    assert user.stored is None


@pytest.mark.parametrize("name", IN_A_ROOM)
def test_no_clicks_or_typing_break_a_rooms_page(name, server):
    made = request("POST", f"{server.url}api/rooms", {})
    teacher = oddice.join_room(f"{server.url}room/teach#{made['code']}.{made['key']}")
    ada, ben = (oddice.join_room(f"{server.url}join/{made['code']}", n) for n in ("Ada", "Ben"))
    ben.add_rolls([[2, 3, 5, 5, 6]])
    user = User(getattr(widgets, name)(teacher if name == "TeacherRoom" else ada))
    assert len(wander(user, random.Random(1), 30)) >= 5


@pytest.mark.parametrize(
    "junk", [7, "x", [[]], {"game": "{", "at": "x"}, {"seed": -1}, {"parts": {"Predict": 3}}]
)
def test_a_damaged_copy_in_the_browser_gives_a_message_and_a_fresh_start(junk, dashboard):
    for make in (widgets.Odicey, lambda: lessons.guided(2)):
        user = User(make(), {"copy a": {"tab": "a", "time": 1, "store": junk}}, saved=junk)
        assert "can't be resumed" in user.text
        assert re.search("Who is playing|Warm up", user.text)


def test_a_game_passed_in_or_already_live_wins_over_the_browsers_copy():
    old = User(widgets.InvertedDice()).submit(name0="Old", name1="Older").click("Roll")
    new = old.reopened(widgets.InvertedDice(inverted.Game(["New"]))).click("Roll")
    assert new.widget.game.players == ("New",)
    assert old.reopened(widgets.InvertedDice()).widget.game == old.widget.game
    live = User(widgets.InvertedDice(), {"visitor": old.shelf["visitor"]})
    live = live.submit(name0="A", name1="B").widget
    assert old.reopened(live).widget.game.players == ("A", "B")
    assert live._signal["key"] != widgets.InvertedDice()._signal["key"]


def test_a_repeated_message_plays_nothing_though_its_button_is_still_offered():
    user = User(widgets.Dice(12, seed=1)).click("Roll")
    faces = user.widget.faces
    assert user.action("Roll") == user.last["action"]
    assert user.deliver(user.last).widget.faces == faces
    assert user.click("Roll").widget.faces != faces


def test_a_message_that_overtakes_another_waits_to_be_sent_again():
    user = User(widgets.InvertedDice(inverted.Game()))
    early = {"view": "other", "seq": 2, "action": user.action("Roll")}
    assert user.deliver(early).widget.game.moves == ()
    assert len(user.deliver(early | {"seq": 1, "action": ""}).deliver(early).widget.game.moves) == 1


def test_a_stale_message_plays_nothing():
    user = User(widgets.InvertedDice(inverted.Game()))
    score = user.click("Roll").action("Score")
    assert len(user.send(score).send(score).widget.game.moves) == 2
    assert not user.page.select(".od-problem")


def test_working_it_out_hides_the_result_until_it_is_given():
    user = User(widgets.InvertedDice(inverted.Game().play("roll 1 2 3 3 4"))).click("Work it out")
    assert not user.action("Score") and not user.action("Box 11") and "= 11" not in user.text
    assert "sum of the dice" in user.submit(result="13").text
    assert user.submit(result="11").action("Score 11")


def test_the_tutor_offers_a_rethink_before_a_costly_move():
    game = inverted.Game(cards=[ending(9, 20)]).play("roll 1 1 1 1 1")
    user = User(widgets.InvertedDice(game)).click("Tutor", "Die 1", "Reroll")
    assert "Rethink?" in user.text
    assert user.click("Rethink").widget.game == game
    assert len(user.click("Reroll", "Play it anyway").widget.game.moves) == 3


def test_play_goes_on_while_a_table_is_building(monkeypatch):
    monkeypatch.setattr(solutions, "building", lambda *_: 0.5)
    user = User(
        widgets.InvertedDice(inverted.Game(["Bot", "Me"]).with_options(0, computer="optimal"))
    )
    assert "(50%)" in user.text
    for _ in range(6):
        user.wait()
    assert user.widget.game.player == "Me"


def test_only_legal_dice_are_offered_unless_highlighting_is_off():
    user = User(widgets.Odicey(odicey.Game(position=MIDDLE)))
    assert [cell["data-cell"] for cell in user.page.select(".od-offered")] == ["a1", "c3", "d4"]
    assert not user.action("b1")
    assert "matches Zeus' die" in user.click("Highlight", "b1").text
    assert not user.page.select(".od-offered")


def test_a_hermes_chain_is_played_die_by_die_and_can_be_undone():
    user = (
        User(widgets.Odicey(odicey.Game(position=MIDDLE)))
        .click("Type in", "Pick two")
        .submit(dice="4 5")
    )
    assert "put the white 4" in user.click("b2").text
    assert "put the blue 4" in user.click("c3").text
    assert user.click(*["Undo"] * 4).widget.game.moves == ()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"name0": " ", "name2": "B"}, "blank"),
        ({"name0": "A", "name2": "A"}, "Two players"),
        ({"name0": "A", "name2": "B", "position": "w1w1"}, "not a position"),
    ],
)
def test_a_bad_new_game_leaves_the_old_one(fields, cause):
    user = User(widgets.Odicey(odicey.Game().roll(1))).click("New game").submit(**fields)
    assert cause in user.text
    assert len(user.widget.game.moves) == 1


def test_the_editor_gives_the_text_of_its_board():
    user = User(widgets.PositionEditor()).click(
        "Clear", "white 4", "a1", "b1", "red 2", "c1", "d1", "d1"
    )
    assert str(user.widget.position) == ".w4r2../...../...../...../..... blue normal"


def test_a_lesson_reveals_nothing_before_a_prediction_is_locked(dashboard):
    one = lessons.Lesson("own", "Mine")
    guess = lessons.ChoicePrediction("Which?", ["Heads", "Tails"])
    one.step("Predict", guess)
    one.step("Reveal", guess.recall, "The secret", lessons.Tally())
    user = User(one)
    assert not user.action("Next") and "secret" not in str(one.get_state())
    user.submit(hands0="12", hands1="1")
    assert not user.action("Heads")
    assert "Heads (12 votes); Tails (1 vote)" in user.click("Next").text
    assert "Result and count: 9: 1." in user.click("9", "9", "Take back").widget._html


@pytest.mark.parametrize("number", LESSONS)
def test_no_clicks_or_typing_break_a_lesson_and_it_resumes(number, dashboard):
    user, rng = User(lessons.guided(number)), random.Random(number)
    for at in range(len(user.widget._progress.steps)):
        user.widget._progress.go(at)
        wander(user.deliver({"kind": "show"}), rng, 2)
        for part in user.widget._progress.steps[at].parts:
            if part.comes_first and hasattr(part, "_more") and part.todo:
                part._more(min(part.part._need - part.part.count, 120))
    user.deliver({"kind": "show"})
    again = user.reopened(lessons.guided(number)).widget._progress
    assert again.log.records == user.widget._progress.log.records
    assert [one.todo for one in again.parts] == [one.todo for one in user.widget._progress.parts]
