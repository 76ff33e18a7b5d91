"""Questions that are answered by tapping: parts of a diagram, and places on the 0 to 1 line."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.markup import Child, Html, h
from oddice.base.messages import tr
from oddice.chance.diagrams import Grid, Listing, Table, Tree, Venn, check_diagram
from oddice.course.blanks import Blank, Complete, blanks_in
from oddice.course.questions import Question, Verdict
from oddice.course.shown import Line, Places, parts_of
from oddice.drawing.places import Selectable, lights, lit_at

__all__ = ["OnTheLine", "Select"]

MAX_PLACES, MAX_STEPS, MAX_EVENTS = 144, 20, 10
_ON_PAPER = {
    Tree: tr("Tick the box at the end of each path that you choose."),
    Venn: tr("Shade your answer on the diagram."),
    Grid: tr("Ring or shade the cells that you choose."),
    Listing: tr("Tick each one that you choose."),
}


@dataclass(frozen=True)
class Select(Question):
    """Tap the paths, shade the regions or mark the cells that are lit in the `diagram`.

    `wrong` pairs the same diagram, lit as by a typical mistake, with its reply. An answer gives
    the places that were chosen, in reading order from 1.
    """

    diagram: Selectable
    wrong: tuple[tuple[Selectable, str], ...] = field(default=(), kw_only=True)

    def __post_init__(self) -> None:
        check_diagram(self.diagram)
        if isinstance(self.diagram, Table):
            raise InvalidInput("A Select takes a Tree, a Venn, a Grid or a Listing, not a Table.")
        if blanks_in(self.diagram):
            raise InvalidInput("A Select has no Blanks. To have boxes filled in, use Complete.")
        lit = lights(self.diagram)
        if not any(lit):
            raise InvalidInput("Light the right answer in the diagram, with its `lit`.")
        if len(lit) > MAX_PLACES:
            raise InvalidInput(f"A Select has up to {MAX_PLACES} places, not {len(lit)}.")
        for pair in self.wrong:
            other = pair[0] if isinstance(pair, tuple | list) and len(pair) == 2 else None
            if not isinstance(other, type(self.diagram)) or len(lights(other)) != len(lit):
                raise InvalidInput("`wrong` pairs the same diagram, lit otherwise, with a reply.")

    @cached_property
    def shown(self) -> Places:
        return Places(lit_at(self.diagram, ()))

    @property
    def key(self) -> str:
        return _spelled(self.diagram)

    @cached_property
    def mistakes(self) -> dict[str, str]:
        replies = {_spelled(diagram): reply for diagram, reply in self.wrong}
        return {text: reply for text, reply in replies.items() if text not in (self.key, "")}

    def mark(self, text: str) -> Verdict:
        typed, count = set(parts_of(text)) - {""}, len(lights(self.diagram))
        if not typed:
            raise InvalidInput(tr("Choose at least one part of the diagram."))
        if unknown := typed - {str(place) for place in range(1, count + 1)}:
            words = tr(
                "The diagram’s parts are numbered from 1 to {last}. There is no part {what}.",
                last=count,
                what=quote(min(unknown)),
            )
            raise InvalidInput(words)
        answer = "; ".join(sorted(typed, key=int))
        if answer == self.key:
            return Verdict(True)
        if typed < set(parts_of(self.key)):
            reply = tr("All that you have chosen belongs, but there is more.")
        else:
            reply = tr("Something that you have chosen doesn’t belong.")
        return Verdict(False, self.mistakes.get(answer, reply))

    def solved(self) -> Html:
        return self.shown.picture(self.shown.chosen(self.key))

    def printed_space(self) -> Child:
        return h("p", _ON_PAPER[type(self.diagram)], class_="od-note")


def _spelled(diagram: Selectable) -> str:
    return "; ".join(str(place) for place, is_lit in enumerate(lights(diagram), 1) if is_lit)


@dataclass(frozen=True)
class OnTheLine(Question):
    """Put each of the `events` at its chance, on a line from 0 to 1 that has so many equal `steps`.

    An answer gives their chances in order.
    """

    events: Mapping[str, Blank]
    steps: int = field(default=4, kw_only=True)

    def __post_init__(self) -> None:
        whole(self.steps, "The number of steps", 2, MAX_STEPS)
        if not isinstance(self.events, Mapping) or not 1 <= len(self.events) <= MAX_EVENTS:
            raise InvalidInput(f"Give from 1 to {MAX_EVENTS} events, as a dict of their chances.")
        events = {
            name: one if isinstance(one, Blank) else Blank(one) for name, one in self.events.items()
        }
        object.__setattr__(self, "events", events)
        for name, one in events.items():
            if not 0 <= one.answer <= 1 or (one.answer * self.steps).denominator > 1:
                raise InvalidInput(
                    f"The chance of {quote(name)!s} is {one.answer}, which is not a mark on a line"
                    f" from 0 to 1 in {self.steps} steps."
                )

    @cached_property
    def shown(self) -> Line:
        return Line(tuple(self.events), self.steps)

    @cached_property
    def _boxes(self) -> Complete:
        return Complete(self.prompt, Listing((), frozenset()), then=self.events)

    @property
    def key(self) -> str:
        return self._boxes.key

    @property
    def mistakes(self) -> dict[str, str]:
        return self._boxes.mistakes

    def mark(self, text: str) -> Verdict:
        texts = parts_of(text)
        if len(texts) != len(self.events) or not all(texts):
            raise InvalidInput(tr("Put each event on the line, once."))
        return self._boxes.mark(_exactly(text))

    def mark_as_it_is(self, text: str) -> Verdict:
        return self._boxes.mark_as_it_is(_exactly(text))

    def solved(self) -> Html:
        return self.shown.picture([Fraction(one.answer) for one in self.events.values()])

    def printed_space(self) -> Child:
        return h("p", tr("Write each letter above its place on the line."), class_="od-note")


def _exactly(text: str) -> str:
    """The line's ends are not roundings of what lies near them."""
    return "; ".join(f"{one}/1" if one in ("0", "1") else one for one in parts_of(text))
