"""A lesson's steps as plain data, from which `oddice.widgets.lessons.guided` builds it."""

from collections.abc import Callable, Iterable
from typing import Any

from oddice.base.messages import tr
from oddice.course.questions import OneOf, Question

__all__ = ["Step", "Task", "Using", "beside_exact", "chart", "checks", "recall"]


class Step:
    """One screen of a lesson: text, pictures, questions, tasks and what uses their results.

    `id` never changes, so the title may.
    """

    def __init__(self, id: str, title: str, *content: Any, extra: bool = False) -> None:
        self.id, self.title, self.content, self.extra = id, title, content, extra

    def __repr__(self) -> str:
        return f"Step({self.id!r}, {self.title!r})"


class Task:
    """Something for the student to do: the name of a part, such as "Grid", and its arguments."""

    def __init__(self, part: str, /, *args: Any, **options: Any) -> None:
        self.part, self.args, self.options = part, args, options


class Using:
    """A function whose first arguments are the student's own work on these tasks."""

    def __init__(self, function: Callable[..., Any], *tasks: Task) -> None:
        self.function, self.tasks = function, tasks


def recall(prediction: Task) -> Using:
    return Using(lambda made: made.recall(), prediction)


def chart(experiment: Task) -> Using:
    return Using(lambda done: done.charts(), experiment)


def beside_exact(experiment: Task, *drawing: Task) -> Using:
    """The experiment's data beside the exact chances, and beside a drawn prediction if given."""
    return Using(lambda done, *drawn: done.beside_exact(*drawn)(), experiment, *drawing)


def checks(questions: Iterable[Question | OneOf]) -> list[Step]:
    """A step for each of a lesson's closing questions. Their ids go by place, so add at the end."""
    return [
        Step(f"check-{number}", check_title(number), question)
        for number, question in enumerate(questions, 1)
    ]


def check_title(number: int) -> str:
    # Translators: the title of one of a lesson's closing questions.
    return tr("Check {number}", number=number)
