"""An author's function in a step, and the questions that it returns."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from oddice.course.handins import MAX_ATTEMPTS
from oddice.course.own_questions import literal
from oddice.course.questions import OneOf, Question, Verdict
from oddice.course.sealed import Withheld
from oddice.drawing.drawable import Drawable
from oddice.drawing.markup import Child
from oddice.errors import InvalidInput
from oddice.text.prose import plain

from ..runtime.embedding import is_widget
from ..runtime.panel import Panel
from .asking import Ask


class ComputedAsk(Ask):
    """Its question follows the student's data, so each try keeps the verdict that it got.

    Saved work has those verdicts and the wording, which stand in until the function is called.
    """

    def __init__(self, extra: bool) -> None:
        super().__init__(Withheld(""), extra)

    @property
    def was_tried(self) -> bool:
        return bool(self._attempts)

    def pose(self, given: Question | OneOf) -> None:
        """A finished question stays as it was asked."""
        versions = given.versions if isinstance(given, OneOf) else (given,)
        version = int(self.rng().integers(len(versions)))
        question, stood_in = versions[version], isinstance(self.question, Withheld)
        if self._is_open or (stood_in and literal(question.wording) == self.question.prompt):
            self._versions, self._version, self.question = versions, version, question
            if stood_in and self._is_open and self._attempts:
                self._recall_reply()

    def _recall_reply(self) -> None:
        text = self._attempts[-1][0]
        with suppress(InvalidInput):
            if (mark := self.question.mark(text)).right is False:
                self._attempts[-1] = text, mark

    def _feedback(self) -> Child:
        is_lost = isinstance(self.question, Withheld) and self._attempts[-1][1].right is False
        return None if is_lost else super()._feedback()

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
        self._version, count = map(int, asked.get("version", (0, 1)))
        self._versions, self._first = (self.question,) * min(count, 10_000), None
        marks = [Verdict(False, literal(asked.get("mistake", ""))), *[Verdict(False)] * len(texts)]
        if texts and (written or asked["right"]):
            marks[len(texts) - 1] = Verdict(None if written else True)
        self._attempts = list(zip(texts, marks, strict=False))
        self._hint, self._solution = bool(hint), bool(solution and texts)


class Computed:
    """Called whenever its step is shown. Its questions are known by their order, from 1."""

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
        items, count = list(_flat(self.function)), 0
        for place, item in enumerate(items):
            if isinstance(item, Question | OneOf):
                count += 1
                items[place] = self._ask(count)
                items[place].pose(item)
        self.items = items
        self.asks = {n: ask for n, ask in self.asks.items() if n <= count or ask.was_tried}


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
