"""The two methods side by side, and practice at them."""

import math
from collections.abc import Iterable
from typing import Any

from oddice.base.errors import whole
from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr, trc
from oddice.base.numbers import read_whole_number
from oddice.base.words import listed
from oddice.chance.dice import Roll, Seed
from oddice.drawing.dice import die
from oddice.inverted.mistakes import reply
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

LAST_STEP = 3

_RIGHT = tr("Right!")
_ROLL = trc("button", "Roll")


def _captions(steps: Explanation, step: int) -> tuple[str, str]:
    """What to say under each method's dice."""
    if step == 0:
        return tr("Here are all six faces."), tr("Here are the dice, in order.")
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
    dice = sorted(steps.dice)
    if step == 0:
        first = [die(face) for face in steps.faces]
        second = [die(face) for face in dice]
    else:
        first = [die(face, "missing" if face in steps.missing else "dim") for face in steps.faces]
        second = [die(face, "dim" if face in dice[:i] else "plain") for i, face in enumerate(dice)]
    titles = (tr("Method 1: add what is missing"), tr("Method 2: take from 21"))
    reasons = (
        tr("A face is missing if no die shows it."),
        tr("All six faces make {sum} = {total}.", sum=added(steps.faces), total=sum(steps.faces)),
    )
    boxes = (
        box(
            h("div", h("p", h("strong", title)), note(why)),
            h("div", faces, class_="od-faces"),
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


def _typed_result(fields: Fields) -> int:
    return read_whole_number(fields.get("result", ""), tr("The result"), -99, 99)


def check_result(dice: Iterable[int], fields: Fields) -> str | None:
    words = reply(dice, _typed_result(fields))
    say(words or _RIGHT)
    return words


class MethodsPanel(Panel):
    def __init__(self, dice: int | Iterable[int] = 5, seed: Seed = None) -> None:
        self.dice = DicePanel(dice, seed, self._changed)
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

    def __init__(self, dice: int = 5, seed: Seed = None, enough: float = math.inf) -> None:
        self.dice, self._enough = DicePanel(dice, seed, self._ask), enough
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
        dice = tray((tumbling(face, self._rolls) for face in faces), faces.describe())
        tally = note(tr("Right so far: {count}", count=self.right))
        return [
            box(prompt(words), dice, answer, tally, look="felt"),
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
        self._typed = _typed_result(fields)
        if self._shown:
            self.right += 1

    def _show(self) -> None:
        self._typed, self._shown = None, True

    def _ask(self) -> None:
        self._typed, self._shown, self._rolls = None, False, self._rolls + 1


class ExplainerPanel(Panel):
    erased = tr("The dice and the practice score will be erased.")

    def __init__(self, dice: int | Iterable[int], seed: Seed, practice: bool) -> None:
        self._methods = MethodsPanel(dice, seed)
        self._practice = PracticePanel(len(self._methods.dice.faces), seed)
        self.shown = self._practice if practice else self._methods
        if practice and isinstance(dice, Iterable):
            self.faces = self._methods.dice.faces
        self._start = self._state()

    @property
    def faces(self) -> Roll:
        return self.shown.dice.faces

    @faces.setter
    def faces(self, faces: Iterable[int]) -> None:
        self.shown.dice.faces = faces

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
        return None if self._state() == self._start else self._state()

    def restore(self, saved: Any) -> None:
        practising, explored, practised = saved or self._start
        self._methods.restore(explored)
        self._practice.restore(practised)
        self._switch(practising)

    def _switch(self, practice: bool) -> None:
        self.shown = self._practice if practice else self._methods


class Explainer(ValueView[ExplainerPanel]):
    """Both methods, for dice that can be rolled or set.

    `dice` is how many to roll, or the faces to start with. `seed` makes the rolls repeatable.
    With `practice`, it asks for the result first. Other keywords are traits, such as `layout`.

    >>> Explainer([2, 3, 5, 5, 6]).result
    5
    """

    _main_trait = "faces"
    faces = Trait[Roll, Iterable[int]]("The dice on view.")
    result = Trait[int, int]("The sum of the faces that no die shows.", read_only=True)

    def __init__(
        self,
        dice: int | Iterable[int] = 5,
        seed: Seed = None,
        *,
        practice: bool = False,
        **kwargs: Any,
    ) -> None:
        resumes = isinstance(dice, int) and dice == 5 and not practice
        super().__init__(ExplainerPanel(dice, seed, practice), resumes=resumes, **kwargs)
