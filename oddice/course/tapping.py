"""Questions that are answered by tapping: parts of a diagram, and places on the 0 to 1 line."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.chance.diagrams import Grid, Listing, Tree, Venn
from oddice.course.blanks import Blank, Complete, leaves
from oddice.course.questions import Question, Verdict

__all__ = ["OnTheLine", "Select"]

Selectable = Grid | Listing | Tree | Venn


@dataclass(frozen=True)
class Select(Question):
    """Tap the paths, shade the regions or mark the cells that are lit in the `diagram`.

    `wrong` pairs the same diagram, lit as by a typical mistake, with its reply. An answer gives
    the places that were chosen, in reading order from 1.
    """

    diagram: Selectable
    wrong: tuple[tuple[Selectable, str], ...] = field(default=(), kw_only=True)

    @property
    def key(self) -> str:
        return _spelled(self.diagram)

    @cached_property
    def mistakes(self) -> dict[str, str]:
        return {_spelled(diagram): reply for diagram, reply in self.wrong}

    def mark(self, text: str) -> Verdict:
        places = {str(place) for place in range(1, len(_lights(self.diagram)) + 1)}
        chosen = {one.strip() for one in text.split(";")}
        if not chosen <= places:
            raise InvalidInput(tr("Choose at least one part of the diagram."))
        answer = "; ".join(sorted(chosen, key=int))
        return Verdict(answer == self.key, self.mistakes.get(answer, ""))


def _lights(diagram: Selectable) -> list[bool]:
    match diagram:
        case Listing():
            return [place in diagram.lit for place in range(len(diagram.outcomes))]
        case Grid():
            rows, columns = range(len(diagram.rows)), range(len(diagram.columns))
            return [(row, column) in diagram.lit for row in rows for column in columns]
        case Venn():
            return [place in diagram.lit for place in range(4)]
        case Tree():
            return [leaf.lit for leaf in leaves(diagram.branches)]


def _spelled(diagram: Selectable) -> str:
    return "; ".join(str(place) for place, is_lit in enumerate(_lights(diagram), 1) if is_lit)


@dataclass(frozen=True)
class OnTheLine(Question):
    """Put each of the `events` at its chance, on a line from 0 to 1 that has so many equal `steps`.

    An answer gives their chances in order.
    """

    events: Mapping[str, Blank]
    steps: int = field(default=4, kw_only=True)

    def __post_init__(self) -> None:
        if any(Fraction(one.answer * self.steps).denominator > 1 for one in self.events.values()):
            raise InvalidInput(f"Each chance must lie on one of the line's {self.steps} steps.")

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
        return self._boxes.mark(text)
