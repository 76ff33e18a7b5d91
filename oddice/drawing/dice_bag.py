"""A bag of Odicey's red and blue dice."""

from collections.abc import Sequence

from oddice.base.markup import Html
from oddice.base.messages import sentences, tr, trn
from oddice.chance.lab.faces import COLOURS
from oddice.drawing import canvas, things
from oddice.drawing.dice import Look, die_at, die_shape

RED, BLUE = COLOURS[:2]
_LOOKS: dict[str, Look] = {RED: "red", BLUE: "blue"}


def dice_bag(red: int, blue: int, taken: Sequence[str] = ()) -> Html:
    """Up to two dice that were `taken` lie beside it. Each die shows 1, as only colour counts."""
    # The same places however many are out, so that the dice keep their size.
    spots = things.spots_in_bag({RED: max(red + blue, 8)})[RED]
    inside = (
        things.placed(*spot, die_shape(1, _LOOKS[colour]))
        for spot, colour in zip(spots, [RED] * red + [BLUE] * blue, strict=False)
    )
    bag = things.placed(115 if taken else 200, 95, 184, things.bag({}), inside)
    beside = (
        [
            die_at(230, y - 30, 60, 1, _LOOKS[colour]),
            canvas.text(300, y + 7, colour, 22, text_anchor="start"),
        ]
        for colour, y in zip(taken, (130,) if len(taken) == 1 else (60, 135), strict=False)
    )
    words = sentences(
        trn("The bag has {n} red die.", "The bag has {n} red dice.", red),
        trn("It has {n} blue die.", "It has {n} blue dice.", blue),
        *(tr("Taken out: {colour}.", colour=colour) for colour in taken),
    )
    return canvas.picture(400, 190, words, bag, beside)
