"""The menus in which a teacher says what was rolled."""

from collections.abc import Callable
from dataclasses import replace

from oddice.base.markup import Child
from oddice.base.messages import tr, trc
from oddice.base.numbers import read_whole_number
from oddice.chance.dice import NUMBER_OF_DICE, NUMBER_OF_SIDES
from oddice.sheets.selection import MAX_DICE, MAX_SIDES, Rolled

from ...controls.elements import group, number_menu, select
from ...runtime.panel import on

_FACES = {"faces": trc("rolls are written as", "Faces")}
_SCORED = {"faces sums": tr("Faces, to add up"), "faces results": tr("Faces, to invert")}
_SCORES = {"sums": trc("rolls are written as", "Sums"), "results": tr("Inverted results")}


def rolled_menus(rolled: Rolled, change: Callable[[str, str], None], of_tally: bool) -> Child:
    """`change` is given the rest of `amended`'s arguments. A typed tally is of one number."""
    ways, way = _FACES | _SCORES, rolled.values
    if rolled.dice > 1 and not of_tally:
        ways = _SCORED | _SCORES
        if way == "faces":
            way = "faces results" if rolled.is_inverted else "faces sums"
    dice, sides = range(1, MAX_DICE + 1), range(2, MAX_SIDES + 1)
    return group(
        tr("What was rolled"),
        number_menu(tr("Dice in a roll"), dice, rolled.dice, **on("change", change, "dice")),
        number_menu(tr("Sides"), sides, rolled.sides, **on("change", change, "sides")),
        select(tr("Written as"), ways, way, **on("change", change, "values")),
        look="row od-rolled",
    )


def amended(rolled: Rolled, menu: str, chosen: str) -> Rolled:
    if menu == "sides":
        return replace(rolled, sides=read_whole_number(chosen, NUMBER_OF_SIDES, 2, MAX_SIDES))
    if menu == "dice":
        dice = read_whole_number(chosen, NUMBER_OF_DICE, 1, MAX_DICE)
        return Rolled(1, rolled.sides, "faces") if dice == 1 else replace(rolled, dice=dice)
    values, _, scored = chosen.partition(" ")
    return replace(rolled, values=values, scored=scored)
