"""Choosing the rules: a form for the adviser, and a chooser for the set-up screen."""

from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from oddice.base.markup import Child, h
from oddice.base.messages import tr
from oddice.base.numbers import read_whole_number
from oddice.base.words import listed
from oddice.chance.dice import NUMBER_OF_DICE
from oddice.inverted.card import Card, group_name
from oddice.inverted.rules import (
    BOXES,
    DICE_ALLOWED,
    HOUSE_RULES,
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
from oddice.inverted.solver import solutions, storage

from ..controls.elements import (
    field,
    form,
    note,
    number_menu,
    pressable,
    pressed,
    row,
    select,
    stack,
    submit,
    toggle,
    verdict,
)
from ..runtime.panel import Fields, on
from .help import OUT_OF_REACH

NAMED = {"published": PUBLISHED, "quick": QUICK, "sprint": SPRINT}
_HOUSE = "house"
_NUMBERS = {
    "dice": (NUMBER_OF_DICE, DICE_ALLOWED),
    "rolls": (NUMBER_OF_ROLLS, ROLLS_ALLOWED),
    "bonus": (THE_BONUS, range(MAX_BONUS + 1)),
}
_BONUSES = (0, 10, 20, 25, 30, 40, 50, 75, 100, 150, 200)


def rules_form(rules: Rules, choose: Callable[[Rules], None], typed: Callable[..., None]) -> Child:
    """`choose` gets a named game's rules, and `typed` the fields, which `rules_from` reads."""
    named = (toggle(one.name, one == rules, on("click", choose, one)) for one in NAMED.values())
    own = form(
        on("submit", typed),
        number_menu(tr("Dice"), DICE_ALLOWED, rules.dice, name="dice_count"),
        number_menu(tr("Rolls a turn"), ROLLS_ALLOWED, rules.rolls, name="rolls"),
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
    return Rules(
        dice=_number("dice", fields.get("dice_count", "")),
        rolls=_number("rolls", fields.get("rolls", "")),
        bonus=_number("bonus", fields.get("bonus", "")),
        boxes=read_boxes(fields.get("boxes", "")),
    )


def _number(rule: str, text: str) -> int:
    what, allowed = _NUMBERS[rule]
    return read_whole_number(text, what, allowed[0], allowed[-1])


def emblem(rules: Rules) -> Child:
    """The twenty boxes, with those of this card filled in."""
    boxes = (h("i", class_=number in rules.boxes and "od-scored") for number in BOXES)
    return h("div", boxes, class_="od-card-emblem", aria_hidden="true")


class RulesChooser:
    """The published game, one of ours, or house rules that start from any of them."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self._is_house = rules not in NAMED.values()
        self._first = rules, self._is_house

    def snapshot(self) -> Any:
        is_untouched = (self.rules, self._is_house) == self._first
        return None if is_untouched else [asdict(self.rules), self._is_house]

    def restore(self, saved: Any) -> None:
        self.rules = Rules(**saved[0])
        self._is_house = bool(saved[1]) or self.rules not in NAMED.values()

    def menu(self) -> Child:
        names = {key: rules.name for key, rules in NAMED.items()} | {_HOUSE: tr("House rules…")}
        keys = {rules: key for key, rules in NAMED.items()}
        chosen = _HOUSE if self._is_house else keys[self.rules]
        return select(tr("Rules"), names, chosen, **on("change", self._choose))

    def details(self) -> Child:
        if not self._is_house:
            return not self.rules.is_published and note(self.rules.describe(), ".")
        rules = self.rules
        bonuses = sorted({*_BONUSES, rules.bonus})
        menus = row(
            number_menu(tr("Dice"), DICE_ALLOWED, rules.dice, **on("change", self._set, "dice")),
            number_menu(
                tr("Rolls"), ROLLS_ALLOWED, rules.rolls, **on("change", self._set, "rolls")
            ),
            number_menu(tr("Bonus"), bonuses, rules.bonus, **on("change", self._set, "bonus")),
        )
        boxes = (
            pressable(
                number,
                on("click", self._toggle_box, number),
                class_="od-score-box",
                aria_label=tr("Box {box} on the card", box=number),
                aria_pressed=pressed(number in rules.boxes),
            )
            for number in BOXES
        )
        return stack(
            menus,
            note(tr("Tap a box to take it off the card, or to put it back. Each box is a round.")),
            h("div", boxes, class_="od-boxes"),
            h("p", h("strong", rules.describe(), ".")),
            map(note, _surprises(rules)),
            _table_needed(rules),
            look="house-rules",
            role="group",
            aria_label=HOUSE_RULES,
        )

    def _choose(self, key: str) -> None:
        self.rules, self._is_house = NAMED.get(key, self.rules), key not in NAMED

    def _set(self, rule: str, text: str) -> None:
        change: dict[str, Any] = {rule: _number(rule, text)}
        self.rules = replace(self.rules, **change)

    def _toggle_box(self, number: int) -> None:
        self.rules = replace(self.rules, boxes=tuple({*self.rules.boxes} ^ {number}))


def _surprises(rules: Rules) -> list[str]:
    surprises: list[str] = []
    if rules.bonus and not rules.groups:
        groups = listed(map(group_name, PUBLISHED.groups), "or")
        surprises.append(tr("A bonus needs a whole group on the card: {groups}.", groups=groups))
    if rules.dice == 4 and rules.boxes[0] < 3:
        surprises.append(OUT_OF_REACH)
    return surprises


def _table_needed(rules: Rules) -> Child:
    try:
        if solutions.building("points", Card(rules=rules)) is None:
            return note(tr("Hints and the computer players are ready for these rules."))
    except storage.TableUnavailable as error:
        return verdict(None, str(error))
    return note(
        tr(
            "These rules need a table to be built before hints, the review and the best computer"
            " players work. You can play meanwhile."
        )
    )
