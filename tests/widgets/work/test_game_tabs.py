"""One game in several tabs of a device."""

import random

import pytest

from oddice import inverted, load_game
from oddice.widgets import InvertedDice, Odicey
from oddice.widgets.work.games import PATIENCE
from tests.helpers.games import ONE_BOX, move
from tests.helpers.user import User


def playing(game=None):
    user = User(InvertedDice())
    return move(user, game=game or inverted.Game(["Ada"]).play("roll 2 3 5 5 6"))


def tab(user):
    return user.reopened(InvertedDice())


def kept(user, kind):
    records = (item["record"] for item in user.shelf.values() if "record" in item)
    return [record[-1] for record in records if record[5] == kind]


def games(user):
    return [load_game(data["save"]) for data in kept(user, "game")]


def test_a_tab_carries_on_from_the_turns_that_another_played():
    first = playing()
    second = move(tab(first), "score", "roll 1 1 1 1 1")
    assert tab(first).widget.game == first.hear_other_tabs().widget.game == second.widget.game
    assert "You have played on" in first.text and len(games(first)) == 1


def test_a_switch_in_a_tab_that_is_behind_loses_no_turn():
    first = playing()
    second = move(tab(first), "score")
    first.click("Coach")
    assert tab(first).widget.game == first.hear_other_tabs().widget.game == second.widget.game


def test_copies_that_have_parted_are_both_kept_and_offered():
    first = playing()
    theirs, mine = move(tab(first), "score").widget.game, move(first, "keep 2").widget.game
    assert first.hear_other_tabs().widget.game == mine
    assert first.click("Swap games").widget.game == theirs == tab(first).widget.game
    move(first, "roll 1 1 1 1 1")
    assert first.click("Swap games").widget.game == mine and len(games(first)) == 2
    first.click("Delete the other game")
    first.send(first.page.select_one("dialog .od-danger")["data-click"])
    assert games(first) == [mine] and not first.action("Swap games")


def test_an_undone_move_stays_undone_in_every_tab():
    first = move(playing(), "score")
    second = tab(first).click("Undo")
    assert first.hear_other_tabs().widget.game == tab(first).widget.game == second.widget.game
    assert len(second.widget.game.moves) == 1


def test_a_new_game_does_not_destroy_turns_that_its_tab_never_saw():
    first = playing()
    played = move(tab(first), "score").widget.game
    first.click("New game", "Sprint", "Replace it")
    assert first.hear_other_tabs().click("Swap games").widget.game == played


def test_a_question_about_replacing_a_game_is_dropped_when_the_game_moves_on():
    first = playing()
    second = tab(first)
    first.click("New game", "Sprint")
    move(second, "score")
    assert not first.hear_other_tabs().action("Replace it")


def test_a_set_up_screen_stays_open_while_another_tab_plays():
    first = playing()
    second = tab(first)
    first.click("New game").send(first.page.select_one("select")["data-change"], "4")
    move(second, "score")
    assert first.hear_other_tabs().page.select("[name=name3]")
    assert first.click("Back to the game").widget.game == second.widget.game


def test_a_form_left_open_does_not_hide_a_game_that_has_moved_on():
    first = playing()
    second = tab(first)
    first.click("New game")
    move(second, "score")
    assert "Who is playing?" not in tab(first).text


def against_the_computer():
    game = inverted.Game(["Ada", "Bot"]).with_options(1, computer="random")
    return playing(game.play("roll 2 3 5 5 6"))


def test_the_tab_that_moved_last_moves_for_the_computer():
    first = against_the_computer()
    second = tab(first)
    move(first, "score")
    assert first.widget._signal["wait"] < 1 < second.hear_other_tabs().widget._signal["wait"]
    assert second.widget._signal["wait"] <= PATIENCE and tab(first).widget._signal["wait"] < 1


def test_two_tabs_that_both_move_for_the_computer_end_with_one_game_and_fall_silent():
    first = move(against_the_computer(), "score")
    second = tab(first)
    while first.widget.game.player == "Bot":
        first.wait(), second.wait()
        first.hear_other_tabs(), second.hear_other_tabs()
        assert first.widget.game == second.widget.game and not first.action("Swap games")
    shelf = dict(first.shelf)
    for user in (first, second) * 2:
        user.hear_other_tabs().wait()
    assert first.shelf == shelf


@pytest.mark.parametrize("seed", range(4))
def test_no_order_of_moves_swaps_and_reloads_loses_a_turn(seed):
    rng, tabs = random.Random(seed), [playing()]
    tabs += [tab(tabs[0]), tab(tabs[0])]
    played = []
    for _ in range(40):
        user, chance = tabs[at := rng.randrange(3)], rng.random()
        if chance < 0.5:
            game = user.widget.game
            game = (
                game.roll(seed) if game.awaits_roll else game.play(rng.choice(game.legal_moves()))
            )
            played.append(move(user, game=game).widget.game.moves)
        elif chance < 0.7:
            user.hear_other_tabs()
        elif chance < 0.8:
            tabs[at] = tab(user)
        else:
            user.click("Swap games" if user.action("Swap games") else "Type in real dice")
        lines = [game.moves for game in games(user)]
        assert all(any(line[: len(moves)] == moves for line in lines) for moves in played)


def test_a_game_that_ends_in_two_tabs_has_one_result():
    first = playing(inverted.Game(["Ada"], rules=ONE_BOX).play("roll 2 3 5 5 6"))
    move(tab(first), "score"), move(first, "score").hear_other_tabs(), tab(first)
    rules = {"dice": 5, "rolls": 1, "bonus": 50, "boxes": [5]}
    facts = {"game": "inverted-dice", "rules": rules, "totals": [5], "winners": [0]}
    assert kept(first, "result") == [facts | {"players": ["Ada"]}]


def test_the_next_person_gets_a_fresh_table_in_every_tab_and_the_last_can_come_back():
    first = playing().click("Coach")
    game, second = first.widget.game, tab(first)
    first.click("Not you?", "Start afresh")
    for user in (first, second.hear_other_tabs(), tab(first)):
        assert "Who is playing?" in user.text and "Ada" not in str(user.page)
        assert not user.page.select("[aria-checked=true]")
    assert first.click("Not you?", "Guest", "It’s mine").widget.game == game


def test_a_game_that_was_only_looked_at_stores_no_record():
    assert not kept(tab(User(InvertedDice()).click("Coach")), "game")


def test_a_damaged_game_is_named_and_left_where_it_is():
    first = playing()
    kept(first, "game")[0]["save"] = "{"
    later = tab(first)
    assert "cut short" in later.text and "Who is playing?" in later.text
    assert "cut short" not in later.click("Sprint").text and len(kept(first, "game")) == 2


def test_a_game_too_long_to_keep_says_so(monkeypatch):
    monkeypatch.setattr("oddice.widgets.work.games.MAX_LONG_TEXT", 100)
    assert "too long to be kept" in User(Odicey()).click("Two players").text
