import random
import re

import pytest
from playwright.sync_api import expect

from oddice import inverted
from tests.browser.layout import SCREENS, in_view
from tests.browser.visitor import MAIN, PHONE, saved
from tests.helpers.serving import at_school

NAME = "<b>Zoë</b> & 李"


def test_a_whole_game_of_inverted_dice_with_a_hint_and_a_review(server, visitor):
    inverted.outlook()
    player = visitor().open(f"{server.url}play/inverted-dice").inspect("inverted-setup")
    player.fill("Player 1", NAME).click("Start the game", "Roll").sees(NAME)
    player.click("Hint").unfold("Why this result").sees("Final total, on average")
    player.inspect("inverted-hint")
    while "Game over" not in player.text:
        player.move_in_inverted_dice()
    game = saved(player)
    assert game.is_over
    player.sees(re.compile(f"(wins|share the win) with {max(card.total for card in game.cards)}"))
    player.click("Review").sees(
        re.compile(rf"226\.19 . .* luck − .* mistakes = {game.cards[0].total}")
    )
    player.click("Retry").press(".od-box .od-felt .od-button").inspect("inverted-review").sees(
        "Loses"
    )


def test_a_quick_game_against_the_rival_from_one_tap_to_its_review(server, visitor):
    player = visitor(**SCREENS["phone"]).hurry()
    player.open(f"{server.url}play/inverted-dice").click("Quick game", "Who is winning?", "Roll")
    player.click("Hint").choose("Goal", "win").sees("Estimated chance of winning")
    in_view(player).inspect("inverted-quick")
    labels = set()
    while "Game over" not in player.text:
        labels.add(player.page.inner_text(".od-certainty"))
        player.move_in_inverted_dice()
        player.page.wait_for_function("() => !document.body.innerText.includes('is playing…')")
    game = saved(player)
    assert (game.rules, game.options[1]["computer"]) == (inverted.QUICK, "rival")
    assert game.is_over and labels == {"Estimate", "Exact"}
    expect(player.page.locator(".od-prompt.od-moment")).to_contain_text(str(max(game.totals)))
    in_view(player).click("Review").sees("estimates until round 5 begins")
    player.inspect("inverted-chances").click("Play again", "Start the game").sees("Round 1 of 10")


def test_a_whole_game_of_odicey_against_the_computer(server, visitor):
    url = at_school(f"{server.url}play/odicey")
    player, rng = visitor().hurry().open(url).inspect("odicey-setup"), random.Random(1)
    assert not player.page.evaluate("isSecureContext")
    player.choose("Blue is", "expert").click("Start the game").switch("Show chances")
    while not player.has(".od-winning"):
        if not player.wait_for_the_computer().has("button:has-text('Play again')"):
            player.move_in_odicey(rng)
    line, *_ = saved(player).winning_lines()
    assert all(player.has(f".od-winning[data-cell={cell}]") for cell in line)
    player.click("Review the game", "Earlier").inspect("odicey-review").sees("Exact")
    player.click("Play from here", "Back to the review")


@pytest.mark.parametrize("device", [{}, PHONE])
def test_the_overlay_and_a_hint_on_a_pasted_position(server, visitor, device):
    player = visitor(**device).open(f"{server.url}play/odicey").unfold("Start from a position")
    player.fill("Position", "r1b2r3r6b5/...../b6.r6b6r6/...../..w1.. red normal").click(
        "Start the game"
    )
    player.switch("Show chances").switch("Type in real dice").click("Hint", "d1").sees("20/36")
    player.inspect("odicey-pick").click("Pick d1").fill("Values", "3 3", enter=True)
    player.click("Hint").inspect("odicey-place").click("d1", "b3").sees("Athena’s Aegis")
    player.inspect("odicey-aegis").click(
        "Send two blue dice home", "b1", "e1", "Send b1 and e1 home"
    )
    player.sees("Blue port: 10")


def test_a_reload_a_lost_worker_and_a_second_tab_all_keep_the_game(server, visitor):
    url = f"{server.url}play/inverted-dice"
    player = visitor().open(url).click("Start the game", "Roll")
    first = saved(player)
    assert saved(player.reload()) == first

    player.page.evaluate("() => { window.unreloaded = true }")
    workers = server.children()
    for worker in workers:
        worker.suspend()
    player.button("Die 1").click()
    for worker in workers:
        worker.kill()
    player.settle().sees("your last click may not have counted")
    assert player.page.evaluate("window.unreloaded")
    assert saved(player) == first

    tab, player.page = player.page, player.context.new_page()
    assert saved(player.open(url)) == first
    second = saved(player.click("Die 1", "Reroll"))
    assert saved(player.reload()) == second != first
    player.page = tab
    assert saved(player.reload()) == second
    assert "last click" not in player.text


def test_a_double_click_plays_one_move_and_a_roll_is_announced(server, visitor):
    player = visitor().open(f"{server.url}play/inverted-dice").click("Start the game")
    player.page.locator(MAIN).dblclick(delay=120)
    assert len(saved(player.settle()).moves) == 1
    expect(player.page.locator(".od-unseen[aria-live]")).to_contain_text("Rolled")


def test_the_keyboard_alone_plays_and_keeps_its_focus(server, visitor):
    player = visitor().open(f"{server.url}play/inverted-dice").click("Start the game")
    player.page.locator(MAIN).focus()
    for key in ["Enter", "Shift+Tab", "Space", "Tab", "Enter"]:
        player.page.keyboard.press(key)
        player.settle()
    assert [move.verb for move in saved(player).moves] == ["roll", "keep", "roll"]


def test_a_roll_onto_the_same_faces_still_tumbles(server, visitor):
    player = visitor().open(f"{server.url}play/inverted-dice").click("Start the game")
    player.switch("Type in real dice").fill("Your 5 dice", "11111", enter=True).click(
        "Die 3", "Reroll"
    )
    player.page.evaluate(
        "() => { window.tumbles = 0; addEventListener('animationstart', () => tumbles++) }"
    )
    player.page.wait_for_function("() => !document.getAnimations().length")
    player.page.evaluate("() => { tumbles = 0 }")
    player.fill("Your 1 die", "1", enter=True).page.wait_for_function("() => tumbles === 1")


def test_bad_files_leave_the_game_on_screen(server, visitor):
    player = visitor(**PHONE).open(f"{server.url}play/inverted-dice").click("Start the game")
    player.page.locator(MAIN).tap()
    game = saved(player.settle())
    player.upload(game.to_json().encode()[:-9]).sees("cut short")
    player.upload(b" " * 12_000_000).inspect("inverted-phone").sees("too big")
    assert saved(player) == game
    player.upload(inverted.Game(["Other"]).to_json().encode()).sees("not finished")
    player.click("Replace it").sees("Other, roll 5 dice")
