"""A story with its numbers, and the boxes, slips and steps that its questions are made of."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from oddice.base.messages import sentences, tr, trc
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.workings import sums
from oddice.chance.workings.working import Step
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking
from oddice.course.making.draw import Draw, need
from oddice.course.making.skill import Slip
from oddice.course.making.stages import Path, Stages, named
from oddice.course.questions import Question
from oddice.course.skills.frequency_tree.stories import STORIES, Story

WHOLE = Slip("share-of-the-whole", tr("A share of the whole, not of the branch"))
FROM_TOTAL = Slip("taken-from-the-total", tr("Subtracted from the total, not from the branch"))
ONE_END = Slip("one-end-for-two", tr("Mixed up one end with the sum of two"))

COMPLETE = tr("Complete the frequency tree.")
_SHARES = [Fraction(n, 20) for n in range(4, 17) if n != 10] + [Fraction(1, 3), Fraction(2, 3)]


@dataclass
class Counted:
    """Its `boxes` and `steps` grow as a setting says how each number is found."""

    story: Story
    stages: Stages
    counts: Mapping[Path, int]
    boxes: dict[Path, Blank] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)

    @staticmethod
    def of(draw: Draw, ends: Iterable[int]) -> "Counted":
        story, sizes = draw.one_of(STORIES), list(ends)
        forks = dict(zip(story.groups, (sizes[:2], sizes[2:]), strict=True))
        space = Space({group: sum(fork) for group, fork in forks.items()})
        space = space.then(lambda group: dict(zip(story.results, forks[group], strict=True)))
        stages = Stages(space, story.titles)
        return Counted(story, stages, stages.counts(sum(sizes)))

    @staticmethod
    def in_counts(draw: Draw, least: int, most: int) -> "Counted":
        return Counted.of(draw, draw.some(4, range(least, most + 1)))

    @staticmethod
    def in_shares(draw: Draw, totals: range) -> "Counted":
        total = draw.one_of(totals)
        first = _share_of(draw, total)
        hits, others = _share_of(draw, first), _share_of(draw, total - first)
        need(hits * (total - first) != others * first)
        return Counted.of(draw, (hits, first - hits, others, total - first - others))

    @property
    def total(self) -> int:
        return self.counts[()]

    @property
    def event(self) -> Event:
        return (self.stages.space[1] == self.story.results[0]).named(self.story.event)

    @property
    def overall(self) -> int:
        return int(self.event.chance * self.total)

    def at(self, path: Path) -> Blank:
        """Its box, or else the number that is printed, for other boxes to follow from."""
        return self.boxes.get(path) or Blank(self.counts[path])

    def number(self, path: Path) -> sums.Sum:
        return sums.number(self.counts[path])

    def other(self, path: Path) -> Path:
        return next(one for one in self.stages.fork(path[:-1]) if one != path)

    def share(self, path: Path) -> sums.Sum:
        """A fraction if that is simple, and otherwise a percentage."""
        weight = self.stages.weight(path)
        return sums.number(weight) if weight.denominator < 6 else sums.ratio(int(100 * weight), 100)

    def told(self, path: Path) -> str:
        """The sentence that gives a first group's or a first result's share."""
        weight, story = self.stages.weight(path), self.story
        # Translators: it starts a sentence, as in "35% of the adults swim."
        percent = trc("a share", "{n}%", n=int(100 * weight))
        telling = story.within[story.groups.index(path[0])] if path[1:] else story.first
        return telling(f"${weight}$" if weight.denominator < 6 else percent)

    def fill(self, path: Path, blank: Blank, mistakes: asking.Mistakes = ()) -> None:
        self.boxes[path] = blank.but(mistakes=asking.apart(self.counts[path], mistakes))

    def rest(self, path: Path) -> Step:
        """Makes it a box that has what the other branch leaves."""
        start, other = path[:-1], self.other(path)
        reply = tr(
            "You subtracted from all {total}. This fork shares out only those on “{branch}”.",
            total=self.total,
            branch=path[0],
        )
        slips = [(self.total - self.counts[other], FROM_TOTAL.reply(reply))] if start else []
        self.fill(path, self.at(start) - self.at(other), slips)
        text = tr("Subtract to find “{path}”.", path=named(path))
        return sums.minus(self.number(start), self.number(other)).step(text)

    def taken(self, path: Path, of: sums.Sum | None = None) -> Step:
        """Makes it a box that has its share of the branch before."""
        start, weight = path[:-1], self.stages.weight(path)
        reply = tr(
            "That is the share of all {total}. Take it only of those on “{branch}”.",
            total=self.total,
            branch=path[0],
        )
        slips = [(self.total * weight, WHOLE.reply(reply))] if start else []
        self.fill(path, self.at(start) * weight, slips)
        text = tr("Find “{path}” as a share of the number before it.", path=named(path))
        return sums.product([self.share(path), of or self.number(start)]).step(text)

    def second_group(self) -> sums.Sum:
        return sums.minus(self.number(()), self.number(self.story.groups[:1]))

    def from_overall(self) -> Step:
        """Makes a box of the second group's first result, which the first group's leaves."""
        top, _, low, _ = self.stages.paths
        reply = tr(
            "{n} is for both groups together, and some of them are on “{path}”.",
            n=self.overall,
            path=named(top),
        )
        self.fill(low, self.overall - self.at(top), [(self.overall, ONE_END.reply(reply))])
        text = tr("Subtract to find “{path}”.", path=named(low))
        return sums.minus(sums.number(self.overall), self.number(top)).step(text)

    def worked(
        self, asked: str, lit: Iterable[Path] = (), is_a_chance: bool = False
    ) -> asking.Worked:
        tree = self.stages.frequencies(self.total, lit=lit)
        return asking.in_steps(asked, *self.steps, diagram=tree, is_a_chance=is_a_chance)

    def to_complete(
        self, *facts: str, hint: str, then: Mapping[str, Blank] | None = None
    ) -> Question:
        return Complete(
            sentences(self.story.about, *facts, COMPLETE),
            self.stages.frequencies(self.total, self.boxes),
            then=then or {},
            hint=hint,
            worked=self.worked(sentences(COMPLETE, *(then or ()))),
        )


def _share_of(draw: Draw, count: int) -> int:
    parts = (count * share for share in _SHARES if count % share.denominator == 0)
    return int(draw.one_of(part for part in parts if 2 <= part <= count - 2))
