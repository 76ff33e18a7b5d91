"""An explorer's own strategies on the board."""

import sys
import threading
from functools import partial
from signal import default_int_handler

import pytest

import oddice
from oddice import InvalidInput, inverted, odicey
from oddice.widgets import InvertedDice, Odicey
from tests.helpers.user import User, upload

SPRINT = inverted.Game(["Ada", "Ben"], rules=inverted.SPRINT)
ADA_SCORES = SPRINT.play("roll 1 2 4 5 6")
BENS_CHOICE = ADA_SCORES.play("score").play("roll 1 1 2 2 3").play("keep 1 1").play("roll 4 5 6")
LAST_BOX = [inverted.Card(scored=range(1, 20))] * 2


def first(game):
    return game.legal_moves()[0]


def last(game):
    return game.legal_moves()[-1]


def raises(game):
    raise KeyError("<b>secret</b>")


def illegal(game):
    if game.moves:
        return "cross 20"
    return "score"


def waited(user):
    while user.widget._signal["wait"] is not None:
        user.wait()
    return user


def failed(strategy):
    return User(InvertedDice(BENS_CHOICE, bots={"Ben": strategy})).wait()


@pytest.mark.parametrize(
    ("widget", "names", "players"),
    [
        (Odicey, ["Ben"], ("Red", "Ben")),
        (Odicey, ["Red"], ("Red", "Blue")),
        (Odicey, ["Blue", "Red"], ("Red", "Blue")),
        (InvertedDice, ["Ben"], ("Player 1", "Ben")),
        (InvertedDice, ["Ben", "Cy", "Di"], ("Ben", "Cy", "Di")),
    ],
)
def test_without_a_game_one_bot_plays_a_person_and_more_play_each_other(widget, names, players):
    user = User(widget(bots=dict.fromkeys(names, first)))
    assert user.widget.game.players == players
    assert "Who is playing" not in user.text and "browser keeps the game" not in user.text


@pytest.mark.parametrize(
    ("bots", "cause"),
    [
        ({"Bob": first}, '"Bob", who is not in this game. It has "Ada" and "Ben"'),
        ({"Ben": "greedy"}, "must be a function"),
        ({1: first}, "name must be text"),
        (first, "by their players' names"),
    ],
)
def test_bad_bots_are_refused_and_change_nothing(bots, cause):
    with pytest.raises(InvalidInput, match=cause):
        InvertedDice(SPRINT, bots=bots)
    board = InvertedDice(SPRINT, bots={"Ada": last})
    with pytest.raises(InvalidInput, match=cause):
        board.bots = bots
    assert board.bots == {"Ada": last}


def test_a_bot_opens_for_its_team_and_observers_see_each_move():
    game = odicey.Game(["Ben", "Ada"], ["Cy"])
    board, seen = Odicey(game, seed=1, bots={"Ben": odicey.bot("careful", seed=1)}), []
    board.observe(lambda change: seen.append(len(change.new.moves)), "game")
    waited(User(board))
    assert (seen, board.game.player) == ([1, 2, 3, 4], "Cy")


def test_undo_goes_back_past_the_bots_rolls_to_her_own_move_and_waits():
    user = waited(User(InvertedDice(ADA_SCORES, seed=1, bots={"Ben": last})).click("Score"))
    assert user.widget.game.player == "Ada" and user.widget.game.random_rolls
    assert waited(user.click("Undo")).widget.game == ADA_SCORES
    assert not user.click("Die 1", "Reroll").action("Undo")


def test_an_undo_that_waited_behind_the_bots_move_counts_once():
    user = User(InvertedDice(ADA_SCORES, seed=1, bots={"Ben": last})).click("Score")
    undo = user.action("Undo")
    assert user.wait().send(undo).send(undo).widget.game == ADA_SCORES


def test_two_bots_can_be_paused_and_play_again_from_the_same_start():
    start = inverted.Game(["Ada", "Ben"], LAST_BOX)
    user = User(InvertedDice(start, seed=1, bots={"Ada": first, "Ben": last})).wait()
    assert len(user.click("Pause").wait().widget.game.moves) == 1 and "paused" in user.text
    over = waited(user.click("Carry on")).widget.game
    again = user.click("Play again").widget.game
    assert over.is_over and again == start and again.id != over.id
    assert user.wait().widget.game.moves


