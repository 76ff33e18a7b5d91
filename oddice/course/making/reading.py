"""Chances that are read from a two-way table or a Venn diagram, and counts found from them."""

from collections.abc import Sequence
from fractions import Fraction

from oddice.base.messages import sentences, tr
from oddice.chance.diagrams import Diagram
from oddice.chance.equations import decimal
from oddice.chance.workings import sums
from oddice.chance.workings.outcomes import DIVIDE
from oddice.chance.workings.working import Step
from oddice.course.making import asking, pictures
from oddice.course.making.asking import Mistakes
from oddice.course.making.crossing import NOTHING, Cells, Crossing
from oddice.course.making.draw import need
from oddice.course.making.filling import OVERLAP_TWICE, WRONG_TOTAL
from oddice.course.making.skill import Slip
from oddice.course.questions import Chance, Number

STOPPED_SHORT = Slip("stopped-short", tr("Stopped before the last step"))
OVERLAP_LEFT_OUT = Slip("overlap-left-out", tr("Left out the overlap"))
MULTIPLIED = Slip("multiplied", tr("Multiplied without a reason"))

REGIONS_COUNT = tr("The Venn diagram shows how many equally likely outcomes are in each region.")


def chance(
    opening: str,
    ask: str,
    answer: Fraction,
    mistakes: Mistakes,
    hint: str,
    steps: Sequence[Step],
    solved: Diagram | None,
    shown: Diagram | None = None,
    *,
    in_decimals: bool = False,
) -> Chance:
    """The question has the diagram that is `shown`, and its working the `solved` one."""
    worked = asking.in_steps(ask, *steps, diagram=solved, is_a_chance=True, in_decimals=in_decimals)
    return Chance(
        sentences(opening, ask),
        answer,
        mistakes=asking.apart(answer, mistakes),
        hint=hint,
        written=decimal(answer) if in_decimals else "",
        picture=shown and pictures.diagram(shown),
        worked=worked,
    )


def counting(
    crossing: Crossing, cells: Cells, among: Cells = NOTHING, *, is_totalled: bool = False
) -> list[Step]:
    """Those that fit, out of those that are chosen `among`, whose total may be given."""
    if not among:
        return [
            crossing.added(cells).step(tr("Find how many fit. They are marked in the picture.")),
            sums.over(crossing.term(cells), crossing.term(crossing.cells)).step(DIVIDE),
        ]
    fit, known = cells & among, crossing.term(among) if is_totalled else crossing.added(among)
    return [
        known.step(tr("Only those that fit what is known can be chosen. Count them.")),
        sums.over(crossing.added(fit), crossing.term(among)).step(
            tr("Of these, take the share that also fits what is asked.")
        ),
    ]


def unknown(
    crossing: Crossing, opening: str, cell: Cells, among: Cells, shown: Diagram, solved: Diagram
) -> Number:
    """The `cell` is shown as x, and the question ends by giving its chance `among` some others."""
    share, rest = crossing.chance(cell, among), crossing.size(among - cell)
    need(share.denominator <= 10, share.denominator < crossing.size(among), 2 * share != 1)
    left = sums.minus(sums.number(1), sums.number(share))
    total = sums.product([sums.number(rest), sums.number(1 / left.value)])
    steps = (
        crossing.added(among - cell).step(tr("Count the others who could be chosen, without x.")),
        left.step(tr("Find what share they are of all who could be chosen.")),
        total.step(tr("Scale up from that share, to find how many could be chosen.")),
        sums.minus(total.result, sums.number(rest)).step(tr("Take the others away, to leave x.")),
    )
    stopped = tr(
        "{n} is everyone who could be chosen. Only some of them are x.", n=int(total.value)
    )
    mistakes = [(total.value, STOPPED_SHORT.reply(stopped))]
    if (share * rest).denominator == 1:
        short = tr("You took {share} of {n}, but that total leaves out x.", share=share, n=rest)
        mistakes.append((share * rest, WRONG_TOTAL.reply(short)))
    ask = tr("Work out the value of x.")
    return asking.number(
        sentences(opening, ask),
        crossing.size(cell),
        mistakes,
        tr("Apart from x, how many people could be chosen? What share of the group are they?"),
        asking.in_steps(ask, *steps, diagram=solved),
        picture=pictures.diagram(shown),
    )


def overlap_twice(crossing: Crossing, one: Cells, other: Cells) -> tuple[Fraction, str]:
    """The mistake of adding, for the chance of one or the other."""
    words = tr(
        "You added {a} and {b}. That counts twice whatever fits both.",
        a=crossing.said(one),
        b=crossing.said(other),
    )
    added = Fraction(crossing.size(one) + crossing.size(other), crossing.whole)
    return added, OVERLAP_TWICE.reply(words)
