"""An author's function in a step, and the questions that it returns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

from oddice.base.display import Drawable
from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.course.own_questions import literal
from oddice.course.questions import Marking, OneOf, Question, Verdict, versions_of
from oddice.course.sealed import Withheld, withheld
from oddice.course.work.records import Record
from oddice.course.work.tries import Tries, is_worded

from ..controls.elements import button, note, row, verdict
from ..runtime.panel import Panel, is_widget, on
from .asking import CHANGED, Ask


class ComputedAsk(Ask):
    """Its question follows the student's data until it is tried.

    Its records have the wording, which stands in until the function gives that question again.
    A stand-in has no key, so it takes no more tries.
    """

    def __init__(self, marked: bool) -> None:
        super().__init__(Withheld(""), marked)
        self._latest: Question | OneOf | None = None
        self._is_renewed = False
        """Whether the student has chosen the new question in place of a stand-in."""

    def read(self, records: Sequence[Record]) -> None:
        kinds = (one.data.get("kind") for one in records if one.kind == "try")
        self.tries = Tries.of(next(kinds, None) or self._versions[0].marking, records)
        self._make_entries(self.question)

    @property
    def was_tried(self) -> bool:
        return bool(self.tries.counted)

    @property
    def kind(self) -> str:
        return self.tries.marking.value if self.was_tried else super().kind

    @property
    def _stands_in(self) -> bool:
        return self.was_tried and not (self._is_renewed or self._was_tried_as(self._versions))

    @property
    def question(self) -> Question:
        if not self._stands_in:
            return super().question
        wording = literal(self.tries.counted[-1].data.get("wording", ""))
        return withheld(self.tries.marking, wording, self._tried, has_hint=False)

    @property
    def _is_open(self) -> bool:
        return super()._is_open and not self._stands_in

    def was_tried_as(self, given: Question | OneOf) -> bool:
        return self.was_tried and self._was_tried_as(versions_of(given))

    def _was_tried_as(self, versions: Sequence[Question]) -> bool:
        tried = self.tries.counted[-1].data
        return is_worded(versions[tried["variant"] % len(versions)], tried.get("wording", ""))

    def pose(self, given: Question | OneOf) -> None:
        self._latest, may_change = given, self._stands_in or self._is_open
        if not self.was_tried or self._is_renewed or (may_change and self.was_tried_as(given)):
            self._versions = versions_of(given)
        self._make_entries(self.question, *self._versions)
        self.settle()

    def _feedback(self) -> Child:
        if self._is_renewed:
            return None
        if not self._stands_in or self.tries.right or self._is_written:
            return super()._feedback()
        again = button(tr("Try the new question"), on("click", self._renew), data_once=True)
        return [
            verdict(False, h("strong", tr("Not yet."))),
            self._may_be_renewed and [note(CHANGED), row(again)],
        ]

    def _change(self) -> Child:
        return None

    def _stakes(self) -> Child:
        return not self._may_be_renewed and super()._stakes()

    @property
    def _may_be_renewed(self) -> bool:
        """A choice's mark went with its first try."""
        if not (self._latest and self._stands_in) or self.tries.is_finished:
            return False
        return versions_of(self._latest)[0].marking == self.kind == Marking.TWO_TRIES

    def _renew(self) -> None:
        self._is_renewed = True

    def _try(self, mark: Verdict, **given: Any) -> None:
        super()._try(mark, **given)
        self._is_renewed = False


class Computed:
    """Called whenever its step is shown. Its questions are numbered from 1, in their order."""

    def __init__(self, function: Callable[[], Any], marked: bool) -> None:
        self.function, self._marked = function, marked
        self.items: list[Any] = []
        """What it last gave, with a part in place of each question."""
        self.asks: dict[int, ComputedAsk] = {}

    def start(self, adopt: Callable[[ComputedAsk, int], None]) -> None:
        """`adopt` gives a new part its place in the lesson, and its records."""
        self.items, self.asks, self._adopt = [], {}, adopt

    def resume(self, tried: Iterable[int]) -> None:
        for number in sorted(tried):
            self._ask(number)

    def _ask(self, number: int) -> ComputedAsk:
        if number not in self.asks:
            self.asks[number] = ComputedAsk(self._marked)
            self._adopt(self.asks[number], number)
        return self.asks[number]

    def settle(self) -> None:
        """A tried question keeps its number, and is shown even if the function leaves it out."""
        items = list(_flat(self.function))
        given = {at: item for at, item in enumerate(items) if isinstance(item, Question | OneOf)}
        numbers: dict[int, int] = {}
        for number, ask in self.asks.items():
            same = (at for at in given if at not in numbers and ask.was_tried_as(given[at]))
            if (place := next(same, None)) is not None:
                numbers[place] = number
        free = (number for number in count(1) if number not in numbers.values())
        for place, question in given.items():
            if place not in numbers:
                numbers[place] = next(free)
            items[place] = self._ask(numbers[place])
            items[place].pose(question)
        self.asks = {
            n: ask for n, ask in self.asks.items() if ask.was_tried or n in numbers.values()
        }
        self.items = items + [ask for n, ask in self.asks.items() if n not in numbers.values()]


def is_function(item: Any) -> bool:
    return callable(item) and not _is_shown_as_it_is(item)


def _is_shown_as_it_is(item: Any) -> bool:
    return isinstance(item, str | Drawable | Panel) or is_widget(item)


def _flat(item: Any) -> Iterator[Any]:
    if is_function(item):
        yield from _flat(item())
    elif isinstance(item, Iterable) and not _is_shown_as_it_is(item):
        for one in item.values() if isinstance(item, Mapping) else item:
            yield from _flat(one)
    else:
        yield item
