"""Checks on the text and the rolls that a room is sent."""

import re
from typing import Any

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr
from oddice.chance.dice import Roll
from oddice.inverted.rules import DICE
from oddice.inverted.scoring import score

_RESULT = tr("A result")


def check_text(value: Any, what: str, most: int) -> str:
    if not isinstance(value, str) or len(value) > most or re.search("[\0\ud800-\udfff]", value):
        # Translators: {what} is such as "A nickname".
        words = tr("{what} must be plain text of at most {most} characters.", what=what, most=most)
        raise InvalidInput(words)
    return value


def check_roll(roll: Any) -> tuple[str, int]:
    """Five faces, or just a result, as the faces in one word and the result."""
    if not isinstance(roll, list):
        return "", whole(roll, _RESULT, 1, 20)
    if len(roll) != DICE:
        raise InvalidInput(tr("A roll is five dice, not {roll}.", roll=quote(roll)))
    return "".join(map(str, Roll(roll))), score(roll)
