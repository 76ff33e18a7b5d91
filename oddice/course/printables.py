"""Sheets for playing and recording with real dice."""

from collections.abc import Callable

from oddice.course.plan import THE_RULE, blanks
from oddice.drawing.markup import Child, h
from oddice.drawing.odicey import board_to_print
from oddice.inverted.card import GRANDMASTER, MASTER, group_name
from oddice.inverted.game import MAX_PLAYERS
from oddice.inverted.rules import BONUS, GROUPS
from oddice.odicey.sea import DICE_A_SIDE
from oddice.text.prose import prose


def score_card() -> Child:
    rows: list[Child] = ["Name"]
    for group in GROUPS:
        rows += [*group, h("strong", f"All of {group_name(group)}: +{BONUS}")]
    return [
        prose(THE_RULE),
        blanks(
            ["Box", *(f"Player {n + 1}" for n in range(MAX_PLAYERS))], [*rows, h("strong", "Total")]
        ),
        h(
            "p",
            f"Roll up to three times. Score an open box, or cross one out. {MASTER} makes an"
            f" Inverted Master, and {GRANDMASTER} a Grandmaster.",
        ),
    ]


def board() -> Child:
    return [
        h("figure", board_to_print(), class_="od-figure od-full"),
        h(
            "p",
            f"Each side needs {DICE_A_SIDE} dice of its colour, kept beside the sea in its port."
            " Zeus’ die is white. Five in a line win if they are all alike or in order, whatever"
            " their colours.",
        ),
    ]


def roll_record() -> Child:
    return [
        prose(THE_RULE),
        h("p", "Name:", class_="od-answer-line"),
        blanks(["Roll", *(f"Die {n}" for n in range(1, 6)), "Result"], range(1, 26)),
    ]


SHEETS: dict[str, tuple[str, Callable[[], Child]]] = {
    "print/score-card": ("Score card to print", score_card),
    "print/board": ("Odicey board to print", board),
    "print/rolls": ("Sheet for recording rolls", roll_record),
}
