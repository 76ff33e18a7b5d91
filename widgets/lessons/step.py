"""One screen of a lesson, and how each thing on it is drawn."""

from __future__ import annotations

from collections.abc import Sequence
from types import FunctionType
from typing import Any

from oddice.base.display import Drawable
from oddice.base.errors import InvalidInput, quote
from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr
from oddice.course.questions import FromData, OneOf, Question
from oddice.course.sealed import Withheld
from oddice.course.steps import Part, Step, used_by
from oddice.drawing.prose import prose
from oddice.odicey import Position

from ..controls.elements import columns, figure, stack
from ..runtime.panel import Panel, embedded, is_widget
from .asking import Ask
from .computed import Computed, is_function
from .part import PartView, view_of
from .room_asking import RoomAsk

_MADE_TOO_LATE = (
    "A function can’t make a part, as its work would not be kept. Give the part itself to the step."
)


class StepView:
    """`views` are those of the whole lesson's parts, as a part may be in more than one step."""

    check = 0
    """For a question added by `Lesson.check`, its number in the lesson, from 1."""
    is_added = False
    """Whether `Lesson.step` added it."""

    def __init__(self, step: Step, views: dict[Part, PartView]) -> None:
        self.step, self._views = step, views
        self.id, self.title, self.extra = step.id, step.title, step.extra
        self.marked = step.marked
        self.content = [self._accepted(item) for item in step.content]
        self.fixed_parts = [item for item in self.content if isinstance(item, PartView)]
        self.functions = [item for item in self.content if isinstance(item, Computed)]

    def _accepted(self, item: Any) -> Any:
        if isinstance(item, Withheld):
            return RoomAsk(item, self.marked)
        if isinstance(item, Question | OneOf):
            return Ask(item, self.marked)
        if isinstance(item, Part):
            return self._views.setdefault(item, view_of(item))
        if is_function(item):
            return Computed(item, self.marked)
        if isinstance(drawn := view_of(item), str | Drawable | Panel) or is_widget(item):
            return drawn
        raise InvalidInput(
            f"A step holds text, pictures, parts, questions and widgets, not {quote(item)}."
        )

    @property
    def heading(self) -> str:
        return tr("{title} (extra)", title=self.title) if self.extra else self.title

    @property
    def parts(self) -> list[PartView]:
        """The questions that its functions have given come last, wherever they are shown."""
        return [*self.fixed_parts, *(ask for one in self.functions for ask in one.asks.values())]

    @property
    def todo(self) -> str:
        return "" if self.extra else next(filter(None, (part.todo for part in self.parts)), "")

    def undone_in(self, steps: Sequence[StepView]) -> StepView | None:
        """The first earlier step that is still to be done, and whose data this one uses."""
        used = [self._views.get(part) for item in self.step.content for part in used_by(item)]
        # There is no telling what a function in a notebook reads.
        may_use_any = self.is_added and any(
            isinstance(i, FunctionType | FromData) for i in self.step.content
        )
        for other in steps[: steps.index(self)]:
            needed = [part for part in other.parts if part in used]
            if may_use_any and not other.extra:
                needed += [part for part in other.parts if part.comes_first]
            if any(part.todo for part in needed):
                return other
        return None

    def settle(self) -> None:
        for item in self.content:
            if isinstance(item, Panel | Computed):
                item.settle()

    def render(self) -> Child:
        blocks: list[Child] = []
        items = [
            self._views.get(one, _MADE_TOO_LATE) if isinstance(one, Part) else view_of(one)
            for item in self.content
            for one in (item.items if isinstance(item, Computed) else [item])
        ]
        for before, item in zip([None, *items], items, strict=False):
            # A task goes beside its picture, so that both are in view on a wide screen.
            follows_picture = blocks and str(blocks[-1]).startswith("<figure")
            beside = isinstance(item, PartView) and (
                isinstance(before, Position) or (follows_picture and item.kind != "task")
            )
            blocks.append(columns(blocks.pop(), _shown(item)) if beside else _shown(item))
        return blocks


def _shown(item: Any) -> Child:
    if is_widget(item):
        return embedded(item)
    if isinstance(item, Panel):
        key = item.key if isinstance(item, PartView) else None
        return stack(item.render(), data_focus=True, data_key=key)
    if isinstance(item, Drawable) or (isinstance(item, Html) and item.startswith("<svg")):
        return figure(item)
    if isinstance(item, str) and not isinstance(item, Html):
        return h("div", prose(item), class_="od-prose")
    shown: Child = item
    return shown
