"""What a projector knows of the course's questions: their words, and what they can't do without."""

from functools import cache

from oddice.base.markup import Html
from oddice.course import lessons
from oddice.course.tailoring import number_of
from oddice.course.work.outline import Slot
from oddice.course.work.records import Subject
from oddice.course.work.steps import course_steps
from oddice.drawing.drawable import Drawable


def course_part(lesson: str, key: str) -> tuple[Slot | None, list[Html]]:
    """A question or prediction, and the boards, tables and charts that stand beside it."""
    for step in course_steps(Subject(lesson)).values():
        for slot in step.slots:
            if slot.key == key:
                return slot, list(map(drawn, _pictures(lesson)[step.id]))
    return None, []


@cache
def _pictures(lesson: str) -> dict[str, list[Html | Drawable]]:
    number = number_of(lesson)
    return {
        step.id: [item for item in step.content if isinstance(item, Html | Drawable)]
        for step in (lessons.steps(number) if number else ())
    }


def drawn(picture: Html | Drawable) -> Html:
    return picture if isinstance(picture, Html) else Html(picture.svg())
