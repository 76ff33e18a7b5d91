"""Reason back from evidence to its cause."""

from dataclasses import replace
from decimal import ROUND_HALF_UP, Context
from fractions import Fraction
from typing import Any

from oddice.base.messages import figures, sentences, tr, trc
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.workings import sums
from oddice.chance.workings.outcomes import DIVIDE_CHANCES
from oddice.chance.workings.working import Step, Working
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking, causes, paths, pictures
from oddice.course.making.causes import Causes, percent
from oddice.course.making.draw import Draw, need
from oddice.course.making.paths import BLUE, RED
from oddice.course.making.skill import Skill, Slip
from oddice.course.making.stages import Stages
from oddice.course.questions import Question

BASE_RATE = Slip("base-rate-ignored", tr("Ignored how common the cause is"))
EVIDENCE = Slip("evidence-ignored", tr("Ignored the evidence"))
OUT_OF_ALL = Slip("out-of-everything", tr("Out of all cases, not those that fit the evidence"))

_FORM = tr("Give a fraction, or a decimal to three significant figures.")
_HINT = tr("Find every way in which the evidence can come about. What share of it has this cause?")
_SHARE = tr("Take the share of each branch, not of the whole.")


def _given(cause: Event, sign: Event) -> str:
    # Translators: both are whole clauses, such as "the test is positive".
    return tr(
        "Given that {known}, work out the probability that {event}.",
        known=sign.describe(),
        event=cause.describe(),
    )


def _mistakes(stages: Stages, cause: Event, sign: Event) -> asking.Mistakes:
    said = {"event": cause.describe(), "known": sign.describe()}
    turned, both, before = sign.given(cause), (cause & sign).chance, cause.chance
    rate = tr(
        "{value} is the probability of “{known}” once you know “{event}”, which is the other way"
        " round. Allow for how common each cause is.",
        value=paths.shown(stages, turned),
        **said,
    )
    joint = tr(
        "{value} is the probability of both, out of all cases. Keep only those with “{known}”.",
        value=paths.shown(stages, both),
        known=said["known"],
    )
    prior = tr(
        "{value} is the probability before you know “{known}”. That news changes it.",
        value=paths.shown(stages, before),
        known=said["known"],
    )
    return [
        (turned, BASE_RATE.reply(rate)),
        (both, OUT_OF_ALL.reply(joint)),
        (before, EVIDENCE.reply(prior)),
    ]


def _rounded_too(worked: asking.Worked) -> asking.Worked:
    """Whoever marks a paper needs the decimal that `_FORM` asks for."""

    def rounded() -> Working:
        working = worked()
        *steps, last = working.steps
        near = Context(3, ROUND_HALF_UP).divide(*last.value.as_integer_ratio())
        if Fraction(near) == last.value:
            return working
        said = tr("To three significant figures, that is {value}.", value=figures(f"{near:f}"))
        last = Step(sentences(last.text, said), last.formula, last.value)
        return replace(working, steps=(*steps, last))

    return rounded


def _asked(text: str, stages: Stages, cause: Event, sign: Event, **others: Any) -> Question:
    others["worked"] = _rounded_too(others.get("worked", stages.working(cause, sign)))
    return asking.chance(
        sentences(text, _given(cause, sign), _FORM),
        cause,
        _mistakes(stages, cause, sign),
        _HINT,
        given=sign,
        sketch="picture" not in others,
        **others,
    )


def _counted(draw: Draw) -> tuple[Causes, int]:
    return draw.one_of(causes.IN_PERCENTS)(draw, True), draw.one_of((50, 100, 200, 300, 400, 500))


def _by_counting(story: Causes, total: int, *before: Step) -> asking.Worked:
    stages, cause, sign = story.stages, story.cause, story.sign()
    counts, fit = stages.counts(total), stages.fitting(sign)
    left = sums.added(sums.number(counts[path]) for path in fit)
    return asking.in_steps(
        _given(cause, sign),
        *before,
        left.step(tr("Count all the cases that fit “{known}”.", known=sign.describe())),
        sums.ratio(counts[fit[0]], int(left.value)).step(
            tr("Find what share of these also fit “{event}”.", event=cause.describe())
        ),
        diagram=stages.frequencies(total, lit=fit),
        is_a_chance=True,
    )


def read_the_counts(draw: Draw) -> Question:
    story, total = _counted(draw)
    stages, counts = story.stages, story.stages.counts(total)
    hits, false = (counts[path] for path in stages.paths[::2])
    text = sentences(story.about, tr("The frequency tree shows {n} cases.", n=total), story.pick)
    return _asked(
        text,
        stages,
        story.cause,
        story.sign(),
        picture=pictures.diagram(stages.frequencies(total)),
        worked=_by_counting(story, total),
        written=f"{hits}/{hits + false}",
    )


