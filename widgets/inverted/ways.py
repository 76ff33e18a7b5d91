"""The table of the rolls that make a result."""

from decimal import Decimal

from oddice import inverted
from oddice.drawing.dice import die
from oddice.drawing.markup import Child, h, table
from oddice.inverted.odds.one_roll import FaceSet
from oddice.inverted.odds.weighted_dice import Weight
from oddice.stats.chance import percent
from oddice.text.words import counted, listed

from ..common.controls import note
from ..tools.weights import is_loaded, lowest_terms

_SETS_SHOWN = 8


def ways_table(result: int, dice: int, weights: tuple[Weight, ...]) -> Child:
    """Its counts add up to the top of the result's fraction, whatever the loading."""
    sides, faces = len(weights), sum(lowest_terms(weights))
    ways = inverted.ways_to_roll(result, dice, sides, weights=weights, limit=_SETS_SHOWN)
    outcomes, loaded = faces**dice, is_loaded(weights)
    rows = (
        [_picture(one, sides), _count(int(one.chance * outcomes)), percent(one.chance)]
        for one in ways.sets
    )
    header = ["Missing faces", "Weighted rolls" if loaded else "Rolls", "Chance"]
    more = ways.set_count - len(ways.sets)
    return [
        table(header, rows, "The rolls that make it"),
        bool(more) and note(f"And {counted(more, 'more set')} of faces."),
        loaded
        and note(
            "Each face counts as many times as its weight, as if a die had"
            f" {counted(faces, 'side')}. That makes {_count(outcomes)} weighted rolls in all."
        ),
    ]


def _count(number: int) -> str:
    return f"{number:,}" if number < 10**9 else f"{Decimal(number):.2e}"


def _picture(faces: FaceSet, sides: int) -> Child:
    if sides > 8:
        return listed(faces.missing) or "none"
    dice = (
        die(f, "missing" if f in faces.missing else "plain", numeral=sides > 6)
        for f in range(1, sides + 1)
    )
    return h(
        "span",
        dice,
        class_="od-inline-dice",
        role="img",
        aria_label=f"missing {listed(faces.missing) or 'nothing'}",
    )
