"""A device has one seat, and asks who is there once it has lain idle for a lesson."""

from playwright.sync_api import expect

import oddice
from oddice.rooms.client import Room
from tests.browser.rooms import CODE, MINUTE, class_of, join_as, lay_idle, only_asks, scan
from tests.browser.visitor import PHONE, new_tab, shows
from tests.helpers import serving
from tests.helpers.seats import is_in

# As in a frozen tab, which hears nothing of the others.
DEAF = """for (const news of ["storage", "focus"])
    addEventListener(news, (event) => event.stopImmediatePropagation(), true);
  window.setInterval = () => {};"""


def seat_of(device, room):
    member = device.page.evaluate("JSON.parse(localStorage['oddice:member'])")
    return Room(room.server, *member.split("."))


def test_joining_signs_the_last_student_out_of_every_tab_but_a_teachers(server, visitor):
    room, other = class_of(server, "Sam"), class_of(server, "Kim")
    tablet = visitor()
    desk = tablet.open(room.teacher_link).page
    desk.evaluate("window.stayed = true")
    in_no_room = new_tab(tablet, f"{server.url}room/student")
    tablet.sees("No room is open here yet.")
    raes = new_tab(tablet, room.link)
    join_as(tablet, room.link, "Rae").sees("Your personal code:")
    code, rae = CODE.search(tablet.settle().text)[0], seat_of(tablet, room)
    shows(in_no_room, "Hello, Rae.")

    room.call("PATCH", "", {"paused": True})
    scan(tablet, room, "Sam")
    for tab in (raes, in_no_room):
        shows(tab, "Hello, Sam.")
        assert code not in tab.content()
    serving.wait_until(lambda: not is_in(rae))

    sam = seat_of(tablet, room)
    scan(tablet, other, "Kim")
    shows(raes, "Hello, Kim.")
    serving.wait_until(lambda: not is_in(sam))
    tablet.click("Not you? Leave").button("Leave the room").click()
    shows(raes, "No room is open here yet.")
    assert desk.evaluate("window.stayed")


def test_what_she_half_typed_is_not_left_for_the_next_student(server, visitor):
    room, tablet = class_of(server, "Rae", "Sam"), visitor()
    raes = scan(tablet, room, "Rae")
    tablet.open(f"{server.url}play/inverted-dice")
    name = raes.get_by_role("textbox").first
    name.fill("Rae’s secret")
    tablet.reload()
    expect(name).to_have_value("Rae’s secret")
    with raes.expect_event("load"):
        scan(tablet, room, "Sam")
    tablet.page = raes
    tablet.settle()
    expect(name).not_to_have_value("Rae’s secret")


def test_a_tab_that_missed_the_change_takes_no_click_and_is_blank_until_it_is_online(
    server, visitor
):
    room, tablet = class_of(server, "Rae", "Sam"), visitor(**PHONE)
    scan(tablet, room, "Rae").close()
    raes = tablet.page = tablet.context.new_page()
    raes.add_init_script(DEAF)
    tablet.open(f"{server.url}room/student").switch("Show my personal code")
    raes.route("**/api/**", lambda route: route.abort())
    scan(tablet, room, "Sam")

    tablet.page = raes
    box = tablet.button("Roll 10").bounding_box()
    raes.mouse.click(box["x"] + 5, box["y"] + 5)
    tablet.sees("Reconnecting…")
    assert "Rae" not in raes.content() and not CODE.search(raes.content())
    tablet.inspect("device-changed-hands")
    raes.unroute("**/api/**")
    tablet.sees("Hello, Sam.")
    assert room.call("GET", "pool")["counts"] == []


def test_an_idle_device_asks_in_every_tab_and_one_yes_answers_for_all(server, visitor):
    room, tablet = class_of(server, "Rae"), visitor(**PHONE)
    first = scan(tablet, room, "Rae")
    lay_idle(first, 49)
    tablet.click("Roll 10", "Not you? Leave")
    assert first.evaluate("Date.now() - localStorage['oddice:used']") < 49 * MINUTE
    lay_idle(first)
    only_asks(first, "Rae")
    for key in ("Enter", "Escape", "Escape"):
        first.keyboard.press(key)
        only_asks(first, "Rae")
    tablet.inspect("device-idle")

    sockets = []
    tablet.page = tablet.context.new_page()
    tablet.page.on("websocket", lambda socket: sockets.append(socket.url))
    for route in ("", "lessons/2", "dice-lab", "play/odicey", "room/tournament", "join"):
        tablet.page.goto(server.url + route)
        only_asks(tablet.page, "Rae")
    assert sockets == []
    joining = tablet.page
    new_tab(tablet, room.teacher_link)
    assert "Are you" not in tablet.settle().click("Students").text

    tablet.page.goto(f"{server.url}room/student")
    only_asks(tablet.page, "Rae")
    tablet.button("Yes, carry on").click()
    tablet.sees("You have added 10 rolls")
    shows(joining, "Carry on as:")
    tablet.page = first
    tablet.click("Cancel", "Roll 10").sees("You have added 20 rolls")


def test_no_after_a_sleep_signs_her_out_everywhere_once_the_server_can_be_told(server, visitor):
    room, tablet = class_of(server, "Rae"), visitor()
    tablet.context.clock.install()
    first, second = (scan(tablet, room, "Rae") for _ in range(2))
    rae = seat_of(tablet, room)
    room.call("PATCH", "", {"paused": True})
    tablet.context.set_offline(True)
    tablet.context.clock.fast_forward(50 * MINUTE)
    only_asks(second, "Rae")
    tablet.inspect("device-idle").button("No, I’m someone else").click()
    for tab in (first, second):
        shows(tab, "Reconnecting…")
        assert "Rae" not in tab.content()
    assert is_in(rae)
    tablet.context.set_offline(False)
    second.wait_for_url(f"**/join/{room.code}")
    shows(first, "No room is open here yet.")
    serving.wait_until(lambda: not is_in(rae))


def test_a_seat_of_unknown_age_is_asked_about_unless_a_card_is_scanned(server, visitor):
    room, tablet = class_of(server, "Sam"), visitor(locale="fr")
    rae = oddice.join_room(room.link, "<b>Rae</b>")
    tablet.page.goto(f"{server.url}check")
    tablet.page.evaluate("m => localStorage['oddice:member'] = JSON.stringify(m)", rae.member)
    tablet.page.route("**/api/**", lambda route: route.abort())
    tablet.page.goto(f"{server.url}room/student")
    tablet.sees("Es-tu la dernière personne")
    new_tab(tablet, f"{server.url}room/student")
    tablet.sees("Es-tu <b>Rae</b>")
    new_tab(tablet, room.seat_link("Sam")).wait_for_url("**/room/student")
    tablet.settle().sees("Sam")


def test_a_seat_that_was_taken_away_is_not_asked_about(server, visitor):
    room, tablet = class_of(server, "Rae"), visitor()
    scan(tablet, room, "Rae")
    room.call("DELETE", f"students/{seat_of(tablet, room).call('GET')['id']}")
    lay_idle(tablet.page)
    tablet.sees("No room is open here yet.")
