import contextlib
import io
import json
import re
import signal
import socket
import threading
from urllib.parse import urlsplit

import openpyxl
from playwright.sync_api import expect

import oddice
from oddice import odicey
from oddice.rooms.client import Room
from tests.browser.rooms import join, open_room, private_link
from tests.browser.student import do_step, work_through
from tests.browser.visitor import PHONE
from tests.helpers import serving
from tests.helpers.serving import at_school

NAMES = ["<img src=x>", "=1+1", "Zoë"]


def test_a_teacher_and_three_students_do_lesson_two(server, visitor):
    url = at_school(server.url)
    teacher = visitor()
    code = open_room(teacher, url)
    students = [join(visitor(**PHONE), url, code, name) for name in NAMES]
    students[0].page.get_by_role("link", name="Go to the room").click()
    students[0].sees("Hello")
    students[0].inspect("room-student").page.get_by_role("link", name="Open lesson 2").click()
    students[0].sees("Warm up")
    teacher.choose("Hold the class at", 2).switch("Lock hints")
    for student in students:
        work_through(student.settle(), 2, until="Predict")
    do_step(students[0], 2, "Predict")
    students[0].sees("Wait here for your teacher")
    teacher.sees("1 prediction in")
    teacher.sees("average drawing")
    teacher.switch("Pause the class")
    students[1].sees("paused the class")
    teacher.choose("Hold the class at", 0).switch("Pause the class")
    expect(students[0].page.locator(".od-onward .od-main")).to_be_visible()
    students[1].sees("Imagine")

    students[0].hints_are_locked = True
    work_through(students[0], 2, until="Check 1")
    students[0].hints_are_locked = False
    students[0].sees("locked the hints")
    teacher.switch("Lock hints")
    expect(students[0].button("Hint")).to_be_visible()
    for student in students:
        work_through(student, 2)
    teacher.sees("63 rolls by the class")
    teacher.sees("3 right later")
    teacher.inspect("room-teacher").sees(NAMES[0])
    assert not any(person.has("img") for person in [teacher, *students])

    book = openpyxl.load_workbook(io.BytesIO(teacher.click("Gradebook").download("Everything")))
    assert {(cell.value, cell.data_type) for cell in book["Rolls"]["A"][1:]} == {
        (n, "s") for n in NAMES
    }
    assert b"\n'=1+1," in teacher.download("Rolls (CSV)")
    link = private_link(teacher, server.url)
    assert len(oddice.join_room(link).to_frame()) == 63

    elsewhere = visitor().open(link).switch("Hide names")
    assert "Zoë" not in elsewhere.page.content()
    elsewhere.click("Students").unfold("Student 3").click("Remove: Student 3", "Yes, remove them")
    elsewhere.click("Class").sees("42 rolls by the class")
    students[2].sees("you are not in it")
    elsewhere.click("Room", "Delete the room", "Yes, delete the room").sees("This room has closed")
    assert link.split(".")[-1] not in server.log


def test_two_students_finish_odicey_across_a_killed_server(visitor, tmp_path):
    with serving.serve(env={"ODDICE_HOME": str(tmp_path)}) as server:
        teacher = visitor()
        code = open_room(teacher, server.url, lesson="")
        blue, red = (join(visitor(), server.url, code, name) for name in NAMES[:2])
        red.unfold("Start a game").choose("Player 2", 1).press("form button:has-text('Start')")
        blue.page.locator("main").get_by_role("button", name="Accept").click()
        blue.sees("is playing")
        red.sees("Red port")
        assert not blue.has(".od-cell:not([aria-disabled])")
        red.click("Roll", "a1", "b1", "c1")
        hints = red.unfold("Options").page.get_by_role("switch", name="Show chances")
        teacher.switch("Lock hints")
        expect(hints).to_be_hidden()
        teacher.switch("Lock hints").click("Games", "Project:").sees("Red port: 10")

        server.stop(signal.SIGKILL)
        for person in (red, blue):
            person.sees("Reconnecting")
        server.start()
        for person in (red, blue):
            expect(person.page.get_by_text("Reconnecting")).to_be_hidden()
            person.sees("Red port: 10")
            person.settle().switch("Show chances")
        link = private_link(teacher, server.url)
        teacher.page.goto("about:blank")

        while "Please wait" not in blue.text and not blue.has(".od-winning"):
            follow_the_hint(blue)
        skip_to_a_winning_roll(oddice.join_room(link), red, blue)
        while not (red.has(".od-winning") and blue.has(".od-winning")):
            for person in (red, blue):
                if "Please wait" not in person.text and not person.has(".od-winning"):
                    follow_the_hint(person)
        assert red.page.inner_text(".od-felt .od-prompt") == blue.page.inner_text(
            ".od-felt .od-prompt"
        )
        red.sees(re.compile(r"wins with"))


