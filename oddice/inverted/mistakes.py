"""Replies to a wrong result, aimed at the mistake that would produce it."""

from collections.abc import Iterable

from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.inverted.scoring import added, explain


def mistakes(dice: Iterable[int]) -> dict[int, str]:
    """Each typical wrong result for these dice, with the reply to it."""
    steps = explain(dice)
    faces, shown, missing = steps.dice, steps.shown, steps.missing
    total = sum(steps.faces)
    repeats = [face for face in shown if faces.count(face) > 1]
    twice = tr(
        "You may have counted the {faces} more than once. A face counts only once.",
        faces=listed(repeats),
    )
    halfway = tr(
        "{sum} is what the dice show. Now take that away from {total}.",
        sum=added(shown),
        total=total,
    )
    left_out = tr("You may have left out a missing face. Check all six, 1 to 6.")
    if faces.sides != 6:
        left_out = tr("You may have left out a missing face. Check 1 to {last}.", last=faces.sides)
    guesses = [
        (sum(faces), tr("That is the sum of the dice. Add the faces that you can’t see instead.")),
        (total - sum(faces), twice),
        (sum(shown), halfway),
        *((steps.result - face, twice) for face in repeats),
        *((steps.result - face, left_out) for face in missing if len(missing) > 1),
        (len(missing), tr("That is how many faces are missing. Now add those faces together.")),
    ]
    # The first mistake listed for a number is the likeliest.
    return {number: words for number, words in reversed(guesses) if number != steps.result}


def reply(dice: Iterable[int], answer: int) -> str | None:
    """What to tell someone who gave this result; None if it is right."""
    steps = explain(dice)
    if answer == steps.result:
        return None
    not_quite = tr(
        "Not quite. Go through the faces from 1 to {last}, and add each one that no die shows.",
        last=steps.dice.sides,
    )
    return mistakes(steps.dice).get(answer, not_quite)
