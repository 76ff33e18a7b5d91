"""The board, table or chart that a projected question can't be understood without."""

from oddice.course.questions import OneOf, Question
from oddice.course.steps import Step
from oddice.drawing.drawable import Drawable
from oddice.drawing.markup import Html
from oddice.text.prose import plain

from .projector_predictions import course_steps


def pictures_in(lesson: str, label: str) -> list[Html]:
    """Those that stand in the step with this label, beside its question or prediction."""
    step = _step(lesson, label)
    content = step.content if step else ()
    return [_drawn(item) for item in content if isinstance(item, Html | Drawable)]


def illustrated(lesson: str, label: str, wording: str) -> tuple[str, list[Html]] | None:
    """The prompt and the pictures of the version of a question that has this stored `wording`."""
    step = _step(lesson, label)
    for item in step.content if step else ():
        for question in item.versions if isinstance(item, OneOf) else [item]:
            if isinstance(question, Question) and question.wording == wording:
                own = [] if question.picture is None else [_drawn(question.picture)]
                return plain(question.prompt), [*pictures_in(lesson, label), *own]
    return None


def _step(lesson: str, label: str) -> Step | None:
    """A step's later parts have their number in brackets after its label."""
    steps = course_steps(lesson)
    return steps.get(label) or steps.get(label.rpartition(" (")[0])


def _drawn(picture: Html | Drawable) -> Html:
    return picture if isinstance(picture, Html) else Html(picture.svg())
