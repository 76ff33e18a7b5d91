import sqlite3
from contextlib import closing

from playwright.sync_api import expect

import oddice
from oddice.base.paths import data_dir
from tests.browser.visitor import PHONE
from tests.helpers.serving import at_school

NAME = "8B <img src=x> maths"


def test_a_teacher_keeps_her_link_and_finds_her_room_again(server, visitor):
    url = at_school(server.url)
    teacher = visitor()
    teacher.page.goto(f"{url}room")
    teacher.inspect("lasting-first").fill("Name", NAME).page.get_by_label(
        "Keep it open for"
    ).select_option("120")
    teacher.click("Open a room").sees("Keep your private link")
    teacher.inspect("lasting-asked").click("Copy the link").sees("Copied")
    with teacher.context.expect_page() as opened:
        teacher.page.get_by_role("link", name="Sheet to print").click()
    own, teacher.page = teacher.page, opened.value
    teacher.sees(NAME)
    link = teacher.inspect("lasting-sheet").page.inner_text(".od-private-link")
    assert teacher.has(f".od-qr[aria-label$='{link}']") and not teacher.has("img")
    assert "#" not in teacher.page.url
    room = oddice.join_room(link)
    assert room.call("GET", "desk")["days_left"] == 120
    own.close()

    teacher.page.goto(f"{url}room")
    teacher.page.get_by_label("Name").press("Control+V")
    expect(teacher.page.get_by_label("Name")).to_have_value(link[:60])
    teacher.page = teacher.context.new_page()
    teacher.page.goto(f"{url}room/teach")
    teacher.sees("Open until")
    assert not teacher.inspect("lasting-list").has("img")
    teacher.page.get_by_role("link", name=NAME).click()
    teacher.click("I have kept it", "Room").inspect("lasting-tab")
    assert "Keep your private link" not in teacher.text and not teacher.has("img")

    teacher.page.get_by_role("link", name="Your rooms").click()
    teacher.page.once("dialog", lambda dialog: dialog.accept())
    teacher.button("Forget").click()
    expect(teacher.page.locator("#known")).to_be_hidden()
    teacher.open(f"{url}room/teach").sees("No room is open")
    student = oddice.join_room(room.link, "Ada")
    teacher.open(f"{url}room/teach#{student.member}").sees("Only the teacher")
    assert teacher.page.evaluate("localStorage['oddice:rooms']") == "[]"


def test_a_room_is_downloaded_deleted_and_restored_on_a_phone(server, visitor, tmp_path):
    room = oddice.open_room(server.url, name="8B")
    ada = oddice.join_room(room.link, "Ada")
    ada.add_rolls([9, 12])
    teacher = visitor(**PHONE).open(room.teacher_link).click("Room").inspect("lasting-tab")
    file = teacher.download("Download the room")
    teacher.page.goto(f"{server.url}room")
    teacher.sees("Open until")
    teacher.inspect("lasting-list")
    room.delete()
    teacher.page.reload()
    expect(teacher.page.locator("#known")).to_be_hidden()

    with open(huge := tmp_path / "huge", "wb") as sparse:
        sparse.truncate(2_000_000_001)
    teacher.page.get_by_label("The file").set_input_files(huge)
    teacher.button("Restore the room").click()
    teacher.sees("at most 2 GB")
    for contents, words in (
        (bytes(3_000_000), "not a room’s file"),
        (file[:-20], "stops before its end"),
        (file, "Keep your private link"),
    ):
        chosen = {"name": "room.oddice", "mimeType": "text/plain", "buffer": contents}
        teacher.page.get_by_label("The file").set_input_files(chosen)
        teacher.button("Restore the room").click()
        teacher.sees(words)
    teacher.click("Class").sees("2 rolls")
    assert list(ada.to_frame()["result"]) == [9, 12]


def test_a_teacher_back_from_a_holiday_finds_her_room_and_opens_it_again(server, visitor):
    room = oddice.open_room(server.url, name="8B")
    oddice.join_room(room.link, "Ada").add_rolls([9, 12])
    teacher = visitor(**PHONE).open(room.teacher_link)
    with closing(sqlite3.connect(data_dir() / "rooms.sqlite")) as db, db:
        db.execute("UPDATE rooms SET expires = expires - 864000 WHERE code = ?", [room.code])
    student = visitor(**PHONE)
    student.page.goto(room.link)
    student.fill("Nickname", "Ben").button("Join").click()
    student.sees("This room has closed")

    teacher.page.goto(f"{server.url}room")
    teacher.sees("Closed. Kept until")
    teacher.inspect("closed-list").page.get_by_role("link", name="8B").click()
    teacher.sees("2 rolls")
    assert teacher.click("Room").inspect("closed-tab").download("Download the room")
    teacher.click("Open it for 30 days")
    student.button("Join").click()
    student.sees("Your personal code")
