"""Dice to roll, or to set by hand."""

from collections.abc import Callable, Iterable
from typing import Any

from oddice.base.errors import InvalidInput, whole
from oddice.base.markup import Child, h
from oddice.base.messages import sentences, tr, trc
from oddice.chance.dice import NUMBER_OF_DICE, Roll, Seed, generator, roll, sides_of
from oddice.drawing.dice import die
from oddice.inverted.odds.weighted_dice import Weight
from oddice.inverted.scoring import score

from ..controls.elements import box, die_button, main_button, note, pressed, tray, tumbling
from ..runtime.panel import Panel, on, say
from ..runtime.view import Trait, ValueView
from .lab_dice import fair, is_loaded, lowest_terms, one_die

MAX_DICE = 12


def _weights(sides: int, weights: Iterable[Weight] | None) -> tuple[Weight, ...]:
    even = fair(sides)
    given = even if weights is None else one_die(weights, len(even))
    lowest_terms(given)
    return given


def _possible(faces: Iterable[int], weights: tuple[Weight, ...]) -> Roll:
    sides = len(weights)
    if sides_of(faces, sides) != sides:
        raise InvalidInput(
            f"These dice have {sides} sides, but that roll is of dice with {sides_of(faces)}."
        )
    checked = Roll(faces, sides)
    whole(len(checked), NUMBER_OF_DICE, 1, MAX_DICE)
    if never := [face for face in checked if not weights[face - 1]]:
        raise InvalidInput(f"These dice can't show {never[0]}, as its weight is 0.")
    return checked


class DicePanel(Panel):
    """`dice` is how many to roll, or the faces to start with."""

    def __init__(
        self,
        dice: int | Iterable[int] = 5,
        seed: Seed = None,
        changed: Callable[[], None] = lambda: None,
        *,
        sides: int | None = None,
        weights: Iterable[Weight] | None = None,
    ) -> None:
        self._rng, self._changed = generator(seed), changed
        self._weights = _weights(sides_of(dice) if sides is None else sides, weights)
        faces = dice if isinstance(dice, Iterable) else self._thrown(dice)
        self._faces = _possible(faces, self._weights)
        self._throws = 0
        self._chosen: int | None = None

    @property
    def faces(self) -> Roll:
        return self._faces

    @faces.setter
    def faces(self, faces: Iterable[int]) -> None:
        if (checked := _possible(faces, self._weights)) != self._faces:
            self._show(checked)

    @property
    def sides(self) -> int:
        return len(self._weights)

    @sides.setter
    def sides(self, sides: int) -> None:
        if len(weights := fair(sides)) != self.sides:
            self._load(weights)

    @property
    def weights(self) -> tuple[Weight, ...]:
        return self._weights

    @weights.setter
    def weights(self, weights: Iterable[Weight] | None) -> None:
        if (given := _weights(self.sides, weights)) != self._weights:
            self._load(given)

    @property
    def result(self) -> int:
        return score(self._faces)

    @property
    def kind(self) -> str:
        """What the drawing of a die doesn't show."""
        return "" if self.sides == 6 else tr("Each die has {sides} sides.", sides=self.sides)

    def render(self) -> Child:
        return box(
            self.dice(),
            self.setter(),
            main_button(trc("button", "Roll"), on("click", self.roll)),
            look="felt",
        )

    def dice(self) -> Child:
        buttons = (
            die_button(
                tumbling(face, self._throws, numeral=self.sides > 6),
                on("click", self._choose, index),
                tr("Die {number} shows {face}. Change it", number=index + 1, face=face),
                aria_pressed=pressed(index == self._chosen),
            )
            for index, face in enumerate(self.faces)
        )
        return tray(buttons, tr("The dice"))

    def setter(self) -> Child:
        faces = (
            die_button(
                die(face, numeral=self.sides > 6),
                on("click", self._set, face),
                tr("Set to {face}", face=face),
            )
            for face in self._can_show
        )
        words = sentences(self.kind, tr("Tap a die to change its face."))
        inside = note(words) if self._chosen is None else list(faces)
        return h("div", inside, class_="od-setter")

    def roll(self) -> None:
        self._throws += 1
        self._show(self._thrown(len(self.faces)))

    @property
    def _can_show(self) -> list[int]:
        return [face for face, weight in enumerate(self._weights, 1) if weight]

    def _thrown(self, dice: int) -> Roll:
        dice = whole(dice, NUMBER_OF_DICE, 1, MAX_DICE)
        if not is_loaded(self._weights):
            return roll(dice, self.sides, self._rng)
        ways = lowest_terms(self._weights)
        chances = [way / sum(ways) for way in ways]
        return Roll(self._rng.choice(self.sides, dice, p=chances) + 1, self.sides)

    def _load(self, weights: tuple[Weight, ...]) -> None:
        """A die whose face is no longer possible is thrown again."""
        self._weights = weights
        faces = (face if face in self._can_show else self._thrown(1)[0] for face in self._faces)
        self._show(Roll(faces, self.sides))

    def _choose(self, index: int) -> None:
        self._chosen = None if index == self._chosen else index

    def _set(self, face: int) -> None:
        faces = (face if i == self._chosen else old for i, old in enumerate(self.faces))
        self._show(Roll(faces, self.sides))

    def _show(self, faces: Roll) -> None:
        self._faces, self._chosen = faces, None
        say(faces.describe())
        self._changed()


class Dice(ValueView[DicePanel]):
    """Dice to roll, or to set by tapping them.

    `dice` is how many to roll, up to 12, or the faces to start with. `seed` makes the rolls
    repeatable. Each die has up to 20 `sides`, and `weights` load it, as in `DiceLab`. Other
    keywords are traits, such as `layout`.

    >>> dice = Dice([2, 3, 5, 5, 6])
    >>> dice.observe(lambda change: print(change.new), "result")
    >>> dice.faces = [1, 1, 1, 2, 2]
    18
    >>> Dice(3, sides=8, weights=[0, 0, 0, 0, 0, 0, 0, 1]).result
    28
    """

    _main_trait, _natural_width = "faces", 20
    sides = Trait[int, int]("How many sides each die has. Changing it makes the dice fair.")
    weights = Trait[tuple[Weight, ...], Iterable[Weight] | None](
        "A number for each face. None makes the dice fair."
    )
    faces = Trait[Roll, Iterable[int]]("What the dice show.")
    result = Trait[int, int]("The sum of the faces that no die shows.", read_only=True)

    def __init__(
        self,
        dice: int | Iterable[int] = 5,
        seed: Seed = None,
        *,
        sides: int | None = None,
        weights: Iterable[Weight] | None = None,
        **kwargs: Any,
    ) -> None:
        if sides is None and "faces" in kwargs:
            sides = sides_of(kwargs["faces"])
        super().__init__(DicePanel(dice, seed, sides=sides, weights=weights), **kwargs)

    def roll(self) -> Roll:
        """Throw the dice, as the button does, and return their faces."""
        self._panel.roll()
        self.redraw()
        return self.faces
