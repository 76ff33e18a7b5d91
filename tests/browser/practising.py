"""Answering whatever question of practice is on show."""

from oddice.course.questions import Choice
from oddice.course.shown import Line, Places
from oddice.practice.work.attempts import asked_at


def on_show(student):
    return asked_at(student.page.locator(".od-step [data-focus]").get_attribute("data-key"))


def give(student, text=None):
    """The key, unless told another whole answer."""
    question, step = on_show(student).question, student.page.locator(".od-step")
    text = str(text or question.key)
    parts = text.split("; ")
    if isinstance(question, Choice):
        texts = [question.text_of({"option": n}) for n in range(len(question.options))]
        return student.press(step.locator(".od-options button").nth(texts.index(text)))
    if isinstance(question.shown, Places):
        for place, button in enumerate(step.locator(".od-to-tap button").all(), 1):
            if (str(place) in parts) != (button.get_attribute("aria-pressed") == "true"):
                student.press(button)
    elif isinstance(question.shown, Line):
        for event, mark in enumerate(parts):
            student.press(step.locator(".od-options button").nth(event))
            marks = step.locator(".od-chance-line button")
            student.press(marks.nth(question.shown.marks.index(mark)))
    else:
        for entry, part in zip(step.locator("input").all(), parts, strict=True):
            if entry.is_editable():
                entry.fill(part)
    return student.click("Check")


def slip(student):
    return give(student, next(iter(on_show(student).question.mistakes)))


def go_on(student):
    return student.press(".od-onward button:last-child")
