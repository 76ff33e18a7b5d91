"""A teacher at her own laptop, a colleague on a tablet, and a page from another site."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

import oddice
from oddice.app.server import network
from tests.browser.visitor import WIDE_PHONE
from tests.helpers import serving
from tests.helpers.serving import at_school


@pytest.fixture(scope="module")
def laptop(tmp_path_factory):
    home = str(tmp_path_factory.mktemp("laptop"))
    with serving.serve(env={"ODDICE_HOME": home}, tables=False) as server:
        server.for_others = at_school(server.url)
        yield server
        assert "Traceback" not in server.log


def link(person, name):
    person.page.get_by_role("link", name=name).first.click()


@pytest.mark.parametrize("device", [{}, WIDE_PHONE], ids=["wide", "narrow"])
def test_for_a_class_is_two_clicks_from_home_and_an_every_room_link_follows(
    laptop, visitor, device
):
    public = f"http://{network.network_host('0.0.0.0')}:{urlsplit(laptop.url).port}/"
    room, teacher = oddice.open_room(laptop.url), visitor(**device)
    desk = visitor().open(room.teacher_link)
    teacher.page.goto(laptop.url)
    link(teacher.inspect("host-home"), "For a class")
    expect(teacher.button("For a class")).to_be_in_viewport(ratio=1)
    teacher.inspect("host-alone").button("For a class").click()
    expect(teacher.page.locator("#address")).to_have_text(public)
    desk.sees(f"{public}join/{room.code}")
    expect(teacher.page.get_by_text(room.code)).to_be_hidden()
    teacher.page.get_by_text("Show the rooms and their codes").click()
    expect(teacher.page.get_by_text(room.code)).to_be_visible()
    teacher.inspect("host-class").button("For this computer only").click()
    teacher.sees("Only this computer can reach oddice")
    desk.sees(f"{laptop.url}join/{room.code}")
    room.delete()


def test_a_lost_link_is_recovered_and_a_page_with_the_old_one_closes(laptop, visitor):
    room, teacher = oddice.open_room(laptop.url, name="8B <b>maths</b>"), visitor(**WIDE_PHONE)
    oddice.join_room(room.link, "Ada")
    finder = visitor().open(room.teacher_link)
    teacher.page.goto(laptop.url)
    link(teacher, "Recover a room’s link")
    teacher.page.get_by_text("8B <b>maths</b>").click()
    teacher.inspect("host-recover").button("Make a new link").click()
    teacher.settle().sees("Ada")
    assert "#" not in teacher.page.url
    finder.sees("you are not in it")


def test_closed_keys_open_for_a_colleague_with_the_password(laptop, visitor):
    teacher, tablet = visitor(), visitor(**WIDE_PHONE)
    teacher.page.goto(f"{laptop.url}host")
    teacher.button("Open them to everyone").click()
    teacher.button("Close them to students").click()
    expect(teacher.page.locator("#password")).to_be_hidden()
    teacher.page.get_by_text("Show the teachers’ password").click()
    secret = teacher.inspect("host-closed").page.inner_text("#password")
    teacher.page.goto(f"{laptop.url}lessons/2/key")
    teacher.inspect("key-open").sees("Answer: 96")

    tablet.page.goto(f"{laptop.for_others}host")
    tablet.inspect("host-elsewhere").sees("Only the person who runs oddice")
    tablet.page.goto(f"{laptop.for_others}lessons/2/key")
    for typed, words in (("guess", "not the teachers’ password"), (secret, "Answer: 96")):
        tablet.inspect("key-closed").page.get_by_label("Teachers’ password").fill(typed)
        tablet.button("Open notes and keys").click()
        tablet.sees(words)
    tablet.page.goto(f"{laptop.for_others}lessons/3/notes")
    tablet.button("Lock notes and keys on this device").click()
    tablet.sees("closed to students")
    for _ in range(2):
        tablet.page.go_back()
        tablet.sees("closed to students")


def test_another_sites_page_can_neither_press_the_button_nor_frame_it(laptop, visitor):
    teacher, site = visitor(), f"{laptop.for_others}another-site"
    body = f"""<iframe src="{laptop.url}host"></iframe>
        <form method=post action="{laptop.url}host"><button name=do value=class>Win</button>"""
    teacher.page.route(site, lambda route: route.fulfill(content_type="text/html", body=body))
    teacher.page.goto(site)
    assert "Who can reach" not in teacher.page.frames[1].content()
    teacher.button("Win").click()
    teacher.sees("Nothing has changed")
    teacher.page.goto(f"{laptop.url}host")
    teacher.sees("Only this computer can reach oddice")
