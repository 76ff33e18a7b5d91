"""Predictions, which lock before anything is revealed."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr
from oddice.base.numbers import is_share, read_within
from oddice.course.work.guesses import bars_in, in_words
from oddice.course.work.kinds import MAX_TEXT
from oddice.course.work.records import Record
from oddice.drawing import charts
from oddice.drawing.prose import inline, plain

from ..controls.bars import bars, read_bars
from ..controls.elements import (
    box,
    button,
    field,
    figure,
    fold,
    form,
    main_button,
    note,
    option_list,
    pressed,
    prompt,
    row,
    submit,
    verdict,
    whole_number,
)
from ..runtime.panel import Fields, on, say
from .part import Part

_TALLEST = 20
_LOCK = tr("Lock it in")
_YOURS = tr("Your prediction")


class Prediction(Part):
    comes_first = True
    _options: Sequence[str] = ()

    def __init__(self, question: str) -> None:
        self._question = question
        self._made: list[Mapping[str, Any]] = []

    def read(self, records: Sequence[Record]) -> None:
        made = (one.data for one in records if one.kind == "prediction")
        self._made = [data for data in made if self._in_words(data, plain)]

    @property
    def kind(self) -> str:
        return "prediction"

    @property
    def text(self) -> str:
        """Of two that were locked in on different devices, the first stands."""
        return self._in_words(self._made[0], plain) if self._made else ""

    def _in_words(self, data: Mapping[str, Any], drawn: Callable[[str], str]) -> str:
        """An option that its author has since reworded stays as the student had it."""
        now = {plain(option): drawn(option) for option in self._options}
        then = [now.get(option, option) for option in data.get("options", ())]
        return in_words(data, then or [drawn(option) for option in self._options])

    def entry(self) -> Child:
        raise NotImplementedError

    @property
    def todo(self) -> str:
        return "" if self._made else tr("Lock in your prediction first.")

    def render(self) -> Child:
        others = [one for one in self._made if one != self._made[0]]
        words = tr("You made another prediction elsewhere. The first one stands.")
        return box(
            prompt(inline(self._question)),
            self.locked() if self._made else self.entry(),
            bool(others) and note(words),
        )

    def recall(self) -> Html:
        """Put this in a later step, without the brackets, to show the prediction again."""
        said = tr("You said: {prediction}", prediction=self._drawn())
        return verdict(None, inline(self._question), " ", said)

    def locked(self) -> Html:
        return verdict(None, tr("Locked in: {prediction}", prediction=self._drawn()))

    def _drawn(self) -> Html:
        return h("strong", self._in_words(self._made[0], inline) if self._made else "")

    @property
    def asked(self) -> dict[str, Any]:
        """What its record says of the question."""
        wording, *options = (str(plain(one))[:MAX_TEXT] for one in (self._question, *self._options))
        words: dict[str, Any] = {"wording": wording} | ({"options": options} if options else {})
        return {} if self.is_ours else words

    def lock(self, **data: Any) -> None:
        self.keep("prediction", **data, **self.asked)
        say(tr("Your prediction is locked in."))


class NumberPrediction(Prediction):
    """With `count`, it is a whole number out of `most`, and a share such as 30% is one of that."""

    def __init__(
        self, question: str, least: int = 0, most: int = 100, *, count: bool = False
    ) -> None:
        super().__init__(question)
        self._least, self._most, self._count = least, most, count

    def entry(self) -> Child:
        return form(
            on("submit", self._lock),
            field(_YOURS, "guess", size=8, inputmode="decimal"),
            submit(_LOCK),
        )

    def _lock(self, fields: Fields) -> None:
        text = fields.get("guess", "")
        if self._count:
            text = str(round(read_within(text, 0, 1) * self._most)) if is_share(text) else text
            self.lock(number=whole_number(text, _YOURS, self._least, self._most))
            return
        number = read_within(text, self._least, self._most)
        ends = {"least": self._least, "most": self._most}
        if is_share(text) and self._most > 1:
            raise InvalidInput(
                tr(
                    "Type a plain number from {least} to {most}, with no % sign or fraction.",
                    **ends,
                )
            )
        if not self._least <= number <= self._most:
            raise InvalidInput(tr("Predict a number from {least} to {most}.", **ends))
        self.lock(number=float(number))


class ChoicePrediction(Prediction):
    """Outside a room, which counts the votes itself, a show of hands can be counted instead."""

    def __init__(self, question: str, options: Sequence[str]) -> None:
        super().__init__(question)
        self._options = options

    def start(self) -> None:
        self._chosen: int | None = None

    def entry(self) -> Child:
        numbered = list(enumerate(self._options))
        options = (
            button(
                h("span", inline(o)),
                on("click", self._choose, i),
                aria_pressed=pressed(i == self._chosen),
            )
            for i, o in numbered
        )
        hands = (
            field(plain(option), f"hands{i}", size=4, inputmode="numeric") for i, option in numbered
        )
        return [
            option_list(options, self._options),
            row(
                main_button(
                    _LOCK, self._chosen is not None and on("click", self._lock, self._chosen)
                )
            ),
            not self.progress.link
            and fold(
                tr("Teacher: count a show of hands"),
                form(
                    on("submit", self._count),
                    hands,
                    row(submit(tr("Lock in the votes"), "")),
                    look="stack",
                ),
            ),
        ]

    def _choose(self, index: int) -> None:
        self._chosen = index

    def _lock(self, index: int) -> None:
        self._chosen = None
        self.lock(option=index)

    def _count(self, fields: Fields) -> None:
        hands = [
            whole_number(fields.get(f"hands{i}") or "0", tr("A count of hands"), 0, 999)
            for i in range(len(self._options))
        ]
        if not any(hands):
            raise InvalidInput(tr("Type how many hands went up for each answer."))
        self.lock(hands=hands)


class DrawnPrediction(Prediction):
    """The student draws the shape of a distribution."""

    def __init__(self, question: str, over: range = range(1, 21)) -> None:
        super().__init__(question)
        self._over = over

    @property
    def shares(self) -> dict[int, float]:
        heights = bars_in(self._made[0]) if self._made else {}
        return {result: height / sum(heights.values()) for result, height in heights.items()}

    def entry(self) -> Child:
        drawing = bars(dict.fromkeys(self._over, 0), _TALLEST, tr("How often for result"))
        return form(
            on("submit", self._lock),
            note(tr("Sweep your finger across. Taller means more often.")),
            drawing,
            row(submit(_LOCK)),
            look="stack",
        )

    def recall(self) -> Html:
        words = tr("Your prediction: {prediction}.", prediction=self.text)
        chart = charts.histogram(guess=self.shares, description=words)
        return figure(chart, tr("Your prediction."))

    def locked(self) -> Html:
        return self.recall()

    def _lock(self, fields: Fields) -> None:
        heights = read_bars(fields, self._over, _TALLEST)
        if not any(heights.values()):
            raise InvalidInput(tr("Draw your bars first: tap the chart, or sweep across it."))
        self.lock(bars=heights)
