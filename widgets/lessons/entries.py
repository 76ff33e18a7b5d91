"""How each kind of question is answered on screen."""

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, NamedTuple

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.course.questions import Choice, Given, Question, Verdict, Why
from oddice.drawing.prose import inline, plain

from ..controls.elements import button, field, form, option_list, pressed, submit, text_area
from ..runtime.panel import Fields, on


class Standing(NamedTuple):
    """How things stand with a question."""

    is_open: bool
    """Whether it takes another try."""
    tried: Sequence[str]
    version: int
    verdict: Verdict | None = None
    """On the last try, if each of its blanks is to show its own."""
    action: str = tr("Check")
    """The word on the button."""
    shows_the_last: bool = False
    """Whether a single field is drawn with the last try in it, as a diagram always is."""


class Entry:
    """One field, for any kind with no entry of its own. The rest of the question is `Ask`'s.

    A subclass names the kind that it `answers`, or the type of its `shown`, and passes a whole
    answer to `check`. It may hold a half-made one, as each student and question gets a new entry.
    """

    answers: ClassVar[type] = Question

    def __init__(self, check: Callable[[Given], None]) -> None:
        self.check = check

    def render(self, question: Any, standing: Standing) -> Child:
        if not standing.is_open:
            return answers_given(standing.tried[-1:])
        last = standing.tried[-1] if standing.tried and standing.shows_the_last else ""
        return form(
            on("submit", self._submit),
            field(question.label, "answer", last, size=10),
            submit(standing.action, "" if standing.tried else "main"),
            key=f"version {standing.version}",
        )

    def held(self, question: Any, standing: Standing) -> str | None:
        """The answer as it stands, if it is made by taps that are not yet passed to `check`."""
        return None

    def _submit(self, fields: Fields) -> None:
        self.check({"text": fields.get("answer", "").strip()})


_ENTRIES: dict[type, type[Entry]] = {Question: Entry}


def register(entry: type[Entry]) -> type[Entry]:
    """A decorator for the class of an entry."""
    _ENTRIES[entry.answers] = entry
    return entry


def entry_for(question: Question) -> type[Entry]:
    kinds = type(question.shown), *type(question).__mro__
    return next(_ENTRIES[kind] for kind in kinds if kind in _ENTRIES)


@register
class _Options(Entry):
    answers = Choice

    def render(self, question: Choice, standing: Standing) -> Child:
        options = (
            button(
                h("span", inline(option)),
                standing.is_open and on("click", self._choose, index),
                aria_pressed=pressed(plain(option) in standing.tried[-1:]),
                data_once=True,
            )
            for index, option in enumerate(question.options)
        )
        return option_list(options, tuple(question.options))

    def _choose(self, index: int) -> None:
        self.check({"option": index})


@register
class _Writing(Entry):
    answers = Why

    def render(self, question: Question, standing: Standing) -> Child:
        if not standing.is_open:
            # Answers from two devices are both the teacher's to read.
            return answers_given(standing.tried)
        return form(
            on("submit", self._submit),
            text_area(tr("In your own words"), "answer"),
            submit(tr("Save my answer")),
            key="written",
        )


def answers_given(texts: Sequence[str]) -> Child:
    return [h("p", tr("Your answer: {answer}", answer=h("strong", text))) for text in texts]
