"""The two methods side by side, and practice at them."""

import math
from collections.abc import Iterable
from functools import partial
from typing import Any

from oddice.base.errors import whole
from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr, trc
from oddice.base.numbers import read_whole_number
from oddice.base.words import listed
from oddice.chance.dice import Roll, Seed, sides_of
from oddice.drawing.dice import die
from oddice.inverted.mistakes import reply
from oddice.inverted.odds.weighted_dice import Weight
from oddice.inverted.scoring import Explanation, added, explain, score

from ..controls.elements import (
    box,
    button,
    field,
    form,
    note,
    prompt,
    row,
    submit,
    toggle,
    tray,
    tumbling,
    verdict,
)
from ..runtime.panel import Fields, Panel, on, say
from ..runtime.view import Trait, ValueView
from .dice import DicePanel
from .lab_dice import is_loaded

LAST_STEP = 3

_RIGHT = tr("Right!")
_ROLL = trc("button", "Roll")


def _captions(steps: Explanation, step: int) -> tuple[str, str]:
    """What to say under each method's dice."""
    if step == 0:
        is_usual = steps.dice.sides == 6
        faces = tr("Here are all six faces.") if is_usual else tr("Here are all the faces.")
        return faces, tr("Here are the dice, in order.")
    if step == 1:
        repeats = len(steps.dice) > len(steps.shown)
        first = (
            tr("No die shows {faces}.", faces=listed(steps.missing, "or"))
            if steps.missing
            else tr("Every face shows.")
        )
        second = tr("A repeat counts only once.") if repeats else tr("No face is repeated.")
        return first, second
    if step == 2:
        missing, shown = added(steps.missing) or trc("faces", "none"), added(steps.shown)
        if len(steps.shown) > 1:
            shown = f"{shown} = {sum(steps.shown)}"
        return (
            tr("Add the missing faces: {sum}", sum=missing),
            tr("Add the faces: {sum}", sum=shown),
        )
    return steps.method_1, steps.method_2


def methods(steps: Explanation, step: int = LAST_STEP) -> Html:
    dice, sides, total = sorted(steps.dice), steps.dice.sides, sum(steps.faces)
    drawn = partial(die, numeral=sides > 6)
    if step == 0:
        first = [drawn(face) for face in steps.faces]
        second = [drawn(face) for face in dice]
    else:
        first = [drawn(face, "missing" if face in steps.missing else "dim") for face in steps.faces]
        second = [
            drawn(face, "dim" if face in dice[:i] else "plain") for i, face in enumerate(dice)
        ]
    titles = (tr("Method 1: add what is missing"), tr("Method 2: take from {total}", total=total))
    reasons = (
        tr("A face is missing if no die shows it."),
        tr("All six faces make {sum} = {total}.", sum=added(steps.faces), total=total)
        if sides == 6
        else tr("The faces from 1 to {last} add up to {total}.", last=sides, total=total),
    )
    boxes = (
        box(
            h("div", h("p", h("strong", title)), note(why)),
            h("div", faces, class_=["od-faces", sides > 8 and "od-many-faces"]),
            h("p", words, class_=["od-working", step == LAST_STEP and "od-sum"]),
        )
        for title, why, faces, words in zip(
            titles, reasons, (first, second), _captions(steps, step), strict=True
        )
    )
    return h("div", boxes, class_="od-methods")


def _result_is(result: int) -> str:
    return tr("The result is {result}.", result=result)


def result_form(action: dict[str, object], key: object) -> Html:
    entry = field(tr("The result is"), "result", inputmode="numeric", size=4)
    return form(action, entry, submit(tr("Check")), key=key)


def _typed_result(dice: Iterable[int], fields: Fields) -> int:
    most = 99 if sides_of(dice) <= 6 else 999
    return read_whole_number(fields.get("result", ""), tr("The result"), -most, most)