def imagine_the_counts(draw: Draw) -> Question:
    story, total = _counted(draw)
    stages, cause, sign = story.stages, story.cause, story.sign()
    counts, boxes, steps = stages.counts(total), {}, []
    for path, other in (stages.paths[:2], stages.paths[2:]):
        share, group = percent(int(100 * stages.weight(path))), counts[path[:1]]
        whole = tr(
            "That is {share} of all {total}. Take it of the {n} on this branch.",
            share=share,
            total=total,
            n=group,
        )
        slips = [(total * stages.weight(path), BASE_RATE.reply(whole))]
        boxes[path] = Blank(counts[path], mistakes=asking.apart(counts[path], slips))
        boxes[other] = group - boxes[path]
        text = tr("Take {share} of the branch “{branch}”.", share=share, branch=path[0])
        steps.append(sums.product([stages.branch(path), sums.number(group)]).step(text))
    hits, false = (boxes[path] for path in stages.paths[::2])
    answer = (hits / (hits + false)).but(
        written=f"{hits.answer}/{hits.answer + false.answer}",
        mistakes=asking.apart(cause.given(sign), _mistakes(stages, cause, sign)),
    )
    prompt = tr("Complete the frequency tree for {n} typical cases.", n=total)
    return Complete(
        sentences(story.about, story.rates, prompt),
        stages.frequencies(total, boxes),
        then={sentences(story.pick, _given(cause, sign)): answer},
        hint=sentences(_SHARE, _HINT),
        worked=_by_counting(story, total, *steps),
    )


def which_bag(draw: Draw) -> Question:
    held, most = draw.between(5, 8), draw.one_of((2, 4, 5))
    reds = draw.some(2, range(2, held - 1))
    bags = {name: {RED: red, BLUE: held - red} for name, red in zip("AB", reds, strict=True)}
    space = Space({"A": most, "B": 6 - most}).then(lambda name: bags[name])
    stages = Stages(space, (trc("a stage", "Bag"), trc("a stage", "Counter")))
    text = sentences(
        paths.two_bags(*bags["A"].values(), *bags["B"].values()),
        tr(
            "{name} rolls a fair six-sided die. If it shows {most} or less, {name} takes a counter"
            " at random from bag A, and otherwise from bag B.",
            name=paths.someone(draw),
            most=most,
        ),
    )
    clauses = {RED: tr("the counter is red"), BLUE: tr("the counter is blue")}
    bag, colour = draw.one_of(stages.paths)
    source = tr("the counter comes from bag {name}", name=bag)
    cause = stages.event(source, lambda path: path[0] == bag)
    sign = stages.event(clauses[colour], lambda path: path[1] == colour)
    return _asked(
        text, stages, cause, sign, picture=pictures.diagram(stages.tree(ends=stages.ends()))
    )


def step_by_step(draw: Draw) -> Question:
    story = draw.one_of((causes.rain, causes.rain, causes.spam))(draw)
    stages, cause, sign = story.stages, story.cause, story.sign()
    fit = stages.fitting(sign)
    boxes = stages.blanks(stages.paths)
    ends = {path: stages.end(path, boxes, [paths.added(stages, path)]) for path in fit}
    known = stages.total(sign, ends=ends, mistakes=paths.mistakes(stages, sign))
    slips = asking.apart(cause.given(sign), _mistakes(stages, cause, sign))
    at_the_ends = tr("A box at the far right is for the probability of its whole path.")
    return Complete(
        sentences(story.in_full, paths.COMPLETE, at_the_ends),
        stages.tree(boxes, ends),
        then={
            paths.work_out(sign): known,
            sentences(_given(cause, sign), _FORM): (ends[fit[0]] / known).but(mistakes=slips),
        },
        hint=_HINT,
        worked=_rounded_too(stages.working(cause, sign, before=[paths.the_rest(stages, fit[0])])),
    )


def from_percentages(draw: Draw) -> Question:
    story = draw.one_of(causes.IN_PERCENTS)(draw, False)
    return _asked(story.in_full, story.stages, story.cause, story.sign())


def which_is_closest(draw: Draw) -> Question:
    story = draw.one_of(causes.IN_PERCENTS)(draw, False)
    stages, cause, sign = story.stages, story.cause, story.sign()
    turned, _, before = _mistakes(stages, cause, sign)
    hit, false = map(stages.weight, stages.paths[::2])
    reply = tr(
        "That compares {hit} with {false}, as if the two groups were the same size. Allow for how"
        " common each cause is.",
        hit=percent(int(100 * hit)),
        false=percent(int(100 * false)),
    )
    # With `before` every time, the right option would mostly lie between the wrong ones.
    other = draw.one_of((before, (hit / (hit + false), BASE_RATE.reply(reply))))
    right, *wrong = (round(100 * one) for one in (cause.given(sign), turned[0], other[0]))
    need(all(abs(right - one) >= 8 for one in wrong))
    prompt = tr(
        "Given that {known}, which is closest to the probability that {event}?",
        known=sign.describe(),
        event=cause.describe(),
    )
    options = list(zip(map(percent, wrong), (turned[1], other[1]), strict=True))
    text, worked = sentences(story.in_full, prompt), stages.working(cause, sign)
    return asking.choice(draw, text, percent(right), options, _HINT, worked)


