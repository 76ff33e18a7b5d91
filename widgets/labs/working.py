"""An event's working, a step at a time, by whichever method suits it."""

from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr
from oddice.chance.spaces.events import Event
from oddice.chance.workings.working import METHODS, Method, Working
from oddice.drawing import workings

from ..controls.elements import button, group, stack, toggle
from ..runtime.panel import Panel, on, say


class WorkingPanel(Panel):
    """For other panels to hold. Unless it is `stepwise`, it shows every step at once."""

    def __init__(self, event: Event, given: Event | None = None, stepwise: bool = True) -> None:
        self.event, self.given, self.stepwise = event, given, stepwise
        self.working = self.worked()
        self.shown = 1

    def worked(self, method: Method | None = None) -> Working:
        return self.event.working(method=method, given=self.given)

    def render(self) -> Child:
        methods = [
            toggle(METHODS[method], method == self.working.method, on("click", self._use, method))
            for method in self.working.methods
        ]
        return stack(
            len(methods) > 1 and group(tr("Method"), methods, look="row"),
            workings.html(self.working, self.shown if self.stepwise else None),
            self.stepwise and len(self.working.steps) > 1 and self._stepping(),
            button(tr("Print"), {"data_print": ".od-working"}, "quiet"),
            look="why",
        )

    def _stepping(self) -> Child:
        total = len(self.working.steps)
        if self.shown < total:
            other = button(tr("All steps"), on("click", self._show, total))
        else:
            other = button(tr("First step"), on("click", self._show, 1))
        # Not a `main_button`, which would ignore the second of two quick taps.
        onward = button(tr("Next step"), self.shown < total and on("click", self._next), "main")
        return h("div", onward, other, class_="od-row od-stepping")

    def _next(self) -> None:
        self._show(self.shown + 1)

    def _show(self, steps: int) -> None:
        before, self.shown = self.shown, steps
        say(sentences(*self.working.lines[min(before, steps - 1) : steps]))

    def _use(self, method: Method) -> None:
        self.working = self.worked(method)
        self._show(1)
