"""The lab's bars and the adviser's card under a finger."""

from tests.browser.visitor import WIDE_PHONE


def heights(guest):
    return guest.page.eval_on_selector_all(".od-bars input", "all => all.map(bar => +bar.value)")


def test_scrolling_over_the_weights_changes_nothing(server, visitor):
    guest = visitor(**WIDE_PHONE).open(f"{server.url}dice-lab").click("Roll 100")
    page = guest.unfold("Load the dice").page
    six = page.get_by_role("slider", name="Weight of face 6")
    six.evaluate("bar => bar.scrollIntoView({block: 'center'})")
    area, finger = six.bounding_box(), page.context.new_cdp_session(page)
    for step in range(9):
        point = {"x": area["x"] + 9, "y": area["y"] + 180 - 20 * step}
        kind = "touchMove" if step else "touchStart"
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    finger.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    assert six.bounding_box()["y"] < area["y"]
    assert heights(guest) == [4] * 6

    area = six.bounding_box()
    page.touchscreen.tap(area["x"] + 9, area["y"] + 2)
    assert heights(guest) == [4, 4, 4, 4, 4, 12]
    guest.click("Make the dice fair")
    assert heights(guest) == [4] * 6
    guest.reload().sees("100 rolls.")


def test_the_advisers_card_stays_under_the_finger(server, visitor):
    guest = visitor(**WIDE_PHONE).open(f"{server.url}adviser")
    box = guest.page.locator("[aria-label^='Box 5,']")
    box.evaluate("box => box.scrollIntoView({block: 'center'})")
    place = box.bounding_box()
    for state in ("scored", "crossed out", "open"):
        guest.press(box)
        assert box.get_attribute("aria-label") == f"Box 5, {state}"
        assert box.bounding_box() == place
