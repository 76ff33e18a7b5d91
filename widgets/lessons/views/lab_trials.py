"""A chance lab question's things and trials, and then its exact answer."""

from collections.abc import Sequence

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.chance.percents import percent
from oddice.chance.trials.words import try_it
from oddice.course.parts.lab_trials import SIZES, Explained, LabTrials
from oddice.course.work.records import Record
from oddice.drawing import workings

from ...chance_lab import results
from ...chance_lab.table import ThingsPanel
from ...controls.elements import box, button, columns, figure, prompt, row
from ...runtime.panel import on, say
from ..part import TaskView, view_of


@view_of.register(LabTrials)
class LabTrialsView(TaskView[LabTrials]):
    def __init__(self, part: LabTrials) -> None:
        super().__init__(part)
        self._things = ThingsPanel(part.question.things)

    def read(self, records: Sequence[Record]) -> None:
        super().read(records)
        recent = self.part.experiment.recent
        self._things.show(recent[-1][0] if recent else None)

    def render(self) -> Child:
        experiment = self.part.experiment
        main = self.todo and next(size for size in SIZES if size > experiment.tried)
        buttons = (
            button(
                try_it(size),
                not self.part.is_full and on("click", self._more, size),
                "main" if size == main else "",
            )
            for size in SIZES
        )
        news = prompt(results.news(experiment))
        return columns([self._things.fixed(), row(buttons)], box(news, _trials(self.part)))

    def _more(self, size: int) -> None:
        self.keep("batch", **self.part.new_batch(size))
        say(results.news(self.part.experiment))


def _trials(part: LabTrials, is_exact: bool = False) -> Child:
    experiment = part.experiment
    verdicts, exact = experiment.verdicts, experiment.answer.chance if is_exact else None
    return bool(experiment.batches) and [
        results.shares(verdicts, experiment.given is not None),
        len(experiment.counted) > 1 and figure(results.chart(verdicts, exact)),
    ]


@view_of.register(Explained)
def _explained(explained: Explained) -> Child:
    trials = explained.trials
    if not (working := trials.posed.working):
        return None
    guesses = (one["number"] for one in explained.guess.made[:1] if 0 <= one.get("number", -1) <= 1)
    compared = box(
        prompt(results.exactly(working.answer)),
        [h("p", tr("You guessed {guess}.", guess=percent(one))) for one in guesses],
        h("p", results.so_far(trials.experiment.verdicts)),
        _trials(trials, is_exact=True),
    )
    return columns(compared, workings.html(working))
