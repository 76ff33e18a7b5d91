"""A lesson in its author’s notebook: a few steps in each cell, and the hand-in in the last."""

from collections.abc import Callable

from oddice.base.markup import Child, h
from oddice.base.messages import tr

from ..controls.elements import note
from ..runtime.panel import Panel, effect
from .hand_in import HandInPanel
from .panels import HELD, PAUSED
from .progress import Progress
from .step import StepView

_SEE_THE_TOP = tr("First see the top of the lesson.")


class CellPanel(Panel):
    def __init__(self, progress: Progress) -> None:
        self._progress, self._owner = progress, ""

    def settle(self) -> None:
        """What one student has half typed is not left for the next."""
        keeper = self._progress.keeper
        if keeper.device.shelf.is_open and not keeper.is_looking:
            if self._owner not in ("", keeper.log.owner):
                effect("forget")
            self._owner = keeper.log.owner


class HandInCell(CellPanel):
    def __init__(self, progress: Progress) -> None:
        super().__init__(progress)
        self._hand_in = HandInPanel(progress)

    def render(self) -> Child:
        return note(_SEE_THE_TOP) if self._progress.is_shut_out else self._hand_in.render()


class StepsCell(CellPanel):
    def __init__(self, progress: Progress, steps: Callable[[], list[StepView]]) -> None:
        super().__init__(progress)
        self._steps = steps

    def _numbered(self) -> list[tuple[int, StepView]]:
        mine = self._steps()
        return [(place, step) for place, step in enumerate(self._progress.steps) if step in mine]

    def _why_hidden(self) -> str:
        progress, numbered = self._progress, self._numbered()
        if progress.setting("paused"):
            return PAUSED
        if progress.is_shut_out:
            return _SEE_THE_TOP
        if not numbered:
            return tr("Another cell has replaced this step.")
        place, first = numbered[0]
        if blocker := progress.blocker(first):
            return tr(
                "“{title}” opens when you have done “{earlier}” above.",
                title=first.title,
                earlier=blocker.title,
            )
        hold = progress.setting("hold")
        return HELD if hold and place >= hold else ""

    def settle(self) -> None:
        super().settle()
        if self._why_hidden():
            return
        for place, step in self._numbered():
            step.settle()
            records = (one for part in step.parts for one in self._progress.log.at(part.key))
            has_work = any(one.kind not in ("place", "asked") for one in records)
            if has_work and place > self._progress.reached:
                self._progress.go(place)

    def render(self) -> Child:
        if words := self._why_hidden():
            return note(words)
        return [[h("h3", step.heading), step.render()] for _, step in self._numbered()]
