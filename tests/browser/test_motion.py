"""Dice that travel and are dragged, looking back, and a notice that leaves the controls alone."""

import pytest

from tests.browser.layout import SCREENS

_CONTROLS = """() => [...document.querySelectorAll("a, button, summary")]
    .filter((one) => one.checkVisibility()).map((one) => one.getBoundingClientRect().toJSON())"""


def opening(server, visitor, **options):
    """Red has rolled, and holds three dice."""
    player = visitor(**options).open(f"{server.url}play/odicey")
    return player.click("Start the game", "Roll")


def dice_on_the_sea(player, within=".od-body > .od-odicey"):
    cells = player.page.locator(f"{within} [data-cell]:not([aria-label*=empty])")
    return cells.evaluate_all("all => all.map((cell) => cell.dataset.cell)")


def test_tapping_a_move_shows_that_position_beside_the_game(server, visitor):
    player = opening(server, visitor, **SCREENS["phone"]).click("a1", "b2", "c3")
    player.press(".od-move-list li[data-key='2'] button").sees("Looking back: after move 2 of 4")
    back = player.button("Back to the game").bounding_box()
    assert 0 <= back["y"] < 720 - back["height"]
    assert player.page.locator(".od-past svg").count() > 0
    assert dice_on_the_sea(player) == ["a1", "b2", "c3"]
    player.inspect("looking-back").click("Back to the game")
    assert not player.has(".od-past")
    assert player.page.locator("[data-cell=a1]").bounding_box()["y"] > 0


@pytest.mark.parametrize("screen", SCREENS)
def test_the_reconnecting_notice_neither_moves_nor_covers_a_control(server, visitor, screen):
    player = opening(server, visitor, **SCREENS[screen])
    page = player.page
    page.clock.install()
    page.evaluate("() => { WebSocket.prototype.send = () => {} }")
    page.locator("[data-cell=a1]").click()
    before = page.evaluate(_CONTROLS)
    page.clock.run_for(2600)
    assert page.evaluate(_CONTROLS) == before
    for scroll in (0, 60, 200):
        page.evaluate(f"scrollTo(0, {scroll})")
        page.clock.run_for(310)
        notice = page.get_by_text("Reconnecting").bounding_box()
        left, top = notice["x"], notice["y"]
        right, bottom = left + notice["width"], top + notice["height"]
        assert top >= 0 and bottom <= 720
        for one in page.evaluate(_CONTROLS):
            beside = one["right"] <= left + 1 or one["left"] >= right - 1
            assert beside or one["bottom"] <= top + 1 or one["top"] >= bottom - 1, scroll
