"""Odicey's four pages say nothing false and lose no work."""

import json

import pytest

from oddice import odicey, widgets
from oddice.odicey.puzzles import puzzles
from tests.helpers.games import TRICK, played
from tests.helpers.paths import FIXTURES
from tests.helpers.user import User

FIRST_PUZZLES = json.loads((FIXTURES / "puzzles-v1.json").read_text())


def labels(position, roll):
    user = User(widgets.Odicey(played(position, "pick port port", roll))).click("Show chances")
    return {c["data-cell"]: c.select_one(".od-cell-label") for c in user.page.select(".od-cell")}


def reloaded(user):
    return User(type(user.widget)(), saved=json.loads(json.dumps(user.stored)))


def ticks(user):
    return [int(b.text.split()[0]) for b in user.page.select("details button") if "✓" in b.text]


def seats(user):
    return {
        entry["name"][-1]: (
            entry["value"],
            user.page.select_one(f"[name=level{entry['name'][-1]}] [selected]")["value"],
        )
        for entry in user.page.select("input[name^=name]")
    }


def test_the_overlay_counts_switches_and_marks_a_win_with_both_dice():
    assert labels(TRICK, "roll 2 1")["a3"].text == "0/36"
    shown = labels("r2r3r4../...../..w1../...../..... red normal", "roll 5 6")
    assert [cell for cell, label in shown.items() if label and "win" in label.text] == ["d1"]
    shown = labels("r2r3r4r5./...../..w1../...../..... red normal", "roll 2 6")
    assert (shown["a5"].text, shown["e1"].text) == ("can win", "0/36")


def test_the_review_gives_its_threshold():
    game = played("r2r3r4r5./...../..w1../...../..... red normal", "pick port port", "roll 6 2")
    user = User(widgets.Odicey(game.play("place r6 e1"))).click("Review the game")
    assert "by 5/36 or more" in user.text


def test_play_again_remembers_each_seat_whatever_the_count():
    game = odicey.Game(["Ada"], ["Bot"], "r2r3r4r5./...../..w1../...../..... red normal")
    game = game.with_options(1, computer="expert").play("pick port port").play("roll 6 2")
    user = User(widgets.Odicey(game.play("place r6 e1"))).click("Play again")
    assert seats(user) == {"0": ("Ada", ""), "2": ("Bot", "expert")}
    user.send(user.page.select_one("select[data-change]")["data-change"], "4")
    assert (seats(user)["1"], seats(user)["2"]) == (("Red 2", ""), ("Bot", "expert"))


def test_a_new_game_remembers_two_against_one():
    user = User(widgets.Odicey(odicey.Game(["Ada", "Ben"], ["Cy"]))).click("New game")
    assert [name for name, _ in seats(user).values()] == ["Ada", "Ben", "Cy"]
    user.submit(name0="Ada", name1="Ben", name2="Di")
    assert (user.widget.game.red, user.widget.game.blue) == (("Ada", "Ben"), ("Di",))


def test_the_editors_game_survives_a_reload_and_ends_only_when_confirmed():
    user = User(widgets.PositionEditor()).click("e5", "Play from here", "Roll two")
    hand = [die["aria-label"] for die in user.page.select("[aria-label^='In hand']")]
    user = reloaded(user).click("Back to the editor")
    assert "with its 2 moves, will be lost" in user.text
    user.click("Cancel")
    assert len(hand) == 2
    assert [die["aria-label"] for die in user.page.select("[aria-label^='In hand']")] == hand
    assert user.click("Back to the editor", "End the game").action("e5: red 1")
    assert reloaded(user).action("Play from here")


def test_a_painted_board_is_replaced_only_when_confirmed():
    user = User(widgets.PositionEditor()).click("e5", "Clear", "Cancel")
    assert user.submit(position=TRICK).click("Cancel").action("e5: red 1")
    user.submit(position=TRICK).click("Replace the board")
    assert str(user.widget.position) == TRICK


@pytest.mark.parametrize(
    ("widget", "saved", "words"),
    [
        (widgets.PositionEditor, TRICK, "b5b5b5b5b1"),
        (widgets.OdiceyTutorial, 3, "Rule 4 of"),
        (widgets.OdiceyPuzzles, {"at": 5, "solved": [0]}, "Puzzle 6 of"),
    ],
)
def test_the_first_kind_of_copy_resumes(widget, saved, words):
    assert words in str(User(widget(), saved=saved).page)


