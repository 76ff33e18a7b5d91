"""The course’s lessons, built from the steps that the core describes."""

from functools import lru_cache, partial
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.course import lessons as course
from oddice.course.steps import Step as Planned
from oddice.course.steps import Task, Using
from oddice.course.tailoring import Tailoring
from oddice.course.work.outline import tailored_steps

from .class_data import ClassData
from .counting import Grid, Tree, TwoWayTable, Venn
from .experiments import Averages, Experiment, HiddenDie, Tally
from .lesson import Lesson
from .part import Part
from .playing import BestPick, Build, Decision, Methods, Play, Practice
from .predictions import ChoicePrediction, DrawnPrediction, NumberPrediction
from .simulations import Duel, Simulation
from .step import Step

_PARTS: dict[str, type[Part]] = {
    part.__name__: part
    for part in (
        Averages,
        BestPick,
        Build,
        ChoicePrediction,
        ClassData,
        Decision,
        DrawnPrediction,
        Duel,
        Experiment,
        Grid,
        HiddenDie,
        Methods,
        NumberPrediction,
        Play,
        Practice,
        Simulation,
        Tally,
        Tree,
        TwoWayTable,
        Venn,
    )
}


def guided(number: int, *, tailoring: Tailoring | str | None = None, **kwargs: Any) -> Lesson:
    """The course's lesson with this `number`, from 1 to 8, one step at a time in one widget.

    `tailoring` is a tailored lesson's link, or the `tailoring` of a `Tailor`. Other keywords, such
    as `layout`, are those of any ipywidget.

    >>> lesson = guided(2)
    >>> lesson.titles["roll-few"]
    'Roll 20 times'
    """
    builder = _Builder(number)
    if not isinstance(tailoring, Tailoring | None):
        tailoring = Tailoring.unpack(tailoring)
    if tailoring is not None and tailoring.lesson != number:
        raise InvalidInput(tr("This link was made for lesson {n}.", n=tailoring.lesson))
    lesson = Lesson(number, course.plan(number).title, guided=True, **kwargs)
    lesson.tailored.start(tailoring, builder.steps)
    lesson.redraw()
    return lesson


@lru_cache(maxsize=16, typed=True)
def _planned(number: int) -> list[Planned]:
    """Pages share these, and never change them."""
    return course.steps(number)


class _Builder:
    """A step that a new tailoring leaves alone is not built again, so no click on it is lost."""

    def __init__(self, number: int) -> None:
        self._course = _planned(number)
        self._parts: dict[Task, Part] = {}
        self._made: dict[str, tuple[object, Step]] = {}

    def steps(self, tailoring: Tailoring) -> list[Step]:
        own = {question.id: question for question in tailoring.questions}
        planned = tailored_steps(tailoring, self._course) if tailoring else self._course
        for step in planned:
            version = step.title, len(step.content), own.get(step.id)
            if step.id not in self._made or self._made[step.id][0] != version:
                content = map(self._built, step.content)
                made = Step(step.id, step.title, content, step.extra)
                self._made[step.id] = version, made
        return [self._made[step.id][1] for step in planned]

    def _built(self, item: Any) -> Any:
        if isinstance(item, Using):
            return partial(item.function, *map(self._built, item.tasks))
        if not isinstance(item, Task):
            return item
        if item not in self._parts:
            options = {name: self._built(value) for name, value in item.options.items()}
            self._parts[item] = _PARTS[item.part](*map(self._built, item.args), **options)
        return self._parts[item]
