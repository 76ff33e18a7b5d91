import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE


@pytest.mark.parametrize("device", [{}, PHONE])
def test_a_question_is_built_tried_explained_and_sent(server, visitor, device):
    guest = visitor(**device).open(f"{server.url}chance-lab").inspect("chance-lab-start")
    main = guest.button("Try it once").bounding_box()
    assert main["y"] + main["height"] < guest.page.viewport_size["height"]
    guest.click("+ given that").choose("Value", 9).fill("Your guess", "1/4")
    guest.click("Try it once").sees("You got")
    guest.inspect("chance-lab-once").click("10 times", "2,000 times", "Show me why")
    guest.inspect("chance-lab-why").reload().sees("You guessed 25.0%")
    guest.sees("Set aside: 1,")
    guest.click("Two reds from the bag").inspect("chance-lab-bag")
    visitor().open(guest.page.url).click("Show the exact chance").sees("5/14")


def test_the_keyboard_keeps_its_place_in_the_sentence(server, visitor):
    guest = visitor().open(f"{server.url}chance-lab")
    guest.page.get_by_role("combobox", name="Value").focus()
    for _ in range(2):
        guest.page.keyboard.press("ArrowDown")
        guest.settle()
    guest.click("Show the exact chance").sees("1/36")
    guest.click("+ given that")
    expect(guest.page.get_by_role("combobox", name="What to look at").last).to_be_focused()
    guest.click("Remove")
    expect(guest.page.locator(".od-asking button").first).to_be_focused()


def test_a_phone_is_led_to_the_chart_and_to_the_working(server, visitor):
    guest = visitor(**PHONE).open(f"{server.url}chance-lab").click("+ given that")
    guest.click("2,000 times")
    expect(guest.page.locator(".od-figure svg")).to_be_in_viewport(ratio=0.9)
    for _ in range(2):
        guest.click("Show me why")
        expect(guest.page.locator(".od-diagram")).to_be_in_viewport()
        guest.page.keyboard.press("Tab")
        expect(guest.page.get_by_role("group", name="Method").locator(":focus")).to_be_visible()
    guest.page.emulate_media(media="print")
    expect(guest.page.locator(".od-arithmetic").last).to_be_visible()
    expect(guest.page.locator(".od-gallery")).to_be_hidden()