def test_a_tick_stays_with_its_puzzle_and_a_replaced_one_is_explained():
    user = User(widgets.OdiceyPuzzles(), saved={"at": 0, "solved": list(range(24))})
    same = [
        number
        for number, (old, new) in enumerate(zip(FIRST_PUZZLES, puzzles(), strict=True), 1)
        if (old["position"], tuple(old["moves"])) == (new.position, new.moves)
    ]
    assert ticks(user) == same
    assert "try 3, 15, 18 and 22" in user.text


def test_no_two_puzzles_share_a_sea_or_an_id():
    seas = {puzzle.position.split()[0] for puzzle in puzzles()}
    assert len(seas) == len({puzzle.id for puzzle in puzzles()}) == len(puzzles())


def test_puzzles_solved_in_two_tabs_add_up():
    first = User(widgets.OdiceyPuzzles()).click("2").submit(chance="1/18")
    second = User(widgets.OdiceyPuzzles()).click("6").submit(chance="11/36")
    first.widget._panel.merge(second.stored)
    assert ticks(reloaded(first.click("1"))) == [2, 6]


@pytest.mark.parametrize(
    ("number", "clicks"),
    [("1", ["b1", "b2"]), ("2", []), ("3", ["Roll two"]), ("4", ["d4", "c5"])],
)
def test_a_wrong_answer_leaves_the_question_and_survives_a_reload(number, clicks):
    user = User(widgets.OdiceyPuzzles()).click(number)
    question = user.page.select_one(".od-task").text
    user = user.click(*clicks) if clicks else user.submit(chance="1/2")
    for shown in (user, reloaded(user)):
        assert shown.page.select_one(".od-wrong")
        assert shown.page.select_one(".od-task").text == question


def test_a_finished_task_offers_a_live_button_and_a_half_done_one_resumes():
    user = reloaded(User(widgets.OdiceyTutorial()).click("a1")).click("b1")
    assert "not the task" in user.text
    assert [b.text for b in user.page.select(".od-main")] == ["Try again"]
    assert user.page.select_one(".od-sea")["data-arrows"] == "5"


SEA = "r1b2.../.b4.../..b3../...../..w3.. red normal"


def drop(user, name, target):
    return user.send(json.loads(user.page.select_one(target)["data-drop"])[name])


def test_dropping_the_die_that_is_not_held_switches_it_and_hermes_says_why():
    user = User(widgets.Odicey(played(SEA, "pick port port", "roll 1 4")))
    carried = user.page.select_one("[data-drag=hand1] [data-travels]")["data-travels"]
    assert not user.page.select(".od-acting")
    drop(user, "hand1", "[data-cell=b2]")
    assert user.page.select_one("[data-cell=b2] [data-travels]")["data-travels"] == carried
    assert [god["data-god"] for god in user.page.select(".od-acting")] == ["hermes"]
    listed = user.page.select_one("ol[aria-label=Moves] li").text
    assert "Red switched the red 4 with the blue 4 on b2." in listed
    names = [die["data-travels"] for die in user.page.select("[data-travels]")]
    assert len(names) == len(set(names)) == 25


def test_a_die_dragged_to_hand_is_chosen_and_zeus_explains_his_favour():
    user = drop(User(widgets.Odicey(played(SEA))), "c3", ".od-tray")
    assert user.action("Roll c3 and a port die")
    assert "The blue 3 matches Zeus’ die" in user.text


def test_a_hint_needs_no_overlay_and_marks_its_cell_but_a_puzzle_has_none():
    game = played("r2r3r4r5./...../..w1../...../..... red normal", "pick port port", "roll 6 2")
    user = User(widgets.Odicey(game)).click("Hint")
    assert [label.parent["data-cell"] for label in user.page.select(".od-cell-label")] == ["e1"]
    assert not User(widgets.OdiceyPuzzles()).action("Hint")


@pytest.mark.parametrize(("label", "computer"), [("One player", "careful"), ("Two players", None)])
def test_one_tap_starts_a_game(label, computer):
    user = User(widgets.Odicey()).click(label, "Roll")
    assert [options.get("computer") for options in user.widget.game.options] == [None, computer]
