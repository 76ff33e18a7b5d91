"""One screen of a lesson, and how each thing on it is drawn."""

from collections.abc import Iterable
from typing import Any

from oddice.base.display import Drawable
from oddice.base.errors import InvalidInput, quote
from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr
from oddice.course.questions import OneOf, Question
from oddice.course.sealed import Withheld
from oddice.drawing.prose import prose
from oddice.odicey import Position

from ..controls.elements import columns, figure
from ..runtime.panel import Panel, embedded, is_widget
from .asking import Ask
from .computed import Computed
from .part import Part
from .predictions import Prediction
from .room_asking import RoomAsk


class Step:
    check = 0
    """For a question added by `Lesson.check`, its number in the lesson, from 1."""
    is_added = False
    """Whether `Lesson.step` added it."""

    def __init__(self, id: str, title: str, content: Iterable[Any], extra: bool = False) -> None:
        self.id, self.title, self.extra = id, title, extra
        self.content = [_accepted(item, extra) for item in content]
        self.fixed_parts = [item for item in self.content if isinstance(item, Part)]
        self.functions = [item for item in self.content if isinstance(item, Computed)]

    @property
    def heading(self) -> str:
        return tr("{title} (extra)", title=self.title) if self.extra else self.title

    @property
    def parts(self) -> list[Part]:
        """The questions that its functions have given come last, wherever they are shown."""
        return [*self.fixed_parts, *(ask for one in self.functions for ask in one.asks.values())]

    @property
    def todo(self) -> str:
        return "" if self.extra else next(filter(None, (part.todo for part in self.parts)), "")

    def settle(self) -> None:
        for item in self.content:
            if isinstance(item, Panel | Computed):
                item.settle()

    def render(self) -> Child:
        blocks: list[Child] = []
        items = [
            one
            for item in self.content
            for one in (item.items if isinstance(item, Computed) else [item])
        ]
        for before, item in zip([None, *items], items, strict=False):
            # A task goes beside its picture, so that both are in view on a wide screen.
            follows_picture = blocks and str(blocks[-1]).startswith("<figure")
            beside = (isinstance(item, Ask | Prediction) and follows_picture) or (
                isinstance(item, Part) and isinstance(before, Position)
            )
            blocks.append(columns(blocks.pop(), _shown(item)) if beside else _shown(item))
        return blocks


def _accepted(item: Any, extra: bool) -> Any:
    if isinstance(item, Withheld):
        return RoomAsk(item, extra)
    if isinstance(item, Question | OneOf):
        return Ask(item, extra)
    if isinstance(item, str | Drawable | Panel | Computed) or callable(item) or is_widget(item):
        return item
    raise InvalidInput(
        f"A step holds text, pictures, parts, questions and widgets, not {quote(item)}."
    )


def _shown(item: Any) -> Child:
    if is_widget(item):
        return embedded(item)
    if isinstance(item, Panel):
        key = item.key if isinstance(item, Part) else None
        return h("div", item.render(), class_="od-stack", data_focus=True, data_key=key)
    if isinstance(item, Drawable) or (isinstance(item, Html) and item.startswith("<svg")):
        return figure(item)
    if isinstance(item, str):
        return item if isinstance(item, Html) else h("div", prose(item), class_="od-prose")
    return _shown(item()) if callable(item) else item
