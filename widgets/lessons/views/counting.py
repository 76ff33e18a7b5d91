"""The 6 × 6 grid, a tree, a Venn diagram and a two-way table, on the page."""

from collections.abc import Set
from typing import TypeVar

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trn
from oddice.chance.percents import percent
from oddice.course.parts.counting import Grid, Staged, Tree, TwoWayTable, Venn
from oddice.drawing import diagrams
from oddice.drawing.prose import inline, plain
from oddice.odicey.threats import TWO_DICE_ROLLS

from ...controls.elements import (
    box,
    button,
    columns,
    figure,
    group,
    main_button,
    note,
    pressable,
    pressed,
    prompt,
    row,
    toggle,
    verdict,
)
from ...runtime.panel import on, say
from ..part import TaskView, view_of

S = TypeVar("S", bound=Staged)


@view_of.register(Grid)
class GridView(TaskView[Grid]):
    def render(self) -> Child:
        done = self.part.is_right

        def cell(index: int) -> Child:
            first, second = TWO_DICE_ROLLS[index]
            action = not done and on("click", self._mark, index)
            return pressable(
                None,
                action,
                aria_pressed=pressed(index in self.part.marked),
                aria_label=tr("{first} then {second}", first=first, second=second),
            )

        diagram = self.part.diagram
        cells = map(cell, range(len(TWO_DICE_ROLLS)))
        grid = group(
            tr("The 36 rolls"),
            h("div", diagrams.draw(diagram), aria_hidden="true"),
            h("div", cells, class_="od-grid-cells", style=diagrams.cells_inset(diagram)),
            look="grid",
        )
        check = main_button(tr("Check"), on("click", self._check))
        may_show = self.part.was_checked and not self.progress.hints_locked
        side = box(
            prompt(inline(self.part.task)),
            note(
                tr(
                    "The first die picks the row, and the second the column. Marked: {count}.",
                    count=len(self.part.marked),
                )
            ),
            self.part.is_checked and verdict(done, inline(self.part.reply())),
            not done and row(check, may_show and button(tr("Show me"), on("click", self._show))),
        )
        return columns(side, grid)

    def _mark(self, index: int) -> None:
        self.keep("cells", cells=sorted(self.part.marked ^ {index}), checked=False)

    def _check(self) -> None:
        self._hand_over(self.part.marked)

    def _show(self) -> None:
        self._hand_over(self.part.wanted)

    def _hand_over(self, cells: Set[int]) -> None:
        self.keep("cells", cells=sorted(cells), checked=True)
        say(plain(self.part.reply()))


class StagedView(TaskView[S]):
    def button(self) -> Child:
        return self.todo and row(main_button(self.part.label, on("click", self._on)))

    def _on(self) -> None:
        self.keep("done", count=self.part.stage + 1)


@view_of.register(Tree)
class TreeView(StagedView[Tree]):
    def render(self) -> Child:
        moral = not self.todo and self.part.moral and verdict(None, inline(self.part.moral))
        return [figure(diagrams.draw(self.part.diagram)), moral, self.button()]


@view_of.register(Venn)
class VennView(StagedView[Venn]):
    def render(self) -> Child:
        diagram = diagrams.draw(self.part.diagram)
        return [figure(diagram), verdict(None, inline(self.part.remark)), self.button()]


@view_of.register(TwoWayTable)
class TableView(TaskView[TwoWayTable]):
    def render(self) -> Child:
        given, asked, counts = self.part.rows, self.part.columns, self.part.counts()
        unsorted = self.part.data.count - sum(counts[-1]) if self.part.data else 0
        left_out = unsorted > 0 and note(
            trn(
                "This leaves out {n} outcome tapped in without a row.",
                "This leaves out {n} outcomes tapped in without a row.",
                unsorted,
            )
        )

        def finding(index: int) -> Child:
            hits, total = counts[index][0], sum(counts[index])
            share: str = tr("no rolls")
            if total:
                part = percent(hits / total)
                share = tr(
                    "{hits} out of {total} = {percent}", hits=hits, total=total, percent=part
                )
            named = {"event": asked[0], "condition": given[index], "share": h("strong", share)}
            return verdict(None, tr("{event}, given “{condition}”: {share}", **named))

        buttons = (
            toggle(
                tr("Given: {name}", name=name), i in self.part.seen[-1:], on("click", self._look, i)
            )
            for i, name in enumerate(given)
        )
        return columns(
            box(
                figure(diagrams.draw(self.part.diagram)),
                left_out,
                row(buttons),
            ),
            [finding(i) for i in sorted(self.part.seen)] or note(tr("Choose a row to look at.")),
        )

    def _look(self, index: int) -> None:
        self.keep("row", row=index)
