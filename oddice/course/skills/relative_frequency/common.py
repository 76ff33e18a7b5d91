"""The slips, and what the levels share."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from oddice.base.messages import sentences, tr, trc
from oddice.chance.diagrams import Table
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import Sum, added, number, ratio
from oddice.chance.workings.working import Step
from oddice.course.making import asking, pictures
from oddice.course.making.asking import Exact
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import NAMES
from oddice.course.making.skill import Slip
from oddice.course.questions import Question

AVERAGED = Slip("averaged-shares", tr("Averaged the shares of unequal samples"))
ODDS = Slip("wanted-over-unwanted", tr("Wanted over unwanted"))
THEORY = Slip("assumed-fair", tr("Assumed equal chances, and ignored the results"))
FEW = Slip("small-sample", tr("Trusted a smaller sample"))
COUNT = Slip("wrong-count", tr("Used the wrong count"))

DIVIDE = tr("Divide the times that it happened by the number of trials.")
_HINT = tr("How many times did it happen? How many trials were there?")
POOL_HINT = tr("Put all the trials together, as one big experiment.")
ALL_TRIALS = tr("Add up all the trials.")
ALL_HITS = tr("Add up the times that it happened.")


class _Experiment(NamedTuple):
    """Something whose chance only trials can tell. `likely` is about how often, in per cent."""

    story: str
    trials: str
    hits: str
    estimate: str
    likely: int


class _Sample(NamedTuple):
    name: str
    trials: int
    hits: int

    @property
    def share(self) -> Fraction:
        return Fraction(self.hits, self.trials)


def some_experiment(draw: Draw) -> _Experiment:
    return draw.one_of(
        (
            _Experiment(
                tr("Some friends take turns to drop the same drawing pin."),
                tr("Drops"),
                tr("Point up"),
                tr("Estimate the probability that the pin lands point up."),
                draw.between(45, 70),
            ),
            _Experiment(
                tr("Some friends take turns to toss the same bent coin."),
                trc("of a coin", "Tosses"),
                trc("how many a coin showed", "Heads"),
                tr("Estimate the probability that the coin shows heads."),
                draw.between(25, 75),
            ),
            _Experiment(
                tr("Some friends take turns to roll the same biased die."),
                trc("of a die", "Rolls"),
                tr("Sixes"),
                tr("Estimate the probability that the die shows a six."),
                draw.between(25, 45),
            ),
        )
    )


def sampled(draw: Draw, likely: int, sizes: Sequence[int]) -> list[_Sample]:
    """Each is really tried, so a small one strays further."""
    samples = [
        _Sample(name, size, sum(draw.between(1, 100) <= likely for _ in range(size)))
        for name, size in zip(draw.some(len(sizes), NAMES), sizes, strict=True)
    ]
    need(all(1 < one.hits < one.trials for one in samples))
    return samples


def seen_in(hits: int, trials: int) -> Event:
    """A relative frequency is the chance that a trial picked at random was a hit."""
    need(0 < hits < trials)
    return Space({1: hits, 0: trials - hits})[0] == 1


def total_of(counts: Iterable[int]) -> Sum:
    return added(map(number, counts))


def over_unwanted(hits: int, trials: int) -> tuple[Exact, str]:
    words = tr("You divided by the other results ({n}). Divide by all the trials.", n=trials - hits)
    return Fraction(hits, trials - hits), ODDS.reply(words)


def assumed_fair(kinds: int, wanted: int = 1) -> tuple[Exact, str]:
    words = tr(
        "That would be right for {n} equally likely outcomes. Use the results instead.", n=kinds
    )
    return Fraction(wanted, kinds), THEORY.reply(words)


def averaged(samples: Sequence[_Sample]) -> tuple[Exact, str]:
    mean = sum((one.share for one in samples), Fraction()) / len(samples)
    sizes = sorted(one.trials for one in samples)
    words = tr(
        "That is the mean of the shares. But {many} trials should count for more than {few}.",
        many=sizes[-1],
        few=sizes[0],
    )
    return mean, AVERAGED.reply(words)


def results_table(experiment: _Experiment, rows: Sequence[Sequence[object]]) -> Table:
    return Table(("", experiment.trials, experiment.hits), rows)


def pooled(samples: Sequence[_Sample]) -> tuple[int, int, list[Step]]:
    trials, hits = total_of(one.trials for one in samples), total_of(one.hits for one in samples)
    n, k = int(trials.value), int(hits.value)
    # An estimate that rounds like the mean of the shares would hide that slip.
    need(abs(Fraction(k, n) - averaged(samples)[0]) >= Fraction(1, 60))
    return k, n, [trials.step(ALL_TRIALS), hits.step(ALL_HITS), ratio(k, n).step(DIVIDE)]


def ask_estimate(
    story: str,
    ask: str,
    hits: int,
    trials: int,
    mistakes: asking.Mistakes,
    steps: Sequence[Step],
    picture: pictures.Pictured | None = None,
    hint: str = _HINT,
) -> Question:
    return asking.chance(
        sentences(story, ask),
        seen_in(hits, trials),
        [*mistakes, over_unwanted(hits, trials)],
        hint,
        picture=picture,
        worked=asking.in_steps(ask, *steps, is_a_chance=True),
        written=f"{hits}/{trials}",
    )


def fewer(sample: _Sample) -> str:
    words = tr("That uses only {n} trials. With fewer trials, luck matters more.", n=sample.trials)
    return FEW.reply(words)
