"""Choosing the rules: a named game in one tap, or house rules from a form."""

from collections.abc import Callable

from oddice.base.markup import Child
from oddice.base.messages import tr
from oddice.chance.dice import NUMBER_OF_DICE
from oddice.inverted.rules import (
    DICE_ALLOWED,
    MAX_BONUS,
    NUMBER_OF_ROLLS,
    PUBLISHED,
    QUICK,
    ROLLS_ALLOWED,
    SPRINT,
    THE_BONUS,
    Rules,
    boxes_as_typed,
    read_boxes,
)

from ..controls.elements import (
    button,
    field,
    form,
    note,
    pressed,
    row,
    select,
    submit,
    whole_number,
)
from ..runtime.panel import Fields, on


def rules_form(rules: Rules, choose: Callable[[Rules], None], typed: Callable[..., None]) -> Child:
    """`choose` gets a named game's rules, and `typed` the fields, which `rules_from` reads."""
    named = (
        button(one.name, on("click", choose, one), aria_pressed=pressed(one == rules))
        for one in (PUBLISHED, QUICK, SPRINT)
    )
    own = form(
        on("submit", typed),
        select(tr("Dice"), {n: str(n) for n in DICE_ALLOWED}, rules.dice, name="dice_count"),
        select(tr("Rolls a turn"), {n: str(n) for n in ROLLS_ALLOWED}, rules.rolls, name="rolls"),
        field(tr("Bonus"), "bonus", rules.bonus, inputmode="numeric", size=4),
        field(tr("Boxes"), "boxes", boxes_as_typed(rules.boxes), size=12),
        submit(tr("Use these rules"), ""),
        mirrors=True,
    )
    ours = note(
        tr("The quick game, the sprint and other house rules are ours, not the inventor’s.")
    )
    return [row(named), own, ours]


def rules_from(fields: Fields) -> Rules:
    def number(name: str, what: str, allowed: range) -> int:
        return whole_number(fields.get(name, ""), what, allowed[0], allowed[-1])

    return Rules(
        dice=number("dice_count", NUMBER_OF_DICE, DICE_ALLOWED),
        rolls=number("rolls", NUMBER_OF_ROLLS, ROLLS_ALLOWED),
        bonus=number("bonus", THE_BONUS, range(MAX_BONUS + 1)),
        boxes=read_boxes(fields.get("boxes", "")),
    )
