"""The things on the chance lab's table, under a mouse, a finger and a keyboard."""

import math

import pytest

from oddice.chance.lab.things import Bag, Cards, Coins, Dice, Spinner
from oddice.widgets.chance_lab.table import ThingsPanel
from oddice.widgets.runtime import bundle
from oddice.widgets.runtime.view import View
from tests.browser.visitor import PHONE

SPINNER = Spinner({"red": 6, "blue": 4, "yellow": 2})

# The least of a widget's model that view.js needs.
_MODEL = """
const state = await ask({ kind: "show" });
const listeners = {};
window.tell = async (message) => {
  Object.assign(state, await ask(message));
  listeners["change:_signal"]();
};
const on = (name, heed) => (listeners[name] = heed);
const model = { get: (name) => state[name], on, send: tell };
render({ model, el: document.querySelector("main") });
"""


def table(visitor, *things, **options):
    panel, person = ThingsPanel(things), visitor(**options)
    view = View(panel)

    def ask(message):
        view._receive(message)
        return {"_html": view._html, "_signal": view._signal}

    person.page.expose_function("ask", ask)
    person.page.set_content(
        f"<html lang=en><title>Table</title><style>{bundle.stylesheet()}</style><main></main>"
    )
    person.page.add_script_tag(content=bundle.view_script() + _MODEL, type="module")
    return panel, person.settle()


def play(panel, person, *outcome):
    panel.show(outcome)
    person.page.evaluate("tell({kind: 'show'})")


def drag_round(person, start, end, by):
    """Along the spinner's rim, in turns from the top."""
    page = person.page
    box = page.locator(".od-source").bounding_box()
    angles = (math.tau * (start + (end - start) * step / 8) for step in range(9))
    path = [
        {
            "x": box["x"] + box["width"] * (0.5 + 0.43 * math.sin(angle)),
            "y": box["y"] + box["height"] * (0.5 - 0.43 * math.cos(angle)),
        }
        for angle in angles
    ]
    if by == "mouse":
        page.mouse.move(**path[0])
        page.mouse.down()
        for point in path:
            page.mouse.move(**point)
        page.mouse.up()
    else:
        finger = page.context.new_cdp_session(page)
        for step, point in enumerate(path):
            kind = "touchMove" if step else "touchStart"
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    person.settle()


def sizes(panel):
    return list(panel.things[0].sectors.values())


@pytest.mark.parametrize("by", ["mouse", "finger"])
def test_a_sectors_edge_is_dragged_and_stops_short_of_the_next(visitor, by):
    panel, person = table(visitor, SPINNER, **PHONE)
    drag_round(person, 6 / 12, 3.2 / 12, by)
    assert sizes(panel) == [3, 7, 2]
    drag_round(person, 10 / 12, 15 / 12, by)
    assert sizes(panel) == [3, 8, 1]
    person.sees("blue × 8")


def test_keys_move_an_edge_and_the_focus_stays_on_it(visitor):
    panel, person = table(visitor, SPINNER)
    for key in ("Tab", "ArrowRight", "ArrowRight", "Tab", "End"):
        person.page.keyboard.press(key)
        person.settle()
    assert sizes(panel) == [8, 3, 1]


@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
def test_an_outcome_plays_unless_motion_is_unwanted_and_nothing_jumps(visitor, motion):
    things = Spinner(SPINNER.sectors, 2), Bag({"red": 5, "blue": 3}, 2), Cards()
    panel, person = table(visitor, *things, reduced_motion=motion, **PHONE)
    page, shelf = person.page, person.page.locator(".od-shelf")
    before = shelf.bounding_box()
    for _ in range(2):
        play(panel, person, "red", "yellow", "blue", "blue", "queen of clubs")
        playing = page.evaluate("document.getAnimations().map((one) => one.animationName)")
        moves = {"od-spin", "od-leave", "od-turn-up"}
        assert moves & set(playing) == (set() if motion == "reduce" else moves)
        page.evaluate("document.getAnimations().forEach((one) => one.finish())")
    arrow = page.locator(".od-spin:visible")
    degrees = arrow.evaluate("one => parseFloat(getComputedStyle(one).rotate)")
    assert 300 < degrees < 360
    assert shelf.bounding_box() == before


def test_a_table_is_small_on_a_phone_and_its_controls_are_not(visitor):
    panel, person = table(visitor, Dice(6, 2), Coins(), **PHONE)
    assert person.page.locator(".od-things").bounding_box()["height"] < 260
    person.click("Add a spinner", "Change: one spin", "Use numbers")
    play(panel, person, 3, 6, "tails", 2)
    person.inspect("things")
    for control in person.page.locator("button, input").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) > 43.9
