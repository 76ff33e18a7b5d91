"""Sheets for playing and recording with real dice."""

from collections.abc import Callable
from typing import NamedTuple

from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc
from oddice.course.plan import THE_RULE, blanks
from oddice.drawing.prose import prose
from oddice.inverted.card import GRANDMASTER, MASTER, group_name
from oddice.inverted.game import MAX_PLAYERS
from oddice.inverted.players import guides
from oddice.inverted.rules import BONUS, GROUPS
from oddice.odicey.pictures import board_to_print
from oddice.odicey.sea import DICE_A_SIDE


def score_card() -> Child:
    rows: list[Child] = [tr("Name")]
    for group in GROUPS:
        bonus = tr("All of {boxes}: +{bonus}", boxes=group_name(group), bonus=BONUS)
        rows += [*group, h("strong", bonus)]
    return [
        prose(THE_RULE),
        blanks(
            [tr("Box"), *(tr("Player {n}", n=n + 1) for n in range(MAX_PLAYERS))],
            [*rows, h("strong", tr("Total"))],
        ),
        h(
            "p",
            tr(
                "Roll up to three times. Score an open box, or cross one out. {master} makes an"
                " Inverted Master, and {grandmaster} a Grandmaster.",
                master=MASTER,
                grandmaster=GRANDMASTER,
            ),
        ),
    ]


def board() -> Child:
    return [
        h("figure", board_to_print(), class_="od-figure od-full"),
        h(
            "p",
            tr(
                "Each side needs {count} dice of its colour, kept beside the sea in its port."
                " Zeus’ die is white. Five in a line win if they are all alike or in order,"
                " whatever their colours.",
                count=DICE_A_SIDE,
            ),
        ),
    ]


def roll_record() -> Child:
    dice = (tr("Die {n}", n=n) for n in range(1, 6))
    return [
        prose(THE_RULE),
        h("p", tr("Name:"), class_="od-answer-line"),
        blanks([trc("column of numbered rolls", "Roll"), *dice, tr("Result")], range(1, 26)),
    ]


class Sheet(NamedTuple):
    link_words: str
    heading: str
    draw: Callable[[], Child]


_ROLLS = tr("Sheet for recording rolls")
SHEETS = {
    "print/score-card": Sheet(tr("Score card to print"), tr("Score card"), score_card),
    "print/guide": Sheet(guides.TITLE, guides.TITLE, guides.page),
    "print/board": Sheet(tr("Odicey board to print"), tr("Odicey board"), board),
    "print/rolls": Sheet(_ROLLS, _ROLLS, roll_record),
}
"""By their routes."""
