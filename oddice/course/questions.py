"""The kinds of question: how an answer to each is marked, and how each is printed."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, partial
from typing import Any, ClassVar, TypeAlias

from oddice.base.display import Drawable
from oddice.base.errors import InvalidInput, quote
from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import changed, figures, sentences, tr
from oddice.base.numbers import is_share, readings, without_percent
from oddice.base.rounding import Match, Reading, best_match, is_short, meant
from oddice.chance.diagrams import Diagram
from oddice.chance.workings.working import Working
from oddice.course.pictures import drawn, in_words
from oddice.course.shown import Shown, printed_figure
from oddice.drawing import workings
from oddice.drawing.diagrams import draw
from oddice.drawing.prose import inline, plain, prose

__all__ = ["Chance", "Choice", "Marking", "Number", "OneOf", "Question", "Verdict", "Why"]

Value: TypeAlias = int | float | Fraction
Picture: TypeAlias = Html | Drawable
Given: TypeAlias = Mapping[str, Any]
"""The data of a try's record: its `text`, or the place of its `option`."""

MAX_WRITTEN = 1000
_MORE_DIGITS = tr("That is close. Give it more exactly, with another digit or two.")
_LINE = h("div", class_="od-answer-line")
_IN_A_NOTEBOOK = Html(
    "<style>.od-question svg{max-width:100%;height:auto}"
    ".od-question .od-inline-dice svg{width:1.8em;vertical-align:middle}"
    ".od-question .od-box-to-fill>:last-child{margin-left:1em;padding:.3em 4em .3em .3em;"
    "border:1px solid}</style>"
)


class Marking(StrEnum):
    """How a question earns its mark, which is all that a reader of a log must know of its kind.

    Records store the value as their `kind`.
    """

    TWO_TRIES = "number"
    FIRST_TRY = "choice"
    """For one that must come right if every option is tried."""
    BY_TEACHER = "written"

    @property
    def tries_for_the_mark(self) -> int:
        return {Marking.TWO_TRIES: 2, Marking.FIRST_TRY: 1}.get(self, 0)


@dataclass(frozen=True)
class Verdict:
    """`right` is None where the teacher does the marking."""

    right: bool | None
    reply: str = ""
    blanks: tuple[Verdict, ...] = ()
    """One for each, if the question has several."""
    follows: bool = False
    """Whether a wrong blank is worked rightly from the student's other numbers."""


