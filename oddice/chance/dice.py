"""Dice as values: checking, reading and rolling them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Self, TypeAlias

import numpy as np

from oddice.base.display import Drawable
from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr
from oddice.base.words import listed

Seed: TypeAlias = "np.random.Generator | int | None"

FACES = range(1, 7)
MAX_SIDES = 1000
MAX_DICE = 10_000
_LONGEST_TEXT = 1000

NUMBER_OF_DICE = tr("The number of dice")
NUMBER_OF_SIDES = tr("The number of sides")
_A_FACE = tr("A face")

_seeds: ContextVar[np.random.SeedSequence | None] = ContextVar("seeds", default=None)


@contextmanager
def seeded_by(seeds: np.random.SeedSequence) -> Iterator[None]:
    """Meanwhile, on this thread, whatever is given no seed takes the next of these."""
    token = _seeds.set(seeds)
    try:
        yield
    finally:
        _seeds.reset(token)


def generator(seed: Seed, *mix: int) -> np.random.Generator:
    """The generator itself, or a new one from a seed mixed with `mix`."""
    if seed is None and (seeds := _seeds.get()):
        return np.random.default_rng(seeds.spawn(1)[0])
    if seed is None or isinstance(seed, np.random.Generator):
        return np.random.default_rng(seed)
    if isinstance(seed, bool) or not isinstance(seed, int | np.integer) or seed < 0:
        raise InvalidInput(
            f"A seed is a whole number, 0 or more, or a NumPy Generator, not {quote(seed)}."
        )
    return np.random.default_rng([int(seed), *mix] if mix else int(seed))


class Roll(Drawable, tuple[int, ...]):
    """The `faces` that some dice show, each with so many `sides`: a tuple that draws itself.

    >>> import oddice
    >>> oddice.Roll([2, 3, 5]).describe()
    'Dice showing 2, 3 and 5.'
    """

    sides: int

    def __new__(cls, faces: Iterable[int], sides: int = 6) -> Self:
        sides = whole(sides, NUMBER_OF_SIDES, 1, MAX_SIDES)
        if isinstance(faces, str | bytes) or not isinstance(faces, Iterable):
            raise InvalidInput(f"Give dice as a list such as [2, 3, 5, 5, 6], not {quote(faces)}.")
        roll = super().__new__(cls, [whole(face, _A_FACE, 1, sides) for face in faces])
        if not roll:
            raise InvalidInput(tr("There are no dice. Give at least one face."))
        roll.sides = sides
        return roll

    def __getnewargs__(self) -> tuple[tuple[int, ...], int]:
        return tuple(self), self.sides

    @classmethod
    def parse(cls, text: str) -> Self:
        """Six-sided dice from `text` as people type it: `2 3 5`, `2,3,5` or `235`.

        >>> import oddice
        >>> oddice.Roll.parse("235")
        (2, 3, 5)
        """
        if not isinstance(text, str):
            raise InvalidInput(f'Give the dice as text such as "2 3 5", not {quote(text)}.')
        if len(text) > _LONGEST_TEXT:
            raise InvalidInput(tr("Typed dice take at most {most} characters.", most=_LONGEST_TEXT))
        words = [word for word in re.split(r"[\s,;]+", text) if word]
        if len(words) == 1 and words[0].isdecimal():
            words = list(words[0])
        for word in words:
            if not word.isdecimal():
                raise InvalidInput(
                    tr("{word} is not a face. Use the numbers 1 to 6.", word=quote(word))
                )
        return cls(int(word) for word in words)

    def describe(self) -> str:
        if len(self) == 1:
            return tr("A die showing {face}.", face=self[0])
        return tr("Dice showing {faces}.", faces=listed(self))

    def svg(self) -> str:
        from oddice.drawing.dice import roll_picture

        return roll_picture(self, self.describe(), self.sides)


def sides_of(faces: object, otherwise: int = 6) -> int:
    """A `Roll` knows its sides, but a list of faces doesn't."""
    return faces.sides if isinstance(faces, Roll) else otherwise


def roll(dice: int = 5, sides: int = 6, seed: Seed = None) -> Roll:
    """Throw so many fair `dice`, each with so many `sides`.

    `seed` is a whole number, which makes the outcome repeatable, or a NumPy Generator.

    >>> import oddice
    >>> oddice.roll(3, seed=1)
    (3, 4, 5)
    """
    dice = whole(dice, NUMBER_OF_DICE, 1, MAX_DICE)
    sides = whole(sides, NUMBER_OF_SIDES, 1, MAX_SIDES)
    return Roll(generator(seed).integers(1, sides + 1, dice).tolist(), sides)
