"""The button "Why?" beside a chance, and the working that it opens."""

from collections.abc import Callable
from typing import Generic, TypeVar

from oddice.base.markup import Child, h
from oddice.base.messages import joined, tr
from oddice.chance.diagrams import Diagram
from oddice.chance.trials.trial import TooMany

from ..controls.elements import button, note, pressed, spread, stack
from ..runtime.panel import on, say
from .working import WorkingPanel

Q = TypeVar("Q")

_TOO_MANY = tr("The chance is exact, but there are too many cases to work through here.")


class Why(Generic[Q]):
    """At most one `question` is open. It is worked out only then."""

    heading = tr("The working")
    """For a table's column of its buttons."""

    def __init__(self, explain: Callable[[Q], WorkingPanel]) -> None:
        self._explain, self._openings = explain, 0
        self.question: Q | None = None
        self._panel: WorkingPanel | None = None

    @property
    def diagram(self) -> Diagram | None:
        return self._panel.working.diagram if self._panel else None

    def follow(self, question: Q) -> None:
        """An open working turns to this question, and a closed one stays closed."""
        if self.question not in (None, question):
            self._work_out(question)

    def close(self) -> None:
        self.question = self._panel = None

    def button(self, question: Q, name: str) -> Child:
        """`name` tells a screen reader which chance it is."""
        return button(
            tr("Why?"),
            on("click", self._toggle, question),
            "why-button",
            aria_expanded=pressed(question == self.question),
            aria_label=joined(" ", [tr("Why?"), name]),
        )

    def render(self, lead_in: Child = None, more: Child = None) -> Child:
        if self.question is None:
            return None
        # Only opening it scrolls the page. Following doesn't.
        return stack(
            spread(h("div", lead_in), button(tr("Close"), on("click", self.close))),
            self._panel.render() if self._panel else note(_TOO_MANY),
            more,
            data_reveal=f"why {self._openings}",
        )

    def _work_out(self, question: Q) -> None:
        try:
            self._panel = self._explain(question)
        except TooMany:
            self._panel = None
        self.question = question

    def _toggle(self, question: Q) -> None:
        if question == self.question:
            self.close()
            return
        self._work_out(question)
        self._openings += 1
        say(self._panel.working.describe() if self._panel else _TOO_MANY)