def _trick_pair(draw: Draw, rolls: int) -> Question:
    fair, often = draw.between(2, 9), Fraction(*draw.one_of(((1, 3), (1, 2), (2, 3), (3, 4))))
    trick, plain = trc("a pair of dice", "trick"), trc("a pair of dice", "fair")
    double, other = trc("two dice show", "double"), trc("two dice show", "no double")
    doubles = {trick: often, plain: (Space(range(1, 7), times=2).distinct() == 1).chance}
    space = Space({trick: 1, plain: fair})
    for _ in range(rolls):
        space = space.then(lambda pair, *_: {double: doubles[pair], other: 1 - doubles[pair]})
    titles = [tr("Pair of dice"), *(trc("a stage", "Roll {n}", n=n + 1) for n in range(rolls))]
    stages, name = Stages(space, titles), paths.someone(draw)
    text = tr(
        "In Odicey you roll two six-sided dice, and a double earns an extra turn. A box holds"
        " {fair} fair pairs of dice and one trick pair, which rolls a double with probability"
        " {value}.",
        fair=fair,
        value=f"${often}$",
    )
    if rolls == 1:
        rolled = tr("{name} takes a pair at random and rolls it.", name=name)
        known = tr("the roll earns an extra turn")
    else:
        rolled = tr("{name} takes a pair at random and rolls it twice.", name=name)
        known = tr("both rolls are doubles")
    cause = stages.event(tr("{name} has the trick pair", name=name), lambda path: path[0] == trick)
    sign = stages.event(known, lambda path: other not in path)
    return _asked(sentences(text, rolled), stages, cause, sign)


def one_double(draw: Draw) -> Question:
    return _trick_pair(draw, 1)


def two_doubles(draw: Draw) -> Question:
    return _trick_pair(draw, 2)


def no_sign(draw: Draw) -> Question:
    story = draw.one_of(causes.IN_PERCENTS)(draw, False)
    cause, sign = story.cause, story.sign(is_there=False)
    need(abs(cause.given(sign) / (cause & sign).chance - 1) > Fraction(1, 10))
    return _asked(story.in_full, story.stages, cause, sign)


def three_machines(draw: Draw) -> Question:
    first, second = draw.some(2, range(15, 51, 5))
    need(first + second <= 85)
    shares = dict(zip("ABC", (first, second, 100 - first - second), strict=True))
    rates = dict(zip("ABC", draw.some(3, range(1, 9)), strict=True))
    space = Space(shares).then(lambda m: {causes.FAULTY: rates[m], causes.SOUND: 100 - rates[m]})
    stages, machine = Stages(space, (tr("Machine"), tr("Bolt")), True), draw.one_of("ABC")
    text = tr(
        "A factory makes bolts on three machines. A makes {first} of them, B makes {second}, and C"
        " makes the rest. {a} of A’s bolts are faulty, as are {b} of B’s and {c} of C’s.",
        first=percent(first),
        second=percent(second),
        a=percent(rates["A"]),
        b=percent(rates["B"]),
        c=percent(rates["C"]),
    )
    made = tr("the bolt comes from machine {name}", name=machine)
    cause = stages.event(made, lambda path: path[0] == machine)
    sign = stages.event(causes.IS_FAULTY, lambda path: path[1] == causes.FAULTY)
    return _asked(sentences(text, causes.PICK_A_BOLT), stages, cause, sign)


def from_the_overall_rate(draw: Draw) -> Question:
    """One fork is not given, but how often the sign shows in all is."""
    story = causes.rain(draw)
    stages, cause, late, sign = story.stages, story.cause, story.sign(), story.sign(False)
    top = stages.paths[0]
    need((100 * late.chance).denominator == 1)
    text = sentences(
        story.about,
        paths.stated(cause.describe(), stages.written(top[:1])),
        causes.late_in_rain(stages.written(top)),
        tr(
            "Over all kinds of weather, the probability that the bus is late is {value}.",
            value=paths.shown(stages, late.chance),
        ),
    )
    both = sums.product([stages.branch(top[:1]), sums.minus(sums.number(1), stages.branch(top))])
    known = sums.minus(sums.number(1), sums.number(late.chance))
    said = {"event": cause.describe(), "known": sign.describe()}
    steps = (
        both.step(tr("Find the chance of both “{event}” and “{known}”.", **said)),
        known.step(tr("Subtract from 1 to find the chance of “{known}”.", known=said["known"])),
        sums.over(both.result, known.result).step(DIVIDE_CHANCES),
    )
    worked = stages.working(cause, sign)
    return _asked(text, stages, cause, sign, worked=lambda: replace(worked(), steps=steps))


SKILL = Skill(
    "bayes",
    trc("a skill", "Reasoning back"),
    tr("Reason back from evidence to its cause."),
    ("GCSE P9", "CCSS HSS-CP.A.3", "CCSS HSS-CP.B.6"),
    (BASE_RATE, EVIDENCE, OUT_OF_ALL, paths.ADDED, paths.MISSED, paths.EVEN),
    {
        1: (read_the_counts, imagine_the_counts, which_bag),
        2: (step_by_step, from_percentages, which_is_closest, one_double),
        3: (no_sign, three_machines, two_doubles, from_the_overall_rate),
    },
)
