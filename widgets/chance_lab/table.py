"""The chance lab's table: the things on it, and those that can be added."""

import math
from collections.abc import Callable, Iterable

from oddice.base.markup import Child, Html, h
from oddice.base.messages import joined, tr
from oddice.base.words import listed
from oddice.chance.lab import changes
from oddice.chance.lab.faces import HEADS
from oddice.chance.lab.things import (
    MAX_THINGS,
    Bag,
    Cards,
    Coins,
    Dice,
    Spinner,
    Thing,
    shared_out,
)
from oddice.chance.trials.trial import Outcome
from oddice.drawing import things as drawn
from oddice.drawing.dice import die_shape

from ..controls.elements import action_on, box, button, group, note, pressable, pressed
from ..runtime.panel import Panel, on, say
from . import motion
from .settings import Settings, amount_of

_SPINNER = Spinner({"red": 6, "blue": 4, "yellow": 2})
_BAG = Bag({"red": 5, "blue": 3}, 2)
_SHELF: tuple[tuple[Thing, str, Callable[[], Child]], ...] = (
    (Dice(), tr("Add a die"), lambda: die_shape(5)),
    (Coins(), tr("Add a coin"), lambda: drawn.coin(HEADS)),
    (_SPINNER, tr("Add a spinner"), lambda: (drawn.wheel(_SPINNER.sectors), drawn.arrow())),
    (_BAG, tr("Add a bag of counters"), lambda: drawn.bag(_BAG.counters)),
    (Cards(), tr("Add a pack of cards"), lambda: drawn.card("ace of hearts")),
)


class ThingsPanel(Panel):
    """`on_change` is called when the user has changed the things, and not when code sets them."""

    def __init__(
        self,
        things: Iterable[Thing] = (Dice(6, 2),),
        on_change: Callable[[], object] = lambda: None,
    ) -> None:
        self._on_change = on_change
        self._places: list[Settings] = []
        self._open: Settings | None = None
        self._shown: list[Outcome] = []
        self._throws = 0
        self.things = tuple(things)

    @property
    def things(self) -> tuple[Thing, ...]:
        return tuple(place.thing for place in self._places)

    @things.setter
    def things(self, things: tuple[Thing, ...]) -> None:
        # The same things keep their places, so that open settings and a drag carry on.
        if [thing.data for thing in things] != [thing.data for thing in self.things]:
            self._places, self._open = [Settings(thing, self._changed) for thing in things], None
        self.show(None)

    @property
    def seconds(self) -> float:
        """How long an outcome takes to play."""
        return max(map(motion.seconds, self.things), default=0)

    def show(self, outcome: Outcome | None) -> None:
        """Play an outcome of the things' space, or with None put them at rest."""
        self._shown = shared_out(self.things, outcome) if outcome else [()] * len(self._places)
        self._throws += bool(outcome)

    def render(self) -> Child:
        places = (self._place(number) for number in range(len(self._places)))
        return box(
            group(tr("The things on the table"), places, look="places"),
            self._open is not None and _settings(self._open),
            self._shelf(),
            look="felt od-things",
            data_focus=True,
        )

    def fixed(self) -> Html:
        """Only to look at, where someone else has set the question."""
        places = (
            self._drawn(number, None, h("span", thing.describe()))
            for number, thing in enumerate(self.things)
        )
        table = group(tr("The things on the table"), places, look="places")
        return box(table, look="felt od-things")

    def _place(self, number: int) -> Html:
        place = self._places[number]
        thing = place.thing
        opener = button(
            (h("span", thing.describe()), h("span", "✎", aria_hidden="true")),
            on("click", self._toggle, number),
            "opener",
            aria_label=action_on(tr("Change"), thing.describe()),
            aria_expanded=pressed(place is self._open),
        )
        remover = len(self._places) > 1 and button(
            "✕",
            on("click", self._remove, id(place)),
            "remover",
            aria_label=action_on(tr("Take off the table"), thing.describe()),
            data_once=True,
        )
        return self._drawn(number, place.knobs(), [opener, remover])

    def _drawn(self, number: int, knobs: Child, under: Child) -> Html:
        thing, shown = self._places[number].thing, self._shown[number]
        throw = self._throws if shown else 0
        source = motion.source(thing, shown, throw)
        stage = h(
            "div",
            source and h("div", drawn.svg(source), knobs, class_="od-source"),
            _slots(thing, shown, throw),
            class_=["od-stage", isinstance(thing, Cards) and "od-dealt"],
        )
        beat = f"--seconds:{motion.seconds(thing) / thing.times:.3f}s"
        caption = h("div", under, class_="od-caption")
        return h("div", stage, _key(thing), caption, class_="od-place", style=beat)

    def _shelf(self) -> Child:
        has_room = len(self._places) < MAX_THINGS
        buttons = (
            pressable(
                drawn.svg(shape()),
                has_room and on("click", self._add, number),
                aria_label=label,
                title=label,
                data_once=True,
            )
            for number, (_, label, shape) in enumerate(_SHELF)
        )
        return [
            group(tr("Add to the table"), buttons, look="shelf", data_key="shelf"),
            not has_room and note(tr("The table is full. Take something off to make room.")),
        ]

    def _toggle(self, number: int) -> None:
        place = self._places[number]
        self._open = None if place is self._open else place

    def _add(self, number: int) -> None:
        self._places.append(Settings(_SHELF[number][0], self._changed))
        self._rearranged()

    def _remove(self, identity: int) -> None:
        self._places = [place for place in self._places if id(place) != identity]
        self._rearranged()

    def _rearranged(self) -> None:
        self._open = None
        say(listed(thing.describe() for thing in self.things))
        self._changed()

    def _changed(self) -> None:
        self.show(None)
        self._on_change()


def _settings(place: Settings) -> Html:
    label = action_on(tr("Change"), place.thing.describe())
    return group(label, place.controls(), look="settings od-stack", data_key=f"settings{id(place)}")


def _slots(thing: Thing, shown: Outcome, throw: int) -> Html:
    """A place for each part, in rows that are about twice as wide as they are deep."""
    down = max(1, round(math.sqrt(thing.times / 2.2)))
    faces = shown or (None,) * thing.times
    return h(
        "div",
        h("div", (motion.slot(thing, beat, face) for beat, face in enumerate(faces))),
        class_="od-slots",
        style=f"--across:{math.ceil(thing.times / down)};--down:{down}",
        data_key=f"throw{throw}",
        role="img" if shown else None,
        aria_label=joined(", ", shown) if shown else None,
    )


def _key(thing: Thing) -> Child:
    if not isinstance(thing, Spinner | Bag):
        return None
    items = (
        h("li", drawn.svg(drawn.counter(face)), amount_of(face, amount))
        if isinstance(face, str)
        else h("li", drawn.svg(drawn.counter(face), label=str(face)), "× ", amount)
        for face, amount in changes.amounts(thing).items()
    )
    return h("ul", items, class_="od-amount-key")