@dataclass(frozen=True)
class Question:
    """A new kind gives `mark` and `key`, and overrides whatever else differs.

    Its answer is one text, which means the same in every language. Several blanks are joined by
    "; ". It is typed into one field, unless the kind has an `Entry` of its own among the widgets.
    """

    marking: ClassVar[Marking] = Marking.TWO_TRIES

    prompt: str
    _: KW_ONLY
    hint: str = ""
    solution: str = ""
    picture: Picture | None = None
    exam: bool = False
    sketch: bool | Diagram = False
    """Whether a worksheet leaves room for a drawing. Give the drawing, and the key shows it."""
    worked: Callable[[], Working] | None = field(default=None, compare=False, repr=False)
    """Called only when the `working` is wanted, as that takes longer than asking."""

    @cached_property
    def working(self) -> Working | None:
        """How it is solved, in steps. Without one, it has only its `solution`."""
        return self.worked() if self.worked else None

    @cached_property
    def wording(self) -> str:
        """The whole question in plain words, with its board or table, for rooms and exports."""
        picture = self.picture is not None and in_words(self.picture)
        diagram = self.shown and self.shown.words()
        return changed(sentences(plain(self.prompt), picture, diagram), str.strip)

    @property
    def shown(self) -> Shown | None:
        """The diagram on which it is answered, if any."""
        return None

    def pictures(self) -> list[Html]:
        """Its own, and then its diagram as yet unanswered."""
        own = None if self.picture is None else drawn(self.picture)
        return [one for one in (own, self.shown and self.shown.picture()) if one]

    def solved(self) -> Html | None:
        """Its diagram with the right answer on it."""
        return draw(self.sketch) if isinstance(self.sketch, Diagram) else None

    def spelled(self, text: str) -> str:
        """An answer with its boxes lettered or its places named, for a person to read."""
        return self.shown.spelled(text) if self.shown else text

    @property
    def has_hint(self) -> bool:
        return bool(self.hint)

    @property
    def label(self) -> str:
        """Of the field for its answer."""
        return tr("Your answer")

    def mark(self, text: str) -> Verdict:
        """Raises `InvalidInput` for a text that should not count as an attempt."""
        raise NotImplementedError

    def mark_as_it_is(self, text: str) -> Verdict:
        """For a test, where nobody can be asked again. What can't be read is wrong."""
        try:
            return self.mark(text)
        except InvalidInput as error:
            return Verdict(False, error.args[0])

    @property
    def key(self) -> str:
        """The right answer, spelled as a student might."""
        raise NotImplementedError

    def verdict_on(self, given: Given) -> Verdict:
        """Raises `InvalidInput` if the try is no answer to this question."""
        return self.mark(given.get("text", ""))

    def text_of(self, given: Given) -> str:
        """A try as a person reads it, and as `mark` takes it."""
        return str(given.get("text", ""))

    def printed(self) -> Child:
        """All that a student is shown on paper."""
        figure = self.picture is not None and h("figure", drawn(self.picture), class_="od-figure")
        return [prose(self.prompt), figure, self.shown and self.shown.printed()]

    def printed_space(self) -> Child:
        """Where a worksheet is answered."""
        return [self.sketch and h("div", class_="od-sketch"), _LINE]

    def printed_key(self) -> Child:
        solved = self.solved()
        answer = _answer(self.spelled(self.key))
        return [answer, printed_figure(solved), self._why(tr("Working:"), not solved)]

    def _why(self, heading: str, with_diagram: bool = True) -> Child:
        said = self.solution and h("p", heading, " ", inline(self.solution))
        if not self.working:
            return said
        working = self.working if with_diagram else replace(self.working, diagram=None)
        return [workings.html(working), said]

    def _repr_html_(self) -> str:
        return str(h("div", _IN_A_NOTEBOOK, join(self.printed()), class_="od-question"))


@dataclass(frozen=True)
class Number(Question):
    """An `int` answer must be exact, and so must one that ends within three figures, as 12.5 does.
    Any other may be rounded to two figures or more.

    `mistakes` maps typical wrong values to replies. One that equals the answer is ignored, as
    happens now and then when the numbers vary. A rounding that fits both is right.
    """

    answer: Value
    mistakes: Mapping[Any, str] = field(default_factory=dict, kw_only=True)
    unit: str = field(default="", kw_only=True)
    written: str = field(default="", kw_only=True)
    """The key, where the question leads to a spelling of its own, such as 2/8 or 0.35."""

    def __new__(cls, *arguments: Any, **options: Any) -> Any:
        """With a function for its `answer`, it is a question that follows the student's data."""
        answer = arguments[1] if len(arguments) > 1 else options.get("answer")
        if callable(answer):
            prompt = arguments[0] if arguments else options.pop("prompt")
            options.pop("answer", None)
            return FromData(prompt, answer, partial(cls, prompt, **options))
        return super().__new__(cls)

    def __post_init__(self) -> None:
        # NumPy's numbers are welcome, but only Python's own say whether they are counts.
        object.__setattr__(self, "answer", _number(self.answer))
        mistakes = {_number(value): reply for value, reply in self.mistakes.items()}
        mistakes.pop(self.answer, None)
        object.__setattr__(self, "mistakes", mistakes)

    @property
    def label(self) -> str:
        return tr("Your answer ({unit})", unit=self.unit) if self.unit else super().label

    def mark(self, text: str) -> Verdict:
        in_percent = self.unit.strip() == "%"
        found = (in_percent and without_percent(text)) or readings(text)
        fit = best_match(found, self.answer)
        fits = ((best_match(found, value), reply) for value, reply in self.mistakes.items())
        misfit, reply = max(fits, key=lambda pair: pair[0], default=(Match.NO, ""))
        if fit >= Match.ROUNDED and (fit == Match.EXACT or misfit != Match.EXACT):
            return Verdict(True)
        if fit and fit >= misfit:
            raise InvalidInput(self._how_to_be_exact(found))
        if misfit:
            return Verdict(False, reply)
        if in_percent and _fitting(readings(text), meant(self.answer) / 100):
            raise InvalidInput(tr("Give your answer as a percentage."))
        if unsigned := _fitting(without_percent(text), self.answer):
            raise InvalidInput(
                tr("Do you mean {number}? Then leave out the % sign.", number=_shown(unsigned))
            )
        return Verdict(False)

    def _how_to_be_exact(self, found: list[Reading]) -> str:
        exact = meant(self.answer)
        if is_short(exact):
            return tr("That is close. Give the exact answer, with no rounding.")
        if any(one.stops_short_of(exact) and one.figures >= 2 for one in found):
            return tr("That is close. Check how you rounded the last digit.")
        return _MORE_DIGITS

    @property
    def key(self) -> str:
        if self.written:
            return figures(self.written)
        if self.answer == int(self.answer):
            return figures(f"{int(self.answer):,}")
        return figures(f"{float(self.answer):.5g}")


