"""Works through any lesson, with a wrong answer before each right one."""

import re
from collections import Counter

from oddice import inverted
from oddice.course.lessons import plans
from oddice.course.questions import OneOf
from oddice.course.tailoring import Tailoring
from oddice.course.work.outline import outline
from oddice.drawing.prose import plain
from tests.browser import handling
from tests.browser.layout import SCREENS, in_view, misleading, spilt
from tests.browser.visitor import MAIN


def title(student):
    return student.page.inner_text(".od-lesson h2")


def in_view_on_every_screen(student):
    own = student.page.viewport_size
    laptop = {"width": 1366, "height": 768}
    for size in (*(screen["viewport"] for screen in SCREENS.values()), laptop):
        student.page.set_viewport_size(size)
        assert spilt(in_view(student)) == []
    student.page.set_viewport_size(own)


def work_through(student, number, until="Hand in", inspect=False):
    while (name := title(student)) != until:
        if inspect:
            in_view_on_every_screen(student)
        do_step(student, number, name)
        if inspect:
            student.inspect(f"lesson{number}-{student.page.locator('.od-reached').count():02}")
        student.press(".od-onward .od-main")
        assert title(student) != name


def do_step(student, number, name):
    assert misleading(student) == []
    if student.has("input[name=result]"):
        _practise(student)
    elif student.has(".od-chance-line"):
        handling.put_on_the_line(student, _slot(number, name).versions[0])
    elif student.has(".od-paint"):
        handling.colour(student)
    elif student.has(".od-design"):
        handling.design(student)
    elif student.has(".od-blank input"):
        _complete(student, number, name)
    elif student.has("input[name=answer], textarea[name=answer], .od-options [data-once]"):
        _answer(student, number, name)
    elif student.has(".od-lesson [role=switch]"):
        _both_ways(student)
    elif student.has("button:has-text('Guess red')"):
        student.click(*["Guess red"] * 8).sees("You have 4 points.")
    elif student.has(".od-to-tap"):
        _select(student, number, name)
    elif student.has(".od-bars"):
        draw(student)
        student.click("Lock it in")
    elif student.has("input[name=guess]"):
        student.fill("Your prediction", 30, enter=True)
    elif student.has(".od-options"):
        student.press(".od-options button").click("Lock it in")
    elif student.has(".od-grid"):
        student.click("3 then 3", "Check").sees(re.compile("doesn’t belong|So far so good"))
        student.click("Show me").sees("of the 36 rolls")
    elif student.has("button:has-text('Given')"):
        student.click("Given: First hits", "Given: First misses")
    elif student.has("textarea[name=cells]"):
        student.fill("paste cells", "Name\tDice\tResult\nAda\t23556\t5\nBen\t1 1 1 2 2\t3").click(
            "Read the cells"
        )
        student.sees("1 1 1 2 2 makes 18")
    elif "What is your best move?" in student.text:
        student.press(".od-felt .od-button").sees(re.compile(r"That (loses|is .*the best move)"))
        assert ("Final total, on average" in student.text) != student.hints_are_locked
    elif student.has(".od-sea"):
        student.click("d1", "Roll d1").sees("None is better")
    elif student.has(".od-card"):
        while "Game over" not in student.wait_for_the_computer().text:
            student.move_in_inverted_dice()
    for _ in range(60):
        if not (student.has(".od-onward [aria-disabled]:has-text('Next')") and student.has(MAIN)):
            return
        assert misleading(student.press(MAIN)) == []
    raise AssertionError(f"{name} never lets the student go on.")


def draw(student):
    bars = student.page.locator(".od-bars")
    bars.evaluate("bars => bars.scrollIntoView({ block: 'center' })")
    area, mouse = bars.bounding_box(), student.page.mouse
    mouse.move(area["x"] + 3, area["y"] + area["height"] * 0.7)
    mouse.down()
    mouse.move(area["x"] + area["width"] / 2, area["y"] + 20, steps=30)
    mouse.move(area["x"] + area["width"] - 3, area["y"] + area["height"] * 0.7, steps=30)
    mouse.up()


def _practise(student):
    student.fill("The result is", 0, enter=True)
    assert student.has(".od-wrong")
    while student.has(".od-onward [aria-disabled]:has-text('Next')"):
        if student.has("button:has-text('Next roll')"):
            student.click("Next roll")
        faces = re.findall(r"\d", student.page.get_attribute(".od-tray", "aria-label"))
        student.fill("The result is", inverted.score(map(int, faces)), enter=True)


def _slot(number, name):
    name = name.removesuffix(" (extra)")
    (slot,) = next(step for step in outline(Tailoring(number)) if step.title == name).questions
    return slot


def _complete(student, number, name):
    slot = _slot(number, name)
    shown, boxes = student.text.split(), student.page.locator(".od-blank input")
    question = min(slot.versions, key=lambda one: _missing(one.wording, shown))
    first, *rest = question.key.split("; ")
    for index, text in enumerate(["0.97", *rest]):
        boxes.nth(index).fill(text)
    student.click("Check").sees("Not yet")
    boxes.first.fill(first)
    student.click("Check").sees("Right.")


def _both_ways(student):
    for _ in range(5):
        if student.has(".od-onward [aria-disabled]:has-text('Next')"):
            student.press(MAIN if student.has(MAIN) else ".od-lesson [role=switch]")


def _select(student, number, name):
    slot = _slot(number, name)
    for place in slot.versions[0].key.split("; "):
        student.press(student.page.locator(".od-to-tap button").nth(int(place) - 1))
    student.click("Check").sees("Right.")


def _missing(wording, shown):
    return (Counter(wording.split()) - Counter(shown)).total()


def _answer(student, number, name):
    if student.has("textarea"):
        student.fill("In your own words", "Because there are more ways.").click(
            "Save my answer"
        ).sees("Compare yours")
        return
    if student.has(".od-options"):
        options = student.page.locator(".od-options button")
        for index in range(options.count()):
            if not student.has(".od-right"):
                student.press(options.nth(index))
        assert student.has(".od-right")
        return
    student.fill("Your answer", "0.97", enter=True).sees("Not yet")
    assert not student.has("button:has-text('Show the solution')")
    student.click("Hint")
    if not name.startswith("Check"):
        student.click("Show the solution").sees("The answer")
        return
    question = plans()[number].check[int(name.split()[1]) - 1]
    assert isinstance(question, OneOf)
    # Only the second try can still earn the mark, so the version on the page comes first.
    shown = student.text.split()
    for version in sorted(question.versions, key=lambda one: _missing(one.wording, shown)):
        if not student.has(".od-right"):
            student.fill("Your answer", plain(version.key), enter=True)
    assert student.has(".od-right")
