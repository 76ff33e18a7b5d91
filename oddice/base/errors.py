"""Every refusal is a ValueError whose message is fit to show to a student."""

from __future__ import annotations

import operator
from typing import Any

from oddice.base.messages import tr


class OddiceError(ValueError):
    """Something oddice was given cannot be used. Every other error of ours is a kind of this one.

    >>> import oddice
    >>> try:
    ...     oddice.die(0)
    ... except oddice.OddiceError as error:
    ...     print(error)
    The number of sides must be a whole number from 1 to 100,000, not 0.
    """

    def __str__(self) -> str:
        # A message is handed on as it is, so that a page can still show it in its own language.
        words = self.args[0] if len(self.args) == 1 else None
        return words if isinstance(words, str) else super().__str__()


class InvalidInput(OddiceError):
    """Dice, names, a card, a position or a file that make no sense.

    >>> from oddice import inverted
    >>> inverted.score([2, 7])
    Traceback (most recent call last):
    oddice.base.errors.InvalidInput: A face must be a whole number from 1 to 6, not 7.
    """


class IllegalMove(OddiceError):
    """A move that the rules do not allow now.

    >>> from oddice import inverted
    >>> inverted.Game(["Ada"]).play("score")
    Traceback (most recent call last):
    oddice.base.errors.IllegalMove: Ada can't score now, and must first roll 5 dice.
    """


class InvalidSave(OddiceError):
    """A saved game that cannot be opened.

    >>> import oddice
    >>> oddice.load_game("[]")
    Traceback (most recent call last):
    oddice.base.errors.InvalidSave: This file is not a game saved by oddice.
    """


def quote(value: object, limit: int = 40) -> str:
    """A user's value as a message shows it: in quotes if it is text, and never long."""
    if isinstance(value, int) and value.bit_length() > 128:
        return tr("a huge number")
    text = str(value)
    text = text if len(text) <= limit else text[: limit - 1] + "…"
    return tr('"{text}"', text=text) if isinstance(value, str) else text


def whole(value: Any, what: str, least: int, most: int) -> int:
    """The value as an int, or a refusal that begins with `what`."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or not least <= number <= most:
        raise InvalidInput(
            # Translators: {what} is a singular subject, such as "The number of dice".
            tr(
                "{what} must be a whole number from {least} to {most}, not {value}.",
                what=what,
                least=least,
                most=most,
                value=quote(value),
            )
        )
    return number