def check_result(dice: Iterable[int], fields: Fields) -> str | None:
    words = reply(dice, _typed_result(dice, fields))
    say(words or _RIGHT)
    return words


class MethodsPanel(Panel):
    def __init__(
        self, dice: int | Iterable[int] = 5, seed: Seed = None, sides: int | None = None
    ) -> None:
        self.dice = DicePanel(dice, seed, self._changed, sides=sides)
        self._step = LAST_STEP

    def render(self) -> Child:
        steps, done = explain(self.dice.faces), self._step == LAST_STEP
        roll, step = on("click", self.dice.roll), on("click", self._next)
        return [
            box(
                prompt(_result_is(steps.result) if done else tr("What do these dice make?")),
                self.dice.dice(),
                self.dice.setter(),
                row(
                    button(_ROLL if done else tr("Next step"), roll if done else step, "main"),
                    button(tr("Step by step") if done else _ROLL, step if done else roll),
                ),
                look="felt",
            ),
            methods(steps, self._step),
        ]

    def snapshot(self) -> Any:
        return [list(self.dice.faces), self._step]

    def restore(self, saved: Any) -> None:
        self.dice.faces, step = saved or (self.dice.faces, LAST_STEP)
        self._step = whole(step, tr("The step"), 0, LAST_STEP)

    def _next(self) -> None:
        self._step = (self._step + 1) % (LAST_STEP + 1)
        first, second = _captions(explain(self.dice.faces), self._step)
        say(tr("Method 1. {first} Method 2. {second}", first=first, second=second))

    def _changed(self) -> None:
        self._step = LAST_STEP if self._step == LAST_STEP else 0
        if self._step:
            say(_result_is(score(self.dice.faces)))


class PracticePanel(Panel):
    """Once `enough` are right, the next roll is no longer the main thing to do."""

    allows_hints = True
    """A lesson turns it off while its teacher has locked the hints."""

    def __init__(
        self, dice: int = 5, seed: Seed = None, enough: float = math.inf, sides: int = 6
    ) -> None:
        self.dice, self._enough = DicePanel(dice, seed, self._ask, sides=sides), enough
        self.right = 0
        self._rolls = 0
        self._typed: int | None = None
        self._shown = False

    def render(self) -> Child:
        faces, next_roll = self.dice.faces, on("click", self.dice.roll)
        if self._shown:
            words, look = _result_is(score(faces)), "main" if self.right < self._enough else ""
            answer = row(button(tr("Next roll"), next_roll, look, data_once=True))
            help_: Child = self.allows_hints and methods(explain(faces))
        else:
            words = tr("Add the faces that no die shows.")
            answer = result_form(on("submit", self._answer), f"{list(faces)} {self.right}")
            help_ = row(
                button(tr("Show me"), on("click", self._show))
                if self.allows_hints
                else button(tr("Next roll"), next_roll, data_once=True)
            )
        thrown = (tumbling(face, self._rolls, numeral=faces.sides > 6) for face in faces)
        dice = tray(thrown, faces.describe())
        tally = note(tr("Right so far: {count}", count=self.right))
        return [
            box(
                prompt(words),
                dice,
                self.dice.kind and note(self.dice.kind),
                answer,
                tally,
                look="felt",
            ),
            self._typed is not None and verdict(self._shown, reply(faces, self._typed) or _RIGHT),
            help_,
        ]

    def snapshot(self) -> Any:
        return [list(self.dice.faces), self.right, self._shown, self._typed]

    def restore(self, saved: Any) -> None:
        self.dice.faces, right, shown, typed = saved or (self.dice.faces, 0, False, None)
        self.right = whole(right, tr("The score"), 0, 10**6)
        self._shown, self._typed = bool(shown), typed if type(typed) is int else None

    def _answer(self, fields: Fields) -> None:
        self._shown = not check_result(self.dice.faces, fields)
        self._typed = _typed_result(self.dice.faces, fields)
        if self._shown:
            self.right += 1

    def _show(self) -> None:
        self._typed, self._shown = None, True

    def _ask(self) -> None:
        self._typed, self._shown, self._rolls = None, False, self._rolls + 1


