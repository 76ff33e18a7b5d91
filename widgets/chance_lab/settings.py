"""The controls that change one thing on the table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.chance.lab import changes
from oddice.chance.lab.things import (
    MAX_KINDS,
    MAX_SIDES,
    Bag,
    Cards,
    Dice,
    Spinner,
    Thing,
    checked_number,
)
from oddice.chance.trials.trial import Face
from oddice.drawing import things as drawn

from ..controls.elements import action_on, button, group, row, switch
from ..runtime.panel import on

_TIMES = {
    "dice": tr("Dice"),
    "coins": tr("Coins"),
    "spinner": tr("Spins"),
    "bag": tr("Draws"),
    "cards": tr("Cards"),
}


class Settings:
    """Holds a `thing`, and calls `changed` after the user has made it another."""

    def __init__(self, thing: Thing, changed: Callable[[], object]) -> None:
        # Each action is offered only for the kinds of thing that it suits.
        self.thing: Any = thing
        self._changed = changed

    def controls(self) -> Child:
        thing = self.thing
        times = self._stepper(
            _TIMES[thing.kind], "times", thing.times > 1, thing.times < thing.most_times
        )
        return (
            row(
                times,
                isinstance(thing, Dice)
                and self._stepper(tr("Sides"), "sides", thing.sides > 2, thing.sides < MAX_SIDES),
                isinstance(thing, Bag | Cards)
                and switch(tr("Put it back"), thing.put_back, on("click", self._switch_put_back)),
            ),
            isinstance(thing, Spinner | Bag) and self._mixture(thing),
        )

    def knobs(self) -> Child:
        """A slider on each edge between a spinner's sectors, which scripts/dials.js turns."""
        if not isinstance(spinner := self.thing, Spinner):
            return None
        return [self._knob(spinner, edge) for edge in range(len(spinner.sectors) - 1)]

    def _knob(self, spinner: Spinner, edge: int) -> Html:
        least, at, most = changes.edge_range(spinner, edge)
        (one, size), (other, next_size) = list(spinner.sectors.items())[edge : edge + 2]
        total = sum(spinner.sectors.values())
        slider = h(
            "input",
            type="range",
            min=least,
            max=most,
            value=at,
            aria_label=tr("The edge between {one} and {other}", one=one, other=other),
            aria_valuetext=listed([amount_of(one, size), amount_of(other, next_size)]),
            **on("change", self._move_edge, edge),
        )
        return h(
            "span", slider, class_="od-knob", data_dial=total, style=f"--turn:{at / total:.4f}"
        )

    def _mixture(self, thing: changes.Mixture) -> Child:
        is_numbered, kinds = changes.is_numbered(thing), len(thing.faces)
        can_lose_one = kinds > thing.fewest_kinds
        steppers = (
            self._stepper(face, face, amount > 1 or can_lose_one, True)
            for face, amount in changes.amounts(thing).items()
        )
        more = tr("Add a number") if is_numbered else tr("Add a colour")
        other = tr("Use colours") if is_numbered else tr("Use numbers")
        return (
            group(
                tr("The sizes of the sectors")
                if isinstance(thing, Spinner)
                else tr("How many counters"),
                steppers,
                look="amounts",
            ),
            row(
                button(more, kinds < MAX_KINDS and on("click", self._add_face)),
                button(other, on("click", self._relabel)),
            ),
        )

    def _stepper(self, label: Face, what: Face, can_fall: bool, can_rise: bool) -> Html:
        """`what` is "times", "sides", or the face of a sector or a counter."""
        name = tr("Number {face}", face=label) if isinstance(label, int) else label
        less, more = (
            button(
                sign, can and on("click", self._step, what, by), aria_label=action_on(words, name)
            )
            for sign, can, by, words in (
                ("−", can_fall, -1, tr("One less")),
                ("+", can_rise, 1, tr("One more")),
            )
        )
        entry = _entry(name, self._value(what), on("change", self._type, what))
        heading: Child = label
        if isinstance(what, int):
            typed = on("change", self._renumber, what)
            heading = h("label", tr("Number"), _entry(None, what, typed))
        elif what in self.thing.faces:
            heading = drawn.svg(drawn.counter(what)), label
        return h("div", h("div", heading), less, entry, more, class_="od-stepper")

    def _value(self, what: Face) -> int:
        is_face = what in self.thing.faces
        return changes.amounts(self.thing)[what] if is_face else int(getattr(self.thing, what))

    def _set(self, what: Face, value: Any) -> None:
        if what in self.thing.faces:
            self._become(changes.with_amount(self.thing, what, value))
        else:
            self._become(replace(self.thing, **{what: value}))

    def _step(self, what: Face, by: int) -> None:
        self._set(what, self._value(what) + by)

    def _type(self, what: Face, text: str) -> None:
        self._set(what, _number(text))

    def _renumber(self, face: int, text: str) -> None:
        self._become(changes.with_face(self.thing, face, checked_number(_number(text))))

    def _move_edge(self, edge: int, text: str) -> None:
        self._become(changes.with_edge(self.thing, edge, _number(text)))

    def _switch_put_back(self) -> None:
        self._become(replace(self.thing, put_back=not self.thing.put_back))

    def _add_face(self) -> None:
        self._become(changes.with_another_face(self.thing))

    def _relabel(self) -> None:
        self._become(changes.relabelled(self.thing))

    def _become(self, thing: Thing) -> None:
        if thing.data != self.thing.data:
            self.thing = thing
            self._changed()


def amount_of(face: Face, amount: int) -> str:
    # Translators: a colour or a number, then how many counters have it, or its sector's size.
    return tr("{face} × {amount}", face=face, amount=amount)


def _entry(label: str | None, value: int, action: dict[str, Any]) -> Html:
    plain = {"type": "text", "inputmode": "numeric", "autocomplete": "off"}
    return h("input", value=value, aria_label=label, **plain, **action)


def _number(text: str) -> Any:
    """Other text stays as it is, for the thing to refuse in its own words."""
    with suppress(ValueError):
        return int(text)
    return text
