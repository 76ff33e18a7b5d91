"""One result in the dice lab: its chances, their working, and how often it has come."""

from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple

from oddice import inverted
from oddice.base.markup import Child, h, table
from oddice.base.messages import figures, joined, tr, trc, trn
from oddice.base.words import listed
from oddice.chance.diagrams import Table
from oddice.chance.percents import fraction_and_percent, percent
from oddice.chance.spaces.space import Space
from oddice.drawing.dice import die
from oddice.inverted.odds.one_roll import FaceSet
from oddice.inverted.odds.weighted_dice import Weight

from ..controls.elements import box, figure, note, number_menu, row
from ..controls.running_charts import running_frequency
from .lab_dice import LabDice, is_loaded, lowest_terms
from .runs import Runs
from .why import Why
from .working import WorkingPanel

_SETS_SHOWN = 8
_MISSING = tr("Missing faces")


class Question(NamedTuple):
    dice: LabDice
    sign: str
    result: int

    def explained(self) -> WorkingPanel:
        roll = _space(self.dice)
        made = roll.sum() if self.dice.plain else roll.inverted()
        events = {"==": made == self.result, ">=": made >= self.result, "<=": made <= self.result}
        return WorkingPanel(events[self.sign], stepwise=False)


@lru_cache(maxsize=16)
def _space(dice: LabDice) -> Space:
    """The questions about one space share its count."""
    return Space(dict(enumerate(lowest_terms(dice.weights), 1)), times=dice.number)


def details(runs: Runs, result: int, choosing: dict[str, Any], why: Why[Question]) -> Child:
    """`choosing` is the action of the menu of results."""
    exact = runs.exact
    chances = (
        [
            name,
            fraction_and_percent(chance, exact.outcomes),
            why.button(Question(runs.dice, sign, result), joined(" ", [name, result])),
        ]
        for name, sign, chance in [
            (tr("Exactly"), "==", exact.exactly(result)),
            (tr("At least"), ">=", exact.at_least(result)),
            (tr("At most"), "<=", exact.at_most(result)),
        ]
    )
    header = [joined(" ", [exact.name, result]), tr("Exact chance"), why.heading]
    results = range(min(exact), max(exact) + 1)
    mean, sd = figures(f"{float(exact.mean):.2f}"), figures(f"{exact.sd:.2f}")
    return box(
        row(
            number_menu(exact.name, results, result, **choosing),
            note(tr("Mean {mean}, standard deviation {sd}", mean=mean, sd=sd)),
        ),
        table(header, chances, tr("Exact chances"), "od-with-why"),
        not exact.exactly(result)
        and note(tr("No roll of these dice makes {result}.", result=result)),
        data_reveal=f"result {result}",
    )


def reasons(why: Why[Question]) -> Child:
    """Where the working doesn't go through the sets of missing faces, the first few follow it."""
    if not why.question:
        return None
    dice, sign, result = why.question
    has_sets = isinstance(why.diagram, Table) and _MISSING in why.diagram.header
    lists_sets = sign == "==" and not dice.plain and not has_sets
    return why.render(
        note(dice.describe()), lists_sets and _ways(result, dice.number, dice.weights)
    )


def frequency(runs: Runs, result: int) -> Child:
    if not len(runs.results):
        return note(tr("The running frequency appears here once you roll."))
    hits, event = runs.results == result, joined(" ", [runs.exact.name, result])
    chart = running_frequency(hits, event, float(runs.exact.exactly(result)))
    caption = trn(
        "{result} has come up in {hits} of {n} roll.",
        "{result} has come up in {hits} of {n} rolls.",
        len(hits),
        result=result,
        hits=hits.sum(),
    )
    return figure(chart, caption)


def _ways(result: int, dice: int, weights: tuple[Weight, ...]) -> Child:
    """Its counts add up to the top of the result's fraction, whatever the loading."""
    sides, faces = len(weights), sum(lowest_terms(weights))
    ways = inverted.ways_to_roll(result, dice, sides, weights=weights, limit=_SETS_SHOWN)
    outcomes, loaded = faces**dice, is_loaded(weights)
    rows = (
        [_picture(one, sides), _count(int(one.chance * outcomes)), percent(one.chance)]
        for one in ways.sets
    )
    header = [
        _MISSING,
        tr("Weighted rolls") if loaded else tr("Rolls"),
        trc("in little room", "Chance"),
    ]
    more = ways.set_count - len(ways.sets)
    return bool(ways.sets) and box(
        table(header, rows, tr("The rolls that make it")),
        bool(more) and note(trn("And {n} more set of faces.", "And {n} more sets of faces.", more)),
        loaded
        and note(
            trn(
                "Each face counts as many times as its weight, as if a die had {n} side. That makes"
                " {rolls} weighted rolls in all.",
                "Each face counts as many times as its weight, as if a die had {n} sides. That"
                " makes {rolls} weighted rolls in all.",
                faces,
                rolls=_count(outcomes),
            )
        ),
    )


def _count(number: int) -> str:
    return figures(f"{number:,}" if number < 10**9 else f"{Decimal(number):.2e}")


def _picture(faces: FaceSet, sides: int) -> Child:
    if sides > 8:
        return listed(faces.missing) or trc("faces", "none")
    dice = (
        die(f, "missing" if f in faces.missing else "plain", numeral=sides > 6)
        for f in range(1, sides + 1)
    )
    missing = listed(faces.missing)
    label = tr("missing {faces}", faces=missing) if missing else tr("missing nothing")
    return h("span", dice, class_="od-inline-dice", role="img", aria_label=label)