@dataclass(frozen=True)
class FromData:
    """A step calls it, as it does any function, for the question as the data now stand."""

    prompt: str
    answer: Callable[[], Value]
    asking: Callable[[Value], Question]

    def __call__(self) -> Question | str:
        # With no data yet, a share divides by 0, max() fails, and NumPy's mean is not a number.
        try:
            answer = self.answer()
        except InvalidInput:
            raise
        except (ZeroDivisionError, IndexError, ValueError):
            answer = math.nan
        if answer == answer:
            return self.asking(answer)
        return tr("This question is about your own data. Do the experiment first.")


@dataclass(frozen=True)
class Chance(Number):
    """A probability, which may be typed as a fraction, a decimal or a percentage."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.answer <= 1:
            raise InvalidInput(f"A chance is between 0 and 1, not {quote(self.answer)}.")

    def mark(self, text: str) -> Verdict:
        verdict = super().mark(text)
        if verdict.reply:
            return verdict
        ask_if_all_or_nothing(text, self.answer)
        if verdict.right:
            return verdict
        ask_for_percent_sign(text, self.answer)
        if not any(0 <= one.value <= 1 for one in readings(text)):
            if bare := [one for one in _bare(text) if 0 < one.value <= 100]:
                raise _add_the_sign(bare[0])
            raise InvalidInput(tr("A chance is between 0 and 1, or between 0% and 100%."))
        return verdict

    @property
    def key(self) -> str:
        is_a_fraction = isinstance(self.answer, Fraction) and not self.written
        return str(self.answer) if is_a_fraction else super().key


@dataclass(frozen=True)
class Choice(Question):
    """`options` maps each option, in the order shown, to the reply that it gets."""

    marking = Marking.FIRST_TRY

    options: Mapping[str, str]
    answer: str

    def __post_init__(self) -> None:
        if self.answer not in self.options:
            raise InvalidInput(f"The answer {quote(self.answer)} is not one of the options.")

    def mark(self, text: str) -> Verdict:
        fitting = (n for n, option in enumerate(self.options) if text in (plain(option), option))
        return self.mark_option(next(fitting, -1))

    def mark_option(self, index: int) -> Verdict:
        if not 0 <= index < len(self.options):
            raise InvalidInput(tr("Choose one of the answers."))
        option, reply = list(self.options.items())[index]
        return Verdict(option == self.answer, reply)

    @property
    def key(self) -> str:
        return plain(self.answer)

    @property
    def mistakes(self) -> dict[str, str]:
        """The reply to each wrong option."""
        return {plain(one): reply for one, reply in self.options.items() if one != self.answer}

    def verdict_on(self, given: Given) -> Verdict:
        return self.mark_option(given["option"]) if "option" in given else super().verdict_on(given)

    def text_of(self, given: Given) -> str:
        if "option" in given:
            return dict(enumerate(map(plain, self.options))).get(given["option"], "")
        return super().text_of(given)

    def printed(self) -> Child:
        return [super().printed(), [h("p", "☐ ", inline(option)) for option in self.options]]

    def printed_space(self) -> Child:
        return self.sketch and h("div", class_="od-sketch")

    def printed_key(self) -> Child:
        return [_answer(inline(self.answer)), self._why(tr("Reason:"))]


@dataclass(frozen=True)
class Why(Question):
    """Answered in words, for the teacher to mark. The solution is shown once it is written."""

    marking = Marking.BY_TEACHER

    def mark(self, text: str) -> Verdict:
        if len(text) > MAX_WRITTEN:
            raise InvalidInput(
                tr(
                    "Keep it to {most} characters. This has {length}.",
                    most=MAX_WRITTEN,
                    length=len(text),
                )
            )
        if sum(map(str.isalnum, text)) < 8:
            raise InvalidInput(tr("Write a sentence or two in your own words."))
        return Verdict(None)

    @property
    def key(self) -> str:
        return plain(self.solution)

    def printed_space(self) -> Child:
        return [super().printed_space(), _LINE]

    def printed_key(self) -> Child:
        heading = h("strong", tr("A good answer:"), " ")
        return self.solution and h("p", heading, inline(self.solution))


class OneOf:
    """Versions of one question with different numbers. Each student gets one of them.

    Work names a version by its place, so add new ones at the end.
    """

    def __init__(self, versions: Iterable[Question]) -> None:
        self.versions = tuple(versions)
        if not self.versions or not all(isinstance(one, Question) for one in self.versions):
            raise InvalidInput("OneOf takes a list of one or more questions.")


def versions_of(question: Question | OneOf) -> tuple[Question, ...]:
    return question.versions if isinstance(question, OneOf) else (question,)


def _answer(answer: str) -> Html:
    return h("p", h("strong", tr("Answer: {answer}", answer=answer)))


def ask_for_percent_sign(text: str, answer: Value) -> None:
    """Raises `InvalidInput` if that sign is all that the text lacks."""
    if bare := _fitting(_bare(text), 100 * meant(answer)):
        raise _add_the_sign(bare)


def ask_if_all_or_nothing(text: str, chance: Value) -> None:
    """Raises `InvalidInput` if a chance is rounded to 0 or 1, which say impossible and certain."""
    ends = (one for one in readings(text) if one.value in (0, 1) and one.step < 1)
    is_rounded = any(abs(meant(chance) - end.value) * 2 <= end.step for end in ends)
    if 0 < chance < 1 and is_rounded:
        raise InvalidInput(_MORE_DIGITS)


def _add_the_sign(bare: Reading) -> InvalidInput:
    return InvalidInput(tr("Do you mean {number}%? Then add the % sign.", number=_shown(bare)))


def _bare(text: str) -> list[Reading]:
    return [] if is_share(text) else [one for one in readings(text) if one.step]


def _fitting(found: list[Reading], value: Value) -> Reading | None:
    """One that is right or close. A single figure is too often close by chance."""
    for one in found:
        fit = best_match([one], value)
        if fit >= Match.ROUNDED or (fit and one.figures >= 2):
            return one
    return None


def _shown(reading: Reading) -> str:
    return figures(f"{float(reading.value):.10g}")


def _number(value: object) -> Value:
    value = value.item() if hasattr(value, "item") else value
    if isinstance(value, int | Fraction) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise InvalidInput(f"An answer is a number such as 12 or Fraction(5, 16), not {quote(value)}.")
