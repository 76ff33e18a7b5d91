"""Each player's chance of winning: a bar during play, and a chart afterwards."""

import time

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc
from oddice.drawing import charts
from oddice.inverted import winning
from oddice.inverted.game import Game

from ..controls.elements import figure, progress
from ..runtime.panel import later

PAUSE = 0.03
"""Seconds between slices of a long calculation, in which a page can take a click."""

_SLICE = 0.05


def chances_bar(game: Game) -> Child:
    """It waits for nothing: the chances are estimates until the exact ending is solved."""
    if (forecast := winning.forecast_now(game)) is None:
        words = tr("The chances of winning will appear once the coach is ready.")
        return h("p", words, class_="od-note", data_reveal="chances")
    shares = (
        h("i", class_=f"od-seat{seat}", style=f"width:{100 * chance:.2f}%")
        for seat, chance in enumerate(forecast.values())
    )
    names = (
        h("li", h("i", class_=f"od-seat{seat}"), h("bdi", name), " ", h("strong", words))
        for seat, (name, words) in enumerate(forecast.in_words.items())
    )
    certainty = trc("chances", "Exact") if forecast.is_exact else trc("chances", "Estimate")
    label = h("b", certainty, class_="od-certainty")
    return h(
        "div",
        h("p", h("span", tr("Chances of winning")), " ", label, class_="od-spread od-note"),
        h("div", shares, class_="od-chances-bar", aria_hidden="true"),
        h("ul", names),
        class_="od-chances",
        role="group",
        aria_label=forecast.heading,
        data_key="chances",
        data_reveal="chances",
    )


class ChancesChart:
    """The chances after each turn of a game, worked out a few at a time between clicks."""

    def __init__(self, game: Game) -> None:
        self._turns = list(winning.turns(game))
        self._forecasts: list[winning.Forecast] = []

    def render(self) -> Child:
        if (done := len(self._forecasts) / len(self._turns)) < 1:
            later(PAUSE, self._work)
            return progress(tr("Working out the chances"), done)
        start = self._turns[0]
        rounds = [start.round - 1 + turn / len(start.players) for turn in range(len(self._turns))]
        series = {
            name: [(x, 100 * one[name]) for x, one in zip(rounds, self._forecasts, strict=True)]
            for name in start.players
        }
        chart = charts.lines(series, tr("Rounds played"), tr("Chance of winning (%)"))
        return figure(chart, self._caption())

    def _caption(self) -> str:
        pairs = zip(self._turns, self._forecasts, strict=True)
        exact = next((game for game, forecast in pairs if forecast.is_exact), None)
        if exact is self._turns[0]:
            return tr("The chances after each turn. They are exact, with both playing to win.")
        if exact is None or exact.is_over:
            return tr("The chances after each turn. They are estimates, which suppose good play.")
        return tr(
            "The chances after each turn. They are estimates until round {round} begins, and exact"
            " from then on.",
            round=exact.round,
        )

    def _work(self) -> None:
        until = time.monotonic() + _SLICE
        while len(self._forecasts) < len(self._turns) and time.monotonic() < until:
            game = self._turns[len(self._forecasts)]
            if not winning.work_on(game):
                self._forecasts.append(winning.forecast(game))
