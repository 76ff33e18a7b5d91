"""An experiment's dice, buttons, tally and charts."""

import secrets
import time
from collections import Counter
from typing import Any, TypeVar

from oddice.base.language import cached_by_language
from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import figures, joined, sentences, tr, trn
from oddice.chance.dice import FACES, Roll
from oddice.chance.percents import percent
from oddice.course.batches import BATCHES
from oddice.course.parts.experiments import Averages, Chart, Experiment, HiddenDie, Tally, Truth
from oddice.course.parts.predictions import DrawnPrediction
from oddice.course.parts.repeating import Repeated
from oddice.drawing import charts
from oddice.drawing.dice import die
from oddice.inverted.odds.hands import Array

from ...controls.elements import (
    box,
    button,
    columns,
    field,
    figure,
    fold,
    form,
    note,
    prompt,
    row,
    submit,
    tray,
    tumbling,
    verdict,
)
from ...controls.running_charts import running_means
from ...runtime.panel import Fields, on, say
from ..part import TaskView, view_of

R = TypeVar("R", bound=Repeated)
E = TypeVar("E", bound=Experiment)

_NO_CHART = tr("A chart will grow here as you roll.")


class RepeatedView(TaskView[R]):
    def buttons(self, has_main: bool = True) -> Child:
        offered = self.part.offered
        main = offered[-1] if has_main and offered and self.todo else None
        return row(
            button(
                self.part.label(size),
                size in offered and on("click", self._more, size),
                "main" if size == main else "",
            )
            for size in self.part.sizes
        )

    def pooled(self) -> dict[str, Any]:
        has_begun = self.progress.log.at(self.key, *BATCHES)
        return self.part.counts().written() if self.part.is_pooled and has_begun else {}

    def _more(self, size: int) -> None:
        self.add("batch", **self.part.new_batch(size))

    def add(self, kind: str, **data: Any) -> None:
        if self.part.joins_the_rolls:
            # The pool keeps a student's batches in the order of their names.
            data["pool"] = f"{time.time_ns():x}{secrets.token_hex(4)}"
        self.keep(kind, **data)
        say(self.part.news())


@view_of.register(Experiment)
class ExperimentView(RepeatedView[E]):
    def render(self) -> Child:
        last = self.part.last_roll
        faces_are_known = 0 not in last
        ghosts = [die(face, "missing") for face in FACES if faces_are_known and face not in last]
        felt = box(
            prompt(self.part.news()),
            tray(
                (tumbling(face or None, face and len(self.part.records)) for face in last),
                tr("The last roll"),
            ),
            self.shows_missing
            and h(
                "p",
                bool(ghosts) and tr("Missing {dice}", dice=join(ghosts)),
                class_="od-setter",
                aria_hidden="true",
            ),
            self.buttons(),
            look="felt",
        )
        return columns([felt, self.real_dice()], self.charts())

    @property
    def shows_missing(self) -> bool:
        return self.part.is_inverted

    def real_dice(self) -> Child:
        label = trn("Type the {n} die", "Type the {n} dice", self.part.dice)
        entry = field(label, "dice", inputmode="numeric", size=9)
        typing = form(
            on("submit", self._type), entry, submit(tr("Add"), ""), key=len(self.part.records)
        )
        tapping = note(tr("Or tap each outcome as it is called out."))
        return not self.part.is_full and fold(tr("Use real dice"), typing, tapping, self.tally())

    def tally(self) -> Child:
        part = self.part
        names = part.cells or {(value, None): part.word(value) for value in part.exact}
        taps = ((one.data.get("value"), one.data.get("cell")) for one in part.records)
        counts = Counter(taps if part.cells else ((v, None) for v in part.values.tolist()))
        has_room = not part.is_full
        keys = (
            _key(name, counts[entry], has_room and on("click", self._tap, *entry)["data_click"])
            for entry, name in names.items()
        )
        # A room has counted what it was sent, so there a slip is the teacher's to clear.
        was_sent = part.joins_the_rolls and self.progress.link
        was_typed = any(one.kind != "batch" for one in part.records[-1:])
        may_take_back = was_typed and not was_sent
        return [
            h("div", keys, class_=["od-tally", bool(part.cells) and "od-pairs"]),
            row(button(tr("Take back the last"), may_take_back and on("click", self._take_back))),
        ]

    def charts(self) -> Child:
        if self.part.is_event:
            return self._frequency(1, self.part.name)
        if (value := self.part.follow) is not None:
            return self._frequency(value, joined(" ", [self.part.name, value]))
        return figure(self.histogram())

    def histogram(self, exact: bool = False, guess: DrawnPrediction | None = None) -> Html:
        return charts.histogram(
            Counter(self.part.values.tolist()),
            self.part.exact if exact else None,
            guess=guess.shares if guess else None,
            over=list(self.part.exact),
            x_label=self.part.name,
            highlight=self.part.follow,
        )

    def _frequency(self, value: int, name: str, exact: bool = False) -> Child:
        if not self.part.count:
            return note(_NO_CHART)
        hits = self.part.values == value
        level = (tr("Exact"), self.part.exact.exactly(value)) if exact else self.part.level
        line = (level[0], 100 * float(level[1])) if level else None
        return figure(
            running_means({name: 100.0 * hits}, tr("Relative frequency (%)"), line),
            trn(
                "{name}: {hits} of {n} roll, or {share}.",
                "{name}: {hits} of {n} rolls, or {share}.",
                self.part.count,
                name=name,
                hits=hits.sum(),
                share=percent(float(hits.mean())),
            ),
        )

    def beside_exact(self, guess: DrawnPrediction | None) -> Html:
        if self.part.is_event:
            return h("div", self._frequency(1, self.part.name, exact=True))
        return self.histogram(True, guess)

    def _type(self, fields: Fields) -> None:
        self.add("typed", faces=self.part.checked(Roll.parse(fields.get("dice", ""))))

    def _tap(self, value: int, cell: int | None) -> None:
        self.add("tapped", value=value, **({} if cell is None else {"cell": cell}))

    def _take_back(self) -> None:
        self.keep("taken_back", id=self.part.records[-1].id)


