"""The game of Inverted Dice on screen, under any rules."""

import random
import re

import numpy as np
import pytest

from oddice import inverted, load_game, widgets
from oddice.games.table import Table
from oddice.inverted import QUICK, SPRINT, Card, Game, Rules, winning
from oddice.inverted.solver import solutions
from oddice.inverted.winning import chances, duel
from oddice.widgets import lessons
from oddice.widgets.inverted.play import InvertedPanel
from oddice.widgets.lessons.progress import Progress
from oddice.widgets.runtime.screen import Screen
from tests.helpers.paths import FIXTURES, ROOT
from tests.helpers.user import User, choose

PAIR = ["Ada", "Ben"]


def goals(user):
    return [option["value"] for option in user.page.select(".od-coach option")]


def rested(user):
    while user.widget._signal["wait"] is not None:
        user.wait()
    return user


def finished(rules, players=PAIR):
    game, rng = Game(players, rules=rules), np.random.default_rng(1)
    while not game.is_over:
        game = game.roll(rng) if game.awaits_roll else game.play(inverted.greedy(game))
    return game


@pytest.fixture
def unsolved(monkeypatch):
    """No ending is solved yet, and a slice does one step."""
    monkeypatch.setattr(chances, "DUELS", type(duel.DUELS)())
    work_on = winning.work_on
    monkeypatch.setattr(winning, "work_on", lambda game: work_on(game, 0))


@pytest.mark.parametrize("rules", [Rules(), QUICK, SPRINT], ids=lambda rules: rules.name)
def test_one_tap_starts_a_game_against_the_rival(rules):
    user = User(widgets.InvertedDice())
    assert "The quick game and the sprint are ours" in user.text
    game = user.click("Type in real dice", rules.name).widget.game
    assert (game.rules, game.options[1]["computer"]) == (rules, "rival")
    assert f"Round 1 of {len(rules.boxes)}" in user.text and "Your 5 dice" in user.text


def test_house_rules_are_chosen_on_the_set_up_screen_which_says_if_they_need_a_table(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("ODDICE_HOME", str(tmp_path))
    user = choose(choose(User(widgets.InvertedDice()), "Rules", "house"), "Rolls", 4)
    assert "need a table to be built" in user.text
    choose(choose(user, "Rules", "sprint"), "Rules", "house")
    choose(choose(user, "Dice", 6), "Bonus", 25).click("Box 3 on", "Box 20 on")
    assert "need a table" not in user.text and "Roll six dice" in user.text
    game = user.submit(name0="Ada", name1="Ben").widget.game
    assert game.rules == Rules(dice=6, bonus=25, boxes=[6, 9, 12, 15, 20])


def test_the_set_up_screen_says_why_a_bonus_or_a_box_cannot_be_earned():
    user = choose(choose(User(widgets.InvertedDice()), "Rules", "quick"), "Rules", "house")

    def form():
        return user.page.select_one(".od-house-rules").text

    choose(user, "Dice", 4)
    assert "whole group" not in form() and "can’t make" not in form()
    user.click("Box 6 on", "Box 2 on")
    assert "whole group on the card: 1–5, 6–15 or 16–20" in form() and "can’t make 1 or 2" in form()
    choose(user, "Bonus", 0)
    assert "whole group" not in form()


def test_the_last_box_stays_on_the_card():
    user = choose(choose(User(widgets.InvertedDice()), "Rules", "sprint"), "Rules", "house")
    user.click(*(f"Box {box} on" for box in SPRINT.boxes))
    assert "at least one box" in user.text
    assert user.submit(name0="Ada", name1="Ben").widget.game.rules.boxes == (15,)


@pytest.mark.parametrize("rules", [SPRINT, Rules(dice=4, boxes=[7, 8])])
def test_play_again_remembers_the_rules_in_the_form_and_in_one_tap(rules):
    first, second = (User(widgets.InvertedDice(finished(rules))).click("Play again") for _ in "12")
    for user in (first.submit(name0="Ada", name1="Ben"), second.click(rules.name)):
        game = user.widget.game
        assert (game.rules, game.players, game.moves) == (rules, ("Ada", "Ben"), ())


def test_a_result_of_0_is_shown_and_worked_out_and_is_a_miss():
    game = Game(rules=Rules(dice=6, rolls=1, boxes=[3, 4])).play("roll 1 2 3 4 5 6")
    user = User(widgets.InvertedDice(game))
    assert user.page.select_one(".od-result strong").text == "0"
    for words in ("Roll 1 of 1", "there is no box 0. Tap a box", "No face is missing: 0"):
        assert words in user.text
    assert user.click("Box 4").widget.game.card.crossed == {4}


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        (Rules(), ["five dice", "up to twice", "20 rounds", "bonus of 50 each", "290"], ["house"]),
        (QUICK, ["10 rounds", "all of 6–15 earns a bonus of 50 .", "house rules"], ["290", "1–5"]),
        (Rules(dice=4, rolls=5, bonus=0), ["four times", "can’t make 1 or 2", "no bonus"], []),
        (Rules(dice=6, rolls=1), ["six dice", "no rerolls", "makes 0"], ["tap some dice"]),
    ],
)
def test_how_to_play_follows_the_rules(rules, said, unsaid):
    page = User(widgets.InvertedDice(Game(rules=rules))).page
    text = " ".join(page.select_one(".od-prose").get_text(" ").split())
    assert [words for words in said if words not in text] == []
    assert [words for words in unsaid if words in text] == []