def test_another_game_must_have_the_bots_seat_and_says_if_the_computer_loses_it():
    user = User(InvertedDice(bots={"Ben": raises}))
    with pytest.raises(InvalidInput, match="not in this game"):
        user.widget.game = inverted.Game(["Ada", "Cy"])
    assert "not in this game" in upload(user, inverted.Game(["Cy"]).to_json().encode()).text
    upload(user, BENS_CHOICE.with_options(1, computer="greedy").to_json().encode())
    assert "plays for Ben, in place of the computer" in user.text
    assert user.wait().widget.error
    assert oddice.load_game(user.widget.game.to_json()).options == ({}, {})


def test_the_browsers_game_is_neither_resumed_nor_replaced():
    old = User(InvertedDice()).submit(name0="Ada", name1="Ben", level1="greedy").click("Roll")
    new = old.reopened(InvertedDice(bots={"Ben": first}))
    assert not new.widget.game.moves
    assert new.click("Roll").reopened(InvertedDice()).widget.game == old.widget.game


@pytest.mark.parametrize(
    ("strategy", "words", "line"),
    [
        (raises, "KeyError: '<b>secret</b>'", 'raise KeyError("<b>secret</b>")'),
        (partial(illegal), "It returned 'cross 20'. A box can be crossed", 'return "cross 20"'),
        (lambda game: None, "It returned None. A strategy returns", "lambda game: None"),
        (lambda game: game.play("fly"), '"fly" is not a move', 'game.play("fly")'),
        (lambda game: sys.exit(3), "SystemExit: 3", "sys.exit(3)"),
        (lambda game: default_int_handler(2, None), "KeyboardInterrupt", "default_int_handler"),
    ],
)
def test_a_failure_stops_the_game_and_shows_her_line_as_text(strategy, words, line):
    user = failed(strategy)
    cause, where = user.page.select_one("[role=alert]").text.split("\n")
    assert words in cause and line in where and "The strategy for Ben failed." in user.text
    assert user.widget.error.game == user.widget.game == BENS_CHOICE
    assert user.widget._signal["wait"] is None and sys.getprofile() is None


def test_the_code_that_is_shown_makes_the_position():
    sea = odicey.Game(position="r1r2b3w4./...../...../...../b6.... blue normal")
    placing = sea.play("pick port port").play("roll 1 2").play("place b1 e5")
    made = {}
    for user in (User(Odicey(placing, bots={"Blue": raises})).wait(), failed(raises)):
        exec(user.page.select_one("[data-copy]")["data-copy"], made)
        assert made["game"] == user.widget.game
    assert made["position"] == placing.position
    assert (made["card"], made["dice"], made["rerolls"]) == (SPRINT.card, [1, 1, 4, 5, 6], 1)


def test_after_a_failure_she_can_try_again_mend_it_or_move_herself():
    answers = [None, "keep"]
    user = failed(lambda game: answers.pop(0)).click("Try again").wait()
    assert user.widget.game.moves[-1] == "keep" and user.widget.error is None

    user = failed(raises)
    user.widget.bots = {"Ben": lambda game: "keep 6"}
    assert user.wait().widget.game == BENS_CHOICE.play("keep 6")

    user = failed(raises).click("Play this move myself", "Type in", "Die 1", "Reroll")
    assert user.widget.game.moves[-1].verb == "keep" and "Ben is playing" in user.text
    assert waited(user.click("Undo")).widget.game == BENS_CHOICE and user.widget.error is None
    assert user.click("Undo").widget.game == ADA_SCORES
    assert waited(user.click("Score")).widget.error


@pytest.mark.parametrize("answer", ["keep", None])
def test_an_answer_is_dropped_if_a_cell_has_changed_the_game_meanwhile(answer):
    def slow(game):
        board.game = ADA_SCORES
        return answer

    board = InvertedDice(BENS_CHOICE, bots={"Ben": slow})
    assert User(board).wait().widget.game == ADA_SCORES and board.error is None


def test_what_a_strategy_prints_is_shown_but_not_what_another_thread_does(capsys):
    def chatty(game):
        print("<i>mine</i>")
        cell = threading.Thread(target=print, args=["a cell's"])
        cell.start()
        cell.join()
        return "keep"

    assert failed(chatty).page.select_one(".od-fold pre").text == "<i>mine</i>\n"
    assert "a cell's" in capsys.readouterr().out


def test_a_dashboard_tells_the_terminal_and_not_the_visitor(monkeypatch, caplog):
    monkeypatch.setenv("VOILA_REQUEST_URL", "/")
    user = failed(lambda game: print("a secret") or raises(game))
    assert "The strategy for Ben failed." in user.text and user.action("Play this move myself")
    assert "secret" not in str(user.widget.get_state()) and not user.page.select("pre")
    assert "KeyError" in caplog.text and "printed: a secret" in caplog.text
