import pytest

from oddice import inverted, load_game, widgets
from oddice.course.plan import ending
from oddice.games.table import Table
from oddice.widgets.inverted.play import InvertedPanel
from oddice.widgets.runtime.screen import Screen
from tests.helpers.user import User, upload


@pytest.mark.parametrize("typed", [True, False])
def test_a_saved_game_reopens_with_the_dice_that_it_was_played_with(typed):
    game = inverted.Game().play("roll 1 2 3 4 5") if typed else inverted.Game().roll(1)
    from_file = upload(User(widgets.InvertedDice()), game.to_json().encode(), "game.json")
    in_code = User(widgets.InvertedDice(load_game(from_file.widget.game.to_json())))
    for user in (from_file, in_code):
        assert user.click("Die 1", "Reroll").widget.game.awaits_roll == typed


def test_play_again_remembers_names_seats_and_computers():
    game = inverted.Game(["Ada", "Bot", "Cy"], cards=[ending(5)] * 3)
    game = game.with_options(1, computer="greedy")
    for _ in range(3):
        game = game.play("roll 2 3 5 5 6").play("score")
    page = User(widgets.InvertedDice(game)).click("Play again").page
    assert [entry["value"] for entry in page.select("input[name^=name]")] == ["Ada", "Bot", "Cy"]
    assert [one["value"] for one in page.select("[name^=level] [selected]")] == ["", "greedy", ""]


def test_the_coachs_goal_survives_a_reload():
    user = User(widgets.InvertedDice())
    user.widget.game = inverted.Game(cards=[ending(9, 20)])
    user.click("Coach").send(user.page.select_one("select[data-change]")["data-change"], "master")
    again = user.reopened(widgets.InvertedDice())
    assert again.page.select_one("option[selected]")["value"] == "master"


class NoHints(Table):
    allows_hints = False


def test_drawing_changes_nothing_and_settling_bars_hints_and_announces_a_move_once():
    panel = InvertedPanel(NoHints(inverted.Game()))
    panel.toggle("coach")
    panel.table.play("roll 2 3 5 5 6")
    panel.render()
    assert panel.options["coach"]
    screen = Screen(panel, "")
    assert (panel.options["coach"], screen.signal["say"]) == (False, panel.situation())
    screen.draw()
    assert "say" not in screen.signal


def test_a_game_inside_the_editor_announces_its_moves():
    user = User(widgets.PositionEditor("...../...../...../...../..... red opening"))
    assert user.click("Play", "Roll").widget._signal["say"]