@pytest.mark.parametrize("seed", range(3))
def test_a_game_under_random_rules_is_tapped_through_with_hints_to_its_review(seed):
    rng = random.Random(seed)
    rules = Rules(4 + seed % 3, rng.randint(1, 5), 10 * seed, rng.sample(range(1, 21), 2))
    players = ["Ada", "Ben", "Cy"][: 1 + seed % 3]
    user = User(widgets.InvertedDice(Game(players, rules=rules), seed)).click("Coach", "Chances")
    while not rested(user).widget.game.is_over:
        if user.action("Hint"):
            assert "Final total" in user.click("Hint").text
        offered = user.page.select(".od-main[data-click]") or user.page.select(
            ".od-offered, .od-die-button[data-click]"
        )
        user.send(rng.choice(offered)["data-click"])
    assert f"mistakes = {user.widget.game.totals[0]}" in rested(user.click("Review")).text


@pytest.mark.parametrize(
    ("game", "offered"),
    [
        (Game(PAIR), ["points", "win", "master", "grandmaster"]),
        (Game(), ["points", "master", "grandmaster"]),
        (Game(PAIR, rules=QUICK), ["points", "win"]),
        (Game(rules=QUICK), []),
    ],
)
def test_titles_need_the_published_rules_and_winning_needs_another_player(game, offered):
    assert goals(User(widgets.InvertedDice(game)).click("Coach")) == offered


def at_a_kept_table(game):
    user = User(widgets.InvertedDice())
    user.widget.game = game
    return user


def test_a_kept_goal_that_these_rules_lack_gives_way_to_points():
    user = choose(at_a_kept_table(Game()).click("Coach"), "Goal", "master")
    user.widget.game = Game(rules=SPRINT).play("roll 1 1 5 5 6")
    assert "Final total" in user.reopened(widgets.InvertedDice()).click("Hint").text


def behind():
    """Ada is 15 behind. A sure 5 is best for points, but she wins more often by trying for 18."""
    rules = Rules(boxes=[5, 9, 15, 18])
    return Game(PAIR, [Card({9}, {15}, rules), Card({9, 15}, (), rules)]).play("roll 1 2 3 4 6")


def test_a_hint_says_when_the_best_move_for_winning_is_not_the_best_for_points():
    user = rested(at_a_kept_table(behind()).click("Hint"))
    assert user.page.select_one(".od-verdict strong").text == "Score 5. "
    assert "To win, play otherwise" in user.text
    advice = choose(user, "Goal", "win").page.select_one(".od-verdict").text
    assert "Keep 1 2. This is not the best move for points" in advice and "need spread" in advice
    again = user.reopened(widgets.InvertedDice()).click("Coach")
    assert again.page.select_one(".od-verdict strong").text == "Keep 1 2. "


