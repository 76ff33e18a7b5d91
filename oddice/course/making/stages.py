"""A space as a tree: with chances or counts, with blanks, and with its working."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from types import MappingProxyType
from typing import Any, TypeAlias

from oddice.base.messages import figures, joined, tr
from oddice.chance.diagrams import Branch, Tree
from oddice.chance.equations import decimal
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.trials import words
from oddice.chance.trials.trial import Outcome
from oddice.chance.workings import sums
from oddice.chance.workings.outcomes import DIVIDE_CHANCES
from oddice.chance.workings.working import Step, Working
from oddice.course.blanks import Blank
from oddice.course.making import asking
from oddice.course.making.draw import need

Path: TypeAlias = Outcome
"""The faces so far, which name a branch. The root is `()`."""
Boxes: TypeAlias = Mapping[Path, object]
"""What to show in the place of some numbers: a `Blank`, a letter, or "" for nothing."""
_NONE: Mapping[Path, Any] = MappingProxyType({})


@dataclass(frozen=True)
class Stages:
    """Each part of the `space` is a stage, and each of its faces a branch.

    >>> from oddice import Space
    >>> from oddice.course.making.stages import Stages
    >>> bag = Stages(Space.draw({"red": 5, "blue": 3}, 2))
    >>> boxes = bag.blanks([("red", "red"), ("red", "blue")])
    >>> bag.tree(boxes).branches[0].then[1].weight.written
    '3/7'
    """

    space: Space
    titles: Sequence[str] = ()
    in_decimals: bool = False

    @cached_property
    def ways(self) -> dict[Path, tuple[int, int]]:
        """The top and bottom of each branch's chance, in reading order."""
        ways: dict[Path, tuple[int, int]] = {}
        for stage in range(len(self.space)):
            for start in [path for path in ways if len(path) == stage] or [()]:
                fork = self.space.trial.branches(start)
                ways |= {(*start, face): (n, sum(fork.values())) for face, n in fork.items()}
        return ways

    @cached_property
    def paths(self) -> list[Path]:
        """The whole ones, from the top down."""
        return [path for path in self.ways if len(path) == len(self.space)]

    def fork(self, start: Path) -> list[Path]:
        return [path for path in self.ways if path[:-1] == start]

    def weight(self, path: Path) -> Fraction:
        """The chance on its last branch."""
        return Fraction(*self.ways[path])

    def weights(self, path: Path) -> list[Fraction]:
        return [self.weight(part) for part in _along(path)]

    def chance(self, path: Path) -> Fraction:
        return Fraction(*self._multiplied(path))

    def event(self, name: str, fits: Callable[[Path], bool]) -> Event:
        """Its working keeps every stage and branch of this tree."""
        return (self.space.map(fits) == 1).named(name)

    def fitting(self, event: Event) -> list[Path]:
        verdicts = event.term.values(self.paths)
        return [path for path, fits in zip(self.paths, verdicts, strict=True) if fits]

    def written(self, path: Path) -> str:
        """The chance on its last branch, as the tree shows it."""
        return self._written(*self.ways[path])

    def blanks(
        self, branches: Iterable[Path], mistakes: Mapping[Path, asking.Mistakes] = _NONE
    ) -> dict[Path, Blank]:
        """A fork's last blank follows from the others, and a repeated branch from its twin."""
        wanted = set(branches)
        boxes: dict[Path, Blank] = {}
        for path in filter(wanted.__contains__, self.ways):
            others = [one for one in self.fork(path[:-1]) if one != path]
            blank = Blank(self.weight(path))
            if all(one in boxes or one not in wanted for one in others):
                blank = Blank(1) - sum(boxes.get(one, self.weight(one)) for one in others)
            elif self.space.trial.is_independent:
                twins = (one for one in boxes if (len(one), one[-1]) == (len(path), path[-1]))
                blank = next((boxes[twin] * 1 for twin in twins), blank)
            boxes[path] = _finished(blank, self.written(path), mistakes.get(path, ()))
        return boxes

    def end(self, path: Path, boxes: Boxes = _NONE, mistakes: asking.Mistakes = ()) -> Blank:
        """A path's chance, which follows from the blanks along it."""
        blank = Blank(1)
        for part in _along(path):
            box = boxes.get(part)
            blank *= box if isinstance(box, Blank) else self.weight(part)
        return _finished(blank, self._written(*self._multiplied(path)), mistakes)

    def total(
        self,
        event: Event,
        boxes: Boxes = _NONE,
        ends: Boxes = _NONE,
        mistakes: asking.Mistakes = (),
    ) -> Blank:
        """An event's chance, for `Complete.then`. It follows from the blanks on its paths."""
        blank = Blank(0)
        for path in self.fitting(event):
            end = ends.get(path)
            blank += end if isinstance(end, Blank) else self.end(path, boxes)
        return _finished(blank, self._written(*event.chance.as_integer_ratio()), mistakes)

    def tree(
        self,
        boxes: Boxes = _NONE,
        ends: Boxes = _NONE,
        lit: Iterable[Path] = (),
        bags: bool = False,
    ) -> Tree:
        """Only the paths in `ends` have anything after them. `bags` shows what is left to draw."""
        shown = {path: self.written(path) for path in self.ways} | dict(boxes)
        branches = self._branches((), shown, ends, list(lit), bags)
        return Tree(branches, self._bag(()) if bags else {}, self.titles)

    def ends(self, paths: Iterable[Path] | None = None) -> dict[Path, object]:
        """These paths' chances, or all, for `tree`."""
        chosen = self.paths if paths is None else paths
        return {path: self._written(*self._multiplied(path)) for path in chosen}

    def counts(self, total: int) -> dict[Path, int]:
        """How many of the `total` take each branch. Draws again unless all are whole."""
        counts = {path: total * self.chance(path) for path in [(), *self.ways]}
        need(all(count.denominator == 1 for count in counts.values()))
        return {path: int(count) for path, count in counts.items()}

    def frequencies(self, total: int, boxes: Boxes = _NONE, lit: Iterable[Path] = ()) -> Tree:
        """A frequency tree."""
        shown = {**self.counts(total), **boxes}
        return Tree(self._branches((), shown, {}, list(lit)), titles=self.titles, total=shown[()])

    def branch(self, path: Path) -> sums.Sum:
        return sums.ratio(*self.ways[path])

    def along(self, path: Path) -> sums.Sum:
        return sums.product(map(self.branch, _along(path)), with_ones=True)

    def working(
        self,
        event: Event,
        given: Event | None = None,
        *,
        before: Sequence[Step] = (),
        after: Sequence[Step] = (),
        is_a_chance: bool = True,
    ) -> asking.Worked:
        """The engine's, in at most four steps of its own, beside this very tree."""

        def worked() -> Working:
            asked = event.working("tree", given).question
            if given is None:
                steps, fit = self._steps(event), self.fitting(event)
                ends = self.ends()
            else:
                steps, fit = self._steps_given(event, given), self.fitting(event & given)
                ends = dict.fromkeys(self.paths, tr("ruled out")) | self.ends(self.fitting(given))
            every, tree = (*before, *steps, *after), self.tree(ends=ends, lit=fit)
            return Working(asked, "tree", ("tree",), every, tree, is_a_chance, self.in_decimals)

        return worked

    def _steps(self, event: Event) -> Sequence[Step]:
        rest = self.fitting(~event)
        if len(rest) != 1 or len(self.paths) < 4:
            return event.working("tree").steps
        only = tr(
            "Only the path “{path}” does not fit “{event}”. Multiply along it.",
            path=named(rest[0]),
            event=event.describe(),
        )
        others = sums.minus(sums.number(1), sums.number((~event).chance))
        return [self.along(rest[0]).step(only), others.step(tr("Subtract this from 1."))]

    def _steps_given(self, event: Event, given: Event) -> Sequence[Step]:
        both, known = (sums.added(map(self.along, self.fitting(e))) for e in (event & given, given))
        texts = {"event": event.describe(), "known": given.describe()}
        return [
            both.step(tr("Find the chance of both “{event}” and “{known}”.", **texts)),
            known.step(tr("We know “{known}”. Add every path that fits it.", known=texts["known"])),
            sums.over(both.result, known.result).step(DIVIDE_CHANCES),
        ]

    def _branches(
        self, start: Path, shown: Boxes, ends: Boxes, lit: Sequence[Path], bags: bool = False
    ) -> list[Branch]:
        return [
            Branch(
                words.face(path[-1]),
                shown[path],
                self._branches(path, shown, ends, lit, bags),
                ends.get(path, ""),
                path in lit,
                self._bag(path) if bags else {},
            )
            for path in self.fork(start)
        ]

    def _bag(self, start: Path) -> dict[str, int]:
        return {path[-1]: self.ways[path][0] for path in self.fork(start)}

    def _multiplied(self, path: Path) -> tuple[int, int]:
        ways = [self.ways[part] for part in _along(path)]
        return math.prod(top for top, _ in ways), math.prod(bottom for _, bottom in ways)

    def _written(self, top: int, bottom: int) -> str:
        if self.in_decimals or bottom == 1:
            return figures(decimal(Fraction(top, bottom)))
        return f"{top}/{bottom}"


def named(path: Path) -> str:
    """As a working calls it."""
    return joined(" → ", map(words.face, path))


def _along(path: Path) -> list[Path]:
    return [path[:length] for length in range(1, len(path) + 1)]


def _finished(blank: Blank, written: str, mistakes: asking.Mistakes) -> Blank:
    return blank.but(written=str(written), mistakes=asking.apart(blank.answer, mistakes))
