"""Dice to roll, or to set by hand."""

from collections.abc import Callable, Iterable
from typing import Any

from oddice.base.errors import whole
from oddice.base.markup import Child, h
from oddice.base.messages import tr, trc
from oddice.chance.dice import FACES, NUMBER_OF_DICE, Roll, Seed, generator, roll
from oddice.drawing.dice import die
from oddice.inverted.scoring import score

from ..controls.elements import box, die_button, main_button, note, pressed, tray, tumbling
from ..runtime.panel import Panel, on, say
from ..runtime.view import Trait, ValueView

MAX_DICE = 12


def _few(faces: Iterable[int]) -> Roll:
    checked = Roll(faces)
    whole(len(checked), NUMBER_OF_DICE, 1, MAX_DICE)
    return checked


class DicePanel(Panel):
    """`dice` is how many to roll, or the faces to start with."""

    def __init__(
        self,
        dice: int | Iterable[int] = 5,
        seed: Seed = None,
        changed: Callable[[], None] = lambda: None,
    ) -> None:
        self._rng, self._changed = generator(seed), changed
        self._faces = _few(dice if isinstance(dice, Iterable) else roll(dice, seed=self._rng))
        self._throws = 0
        self._chosen: int | None = None

    @property
    def faces(self) -> Roll:
        return self._faces

    @faces.setter
    def faces(self, faces: Iterable[int]) -> None:
        if (checked := _few(faces)) != self._faces:
            self._show(checked)

    @property
    def result(self) -> int:
        return score(self._faces)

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
                tumbling(face, self._throws),
                on("click", self._choose, index),
                tr("Die {number} shows {face}. Change it", number=index + 1, face=face),
                aria_pressed=pressed(index == self._chosen),
            )
            for index, face in enumerate(self.faces)
        )
        return tray(buttons, tr("The dice"))

    def setter(self) -> Child:
        faces = (
            die_button(die(face), on("click", self._set, face), tr("Set to {face}", face=face))
            for face in FACES
        )
        inside = note(tr("Tap a die to change its face.")) if self._chosen is None else list(faces)
        return h("div", inside, class_="od-setter")

    def roll(self) -> None:
        self._throws += 1
        self._show(roll(len(self.faces), seed=self._rng))

    def _choose(self, index: int) -> None:
        self._chosen = None if index == self._chosen else index

    def _set(self, face: int) -> None:
        self._show(Roll(face if i == self._chosen else old for i, old in enumerate(self.faces)))

    def _show(self, faces: Roll) -> None:
        self._faces, self._chosen = faces, None
        say(faces.describe())
        self._changed()


class Dice(ValueView[DicePanel]):
    """Dice to roll, or to set by tapping them.

    `dice` is how many to roll, up to 12, or the faces to start with. `seed` makes the rolls
    repeatable. Other keywords are traits, such as `layout`.

    >>> dice = Dice([2, 3, 5, 5, 6])
    >>> dice.observe(lambda change: print(change.new), "result")
    >>> dice.faces = [1, 1, 1, 2, 2]
    18
    """

    _main_trait, _natural_width = "faces", 20
    faces = Trait[Roll, Iterable[int]]("What the dice show.")
    result = Trait[int, int]("The sum of the faces that no die shows.", read_only=True)

    def __init__(self, dice: int | Iterable[int] = 5, seed: Seed = None, **kwargs: Any) -> None:
        super().__init__(DicePanel(dice, seed), **kwargs)

    def roll(self) -> Roll:
        """Throw the dice, as the button does, and return their faces."""
        self._panel.roll()
        self.redraw()
        return self.faces
