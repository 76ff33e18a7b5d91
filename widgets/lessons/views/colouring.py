"""A spinner or a bag, over a line on which the chance of red moves as they change."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr
from oddice.course.parts.colouring import BLUE, RED, Colouring, FillBag, PaintSpinner
from oddice.drawing import things
from oddice.drawing.likelihood import WORDS, scale

from ...controls.elements import (
    box,
    button,
    columns,
    figure,
    main_button,
    pressable,
    pressed,
    prompt,
    row,
    verdict,
)
from ...runtime.panel import on, say
from ..part import TaskView, view_of

C = TypeVar("C", bound=Colouring)

_GOALS = (
    tr("Make red impossible."),
    tr("Make red unlikely."),
    tr("Give red an even chance."),
    tr("Make red likely."),
    tr("Make red certain."),
)


class _ColouringView(TaskView[C]):
    _missed = False

    def thing(self) -> Child:
        raise NotImplementedError

    def controls(self) -> Child:
        return None

    def render(self) -> Child:
        part = self.part
        done = part.goal is not None and main_button(tr("Done"), on("click", self._next))
        felt = box(prompt(self._task()), self.thing(), row(self.controls(), done), look="felt")
        reply = self._missed and bool(part.advice) and verdict(False, self._reply())
        line = figure(scale(part.chance), self._news())
        return h("div", columns([felt, reply], line), class_="od-paint")

    def _reply(self) -> str:
        return sentences(tr("Not yet."), self._news(), self.part.advice)

    def _task(self) -> str:
        if (goal := self.part.goal) is None:
            return tr("You did it!")
        if isinstance(goal, Fraction):
            return tr("Make the chance of red {chance}.", chance=str(goal))
        return _GOALS[WORDS.index(goal)]

    def _news(self) -> str:
        return tr("Red: {some} out of {all}.", some=self.part.reds, all=len(self.part.faces))

    def _colour(self, faces: Sequence[str]) -> None:
        self._missed = False
        self.keep("colours", red=[face == RED for face in faces])
        say(self._news())

    def _next(self) -> None:
        self._missed = not self.part.is_met
        if self._missed:
            say(self._reply())
        else:
            self.keep("done", count=self.part.made + 1)
            say(self._task())


@view_of.register(PaintSpinner)
class PaintSpinnerView(_ColouringView[PaintSpinner]):
    def thing(self) -> Child:
        faces = self.part.faces
        sectors = (
            pressable(
                None,
                on("click", self._paint, place),
                aria_label=tr("Make part {n} red", n=place + 1),
                aria_pressed=pressed(face == RED),
                style=f"--turn:{(place + 0.5) / len(faces):.4f}turn",
            )
            for place, face in enumerate(faces)
        )
        wheel = things.svg(things.even_wheel(faces), things.placed(50, 50, 75, things.arrow()))
        return h("div", wheel, sectors, class_="od-painted")

    def _paint(self, place: int) -> None:
        faces = list(self.part.faces)
        faces[place] = BLUE if faces[place] == RED else RED
        self._colour(faces)


@view_of.register(FillBag)
class FillBagView(_ColouringView[FillBag]):
    def thing(self) -> Child:
        held = things.bag({RED: self.part.reds, BLUE: self.part.faces.count(BLUE)})
        return h("div", things.svg(held, label=self._news()), class_="od-painted")

    def controls(self) -> Child:
        return [
            button(
                words, len(self.part.faces) + by in self.part.sizes and on("click", self._add, by)
            )
            for words, by in ((tr("− Blue"), -1), (tr("+ Blue"), 1))
        ]

    def _add(self, by: int) -> None:
        faces = self.part.faces
        self._colour([*faces, BLUE] if by > 0 else faces[:-1])
