"""The sea as buttons, with a port on either side."""

from collections.abc import Callable
from typing import NamedTuple

from oddice.drawing.dice import die
from oddice.drawing.markup import Child, Html, h
from oddice.drawing.odicey import look
from oddice.odicey.sea import COLUMNS, ROWS, SIDE_NAMES, Die, Sea

from ..common.controls import Action, pressable, pressed


class Cell(NamedTuple):
    action: Action = None
    looks: str = ""
    chosen: bool | None = None
    label: str = ""
    spoken: str = ""


def piece(shown: Die) -> Html:
    return die(shown.value, look(shown.colour))


def sea_board(sea: Sea, cell: Callable[[str], Cell]) -> Html:
    def one(name: str) -> Html:
        state, there = cell(name), sea.get(name)
        spoken = there.name if there else "empty"
        if state.spoken:
            spoken = f"{spoken}, {state.spoken}"
        return pressable(
            [
                there and piece(there),
                state.label and h("span", state.label, class_="od-cell-label"),
            ],
            state.action,
            class_=["od-cell", *(f"od-{name}" for name in state.looks.split())],
            aria_label=f"{name}: {spoken}",
            aria_pressed=None if state.chosen is None else pressed(state.chosen),
            data_cell=name,
            data_once=True,
        )

    def edge(text: str) -> Html:
        return h("span", text, class_="od-edge", aria_hidden="true")

    rows: Child = ([edge(row), (one(column + row) for column in COLUMNS)] for row in ROWS)
    return h(
        "div",
        edge(""),
        map(edge, COLUMNS),
        rows,
        class_="od-sea",
        data_arrows=len(COLUMNS),
        role="group",
        aria_label="The sea",
    )


def port(side: str, count: int, team: str, action: Action, taken: int, active: bool) -> Html:
    dice = h("span", (h("i") for _ in range(count)), class_="od-fleet", aria_hidden="true")
    if taken:
        words = f"{SIDE_NAMES[side]} port: {count}, {taken} picked"
    else:
        words = f"{SIDE_NAMES[side]} port: {count}"
    looks = ["od-port", f"od-{side}", active and "od-active"]
    return pressable(
        [h("bdi", team), dice, h("span", words, class_="od-note")], action, class_=looks
    )
