"""The chance of each final total under best play for points, by one pass forward."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from oddice.base.display import Drawable
from oddice.base.messages import figures, tr
from oddice.inverted.card import Card, check_card
from oddice.inverted.odds import hands
from oddice.inverted.odds.hands import Array
from oddice.inverted.solver import solutions, storage
from oddice.inverted.solver.coach import best_crosses
from oddice.inverted.solver.goals import mask_of, points
from oddice.inverted.solver.induction import Progress, Solution, endings_of, on_all_cores

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.typing import ColorType

_BATCH = 1024
_NAME = tr("Final total")


class Totals(Drawable, dict[int, float]):
    """A dict from each final total to its chance, which draws itself."""

    @property
    def mean(self) -> float:
        """The expected final total."""
        return sum(total * chance for total, chance in self.items())

    def plot(
        self,
        ax: Axes | None = None,
        highlight: int | Iterable[int] | None = None,
        *,
        label: str | None = None,
        color: ColorType | None = None,
    ) -> Axes:
        """A bar chart. `ax`, `highlight`, `label` and `color` are as in `Distribution.plot`.

        >>> from oddice import inverted
        >>> inverted.final_totals(inverted.Card(scored=range(1, 19))).plot().get_xlabel()
        'Final total'
        """
        from oddice.drawing.figures import histogram

        return histogram(None, self, ax, highlight, _NAME, label=label, color=color)

    def svg(self) -> str:
        from oddice.drawing.charts import histogram

        return histogram(exact=self, x_label=_NAME, description=self.describe())

    def describe(self) -> str:
        return tr(
            "Final totals run from {least} to {most}, with a mean of {mean}.",
            least=min(self),
            most=max(self),
            mean=figures(f"{self.mean:.2f}"),
        )


def final_totals(card: Card | None = None) -> Totals:
    """Each total that best play for points can end on, and its chance. Nothing is sampled.

    Play starts from `card`, or from an empty one, which takes about a minute the first time. A
    card's house rules are followed, and that answer is not stored. It is a dict that also has
    `mean` and `plot`.

    >>> from oddice import inverted
    >>> totals = inverted.final_totals(inverted.Card(scored=range(1, 20)))
    >>> list(totals), round(totals.mean, 1)
    ([290, 360], 290.9)
    """
    card = Card() if card is None else check_card(card)
    if card == Card():
        chances = solutions.wait_for(storage.TOTALS)
    else:
        chances = chances_of_totals(solutions.solution(points(card.rules), card), card)
    return Totals({total: chance for total, chance in enumerate(chances.tolist()) if chance})


def chances_of_totals(solution: Solution, card: Card, progress: Progress | None = None) -> Array:
    """Carries, for each card that can arise, the chance of each sum of crossed-out boxes."""
    count = solution.goal.standings
    states = np.array([mask_of(card.open, solution.boxes) * count + solution.goal.standing(card)])
    lost = np.ones((1, 1))
    for turn in range(len(card.open)):
        states, lost = _next_turn(solution, states, lost)
        if progress:
            progress((turn + 1) / len(card.open))
    rules = card.rules
    highest = sum(rules.boxes) + rules.bonus * len(rules.groups)
    totals = np.zeros(highest + 1)
    for standing, chances in zip(states.tolist(), lost, strict=True):
        most = highest - sum(card.crossed) - rules.bonus * standing.bit_count()
        (sums,) = np.nonzero(chances)
        totals[most - sums] += chances[sums]
    return totals


def _next_turn(solution: Solution, states: Array, lost: Array) -> tuple[Array, Array]:
    count = solution.goal.standings
    batches = [states[i : i + _BATCH] for i in range(0, len(states), _BATCH)]
    policies = on_all_cores(partial(_policy, solution), batches)
    hits, misses, crosses = (np.concatenate(part, axis=-1) for part in zip(*policies, strict=True))
    steps = []
    for bit, box in enumerate(solution.boxes):
        rest = states & ~(count << bit)
        (scoring,) = np.nonzero(hits[box - 1])
        steps.append((scoring, rest[scoring], hits[box - 1], 0))
        for standing in range(count):
            (crossing,) = np.nonzero((crosses == box) & (misses > 0) & (states % count == standing))
            after = rest[crossing] - standing + solution.crosses[bit, standing]
            steps.append((crossing, after, misses, box))
    following = np.unique(np.concatenate([after for _, after, _, _ in steps]))
    width = lost.shape[1]
    grown = np.zeros((len(following), width + int(crosses.max())))
    for rows, after, chances, shift in steps:
        for part in (slice(i, i + 8 * _BATCH) for i in range(0, len(rows), 8 * _BATCH)):
            there = np.searchsorted(following, after[part])
            grown[there, shift : shift + width] += lost[rows[part]] * chances[rows[part], None]
    return following, grown[:, : np.flatnonzero(grown.any(axis=0))[-1] + 1]


def _policy(solution: Solution, states: Array) -> tuple[Array, Array, Array]:
    """For each card: the chance of scoring each box, of missing, and the box then crossed."""
    scoring, crossing = solution.after(*np.divmod(states, solution.goal.standings))
    rules = solution.goal.rules
    chances = hands.of(rules.dice).ending_chances(endings_of(scoring, crossing), rules.rolls)
    is_open = scoring >= 0
    misses = chances[0] + (chances[1:] * ~is_open).sum(axis=0)
    return chances[1:] * is_open, misses, best_crosses(crossing)
