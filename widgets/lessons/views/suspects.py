"""A hidden die's rolls, and the chance that it is loaded after each."""

from oddice.base.markup import Child, h, table
from oddice.base.messages import figures, tr
from oddice.chance.percents import percent
from oddice.course.parts.suspects import (
    A_SIX,
    FAIR,
    LOADED,
    NO_SIX,
    OUTCOMES,
    Games,
    Suspect,
    after,
    likelihood,
)
from oddice.course.plan import dice
from oddice.drawing import charts
from oddice.drawing.prose import inline

from ...controls.elements import box, columns, figure, prompt, tray, tumbling
from ..part import view_of
from .experiments import RepeatedView
from .real_goes import RealGoesView

_GAMES = 6000
"""Enough for a few loaded dice to be left after a dozen rolls with no six."""


@view_of.register(Games)
class GamesView(RealGoesView[Games]):
    def render(self) -> Child:
        part = self.part
        counts = [figures(f"{count:,}") for count in part.totals]
        rows = [[LOADED, *counts[:2]], [FAIR, *counts[2:]]]
        return columns(
            [
                box(prompt(part.news()), self.buttons(), look="felt"),
                self.real_goes(tr("Use real dice"), OUTCOMES, part.records),
            ],
            [table([tr("Die"), A_SIX, NO_SIX], rows, tr("Games")), prompt(part.finding())],
        )


@view_of.register(Suspect)
class SuspectView(RepeatedView[Suspect]):
    def render(self) -> Child:
        rolls = self.part.rolls
        felt = box(
            prompt(self.part.news()),
            tray([tumbling(rolls[-1] if rolls else None, len(rolls))], tr("The last roll")),
            self.buttons(),
            prompt(tr("Chance that it is loaded: {share}.", share=percent(after(rolls)))),
            look="felt",
        )
        return columns([felt, bool(rolls) and self._update()], self._chart())

    def _update(self) -> Child:
        *earlier, face = self.part.rolls
        loaded = round(_GAMES * after(earlier))
        before = {LOADED: loaded, FAIR: _GAMES - loaded}
        kept = {kind: round(n * likelihood(kind, face == 6)) for kind, n in before.items()}
        outcome = A_SIX if face == 6 else NO_SIX
        rows = (
            [
                kind,
                figures(f"{before[kind]:,}"),
                str(likelihood(kind, face == 6)),
                figures(f"{n:,}"),
            ]
            for kind, n in kept.items()
        )
        caption = tr("Imagine {n} games like yours, just before this roll.", n=_GAMES)
        return [
            h("p", caption),
            table([tr("Die"), tr("Games"), tr("Chance"), outcome], rows, tr("Games")),
            h(
                "p",
                tr(
                    "So the die is loaded in about {some} of the {all} games that still fit.",
                    some=kept[LOADED],
                    all=sum(kept.values()),
                ),
            ),
        ]

    def _chart(self) -> Child:
        if not (rolls := self.part.rolls):
            return None
        line = [(n, 100 * float(after(rolls[:n]))) for n in range(len(rolls) + 1)]
        chart = charts.lines(
            {LOADED: line}, tr("Rolls so far"), tr("Chance (%)"), (figures("50%"), 50)
        )
        return figure(chart, inline(" ".join(dice([face]) for face in rolls)))