@pytest.mark.parametrize(
    ("ada", "ben", "rolls", "said"),
    [
        ({15}, {15}, 1, "Score 9. The last roll made 9"),
        ((), {15}, 3, "Score 9. You can no longer win, so play for points."),
        ({15}, (), 3, "Score 9. With this move and best play after it, you are sure to win."),
    ],
)
def test_a_hint_says_when_there_is_no_choice_or_the_game_is_decided(ada, ben, rolls, said):
    rules = Rules(rolls=rolls, boxes=[9, 15])
    cards = [Card(scored, {15} - set(scored), rules) for scored in (ada, ben)]
    user = User(widgets.InvertedDice(Game(PAIR, cards).play("roll 1 1 5 5 6"))).click("Hint")
    assert said in rested(choose(user, "Goal", "win")).page.select_one(".od-verdict").text


def test_the_tutor_follows_the_goal_of_winning():
    user = choose(rested(User(widgets.InvertedDice(behind())).click("Tutor")), "Goal", "win")
    user.click("Die 1", "Die 2", "Reroll")
    assert re.search(r"cuts your chance of winning from 13\.5% to [\d.]+%\. Rethink", user.text)


def test_the_bar_is_an_estimate_until_the_ending_is_solved_and_play_goes_on(unsolved):
    user = User(widgets.InvertedDice(Game(PAIR, rules=SPRINT))).click("Who is winning?", "Roll")
    assert user.wait().page.select_one(".od-certainty").text == "Estimate"
    assert user.action("Die 1")
    bar = rested(user).page.select_one(".od-chances")
    exact = inverted.forecast(user.widget.game)
    assert bar.select_one(".od-certainty").text == "Exact"
    assert [one.text for one in bar.select("strong")] == list(exact.in_words.values())


def test_the_rival_waits_for_its_ending_in_slices_and_others_do_not_wait(unsolved):
    def after_a_tick(level):
        game = Game(PAIR, rules=SPRINT).with_options(0, computer=level).play("roll 1 1 5 5 6")
        return User(widgets.InvertedDice(game)).click("Who is winning?").wait()

    assert len(after_a_tick("greedy").widget.game.moves) == 2
    user = after_a_tick("rival")
    assert len(user.widget.game.moves) == 1
    assert rested(user).widget.game.player == "Ben"


def test_the_rival_and_the_bar_wait_for_no_table(monkeypatch):
    monkeypatch.setattr(solutions, "building", lambda *_: 0.5)
    monkeypatch.setattr(solutions, "solution", lambda *_: pytest.fail("The page waited."))
    user = User(widgets.InvertedDice(Game(PAIR).with_options(0, computer="rival")))
    assert "will appear once the coach is ready" in user.click("Who is winning?").text
    for _ in range(6):
        user.wait()
    assert user.widget.game.player == "Ben"


class Lockable(Table):
    allows_hints = True


def test_a_lock_takes_away_the_hint_and_the_chances():
    panel = InvertedPanel(Lockable(behind()), embedded=True)
    panel.toggle("chances")
    panel.hinted = True
    aids = ["Hint", "Final total", "Chances of winning", "the chances", "Coach"]
    assert all(words in Screen(panel, "").html for words in aids)
    panel.table.allows_hints = False
    assert not any(words in Screen(panel, "").html for words in [*aids, "Who is winning"])


def test_a_lock_takes_the_hint_from_a_lessons_game(monkeypatch):
    lesson = lessons.Lesson(1, "A lesson", guided=True)
    lesson.step("A step", lessons.Play(behind()))
    assert User(lesson).action("Hint")
    monkeypatch.setattr(Progress, "setting", lambda _, name: name == "hints_locked")
    assert not User(lesson).action("Hint")


