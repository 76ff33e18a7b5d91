"""A teacher sets practice, follows it, and projects a mistake."""

from itertools import count

import oddice
from oddice.base import catalogues
from oddice.base.language import speaking
from oddice.base.messages import local
from oddice.course.making.skill import slip_in
from oddice.course.skills import Asked
from oddice.practice import SKILLS
from oddice.practice.mistaken import Mistaken
from oddice.practice.work import rounds
from oddice.widgets.projector.slides import slide
from tests.browser.layout import SLIDE_SPILLS
from tests.browser.rooms import join_as
from tests.browser.visitor import PHONE
from tests.helpers.practising_class import Practiser

NAMES = ["<img src=x>", "W" * 24, *(f"Pupil {n}" for n in range(27))]


def test_a_class_is_brought_to_practice_and_its_mistake_is_projected(server, visitor, monkeypatch):
    monkeypatch.setattr(rounds, "new_seed", count(0, 20).__next__)
    room = oddice.open_room(server.url)
    teacher = visitor().open(room.teacher_link).click("I have kept it", "Practice", "Set practice")
    for title in ("One event", "Tree diagrams"):
        teacher.press(teacher.page.get_by_role("checkbox", name=title))
    teacher.click("Core", "Set as homework", "Practise now").sees("For now: One event, Tree")

    ada = join_as(visitor(**PHONE), room.link, "Ada")
    ada.sees("Your class is practising: One event")
    ada.inspect("practice-set")
    assert ada.page.url.endswith("/practice")
    ada.open(f"{server.url}room/student").sees("Practice: start now")
    ada.sees("Homework: One event")

    room.call("POST", "roster", {"names": NAMES[6:]})
    for n, name in enumerate(NAMES[:6]):
        student = Practiser(oddice.join_room(room.link, name))
        student.practise("single-event", ("+++++", "-+", "+--++")[n % 3], 2)
        student.practise(list(SKILLS)[n % len(SKILLS)], "+-")
    teacher.unfold("Who has done it").sees("5 of 10 answered")
    teacher.unfold("Give it as a link").unfold("QR code").inspect("set-practice")

    teacher.click("Skills", "Pupil 2, One event").inspect("skills").sees("Marks: 1 of")
    grid = teacher.page.locator(".od-skills-grid")
    assert grid.evaluate("grid => grid.scrollWidth <= grid.clientWidth")

    phone = visitor(**PHONE).open(room.teacher_link).click("Practice").inspect("skills")
    phone.click("Project:")
    key = room.call("GET", "desk")["projector_key"]
    wall = visitor().open(f"{server.url}room/projector#{room.code}.{key}")
    phone.click("Reveal the mistake").inspect("remote")
    wall.sees("What has gone wrong?")
    wall.inspect("projected")
    assert wall.page.evaluate(SLIDE_SPILLS) == []


def slides_of(asked):
    question = asked.question
    slips = filter(None, (slip_in(question.mark(str(wrong))) for wrong in question.mistakes))
    for mistaken in {Mistaken(asked, slip.id, "") for slip in slips}:
        for stage in range(2, mistaken.stages + 1):
            showing = {"view": "question", "item": mistaken.code, "stage": stage}
            yield str(local(slide(showing | {"code": "ABCD", "link": "school/join/abcd"})))


def test_the_wordiest_slides_fit_in_french(server, visitor):
    room = oddice.open_room(server.url)
    key = room.call("GET", "desk")["projector_key"]
    wall = visitor().open(f"{server.url}room/projector#{room.code}.{key}").page
    wordiest = [("two-way-table", 2, 1), ("venn", 2, 0), ("expected-value", 3, 0)]
    with speaking(catalogues.find(["fr"])):
        slides = [one for asked in wordiest for one in slides_of(Asked(*asked))]
    assert slides
    for html in slides:
        wall.evaluate("html => document.querySelector('.od-slide').outerHTML = html", html)
        words = wall.locator(".od-slide-words")
        assert words.evaluate("words => words.scrollHeight <= words.clientHeight"), html
