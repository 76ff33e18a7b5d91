"""Two students swap devices in the middle of a lesson and of a game."""

import oddice
from tests.browser.student import title, work_through
from tests.browser.visitor import MAIN, PHONE
from tests.helpers.serving import at_school


def test_students_swap_devices_and_follow_their_teacher(server, visitor):
    room, url = oddice.open_room(server.url), at_school(server.url)

    def sit(device, name):
        device.page.goto(f"{url}join/{room.code}#{room.seat_link(name).partition('#')[2]}")
        device.sees(f"as {name}")
        return device.settle()

    laptop, phone = sit(visitor(), "Ada"), sit(visitor(**PHONE), "Ben")
    work_through(laptop, 2, until="Roll 20 times")
    laptop.click("Roll 1", "Roll 10")
    last_roll = laptop.page.inner_text(".od-felt .od-prompt")
    laptop.open(f"{url}play/inverted-dice").press(".od-quick-start").press(MAIN)
    thrown = laptop.page.inner_text(".od-felt")

    assert title(sit(laptop, "Ben")) == "Warm up"
    assert laptop.open(f"{url}play/inverted-dice").has(".od-quick-start")
    sit(laptop, "Ben")
    sit(phone, "Ada").sees(last_roll)
    assert phone.open(f"{url}play/inverted-dice").page.inner_text(".od-felt") == thrown
    phone.open(f"{url}lessons/2")
    assert len(room.rolls().records) == 11

    room.call("PATCH", "", {"sent_to": "compare-few", "times_sent": 1})
    for device in (laptop, phone):
        device.sees("uses your own work")
        device.inspect("follow-sent")
    phone.click("Do that first", "Roll 10")
    assert title(phone.inspect("follow-rejoin").click("Rejoin the class")) == title(laptop)

    room.call("PATCH", "", {"sent_to": "hand-in", "times_sent": 2})
    for device in (laptop, phone):
        device.sees("already has your work")
        device.inspect("follow-hand-in")
    room.call("PATCH", "", {"lesson": "3", "sent_to": ""})
    for device in (laptop, phone):
        device.sees("moved on to another lesson")
        device.inspect("follow-moved-on").page.get_by_role("link", name="Go to lesson 3").click()
        device.sees("Warm up")
