"""The table of the rolls that make a result."""

from decimal import Decimal

from oddice import inverted
from oddice.base.markup import Child, h, table
from oddice.base.messages import figures, tr, trc, trn
from oddice.base.words import listed
from oddice.chance.percents import percent
from oddice.drawing.dice import die
from oddice.inverted.odds.one_roll import FaceSet
from oddice.inverted.odds.weighted_dice import Weight

from ..controls.elements import note
from .weights import is_loaded, lowest_terms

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
    return h(
        "span",
        dice,
        class_="od-inline-dice",
        role="img",
        aria_label=label,
    )