class ExplainerPanel(Panel):
    erased = tr("The dice and the practice score will be erased.")

    def __init__(
        self, dice: int | Iterable[int], seed: Seed, practice: bool, sides: int | None
    ) -> None:
        self._methods = MethodsPanel(dice, seed, sides)
        self._practice = PracticePanel(
            len(self._methods.dice.faces), seed, sides=self._methods.dice.sides
        )
        self.shown = self._practice if practice else self._methods
        if practice and isinstance(dice, Iterable):
            self.faces = self._methods.dice.faces
        self._start = self._state()

    @property
    def faces(self) -> Roll:
        return self.shown.dice.faces

    @faces.setter
    def faces(self, faces: Iterable[int]) -> None:
        """A `Roll` brings its sides, so that a link from other dice explains those dice."""
        if sides_of(faces, self.sides) != self.sides:
            self.sides = DicePanel(faces).sides
        self.shown.dice.faces = faces

    @property
    def sides(self) -> int:
        return self.shown.dice.sides

    @sides.setter
    def sides(self, sides: int) -> None:
        self._methods.dice.sides = self._practice.dice.sides = sides

    @property
    def weights(self) -> tuple[Weight, ...]:
        return self.shown.dice.weights

    @weights.setter
    def weights(self, weights: Iterable[Weight] | None) -> None:
        self._methods.dice.weights = weights
        self._practice.dice.weights = self._methods.dice.weights

    @property
    def result(self) -> int:
        return self.shown.dice.result

    def render(self) -> Child:
        modes = (
            toggle(name, self.shown is panel, on("click", self._switch, practice))
            for name, practice, panel in (
                (tr("Explore"), False, self._methods),
                (tr("Practise"), True, self._practice),
            )
        )
        return [row(modes), self.shown.render()]

    def _state(self) -> list[Any]:
        return [self.shown is self._practice, self._methods.snapshot(), self._practice.snapshot()]

    def snapshot(self) -> Any:
        """Only code chooses other dice than the game's, so nothing would resume them."""
        are_usual = self.sides == 6 and not is_loaded(self.weights)
        return self._state() if are_usual and self._state() != self._start else None

    def restore(self, saved: Any) -> None:
        self.sides, self.weights = 6, None
        practising, explored, practised = saved or self._start
        self._methods.restore(explored)
        self._practice.restore(practised)
        self._switch(practising)

    def _switch(self, practice: bool) -> None:
        self.shown = self._practice if practice else self._methods


class Explainer(ValueView[ExplainerPanel]):
    """Both methods, for dice that can be rolled or set.

    `dice` is how many to roll, or the faces to start with. `seed` makes the rolls repeatable.
    With `practice`, it asks for the result first. `sides` and `weights` are as for `Dice`, but a
    `Roll` in `faces` brings its own sides. Other keywords are traits, such as `layout`.

    >>> Explainer([2, 3, 5, 5, 6]).result
    5
    """

    _main_trait = "faces"
    sides = Trait[int, int]("How many sides each die has. Changing it makes the dice fair.")
    weights = Trait[tuple[Weight, ...], Iterable[Weight] | None](
        "A number for each face. None makes the dice fair."
    )
    faces = Trait[Roll, Iterable[int]]("The dice on view.")
    result = Trait[int, int]("The sum of the faces that no die shows.", read_only=True)

    def __init__(
        self,
        dice: int | Iterable[int] = 5,
        seed: Seed = None,
        *,
        practice: bool = False,
        sides: int | None = None,
        **kwargs: Any,
    ) -> None:
        resumes = isinstance(dice, int) and dice == 5 and not practice and sides is None
        super().__init__(ExplainerPanel(dice, seed, practice, sides), resumes=resumes, **kwargs)