# A roll changes one key of twenty.
@cached_by_language(8192)
def _key(name: str, count: int, click: str | bool) -> Html:
    label = name, h("span", f"× {count}", class_="od-note")
    return button(label, {"data_click": click} if click else None)


@view_of.register(Chart)
def _charted(chart: Chart) -> Child:
    view: ExperimentView[Experiment] = view_of(chart.experiment)
    return view.beside_exact(chart.guess) if chart.exact else view.charts()


@view_of.register(Tally)
class TallyView(ExperimentView[Tally]):
    def render(self) -> Child:
        return columns(box(prompt(self.part.news()), self.tally()), self.charts())


@view_of.register(Averages)
class AveragesView(ExperimentView[Averages]):
    def charts(self) -> Child:
        if not self.part.count:
            return note(_NO_CHART)
        points = self.part.points()
        words = sentences(*(_points_so_far(name, scored) for name, scored in points.items()))
        return figure(running_means(points, tr("Mean points a roll")), words)


def _points_so_far(name: str, points: Array) -> str:
    total, mean = figures(f"{points.sum():,}"), figures(f"{points.mean():.2f}")
    return tr("{name}: {total} points, or {mean} a roll.", name=name, total=total, mean=mean)


@view_of.register(HiddenDie)
class HiddenDieView(ExperimentView[HiddenDie]):
    def sample(self) -> dict[str, Any]:
        is_told = self.part.is_full and self._has_been_judged()
        return super().sample() | ({"secret": [int(self.part.is_loaded)]} if is_told else {})

    def _has_been_judged(self) -> bool:
        """Whether the student has given their verdict, if the lesson asks for one."""
        parts = self.progress.parts
        later = parts[parts.index(self) :]
        return not any(part.kind == "prediction" and part.todo for part in later)

    @property
    def shows_missing(self) -> bool:
        return False

    def real_dice(self) -> Child:
        return None

    def charts(self) -> Html:
        counts = dict(zip(FACES, self.part.face_counts, strict=True))
        fair = dict.fromkeys(FACES, 1 / 6) if self.part.count else None
        return figure(charts.histogram(counts, fair, over=FACES, x_label=tr("Face"), unit="dice"))


@view_of.register(Truth)
def _revealed(truth: Truth) -> Html:
    loaded = tr("One of your dice was loaded: it showed a six a third of the time.")
    words = loaded if truth.is_loaded else tr("Your five dice were all fair.")
    return verdict(None, h("strong", words))