def test_only_the_score_that_wins_a_bonus_is_celebrated():
    def celebrated(scored, rules=QUICK):
        game = Game(cards=[Card(scored, (), rules)]).play("roll 1 1 5 5 6")
        page = User(widgets.InvertedDice(game)).click("Score 9").page
        return [one.text for one in page.select(".od-felt .od-moment")]

    others, longer = set(QUICK.boxes) - {9}, range(6, 17)
    assert celebrated(others, Rules(boxes=longer)) == ["All of 6–15: 50 more for Player!"]
    assert celebrated(others, Rules(boxes=longer, bonus=0)) == celebrated({6}) == []
    assert celebrated(others)[0] == "Player finishes with 155!"


def test_every_whole_card_is_shown_at_the_end():
    game = finished(Rules(), ["Ada", "Ben", "Cy"])
    cards = User(widgets.InvertedDice(game)).page.select(".od-card")
    for drawn, name, card in zip(cards, game.players, game.cards, strict=True):
        assert {int(one.text) for one in drawn.select(".od-scored")} == card.scored
        assert {int(one.text) for one in drawn.select(".od-crossed")} == card.crossed
        assert ("Winner" in drawn.text) == (name in game.winners)


def test_moves_are_in_words_and_a_tap_shows_the_dice_and_cards_as_they_were():
    game = Game(PAIR, rules=Rules(rolls=2, boxes=[9, 10]))
    for move in ("roll 1 1 2 5 6", "keep 1 5 6", "roll 5 5", "score", "roll 1 1 1 1 1", "keep"):
        game = game.play(move)
    user = User(widgets.InvertedDice(game.play("roll 2 2 2 2 2").play("cross 10")))
    assert [one.text for one in user.page.select(".od-move-list bdi")][::-1] == [
        "Ada rolled 1 1 2 5 6.",
        "Ada kept 1 5 6.",
        "Ada rolled 5 5, beside 1 5 6.",
        "Ada scored 9.",
        "Ben rolled 1 1 1 1 1.",
        "Ben kept no dice.",
        "Ben rolled 2 2 2 2 2.",
        "Ben crossed out 10.",
    ]
    past = user.click("4 Ada scored").page.select_one(".od-past")
    assert past.select_one(".od-tray")["aria-label"] == "The dice show 1, 5, 5, 5 and 6."
    assert [one.text for one in past.select(".od-scored, .od-crossed")] == ["9"]


def test_the_review_charts_each_players_chance_after_each_turn():
    rules = Rules(boxes=range(6, 13))
    game = finished(rules)
    user = rested(User(widgets.InvertedDice(game)).click("Review"))
    assert f"Best play averages {inverted.outlook(Card(rules=rules)):.2f}" in user.text
    chart = user.page.select(".od-figure")[-1]
    assert [len(line["points"].split()) for line in chart.select("polyline")] == [15, 15]
    assert f"{game.winners[0]} ends at 100" in str(chart)
    assert "estimates until round 2 begins" in chart.figcaption.text


def test_a_browsers_copy_from_the_first_release_opens():
    game = (FIXTURES / "inverted-dice-v1.json").read_text("utf-8")
    options = {"typed": True, "yourself": False, "coach": True, "tutor": False, "all moves": True}
    copy = {"tab": "a", "time": 1, "store": {"game": game, "options": options, "coach": "master"}}
    user = User(widgets.InvertedDice(), {"copy a": copy})
    assert user.widget.game == load_game(game)
    switched_on = user.page.select("[role=switch][aria-checked=true]")
    assert [one.text for one in switched_on] == ["Type in real dice", "Coach"]
    assert user.widget._panel.settings()["goal"] == "master"


def test_the_score_cards_take_no_style_from_the_home_pages_cards():
    sheet = (ROOT / "oddice/app/pages/assets/page.css").read_text("utf-8")
    page = User(widgets.InvertedDice(finished(SPRINT))).page
    assert not set(page.select_one(".od-card").parent["class"]) & set(re.findall(r"[\w-]+", sheet))
