"""The button "Why?" opens a chance's working, keeps it true, and gives no answer away."""

from oddice import odicey, widgets
from oddice.games.table import Table
from oddice.odicey.puzzles import CHANCE, NOTHING, PICK, puzzles
from tests.helpers.user import User, choose

ONE_GAP = "r1r2b3w4./...../...../...../b6.... blue normal"


def working(user):
    shown = user.page.select_one(".od-working")
    return shown and shown.get_text(" ").lower()


def playing():
    return User(widgets.Odicey(odicey.Game(position=ONE_GAP))).click("Show chances")


def at_puzzle(kind):
    at, puzzle = next((at, one) for at, one in enumerate(puzzles()) if one.kind == kind)
    return User(widgets.OdiceyPuzzles(), saved={"at": at, "solved": []}), puzzle


def test_why_opens_a_working_that_closes_again():
    user = playing()
    assert not working(user)
    assert "a 5 for e1" in working(user.click("Why? 11/36"))
    assert "a 5 for e1" in user.widget._signal["say"]
    assert not working(user.click("Why? 11/36"))
    assert not working(user.click("Why? 2/36", "Close"))


def test_each_winning_roll_in_the_grid_shows_its_square():
    user = User(widgets.PositionEditor("r1r2b3w4./...../b6.r6b6r6/...../..... blue normal"))
    labels = [one.text for one in user.click("Why? 20/36", "Grid").page.select(".od-diagram text")]
    assert (labels.count("e1"), labels.count("b3")) == (11, 9)


def test_the_working_follows_the_chosen_dice_and_closes_with_the_move():
    user = playing().click("Why? 11/36", "c1")
    assert "a 3 for c1 and a 5 for e1" in working(user)
    assert "c1" not in working(choose(user, "Dice picked", "port port"))
    user.widget.game = odicey.Game(position=ONE_GAP.replace("r1", "r6"))
    assert not working(user)


def test_a_lock_on_hints_takes_the_working_away(monkeypatch):
    user = playing().click("Why? 11/36")
    monkeypatch.setattr(Table, "allows_hints", False)
    assert not working(user.click("c1")) and not user.action("Why?")


def test_the_editors_working_follows_the_board_while_its_pick_is_allowed():
    user = choose(
        User(widgets.PositionEditor(ONE_GAP)).click("Why? 2/36"), "Dice picked", "c1 port"
    )
    assert "a 5 for e1" not in working(user.click("b1"))
    assert not working(user.click("c1"))


def test_a_chance_puzzle_has_no_working_until_its_answer_is_known():
    user, puzzle = at_puzzle(CHANCE)
    assert not user.action("Why?") and not user.submit(chance="1").action("Why?")
    win = puzzle.game.position.wins(puzzle.game.pick)
    assert str(win) in working(user.click("Show the answer", "Why?"))


def test_a_worse_pick_has_its_own_working_and_not_the_answers():
    user, puzzle = at_puzzle(PICK)
    position = puzzle.game.position
    assert not user.action("Why?")
    worse = min(position.picks(), key=position.win_chance)
    work = {"moves": [f"pick {' '.join(worse)}"], "typed": ""}
    user = User(
        widgets.OdiceyPuzzles(), saved={"at": puzzles().index(puzzle), "solved": [], "work": work}
    )
    best = str(position.wins(puzzle.answer))
    assert str(position.wins(worse)) in working(user.click("Why?")) and best not in user.text
    assert best in working(user.click("Show the answer", "Why?"))


def test_a_chance_that_is_left_to_the_other_side_has_its_working():
    user, puzzle = at_puzzle(NOTHING)
    for cell in puzzle.game.sea.empty_cells[-2:]:
        user.click(cell)
    chance = user.text.split("They can still win, with ")[1].split(".")[0]
    assert " for " in working(user.click(f"Why? {chance}"))
