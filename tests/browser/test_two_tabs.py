"""A game or the dice lab, open in two tabs."""

from playwright.sync_api import expect

from tests.browser.layout import SCREENS, in_view
from tests.browser.visitor import saved


def test_the_lab_keeps_the_rolls_of_both_tabs(server, visitor):
    url = f"{server.url}dice-lab"
    user = in_view(visitor(**SCREENS["phone"]).open(url)).click("Roll 10").inspect("lab-whose")
    first, user.page = user.page, user.context.new_page()
    user.open(url).click("Roll 10,000").page = first
    user.click("Roll 1").sees("10,011 rolls")
    user.reload().sees("10,011 rolls")


def test_two_tabs_play_one_game_against_the_computer(server, visitor):
    url = f"{server.url}play/odicey"
    player = visitor().open(url)
    player.page.get_by_label("Red is").select_option("random")
    first, player.page = player.page, player.context.new_page()
    second, player.page = player.open(url).page, first
    player.click("Start the game")
    for page in (first, second):
        expect(page.locator(".od-main", has_text="Roll")).to_be_enabled(timeout=60_000)
    game = saved(player)
    player.page = second
    assert saved(player) == game and game.player == "Blue" and "Swap games" not in player.text


def test_turns_that_a_tab_never_heard_of_are_kept_and_offered(server, visitor):
    url = f"{server.url}play/inverted-dice"
    player = visitor(**SCREENS["phone"])
    # As a tab that is asleep, it hears nothing from the others.
    player.page.add_init_script("addEventListener('storage', e => e.stopImmediatePropagation())")
    player.open(url).click("Start the game", "Roll")
    asleep, player.page = player.page, player.context.new_page()
    theirs, player.page = saved(player.open(url).click("Die 1", "Reroll")), asleep
    mine = saved(player.click("Die 1", "Die 2", "Reroll"))
    assert saved(in_view(player.reload()).inspect("other-game")) == mine
    assert saved(player.click("Swap games")) == theirs
