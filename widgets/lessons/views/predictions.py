"""A prediction's form, and how it looks once it is locked in."""

from typing import Any, TypeVar

from oddice.base.errors import InvalidInput
from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr
from oddice.base.numbers import read_whole_number
from oddice.course.parts.predictions import (
    ChoicePrediction,
    DrawnPrediction,
    NumberPrediction,
    Prediction,
    Recall,
)
from oddice.course.work.guesses import as_asked
from oddice.drawing import charts
from oddice.drawing.prose import inline, plain

from ...controls.bars import bars, read_bars
from ...controls.elements import (
    box,
    field,
    figure,
    fold,
    form,
    main_button,
    note,
    option_list,
    prompt,
    row,
    submit,
    toggle,
    verdict,
)
from ...runtime.panel import Fields, on, say
from ..part import TaskView, view_of

P = TypeVar("P", bound=Prediction)

_TALLEST = 20
_LOCK = tr("Lock it in")
_YOURS = tr("Your prediction")


class PredictionView(TaskView[P]):
    def render(self) -> Child:
        made = self.part.made
        words = tr("You made another prediction elsewhere. The first one stands.")
        return box(
            prompt(inline(self.part.question)),
            self.locked() if made else self.entry(),
            any(one != made[0] for one in made) and note(words),
        )

    def entry(self) -> Child:
        raise NotImplementedError

    def locked(self) -> Html:
        return verdict(None, tr("Locked in: {prediction}", prediction=_said(self.part)))

    def lock(self, **data: Any) -> None:
        self.keep("prediction", **data, **({} if self.is_ours else as_asked(self.part)))
        say(tr("Your prediction is locked in."))


@view_of.register(NumberPrediction)
class NumberView(PredictionView[NumberPrediction]):
    def entry(self) -> Child:
        return form(
            on("submit", self._lock),
            field(_YOURS, "guess", size=8, inputmode="decimal"),
            submit(_LOCK),
        )

    def _lock(self, fields: Fields) -> None:
        part, text = self.part, fields.get("guess", "")
        if part.is_a_count:
            self.lock(
                number=read_whole_number(part.as_a_count(text), _YOURS, part.least, part.most)
            )
        else:
            self.lock(number=part.number_in(text))


@view_of.register(ChoicePrediction)
class ChoiceView(PredictionView[ChoicePrediction]):
    def start(self) -> None:
        super().start()
        self._chosen: int | None = None

    def entry(self) -> Child:
        numbered = list(enumerate(self.part.options))
        lock = self._chosen is not None and on("click", self._lock, self._chosen)
        options = (
            toggle(h("span", inline(o)), i == self._chosen, on("click", self._choose, i))
            for i, o in numbered
        )
        hands = (
            field(plain(option), f"hands{i}", size=4, inputmode="numeric") for i, option in numbered
        )
        votes = row(submit(tr("Lock in the votes"), ""))
        counting = form(on("submit", self._count), hands, votes, look="stack")
        return [
            option_list(options, self.part.options),
            row(main_button(_LOCK, lock)),
            not self.progress.link and fold(tr("Teacher: count a show of hands"), counting),
        ]

    def _choose(self, index: int) -> None:
        self._chosen = index

    def _lock(self, index: int) -> None:
        self._chosen = None
        self.lock(option=index)

    def _count(self, fields: Fields) -> None:
        hands = [
            read_whole_number(fields.get(f"hands{i}") or "0", tr("A count of hands"), 0, 999)
            for i in range(len(self.part.options))
        ]
        if not any(hands):
            raise InvalidInput(tr("Type how many hands went up for each answer."))
        self.lock(hands=hands)


@view_of.register(DrawnPrediction)
class DrawnView(PredictionView[DrawnPrediction]):
    def entry(self) -> Child:
        drawing = bars(dict.fromkeys(self.part.over, 0), _TALLEST, tr("How often for result"))
        return form(
            on("submit", self._lock),
            note(tr("Sweep your finger across. Taller means more often.")),
            drawing,
            row(submit(_LOCK)),
            look="stack",
        )

    def locked(self) -> Html:
        return _drawing(self.part)

    def _lock(self, fields: Fields) -> None:
        heights = read_bars(fields, self.part.over, _TALLEST)
        if not any(heights.values()):
            raise InvalidInput(tr("Draw your bars first: tap the chart, or sweep across it."))
        self.lock(bars=heights)


@view_of.register(Recall)
def _recalled(recall: Recall) -> Html:
    if isinstance(prediction := recall.prediction, DrawnPrediction):
        return _drawing(prediction)
    said = tr("You said: {prediction}", prediction=_said(prediction))
    return verdict(None, inline(prediction.question), " ", said)


def _said(prediction: Prediction) -> Html:
    return h("strong", prediction.said(inline))


def _drawing(prediction: DrawnPrediction) -> Html:
    words = tr("Your prediction: {prediction}.", prediction=prediction.text)
    chart = charts.histogram(guess=prediction.shares, description=words)
    return figure(chart, tr("Your prediction."))
