"""One result in the dice lab: its chances, the rolls that make it, and how often it has come."""

from decimal import Decimal
from typing import Any

from oddice import inverted
from oddice.base.markup import Child, h, table
from oddice.base.messages import figures, joined, tr, trc, trn
from oddice.base.words import listed
from oddice.chance.percents import fraction_and_percent, percent
from oddice.drawing.dice import die
from oddice.inverted.odds.one_roll import FaceSet
from oddice.inverted.odds.weighted_dice import Weight

from ..controls.elements import box, figure, note, number_menu, row
from ..controls.running_charts import running_frequency
from .lab_dice import is_loaded, lowest_terms
from .runs import Runs

_SETS_SHOWN = 8


def details(runs: Runs, result: int, choosing: dict[str, Any]) -> Child:
    """`choosing` is the action of the menu of results."""
    exact = runs.exact
    chances = [
        [tr("Exactly"), fraction_and_percent(exact.exactly(result), exact.outcomes)],
        [tr("At least"), fraction_and_percent(exact.at_least(result), exact.outcomes)],
        [tr("At most"), fraction_and_percent(exact.at_most(result), exact.outcomes)],
    ]
    results = range(min(exact), max(exact) + 1)
    mean, sd = figures(f"{float(exact.mean):.2f}"), figures(f"{exact.sd:.2f}")
    ways: Child = note(tr("No roll of these dice makes {result}.", result=result))
    if exact.exactly(result):
        ways = not runs.dice.plain and _ways(result, runs.dice.number, runs.dice.weights)
    return box(
        row(
            number_menu(exact.name, results, result, **choosing),
            note(tr("Mean {mean}, standard deviation {sd}", mean=mean, sd=sd)),
        ),
        table(
            [joined(" ", [exact.name, result]), tr("Exact chance")], chances, tr("Exact chances")
        ),
        ways,
        data_reveal=f"result {result}",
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
        tr("Missing faces"),
        tr("Weighted rolls") if loaded else tr("Rolls"),
        trc("in little room", "Chance"),
    ]
    more = ways.set_count - len(ways.sets)
    return [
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
    ]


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
