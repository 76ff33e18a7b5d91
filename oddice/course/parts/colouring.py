"""A spinner to paint and a bag to fill, until red has the chance that is asked for."""

from collections.abc import Sequence
from fractions import Fraction

from oddice.base.messages import tr
from oddice.chance.lab.faces import COLOURS
from oddice.course.steps import Entry, Part, last, most_done
from oddice.drawing.likelihood import WORDS, word_for

RED, BLUE = COLOURS[:2]


class Colouring(Part):
    """Each goal in turn is a chance, or one of the scale's words."""

    sizes: range

    def __init__(self, faces: Sequence[str], goals: Sequence[Fraction | str]) -> None:
        self._first, self.goals = tuple(faces), goals
        self.read([])

    def read(self, records: Sequence[Entry]) -> None:
        self.faces, self.made = self._first, most_done(records)
        reds = last(records, "colours").get("red", ())
        if len(reds) in self.sizes:
            self.faces = tuple(RED if is_red else BLUE for is_red in reds)

    @property
    def reds(self) -> int:
        return self.faces.count(RED)

    @property
    def chance(self) -> Fraction:
        return Fraction(self.reds, len(self.faces))

    @property
    def goal(self) -> Fraction | str | None:
        return self.goals[self.made] if self.made < len(self.goals) else None

    @property
    def is_met(self) -> bool:
        return self.goal in (self.chance, word_for(self.chance))

    @property
    def advice(self) -> str:
        """Which way the chance must move to meet the goal."""
        if (goal := self.goal) is None or self.is_met:
            return ""
        aim = goal if isinstance(goal, Fraction) else Fraction(WORDS.index(goal), len(WORDS) - 1)
        if aim == Fraction(1, 2):
            return tr("Half must be red.")
        return tr("Make red more likely.") if self.chance < aim else tr("Make red less likely.")

    @property
    def todo(self) -> str:
        if self.is_met:
            return tr("Press “{button}”.", button=tr("Done"))
        return "" if self.goal is None else tr("Finish the task first.")


class PaintSpinner(Colouring):
    """A tap turns one of its equal sectors red, or back to blue."""

    def __init__(self, sectors: int, goals: Sequence[Fraction | str]) -> None:
        self.sizes = range(sectors, sectors + 1)
        super().__init__([BLUE] * sectors, goals)


class FillBag(Colouring):
    """Only blue counters go in and out, so the chance of red changes while the reds do not."""

    def __init__(self, reds: int, blues: int, goals: Sequence[Fraction | str]) -> None:
        self.sizes = range(reds, 4 * reds + 1)
        super().__init__([RED] * reds + [BLUE] * blues, goals)
