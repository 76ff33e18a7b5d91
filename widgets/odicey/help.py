"""How to play Odicey."""

from oddice.base.markup import Html, Redrawn, h
from oddice.base.messages import tr
from oddice.drawing.prose import inline
from oddice.odicey.emblems import Emblem, emblem
from oddice.odicey.sea import DICE

from .board import piece


def _rule(dice: str, words: str, god: Emblem | None = None) -> Html:
    pictures = (piece(DICE[word]) if word in DICE else h("b", word) for word in dice.split())
    faces = h("span", god and emblem(god), pictures, class_="od-faces", aria_hidden="true")
    return h("li", faces, h("p", inline(words)))


def _rules() -> Html:
    return h(
        "ul",
        _rule(
            "r2 b3 b4 w5 r6",
            tr(
                "**Win** by completing a row, a column or a long diagonal: five dice all "
                "alike, or in order like these, either way round. Colours don’t matter."
            ),
        ),
        _rule(
            "r3 r5 w4",
            tr(
                "**To start,** Red rolls two dice and the white **Zeus’ die**, and puts them "
                "on the sea. Blue then plays two dice from its port. Red dice are square and "
                "blue ones are round."
            ),
        ),
        _rule(
            "r1 r6 → r4 r2",
            tr(
                "**On your turn,** pick two of your dice, from your port or from the sea. Roll "
                "them, then put each on an empty cell."
            ),
        ),
        _rule(
            "w4 → b4",
            tr("**Zeus’ favour.** You may also pick their dice that match Zeus’ die."),
            "zeus",
        ),
        _rule(
            "r3 ⇄ b3",
            tr(
                "**Hermes’ trick.** A die may take the place of another of the same value. "
                "Then you place that one too."
            ),
            "hermes",
        ),
        _rule(
            "r2 r2 ≠ w4",
            tr(
                "**Athena’s Aegis.** A double earns another turn. You may use it to send two "
                "of their dice home instead, or decline it."
            ),
            "athena",
        ),
        _rule(
            "r4 r4 = w4",
            tr(
                "**Zeus’ Aegis.** If the double matches Zeus’ die, there is no sending home, "
                "but you may pick any two dice on the sea, even Zeus’ own."
            ),
            "zeus",
        ),
        class_="od-rules",
    )


RULES = Redrawn(_rules)
