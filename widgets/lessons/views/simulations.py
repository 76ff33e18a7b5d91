"""A simulation's runs, and a duel's games, on the page."""

from collections import Counter

import numpy as np

from oddice.base.markup import Child, Html, table
from oddice.base.messages import figures, tr, trc, trn
from oddice.course.parts.simulations import Duel, Simulation
from oddice.drawing import charts
from oddice.inverted.solver import solutions

from ...controls.elements import box, columns, figure, note, prompt
from ...inverted.coach import waiting
from ..part import view_of
from .experiments import RepeatedView

_WIDE = 10


@view_of.register(Simulation)
class SimulationView(RepeatedView[Simulation]):
    def render(self) -> Child:
        part = self.part
        chart, is_lit = self._fine_chart() if self._is_fine() else self._whole_chart()
        caption = is_lit and tr("Outlined bars are at your value or beyond it.")
        felt = box(prompt(part.news()), self.buttons(), look="felt")
        return columns(felt, figure(chart, caption))

    def _is_fine(self) -> bool:
        """Whether rounding to whole numbers would hide the shape of the runs."""
        if self.part.is_rounded or not self.part.count:
            return False
        return bool((self.part.data % 1).any() and np.ptp(self.part.data) < _WIDE)

    def _fine_chart(self) -> tuple[Html, bool]:
        part = self.part
        mine = float(part.mine()) if part.mine else np.inf
        return part.counts().number_bars(mine), bool(part.data.max() >= mine - 1e-9)

    def _whole_chart(self) -> tuple[Html, bool]:
        part = self.part
        counts = Counter(np.floor(part.data + 0.5).astype(int).tolist() if part.count else ())
        mine = [int(np.floor(part.mine() + 0.5))] if part.mine else []
        lit = [value for value in counts if mine and value >= mine[0]]
        chart = charts.histogram(counts, over=mine, x_label=part.name, unit="runs", highlight=lit)
        return chart, bool(lit)


@view_of.register(Duel)
class DuelView(RepeatedView[Duel]):
    def settle(self) -> None:
        if "optimal" in self.part.levels:
            solutions.prepare("points", self.part.card)

    def render(self) -> Child:
        duel = self.part
        if "optimal" in duel.levels and (wait := waiting("points", duel.card)):
            return wait
        felt = box(prompt(duel.news()), self.buttons(), look="felt")
        if not duel.count:
            return felt
        totals = duel.data.T
        rows = (
            [
                name,
                figures(f"{(mine > theirs).sum():,}"),
                figures(f"{mine.mean():.1f}"),
                tr("{low} to {high}", low=mine.min(), high=mine.max()),
            ]
            for name, mine, theirs in zip(duel.names, totals, totals[::-1], strict=True)
        )
        leads = Counter((np.rint(duel.leads / 10) * 10).astype(int).tolist())
        chart = charts.histogram(
            leads,
            x_label=tr("Lead of {player}, to the nearest 10", player=duel.names[0]),
            unit="games",
            step=10,
            highlight=[lead for lead in leads if lead < 0],
        )
        summary = table(
            [tr("Player"), trc("games won", "Wins"), tr("Mean"), trc("least to most", "Range")],
            rows,
            trn("After {n} game", "After {n} games", duel.count),
        )
        tied = (totals[0] == totals[1]).sum()
        ties = note(
            trn("Ties: {ties} of {n} game.", "Ties: {ties} of {n} games.", duel.count, ties=tied)
        )
        caption = tr("Outlined bars are where {player} won by more than 5.", player=duel.names[1])
        return columns([felt, summary, ties], figure(chart, caption))
