"""An experiment on a sample space: its things, its buttons and its chart."""

from collections import Counter
from collections.abc import Sequence

from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr
from oddice.chance.lab.things import things_in
from oddice.course.counts import worded
from oddice.course.parts.trials import Trials, TrialsChart
from oddice.course.work.records import Record
from oddice.drawing import charts
from oddice.drawing.labels import written

from ...chance_lab.table import ThingsPanel
from ...controls.elements import box, columns, figure, note, prompt
from ...controls.running_charts import running_means
from ..part import view_of
from .real_goes import RealGoesView

_MOST_KEYS = 40


@view_of.register(Trials)
class TrialsView(RealGoesView[Trials]):
    def __init__(self, part: Trials) -> None:
        super().__init__(part)
        things = things_in(part.what.trial)
        self._things = ThingsPanel(things) if things else None

    def read(self, records: Sequence[Record]) -> None:
        super().read(records)
        if self._things:
            self._things.show(self.part.last_outcome)

    def render(self) -> Child:
        part, outcome = self.part, self.part.last_outcome
        said = not self._things and outcome and tr("Outcome: {parts}", parts=written(outcome))
        trying = box(prompt(part.news()), said and h("p", said), self.buttons())
        real = len(part.possible) <= _MOST_KEYS and self.real_goes(
            tr("Tap in real trials"), map(worded, part.possible), part.records
        )
        return columns(
            [self._things.fixed() if self._things else None, trying, real], _chart(part.chart())
        )


@view_of.register(TrialsChart)
def _chart(chart: TrialsChart) -> Child:
    part = chart.trials
    if not part.count:
        return note(tr("A chart will grow here as you try it."))
    counts = part.counts() if chart.exact else part.counts()._replace(exact={})
    if (followed := part.follow) is not None and (counts.is_event or not chart.exact):
        level = (tr("Exact"), counts.exact[followed]) if chart.exact else part.level
        hits = {
            part.name if counts.is_event else worded(followed): 100.0 * (part.values == followed)
        }
        line = (level[0], 100 * float(level[1])) if level else None
        running = running_means(hits, tr("Relative frequency (%)"), line, tr("Trials so far"))
        return figure(running, sentences(*counts.shares(followed)))
    if chart.guess and all(type(one) is int for one in part.possible):
        exact = {int(one): chance for one, chance in counts.exact.items()}
        rolled, guess = Counter(part.values.tolist()), chart.guess.shares
        return figure(
            charts.histogram(rolled, exact, guess=guess, x_label=part.name, unit="trials")
        )
    marks = chart.exact and tr("The black marks show the exact chances.")
    return figure(counts.picture(followed), marks)
