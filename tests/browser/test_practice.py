from playwright.sync_api import expect

import oddice
from tests.browser.practising import give, go_on, on_show, slip
from tests.browser.visitor import PHONE


def test_a_round_is_answered_through_a_reload_and_handed_in(server, visitor):
    ada = visitor(**PHONE).open(f"{server.url}practice").inspect("practice-map").click("Tree")
    asked = on_show(slip(ada))
    assert on_show(ada.reload()) == asked
    ada.sees("Not yet.")
    ada.inspect("practice-slip").click("Worked example").inspect("practice-example")
    ada.click("Back to your question")
    for _ in range(5):
        expect(give(ada).page.locator(".od-onward .od-main")).to_be_focused()
        expect(ada.page.locator(".od-onward .od-main")).to_be_in_viewport()
        go_on(ada)
    ada.sees("Up to Core")
    card, third = (
        ada.page.locator(one).bounding_box() for one in (".od-round-end", ".od-counters i >> nth=2")
    )
    assert abs(third["x"] + third["width"] / 2 - card["x"] - card["width"] / 2) < 2
    ada.inspect("practice-end").click("← All skills").unfold("Hand in")
    file = ada.fill("Your name", "Ada").download("Download my answers")
    ada.open(f"{server.url}marksheet").upload(file).sees("Under way · Core")


def test_a_link_opens_its_skills_in_a_seat_and_the_teacher_has_the_marks(server, visitor):
    room = oddice.open_room(server.url)
    ada = visitor().hold(oddice.join_room(room.link, "Ada").member)
    ada.open(f"{server.url}practice?skills=venn.tree&level=2").inspect("practice-link")
    assert on_show(give(ada.click("Start").inspect("practice-question")))[:2] == ("venn", 2)
    assert room.skills().loc["Ada", "venn"] == "under way"
    ada.open(f"{server.url}practice?skills=ven").sees("which is not a skill")
