"""The choices that make a simulation, and then its runs."""

from collections import Counter
from typing import Any

from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr
from oddice.course.parts.designing import GOES, TOOLS, Designed
from oddice.drawing import charts, things
from oddice.drawing.dice import die_shape

from ...controls.elements import (
    box,
    button,
    columns,
    figure,
    group,
    main_button,
    number_menu,
    pressable,
    pressed,
    prompt,
    row,
    toggle,
    verdict,
)
from ...runtime.panel import on, say
from ..part import view_of
from .experiments import RepeatedView


@view_of.register(Designed)
class DesignedView(RepeatedView[Designed]):
    def render(self) -> Child:
        return self._runs() if self.part.is_ready else self._choices()

    def _face(self, place: int) -> Html:
        design = self.part.design
        face = design.faces[place]
        if isinstance(face, str):
            return things.svg(things.coin(face), label=face)
        shape = die_shape(face) if len(design.faces) == 6 else things.counter(face)
        return things.svg(shape, label=str(face))

    def _choices(self) -> Child:
        part, design = self.part, self.part.design
        use, mark = tr("1. What will you use?"), tr("2. Tap what stands for “{hit}”.", hit=part.hit)
        tools = (
            toggle(tool.name, at == design.tool, on("click", self._use, at))
            for at, tool in enumerate(TOOLS)
        )
        faces = (
            pressable(
                self._face(at),
                on("click", self._mark, at),
                aria_label=str(face) if isinstance(face, int) else face,
                aria_pressed=pressed(at in design.marked),
            )
            for at, face in enumerate(design.faces)
        )
        menus = (
            number_menu(label, GOES, chosen, **on("change", self._set, name))
            for name, label, chosen in (
                ("goes", tr("3. How many goes make one run?"), design.goes),
                (
                    "least",
                    tr("4. A run needs at least how many “{hit}”?", hit=part.hit),
                    design.least,
                ),
            )
        )
        return box(
            h("p", use),
            group(use, tools, look="row"),
            h("p", mark),
            group(mark, faces, look="stand-ins"),
            row(menus),
            part.is_tested and verdict(False, part.fault),
            row(main_button(tr("Test my design"), on("click", self._test))),
            look="design",
        )

    def _runs(self) -> Child:
        part, design = self.part, self.part.design
        latest = (
            h("span", self._face(at), class_=[at in design.marked and "od-hit"])
            for run in part.runs[-1:].tolist()
            for at in run
        )
        felt = box(
            prompt(part.news()),
            group(tr("The last run"), latest, look="stand-ins"),
            self.buttons(),
            look="felt",
        )
        chart = charts.histogram(
            Counter(part.hits.tolist()),
            over=range(design.goes + 1),
            x_label=tr("How many “{hit}” in a run", hit=part.hit),
            unit="runs",
            highlight=range(design.least, design.goes + 1),
        )
        back = row(button(tr("Change my design"), on("click", self._change)))
        return columns([felt, back], figure(chart))

    def _change(self, tested: bool = False, **changes: Any) -> None:
        design = self.part.design._replace(**changes)
        self.keep("design", **design._asdict() | {"marked": [*design.marked]}, tested=tested)

    def _use(self, tool: int) -> None:
        if tool != self.part.design.tool:
            self._change(tool=tool, marked=[])

    def _mark(self, place: int) -> None:
        self._change(marked=sorted({*self.part.design.marked} ^ {place}))

    def _set(self, name: str, value: str) -> None:
        if value in map(str, GOES):
            self._change(False, **{name: int(value)})

    def _test(self) -> None:
        self._change(tested=True)
        say(self.part.fault or self.part.news())
