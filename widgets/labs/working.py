"""An event's working, a step at a time, by whichever method suits it."""

from oddice.base.markup import Child
from oddice.base.messages import sentences, tr
from oddice.chance.spaces.events import Event
from oddice.chance.workings.working import METHODS, Method
from oddice.drawing import workings

from ..controls.elements import button, group, row, stack, toggle
from ..runtime.panel import Panel, on, say


class WorkingPanel(Panel):
    """For other panels to hold. Unless it is `stepwise`, it shows every step at once."""

    def __init__(self, event: Event, given: Event | None = None, stepwise: bool = True) -> None:
        self.event, self.given, self.stepwise = event, given, stepwise
        self.working = event.working(given=given)
        self.shown = 1 if stepwise else len(self.working.steps)

    def render(self) -> Child:
        methods = [
            toggle(METHODS[method], method == self.working.method, on("click", self._use, method))
            for method in self.working.methods
        ]
        return stack(
            len(methods) > 1 and group(tr("Method"), methods, look="row"),
            workings.html(self.working, self.shown),
            row(self._stepping(), button(tr("Print"), {"data_print": ".od-working"}, "quiet")),
            look="why",
        )

    def _stepping(self) -> Child:
        total = len(self.working.steps)
        if not self.stepwise or total == 1:
            return None
        has_more = self.shown < total
        return [
            button(tr("Next step"), has_more and on("click", self._step, 1), "main"),
            button(tr("Step back"), self.shown > 1 and on("click", self._step, -1)),
            button(tr("Show all steps"), has_more and on("click", self._step, total)),
        ]

    def _step(self, by: int) -> None:
        before, self.shown = self.shown, min(self.shown + by, len(self.working.steps))
        say(sentences(*self.working.lines[min(before, self.shown - 1) : self.shown]))

    def _use(self, method: Method) -> None:
        if method != self.working.method:
            self.working = self.event.working(method=method, given=self.given)
            self.shown = 1 if self.stepwise else len(self.working.steps)
            say(sentences(*self.working.lines[: self.shown]))
