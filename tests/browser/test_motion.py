"""Dice that travel and are dragged, looking back, and a notice that leaves the controls alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import SCREENS

# Each glide is held at its start, so that a test can see where that is.
_HOLD_GLIDES = """() => {
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...given) {
        const animation = animate.apply(this, given);
        animation.pause();
        return animation;
    };
}"""
_GLIDES = "one => one.getAnimations({subtree: true}).filter(({id}) => id === 'travel').length"
IN_HAND = "[aria-label^='In hand']"
_CONTROLS = """() => [...document.querySelectorAll("a, button, summary")]
    .filter((one) => one.checkVisibility()).map((one) => one.getBoundingClientRect().toJSON())"""


def opening(server, visitor, **options):
    """Red has rolled, and holds three dice."""
    player = visitor(**options).open(f"{server.url}play/odicey")
    return player.click("Start the game", "Roll")


def dice_on_the_sea(player):
    cells = player.page.locator("[data-cell]:not([aria-label*=empty])")
    return cells.evaluate_all("all => all.map((cell) => cell.dataset.cell)")


def centre(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def come_to_rest(page):
    page.wait_for_function(
        """() => document.getAnimations().every((one) =>
            one.playState !== "running" || one.effect.getTiming().iterations === Infinity)"""
    )


def drag(player, source, target, by="mouse", meanwhile=lambda: None):
    come_to_rest(player.page)
    (x, y), (to_x, to_y) = centre(source), centre(target)
    path = [(x + (to_x - x) * step / 5, y + (to_y - y) * step / 5) for step in range(6)]
    page = player.page
    if by == "mouse":
        page.mouse.move(x, y)
        page.mouse.down()
        for point in path:
            page.mouse.move(*point)
        meanwhile()
        page.mouse.up()
    else:
        finger = page.context.new_cdp_session(page)
        for step, (x, y) in enumerate(path):
            kind, points = "touchMove" if step else "touchStart", [{"x": x, "y": y}]
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        meanwhile()
        # A finger that lifts while moving flings, and Chromium spends the next tap on stopping it.
        page.wait_for_timeout(200)
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_selector(".od-carried", state="detached")
    return player.settle()


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_a_die_travels_from_the_hand_unless_motion_is_reduced(server, visitor, motion):
    player = opening(server, visitor, reduced_motion=motion)
    page = player.page
    page.evaluate("document.getAnimations().forEach((one) => one.finish())")
    page.evaluate(_HOLD_GLIDES)
    hand = centre(page.locator(f"{IN_HAND} [data-travels]").first)
    cell = player.click("a1").page.locator("[data-cell=a1]")
    start = centre(cell) if motion == "reduce" else hand
    assert centre(cell.locator("[data-travels]")) == pytest.approx(start, abs=3)
    # The die that is on its way takes no click from what lies beneath it.
    beneath = "([x, y]) => document.elementFromPoint(x, y).closest('[data-cell]')?.ariaLabel"
    assert page.evaluate(beneath, list(hand)) is None
    assert dice_on_the_sea(player.click("b2")) == ["a1", "b2"]


@pytest.mark.parametrize(("by", "screen"), [("mouse", "projector"), ("touch", "phone")])
def test_a_drop_plays_that_die_and_a_wrong_drop_plays_nothing(server, visitor, by, screen):
    player = opening(server, visitor, **SCREENS[screen])
    page = player.page
    top = page.evaluate("scrollY")
    assert page.locator(".od-body").bounding_box()["y"] > -1
    zeus, cell = page.locator(IN_HAND).last, page.locator("[data-cell=c3]")
    drag(player, zeus, page.locator(".od-zeus"), by)
    assert dice_on_the_sea(player) == [] and zeus.get_attribute("aria-pressed") == "false"
    assert not player.has("[data-takes], [data-dragged]")
    drag(player, zeus, cell, by, lambda: page.wait_for_selector("[data-cell=c3][data-takes=now]"))
    expect(cell).to_have_attribute("aria-label", re.compile("white"))
    assert dice_on_the_sea(player) == ["c3"]
    come_to_rest(page)
    second = page.locator(IN_HAND).last
    # By its place, as a locator's tap may scroll the page by itself.
    press = page.touchscreen.tap if by == "touch" else page.mouse.click
    press(*centre(second))
    expect(second).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("scrollY") == top
    if by == "touch":
        drag(player, page.locator("[data-cell=a5]"), page.locator("[data-cell=a1]"), by)
        page.wait_for_function("top => scrollY > top", arg=top)
        assert dice_on_the_sea(player) == ["c3"]


def test_a_drag_ends_if_the_game_moves_on_beneath_it(server, visitor):
    player = opening(server, visitor)
    page = player.page

    def play_by_key():
        page.locator("[data-cell=a1]").press("Enter")
        player.settle()

    drag(player, page.locator(IN_HAND).first, page.locator("[data-cell=c3]"), meanwhile=play_by_key)
    assert dice_on_the_sea(player) == ["a1"]


def test_in_jupyterlab_a_die_is_dragged_and_travels_within_its_own_widget(lab, visitor):
    two = "HBox([Odicey(odicey.Game().play('roll 1 2 3')) for _ in range(2)])"
    imports = "from ipywidgets import *; from oddice.widgets import *; from oddice import odicey"
    explorer = visitor(viewport={"width": 1400, "height": 1100})
    page = lab.run_all(explorer, lab.write(f"{imports}\n{two}"))
    other, mine = (page.locator(".od-body").nth(n) for n in (0, 1))
    cell = mine.locator("[data-cell=c3]")
    cell.wait_for()

    def is_under_the_mouse():
        assert centre(page.locator(".od-carried")) == pytest.approx(centre(cell), abs=3)

    drag(explorer, mine.locator(IN_HAND).last, cell, meanwhile=is_under_the_mouse)
    page.evaluate(_HOLD_GLIDES)
    explorer.press(mine.locator("[data-cell=a1]"))
    assert dice_on_the_sea(explorer) == ["a1", "c3"]
    assert mine.locator("[data-cell=a1]").evaluate(_GLIDES) and not other.evaluate(_GLIDES)


def test_tapping_a_move_shows_that_position_beside_the_game(server, visitor):
    player = opening(server, visitor, **SCREENS["phone"]).click("a1", "b2", "c3")
    player.press(".od-move-list li[data-key='2'] button").sees("Looking back at move 2 of 4")
    back = player.button("Back to the game").bounding_box()
    assert 0 <= back["y"] < 720 - back["height"]
    first = player.page.inner_html(".od-past [data-still]")
    player.press(".od-move-list li[data-key='3'] button")
    assert player.page.inner_html(".od-past [data-still]") != first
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
