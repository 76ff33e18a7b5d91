"""Whatever a person did is still there, or they are told that it isn't."""

import re

from playwright.sync_api import expect

from oddice.inverted import score
from tests.browser.layout import SCREENS, in_view
from tests.browser.visitor import MAIN


def test_a_game_says_whose_it_is_and_asks_before_starting_afresh(server, visitor):
    url = f"{server.url}play/inverted-dice"
    player = visitor(**SCREENS["phone"]).open(url).click("Start the game", "Roll")
    player.page = player.context.new_page()
    in_view(player.open(url)).inspect("resumed").sees("Guest")
    player.click("Not you?").inspect("afresh").click("Erase it instead").sees("Erase this work")
    player.page.keyboard.press("Escape")
    expect(player.page.locator("dialog")).to_have_count(0)
    player.click("Cancel").sees("Roll 1 of 3")
    player.click("Not you?", "Erase it instead", "Erase and").sees("Who is playing?")
    player.page = player.context.new_page()
    player.open(url).sees("Who is playing?")


def test_half_a_drawing_survives_back_and_a_reload(server, visitor):
    student = visitor().open(f"{server.url}lessons/2")
    faces = re.findall(r"\d", student.page.get_attribute(".od-tray", "aria-label"))
    student.fill("The result is", score(map(int, faces)), enter=True)
    student.press(".od-onward .od-main").page.get_by_role("slider").nth(8).press("End")
    bar = student.click("Back").press(".od-onward .od-main").page.get_by_role("slider").nth(8)
    for _ in range(2):
        expect(bar).to_have_value(bar.get_attribute("max"))
        assert bar.evaluate("bar => bar.parentNode.style.getPropertyValue('--fill')") == "1"
        student.reload()


def test_with_real_dice_the_next_roll_can_be_typed_at_once(server, visitor):
    player = visitor().open(f"{server.url}play/inverted-dice").click("Start the game")
    player.switch("Type in real dice").fill("Your 5 dice", "23556", enter=True)
    for clicks, dice, result in ((["Score"], "11122", 18), (["Die 5", "Reroll"], "3", 15)):
        player.click(*clicks).page.keyboard.type(f"{dice}\n")
        player.settle().sees(f"Score {result}")


def test_half_typed_dice_survive_a_reload(server, visitor):
    player = visitor().open(f"{server.url}play/inverted-dice").click("Start the game")
    player.switch("Type in real dice").fill("Your 5 dice", "23556", enter=True)
    player.click("Score").fill("Your 5 dice", "111").reload()
    expect(player.page.get_by_label("Your 5 dice")).to_have_value("111")


def test_reloading_an_idle_tab_does_not_bury_newer_work(server, visitor):
    url = f"{server.url}play/inverted-dice"
    player = visitor().open(url).click("Start the game", "Roll")
    idle, player.page = player.page, player.context.new_page()
    player.open(url).click("Die 1", "Reroll").sees("Roll 2 of 3")
    player.page = idle
    player.reload().sees("Roll 2 of 3")
    player.page = player.context.new_page()
    player.open(url).sees("Roll 2 of 3")


def test_a_page_that_waits_in_vain_says_so_without_a_click(server, visitor):
    player = visitor().open(f"{server.url}play/inverted-dice")
    player.page.get_by_label("Player 1 is").select_option("random")
    player.page.clock.install()
    player.click("Start the game").page.evaluate(
        "() => { window.send = WebSocket.prototype.send; WebSocket.prototype.send = () => {}; }"
    )
    notice = player.page.get_by_text("This page may be out of date")
    player.page.clock.run_for(7000)
    expect(notice).to_be_visible()
    player.page.evaluate("() => { WebSocket.prototype.send = window.send; }")
    expect(notice).to_be_hidden()


def test_a_double_tap_plays_one_move_though_its_click_has_no_pointer_type(server, visitor):
    player = visitor(**SCREENS["phone"]).open(f"{server.url}play/inverted-dice")
    stopped = (
        player.click("Start the game")
        .page.locator(MAIN)
        .evaluate(
            """button => [1, 2].map(() => {
            const where = { bubbles: true, cancelable: true, clientX: 5, clientY: 5, detail: 1 };
            const touch = { ...where, pointerType: "touch" };
            button.dispatchEvent(new PointerEvent("pointerdown", touch));
            return !button.dispatchEvent(new MouseEvent("click", where));
        })"""
        )
    )
    assert stopped == [False, True]


def test_a_browser_that_stores_nothing_says_so(server, visitor):
    player = visitor()
    player.context.add_init_script("Storage.prototype.setItem = () => { throw Error('Full') }")
    assert "can’t store" not in player.open(f"{server.url}play/inverted-dice").text
    player.click("Start the game").sees("This browser can’t store your work")
