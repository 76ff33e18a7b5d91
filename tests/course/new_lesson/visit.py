"""Run in a copy of the package whose last lesson is doubles.py. It fails where that is missing."""

import sys

import oddice
from oddice.app.pages.notebooks import built_in
from oddice.app.site import build, withholding
from oddice.course.tailoring import Tailoring
from oddice.widgets import Projector, TeacherRoom
from oddice.widgets.lessons import Tailor, guided
from oddice.widgets.runtime.context import Context, open_page
from tests.helpers import serving
from tests.helpers.user import User, parsed

NUMBER = int(sys.argv[1])
TITLE, ROUTE = "How often is a double?", f"lessons/{NUMBER}"


def on_the_servers_pages(url):
    for route in ("", "room", ROUTE, *(f"{ROUTE}/{one}" for one in ("notes", "worksheet", "key"))):
        status, html = serving.fetch(url + route)
        assert status == 200 and TITLE in html, route
    form = parsed(serving.fetch(f"{url}join")[1]).select_one("#join")
    assert str(NUMBER) in form["data-lessons"].split()


def in_a_room(url):
    room = oddice.open_room(url, lesson=NUMBER)
    ada = User(guided(NUMBER), member=oddice.join_room(room.link, "Ada").member)
    ada.submit(guess="10").click("Next", "Roll 60", "Next")
    assert "You rolled 60 times." in ada.text
    ada.click("Next").submit(answer="1/6")
    assert TITLE in User(TeacherRoom(room)).text
    marks = room.gradebook()
    assert marks.loc["Ada", f"Lesson {NUMBER}"] == 1, marks.to_dict()
    room.call("PATCH", "projector", {"view": "pool", "item": "pairs"})
    assert "Pairs rolled: 60." in User(Projector(room)).text


def in_tailoring():
    assert TITLE in User(Tailor()).text
    link = Tailoring(NUMBER, frozenset({"roll"})).link("https://school.example/")
    assert list(guided(NUMBER, tailoring=link).titles) == ["predict", "check-1"]


def on_the_static_site():
    pages = build._pages(built_in(), lambda route: {}, "", keys=False)
    assert all(TITLE in pages[route] for route in ("", ROUTE, f"{ROUTE}/worksheet"))
    assert "Count the doubles." in withholding.notes_and_keys().messages


with serving.serve("--max-pages=0") as server:
    open_page.set(Context(server=server.url))
    on_the_servers_pages(server.url)
    in_a_room(server.url)
in_tailoring()
on_the_static_site()