def skip_to_a_winning_roll(room, *people):
    """Plays over HTTP with typed dice, while both pages follow."""
    seats = [
        Room(room.server, *json.loads(p.page.evaluate("localStorage['oddice:member']")).split("."))
        for p in people
    ]
    path = "games/" + room.call("GET", "gradebook/games")["room"][0]["id"]
    state = room.call("GET", path)
    game = start = oddice.load_game(state["save"])
    bot = odicey.bot("careful", seed=1)
    while not game.is_over:
        game = game.roll(1) if game.awaits_roll else game.play(bot(game))
    last_roll = max(n for n, move in enumerate(game.moves) if move.verb == "roll")
    room.call("PATCH", "", {"typed_rolls": True})
    for n in range(len(start.moves), last_roll + 1):
        seat = seats[game.players.index(game.movers[n])]
        state = seat.call("POST", path, {"move": str(game.moves[n]), "revision": state["revision"]})
    room.call("PATCH", "", {"typed_rolls": False})
    for person in people:
        latest = person.page.locator("ol[aria-label=Moves] > li").first
        expect(latest).to_have_attribute("data-key", str(max(len(start.moves), last_roll + 1)))


BLOCK_STORAGE = """for (const area of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, area, {get() { throw new DOMException("", "SecurityError"); }})"""


def test_a_seat_is_never_lost_to_leaving_or_blocked_storage(server, visitor):
    teacher, blocked = visitor(), visitor()
    code = open_room(teacher, server.url, lesson="")
    blocked.context.add_init_script(BLOCK_STORAGE)
    blocked.page.goto(f"{server.url}join/{code}")
    blocked.fill("Nickname", "Ada").button("Join").click()
    blocked.sees("storage is blocked")
    ada = join(visitor(viewport={"width": 1366, "height": 768}), server.url, code, "Ada")
    ada.settle().click("Roll 10").leave_the_room()
    room = oddice.join_room(private_link(teacher, server.url))
    ada.page.goto(room.seat_link("Ada"))
    ada.sees("You have added 10 rolls")

    ben = oddice.join_room(f"{server.url}join/{code}", "Ben")
    ada.unfold("Start a game").page.get_by_label("Player 2").select_option(label="Ben")
    ada.press("form button:has-text('Start')")
    (game,) = ben.call("GET", "lobby")["games"]
    ben.call("POST", f"challenges/{game['id']}", {"answer": "accept"})
    teacher.click("Games", "Project:")
    for person in (ada, teacher):
        person.page.evaluate("scrollTo(0, 0)")
        expect(person.page.locator(".od-sea")).to_be_in_viewport(ratio=1)
        person.inspect("room-game")
    teacher.reload().sees("Back to the room")

    def devices():
        return json.loads(serving.fetch(f"{server.url}api/check")[1])["devices"]

    before = devices()
    for person in (ada, blocked):
        person.page.goto(f"{server.url}check/device")
        person.sees("can use oddice")
        person.page.reload()
        person.sees("can use oddice")
    assert devices() == before + 2


def follow_the_hint(person):
    """The hint's first move, made by clicks."""
    advice = person.click("Hint").page.inner_text("ol[aria-label=Hints] strong")
    cells = re.findall(r"\b[a-e][1-5]\b", advice)
    if held := re.match(r"Put the (\w+ \d)", advice):
        return person.click(f"In hand: {held[1]}", *cells)
    if advice.startswith("Pass"):
        return person.click("Decline")
    return person.click(*["Send two"] * advice.startswith("Send"), *cells).press(".od-main")


class Wifi:
    """A relay to our own server that can lose all replies, and then every connection."""

    def __init__(self, port):
        self.deaf, self._port, self._sockets = False, port, []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}/"
        self._acceptor = threading.Thread(target=self._accept, daemon=True)
        self._acceptor.start()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                far = socket.create_connection(("127.0.0.1", self._port))
                self._sockets += [near, far]
                for ends in ((near, far, False), (far, near, True)):
                    threading.Thread(target=self._relay, args=ends, daemon=True).start()

    def _relay(self, source, sink, is_reply):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                if not (is_reply and self.deaf):
                    sink.sendall(data)
            sink.shutdown(socket.SHUT_RDWR)

    def drop(self):
        while self._sockets:
            with contextlib.suppress(OSError), self._sockets.pop() as end:
                end.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._acceptor.join()
        self._listener.close()
        self.drop()


def test_rolls_around_a_dropout_count_exactly_once(server, visitor):
    teacher = visitor()
    code = open_room(teacher, server.url)
    with contextlib.closing(Wifi(urlsplit(server.url).port)) as wifi:
        student = join(visitor(), wifi.url, code, "Ada")
        work_through(student, 2, until="Roll 20 times")
        student.click("Roll 1")
        wifi.deaf = True
        student.button("Roll 10").click()
        student.sees("Reconnecting")
        wifi.drop()
        student.button("Roll 1").click()
        wifi.deaf = False
        student.settle().sees("Roll 12.")
        student.reload().sees("Roll 12.")
        teacher.sees("12 rolls by the class")
        student.page.goto("about:blank")
