"""The projector on a wall, driven from the teacher's phone."""

import os

import oddice
from oddice.course import LESSONS
from oddice.course.lessons import pools
from oddice.course.tailoring import Tailoring
from oddice.course.work.outline import outline
from tests.browser.layout import SLIDE_SPILLS
from tests.browser.visitor import PHONE
from tests.helpers.classful import post, send, sprint, worked

NAMES = ["<img src=x>", "W" * 24, *(f"Pupil {n}" for n in range(30))]


def fits(wall, name, words):
    wall.sees(words)
    if folder := os.environ.get("SCREENSHOTS"):
        wall.page.screenshot(path=f"{folder}/projector-{name}.png")
    assert wall.page.evaluate(SLIDE_SPILLS) == [], name
    assert not wall.has(":is(button, a, input, select, img):visible"), name


def test_every_view_fits_the_wall_with_32_students(server, visitor):
    room = oddice.open_room(server.url, name="9B maths")
    students = [oddice.join_room(room.link, name) for name in NAMES]
    wall = visitor()
    wall.open(f"{server.url}room/projector#{room.code}.{room.call('GET', 'desk')['projector_key']}")
    assert "#" not in wall.page.url

    def show(**choice):
        room.call("PATCH", "projector", choice)

    def show_answer(lesson, step, **tried):
        (id,) = post(students[0], lesson, ("try", step, {"right": False} | tried))
        show(view="answer", item=step, answer=f"{students[0].call('GET')['id']}/{id}")

    fits(wall, "join", "32 students have a seat")
    assert "Pupil" not in wall.page.content()
    show(names=True)
    fits(wall, "names", NAMES[0])
    wall.reload().inspect("projector-inspected")

    for number in LESSONS:
        room.call("PATCH", "", {"lesson": str(number)})
        for seed, student in enumerate(students):
            guess = {"predict": {"number": 50 + seed * 7 % 11 * 5}} if number in (7, 8) else {}
            send(student, number, worked(number, seed, **guess))
        if number in (2, 4, 7, 8):
            show(view="predictions", item="predict")
            fits(wall, f"{number}-locked", "32 of 32")
            show(revealed=True)
            fits(wall, f"{number}-predictions", "32 predictions")
        for step in outline(Tailoring(number)):
            for slot in step.questions:
                if slot.versions[-1].picture or step.id == "wolf":
                    said = f"I think {step.id}" + ", and so on" * (85 if number == 7 else 0)
                    show_answer(number, slot.key, variant=len(slot.versions) - 1, text=said)
                    fits(wall, f"{number}-{step.id}", said)
                    assert wall.has(".od-slide-pictured :is(svg, table)")
        for pool in pools(str(number)):
            show(view="pool", item=pool.id, revealed=True, code=number == 7)
            fits(wall, f"{number}-{pool.id}", pool.title)

    long = "Because the dice have no memory, and so on. " * 22
    room.call("PATCH", "", {"lesson": "mine"})
    show_answer("mine", "why", variant=0, wording=long.upper(), text=long)
    show(code=True)
    fits(wall, "long-answer", "no memory")
    asked = "What is the probability of at least one 4?"
    show_answer("mine", "four", variant=0, wording=asked, text="<b>2/6</b>")
    fits(wall, "answer", "<b>2/6</b>")

    ids = [id for id, _ in room.call("GET", "desk")["students"]]
    for id, kind, seats in (
        ("a", "odicey", 2),
        ("b", "inverted-dice", 2),
        ("c", "inverted-dice", 4),
    ):
        students[0].call("POST", "games", {"id": id, "game": kind, "seats": ids[:seats]})
        show(view="game", item=id, names=True)
        fits(wall, f"game-{id}", {"a": "Odicey", "b": "Inverted Dice", "c": NAMES[3]}[id])

    room.call("POST", "tournaments", {"key": "one", "kind": "inverted-dice", "variant": "sprint"})
    for student in students[3:]:
        sprint(student, moves=0)
    for student in students[:3]:
        sprint(student)
    show(view="standings", names=True)
    fits(wall, "standings", "Total =")
    show(item="skill", names=True)
    fits(wall, "standings-by-skill", "Ranked by skill")
    latest = room.call("GET", "tournaments")["standings"]["id"]
    room.call("PATCH", f"tournaments/{latest}", {"end": True})
    show(view="decision")
    fits(wall, "decision-asked", "What is the best move?")
    assert "The best move:" not in wall.text
    show(revealed=True)
    fits(wall, "decision", "The best move:")


def test_the_teacher_drives_it_from_her_phone(server, visitor):
    room = oddice.open_room(server.url, lesson=7)
    for seed in range(4):
        student = oddice.join_room(room.link, f"Pupil {seed}")
        tried = "try", {"variant": 0, "text": str(99 + seed // 2)}
        send(student, 7, worked(7, seed, **{"warm-up": [tried]}))
    teacher, wall = visitor(**PHONE), visitor()
    teacher.open(room.teacher_link).click("Projector")
    link = teacher.page.get_by_role("link", name="Open the projector")
    wall.open(link.evaluate("link => link.href")).sees(room.code)

    teacher.click("Class data")
    wall.sees("of 4 students’ dice")
    assert "False alarms" not in wall.text
    teacher.switch("Reveal which dice are loaded").inspect("projector-remote")
    wall.sees("False alarms")
    teacher.click("An answer", "99").inspect("projector-remote-answers")
    wall.sees("how many sixes do you expect")
    assert wall.page.inner_text("blockquote") == "99" and "Pupil" not in wall.page.content()
    teacher.page.set_viewport_size({"width": 1280, "height": 720})
    teacher.click("Class data").inspect("projector-remote")
