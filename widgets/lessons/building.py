"""The course’s lessons, built from the steps that the core describes."""

from functools import partial
from typing import Any

from oddice.course import lessons as course
from oddice.course.steps import Task, Using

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


def guided(number: int, **kwargs: Any) -> Lesson:
    """The course's lesson with this `number`, from 1 to 8, one step at a time in one widget.

    Other keywords, such as `layout`, are those of any ipywidget.

    >>> lesson = guided(2)
    >>> lesson.titles["roll-few"]
    'Roll 20 times'
    """
    parts: dict[Task, Part] = {}

    def built(item: Any) -> Any:
        if isinstance(item, Using):
            return partial(item.function, *map(built, item.tasks))
        if not isinstance(item, Task):
            return item
        if item not in parts:
            options = {name: built(value) for name, value in item.options.items()}
            parts[item] = _PARTS[item.part](*map(built, item.args), **options)
        return parts[item]

    steps = [
        Step(step.id, step.title, map(built, step.content), step.extra, step.formerly)
        for step in course.steps(number)
    ]
    return Lesson(number, course.plan(number).title, guided=True, steps=steps, **kwargs)
