"""The result of a roll, and the two ways to work it out."""

from collections.abc import Iterable
from dataclasses import dataclass

from oddice.base.display import Drawable
from oddice.base.messages import sentences, tr
from oddice.chance.dice import Roll, sides_of


@dataclass(frozen=True)
class Explanation(Drawable):
    dice: Roll

    @property
    def faces(self) -> range:
        return range(1, self.dice.sides + 1)

    @property
    def shown(self) -> tuple[int, ...]:
        """The faces that some die shows, each once."""
        return tuple(sorted(set(self.dice)))

    @property
    def missing(self) -> tuple[int, ...]:
        """The faces that no die shows."""
        return tuple(sorted(set(self.faces) - set(self.dice)))

    @property
    def result(self) -> int:
        return sum(self.missing)

    @property
    def method_1(self) -> str:
        """1 + 4 = 5."""
        if not self.missing:
            return tr("No face is missing: 0")
        if len(self.missing) == 1:
            return tr("Only {face} is missing", face=self.result)
        return f"{added(self.missing)} = {self.result}"

    @property
    def method_2(self) -> str:
        """21 − (2 + 3 + 5 + 6) = 5."""
        shown = f"({added(self.shown)})" if len(self.shown) > 1 else self.shown[0]
        return f"{sum(self.faces)} − {shown} = {self.result}"

    def describe(self) -> str:
        return sentences(
            self.dice.describe(),
            tr("Method 1, add the missing faces: {working}.", working=self.method_1),
            tr("Method 2, subtract the faces shown: {working}.", working=self.method_2),
        )

    def svg(self) -> str:
        from oddice.inverted.pictures import explanation_picture

        return explanation_picture(self)


def explain(dice: Iterable[int], sides: int | None = None) -> Explanation:
    """Both methods of scoring these `dice`, a list of faces, each with so many `sides`.

    Unless told, a `Roll` has its own sides, and other dice have 6.

    >>> from oddice import inverted
    >>> steps = inverted.explain([2, 3, 5, 5, 6])
    >>> steps.missing, steps.shown, steps.method_1
    ((1, 4), (2, 3, 5, 6), '1 + 4 = 5')
    """
    return Explanation(Roll(dice, sides_of(dice) if sides is None else sides))


def score(dice: Iterable[int], sides: int | None = None) -> int:
    """The sum of the faces that none of the `dice` shows. `sides` is as for `explain`.

    >>> from oddice import inverted
    >>> inverted.score([2, 3, 5, 5, 6])
    5
    """
    return explain(dice, sides).result


def added(numbers: Iterable[int]) -> str:
    return " + ".join(map(str, numbers))
