"""What a student sends to a room."""

import re
from typing import Any, NamedTuple

from oddice.dice import Roll, whole
from oddice.errors import InvalidInput, quote
from oddice.inverted.rules import DICE
from oddice.inverted.scoring import score
from oddice.rooms import limits
from oddice.text.messages import tr

KINDS = ("step", "prediction", "answer", "game", "sample")
LONGEST_LABEL = 100
_LABEL, _ANSWER, _RESULT = tr("A label"), tr("An answer"), tr("A result")


class Entry(NamedTuple):
    """A later entry with the same lesson, kind and label replaces this one.

    `detail` is the reply to a first, mistaken answer, the heights of a drawn prediction, or the
    titles of a lesson's steps.
    """

    lesson: str
    kind: str
    label: str
    prompt: str = ""
    first: str = ""
    text: str = ""
    outcome: str = ""
    detail: str = ""
    more: str = ""

    def fitted(self) -> list[str]:
        """Its fields, cut to what a room takes."""
        return [text[: limits.TEXT] for text in self]


COLUMNS = Entry._fields[:8]
"""The fields that an export shows, and that oddice 0.1.0 sends and reads."""


def check_text(value: Any, what: str, most: int) -> str:
    if not isinstance(value, str) or len(value) > most or re.search("[\0\ud800-\udfff]", value):
        # Translators: {what} is such as "A nickname".
        words = tr("{what} must be plain text of at most {most} characters.", what=what, most=most)
        raise InvalidInput(words)
    return value


def check_entry(fields: Any) -> Entry:
    sizes = len(COLUMNS), len(Entry._fields)
    if not isinstance(fields, list) or len(fields) not in sizes or fields[1] not in KINDS:
        raise InvalidInput(tr("That is not an entry that a room takes."))
    keys = [check_text(value, _LABEL, LONGEST_LABEL) for value in fields[:3]]
    return Entry(*keys, *(check_text(value, _ANSWER, limits.TEXT) for value in fields[3:]))


def check_roll(roll: Any) -> tuple[str, int]:
    """Five faces, or just a result, as the faces in one word and the result."""
    if not isinstance(roll, list):
        return "", whole(roll, _RESULT, 1, 20)
    if len(roll) != DICE:
        raise InvalidInput(tr("A roll is five dice, not {roll}.", roll=quote(roll)))
    return "".join(map(str, Roll(roll))), score(roll)
