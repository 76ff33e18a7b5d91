"""A term in brief: two lessons, with a restart and a swap of devices between them."""

import csv
import io
import signal

import openpyxl

import oddice
from oddice.course.marks.hand_ins import HandIn
from tests.browser.rooms import CODE
from tests.browser.student import title, work_through
from tests.browser.visitor import PHONE
from tests.helpers import serving
from tests.helpers.serving import at_school

NAMES = ["<img src=x>", "=1+1", "Zoë"]


def score_of(student):
    """As their own hand-in has it."""
    return HandIn.parse(student.download("Download my answers")).mark.score


def test_three_students_do_two_lessons_on_swapped_devices(visitor, tmp_path):
    with serving.serve(env={"ODDICE_HOME": str(tmp_path)}) as server:
        url = at_school(server.url)
        room = oddice.open_room(server.url, days=120, lesson=1)
        teacher = visitor().open(room.teacher_link.replace(server.url, url))
        devices, codes, marks = [visitor(**PHONE), visitor(), visitor()], {}, {}
        for device, name in zip(devices, NAMES, strict=True):
            device.page.goto(f"{url}join/{room.code}")
            device.fill("Nickname", name).button("Join").click()
            device.sees("Your personal code:")
            codes[name] = CODE.search(device.settle().text)[0]
            work_through(device.click("Got it"), 1, until="Check 2" if name == "Zoë" else "Hand in")

        server.stop(signal.SIGKILL)
        server.start()
        swapped = list(zip([*devices[1:], devices[0]], NAMES, strict=True))
        for device, name in swapped:
            device.page.goto(f"{url}join/{room.code}")
            device.fill("Nickname", codes[name]).button("Join").click()
            device.sees(f"as {name}")
            assert title(device.settle()) == ("Check 2" if name == "Zoë" else "Hand in")
            assert not any(code in device.page.content() for n, code in codes.items() if n != name)
            work_through(device, 1)
            marks[name] = [score_of(device)]

        teacher.reload().choose("Lesson", 2)
        for device in devices:
            device.page.get_by_role("link", name="Go to lesson 2").click()
            device.sees("Warm up")
            device.settle()
        room.call("PATCH", "", {"sent_to": "check-1", "times_sent": 1})
        for device, name in swapped:
            device.sees("Check 1")
            work_through(device.settle(), 2)
            marks[name].append(score_of(device))

        assert all(min(both) > 0 for both in marks.values())
        teacher.click("Gradebook")
        rows = csv.DictReader(io.StringIO(teacher.download("Gradebook (CSV)").decode("utf-8-sig")))
        found = {r["Student"].lstrip("'"): [int(r["Lesson 1"]), int(r["Lesson 2"])] for r in rows}
        assert found == marks
        assert room.gradebook()["Total"].to_dict() == {n: sum(both) for n, both in marks.items()}
        sheet = openpyxl.load_workbook(io.BytesIO(teacher.download("Gradebook (xlsx)"))).active
        assert {(c.value, c.data_type) for c in sheet["A"][1:]} == {(n, "s") for n in NAMES}
        for person in (teacher, *devices):
            assert not person.has("img")
            person.page.goto("about:blank")
