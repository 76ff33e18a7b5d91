"""On a phone, what a tap opens is in view, and dice stay inside their buttons."""

from playwright.sync_api import expect

from tests.browser.layout import spilt
from tests.browser.student import work_through
from tests.browser.visitor import PHONE


def wholly_in_view(visitor, selector):
    expect(visitor.page.locator(selector).first).to_be_in_viewport(ratio=0.99)


def test_what_a_tap_opens_in_a_game_is_in_view(server, visitor):
    player = visitor(**PHONE).open(f"{server.url}play/inverted-dice")
    player.fill("Player 1", "Ada").choose("Players", 3).reload().click("Quick game")
    player.sees("Ada, roll 5 dice")
    wholly_in_view(player.click("Who is winning?"), "[data-reveal=chances]")
    player.press("summary:has-text('Options')")
    wholly_in_view(player, "details:has([role=switch])")
    wholly_in_view(player.click("New game"), ".od-quick-starts")


def test_the_reply_to_an_answer_is_above_the_lessons_bar(server, visitor):
    student = visitor(**PHONE).open(f"{server.url}lessons/4")
    student.press(".od-options button")
    reply, bar = (student.page.locator(s).bounding_box() for s in (".od-wrong", ".od-onward"))
    assert reply["y"] + reply["height"] <= bar["y"]


def test_dice_stay_inside_their_buttons(server, visitor):
    student = visitor(**PHONE).open(f"{server.url}lessons/1")
    work_through(student, 1, until="Predict")
    assert student.has(".od-options .od-inline-dice") and spilt(student) == []
