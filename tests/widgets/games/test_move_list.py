import pytest

from oddice.games.table import Table
from oddice.widgets.games.starter import QuickStart
from oddice.widgets.runtime.view import View
from tests.helpers.third_game import Pig, PigPanel
from tests.helpers.user import User


def pig(*moves, players=("Ada", "Ben")):
    game = Pig.for_players(list(players)).with_id("one")
    for move in moves:
        game = game.play(move)
    return game


def at_table(game, panel=PigPanel, **options):
    table = Table(game, 1)
    return table, User(View(panel(table, **options)))


def lines(user):
    return [line.get_text() for line in user.page.select(".od-move-list button")]


def test_looking_back_offers_no_move_and_the_game_goes_on():
    table, user = at_table(pig("roll 3", "hold", "roll 4"))
    assert lines(user) == ["3 Ben: roll 4", "2 Ada: hold", "1 Ada: roll 3"]
    past = user.click("1 Ada").page.select_one(".od-past")
    assert "at move 1 of 3" in past.text and "Ada has the pig" in past.text
    for offer in past.select("[data-still] [data-click]"):
        user.send(offer["data-click"])
        assert "taken" not in user.widget._signal
    assert table.revision == 0
    user.click("Hold")
    assert table.game.totals == (3, 4) and "at move 1 of 4" in user.text
    assert not user.click("Back to the game").page.select(".od-past")


def test_a_move_that_is_taken_back_leaves_the_list_and_the_picture():
    table, user = at_table(pig("roll 3", "hold"))
    user.click("2 Ada")
    table.start(pig("roll 3", "again", "roll 2"))
    user.deliver({"kind": "show"})
    assert lines(user) == ["3 Ada: roll 2", "2 Ada: again", "1 Ada: roll 3"]
    assert not user.page.select(".od-past")


def test_names_that_a_projection_hides_leave_the_list_and_the_picture():
    table, user = at_table(pig("roll 3", "hold"))
    user.click("1 Ada")
    table.start(pig("roll 3", "hold", players=("Player 1", "Player 2")))
    assert "Ada" not in user.deliver({"kind": "show"}).widget._html
    assert "Ada" not in user.click("1 Player 1").widget._html


def test_a_long_game_puts_each_move_into_words_once_and_lists_the_latest():
    worded = []

    class Counting(PigPanel):
        def move_in_words(self, before, move):
            worded.append(len(before.moves))
            return move

    _, user = at_table(pig(*["roll 1"] * 130), Counting)
    assert len(lines(user.click("Roll"))) == 21
    assert len(lines(user.click("Show 100 earlier", "Show 11 earlier"))) == 131
    assert worded == list(range(131))


class Quick(PigPanel):
    def setup_fields(self):
        return None

    def quick_starts(self):
        return [QuickStart("Three pigs", "A crowd", lambda _: Pig.for_players(["A", "B", "C"]))]


@pytest.mark.parametrize("unfinished", [False, True])
def test_one_tap_starts_a_game_with_the_chosen_dice_but_loses_none(unfinished):
    table, user = at_table(pig(*["roll 3"] * unfinished), Quick, setting_up=True)
    user.click("Type in real dice", "Three pigs")
    if unfinished:
        assert table.game.moves
        user.click("Replace it")
    assert table.game.players == ("A", "B", "C") and user.page.select("[name=dice]")
