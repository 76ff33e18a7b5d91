"""A teacher marks a class's written answers, and a student sees what she gave."""

from playwright.sync_api import expect

import oddice
from tests.browser.visitor import PHONE
from tests.helpers import serving
from tests.helpers.logged import homework, work
from tests.helpers.tailorings import only

SAID = [
    "The faces add up to 21, so you take away the ones that you can see.",
    "<img src=x> I don't know",
    "Because if a number shows twice it is still only one face that is not missing, so you must"
    " not take it away twice.\nI checked it with 2, 2, 3, 3, 5.",
    "لأن مجموع الأوجه هو ٢١",
    "a" * 200,
]
NAMES = [*(f"Ben {letter}" for letter in "ABCDE"), "Maximiliana Featherstone"]


def test_her_marks_and_comments_reach_the_student_and_nothing_moves(visitor, tmp_path):
    with serving.serve(env={"ODDICE_HOME": str(tmp_path)}, tables=False) as server:
        room = oddice.open_room(server.url, lesson=1)
        seats = [oddice.join_room(room.link, name) for name in NAMES]
        for n, seat in enumerate(seats):
            work(seat, 1, n, SAID[n : n + 1])
            work(seat, 2, n % 4, link=only(2, "check-1", "check-2") if n == 1 else None)
        room.call("PATCH", "", {"sent_to": "check-3", "times_sent": 1})
        ada = visitor(**PHONE).open(room.seat_link("Ada"))
        ada.sees("Check 3")
        ada.settle().page.locator(".od textarea").fill("They add up to 21.")
        ada.press(".od form [type=submit]").sees("yet to mark this")

        teacher = visitor().open(room.teacher_link).click("Gradebook")
        teacher.upload(homework("Ben A", 4, written=["I did it at home"]))

        def look(name):
            for width in (360, 1280):
                teacher.page.set_viewport_size({"width": width, "height": 720})
                teacher.inspect(name)

        look("gradebook-waiting")
        teacher.click("Mark written answers")
        look("marking-questions")
        teacher.click("6 waiting")

        def places():
            tops = "all => all.map((one) => one.getBoundingClientRect().top + scrollY)"
            return teacher.page.locator(".od-script").evaluate_all(tops)

        before = places()
        teacher.click("0 marks: Ben B", "1 mark: Ben A")
        comment = teacher.page.get_by_role("textbox", name="Comment: Ada")
        comment.press_sequentially("<b>Say")
        work(oddice.join_room(room.link, "Abe"), 1, 1, ["A late answer"])
        work(seats[0], 1, 0, ["A second answer"])
        teacher.sees("Show 2 new answers")
        teacher.page.keyboard.type(" why")
        expect(comment).to_have_value("<b>Say why")
        teacher.click("1 mark: Ada")
        ada.sees("Your teacher gave this the mark.")
        ada.sees("<b>Say why")
        comment.fill("Well put")
        teacher.page.get_by_role("textbox", name="Comment: Ben C").press_sequentially("Half typ")
        ada.sees("Well put")
        ada.inspect("marked")
        assert places() == before and not teacher.has(".od img")
        teacher.page.keyboard.type("ed\n")
        teacher.settle()
        look("marking")

        marks, answers = room.gradebook(), room.answers().query("outcome == 'written'")
        assert marks.loc["Ada", ["Total", "Total out of"]].tolist() == [1, 6]
        assert {*answers.detail} == {"", "Well put", "Half typed"}
        for person in (teacher, ada):
            person.page.goto("about:blank")
