"""An author's function in a step, and the questions that it returns."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import count
from typing import Any

from oddice.course.handins import MAX_ATTEMPTS
from oddice.course.own_questions import literal
from oddice.course.questions import OneOf, Question, Verdict
from oddice.course.sealed import Withheld
from oddice.drawing.drawable import Drawable
from oddice.drawing.markup import Child, h
from oddice.errors import InvalidInput
from oddice.text.messages import tr
from oddice.text.prose import plain

from ..common.controls import button, note, row, verdict
from ..runtime.embedding import is_widget
from ..runtime.panel import Panel, on
from .asking import Ask


class ComputedAsk(Ask):
    """Its question follows the student's data until it is tried. Each try keeps its verdict.

    Saved work has those verdicts and the wording, which stand in until the function gives that
    question again. A stand-in has no key, so it takes no more tries.
    """

    def __init__(self, extra: bool) -> None:
        super().__init__(Withheld(""), extra)
        self._latest: Question | OneOf | None = None

    @property
    def was_tried(self) -> bool:
        return bool(self._attempts)

    @property
    def _stands_in(self) -> bool:
        return isinstance(self.question, Withheld)

    @property
    def _is_open(self) -> bool:
        return super()._is_open and not self._stands_in

    def _drawn_from(self, given: Question | OneOf) -> tuple[tuple[Question, ...], int]:
        versions = tuple(given.versions) if isinstance(given, OneOf) else (given,)
        return versions, int(self.rng().integers(len(versions)))

    def was_tried_as(self, given: Question | OneOf) -> bool:
        versions, version = self._drawn_from(given)
        asked = self.question.prompt if self._stands_in else literal(self.question.wording)
        return self.was_tried and literal(versions[version].wording) == asked

    def pose(self, given: Question | OneOf) -> None:
        self._latest, stood_in = given, self._stands_in
        if not self.was_tried or (self.was_tried_as(given) and (stood_in or self._is_open)):
            self._versions, self._version = self._drawn_from(given)
            self.question = self._versions[self._version]
            if stood_in and self._is_open and self._attempts:
                self._recall_reply()

    def _recall_reply(self) -> None:
        text = self._attempts[-1][0]
        with suppress(InvalidInput):
            if (mark := self.question.mark(text)).right is False:
                self._attempts[-1] = text, mark

    def _feedback(self) -> Child:
        if not (self._stands_in and self._attempts and self._attempts[-1][1].right is False):
            return super()._feedback()
        # A choice's mark went with its first try.
        may_go_on = super()._is_open and self._latest is not None and not self._options
        again = button(tr("Try the new question"), on("click", self.restore, None), data_once=True)
        return [
            verdict(False, h("strong", tr("Not yet."))),
            may_go_on and [note(tr("This question has changed since you tried it.")), row(again)],
        ]

    def snapshot(self) -> Any:
        if not (work := super().snapshot()):
            return None
        (answer,) = self.answers()
        asked = {
            "wording": str(answer.prompt),
            "choice": answer.choice,
            "written": answer.written,
            "right": answer.right,
            "mistake": str(plain(self._attempts[0][1].reply)) if self._attempts else "",
            "version": [self._version, len(self._versions)],
        }
        return [*work, asked]

    def restore(self, saved: Any) -> None:
        texts, hint, solution, *_ = saved or ((), False, False)
        asked: dict[str, Any] = saved[4] if saved else {}
        texts, written = [str(text) for text in texts[:MAX_ATTEMPTS]], bool(asked.get("written"))
        options = tuple(map(literal, dict.fromkeys(texts or [""]))) if asked.get("choice") else ()
        self.question = Withheld(literal(asked.get("wording", "")), options, written)
        self._version, among = map(int, asked.get("version", (0, 1)))
        self._query = ""
        self._versions, self._first = (self.question,) * min(among, 10_000), None
        marks = [Verdict(False, literal(asked.get("mistake", ""))), *[Verdict(False)] * len(texts)]
        if texts and (written or asked["right"]):
            marks[len(texts) - 1] = Verdict(None if written else True)
        self._attempts = list(zip(texts, marks, strict=False))
        self._hint, self._solution = bool(hint), bool(solution and texts)


class Computed:
    """Called whenever its step is shown. Its questions are numbered from 1, in their order."""

    def __init__(self, function: Callable[[], Any], extra: bool) -> None:
        self.function, self._extra = function, extra
        self.items: list[Any] = []
        """What it last gave, with a part in place of each question."""
        self.asks: dict[int, ComputedAsk] = {}

    def resume(self, saved: Iterable[int], adopt: Callable[[ComputedAsk, int], None]) -> None:
        """`adopt` gives a new part its place in the lesson, and its saved work."""
        self.items, self.asks, self._adopt = [], {}, adopt
        for number in sorted(saved):
            self._ask(number)

    def _ask(self, number: int) -> ComputedAsk:
        if number not in self.asks:
            self.asks[number] = ComputedAsk(self._extra)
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
