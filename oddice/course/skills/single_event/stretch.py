"""Level 3."""

from collections import Counter
from fractions import Fraction

from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.chance.spaces.space import Space
from oddice.chance.workings.outcomes import DIVIDE
from oddice.chance.workings.sums import added, minus, number, product, ratio
from oddice.course.making import asking, pictures, singles
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import NAMES, PLAIN_COLOURS, Kind
from oddice.course.questions import Question
from oddice.course.skills.single_event.common import (
    KINDS,
    MISCOUNTED,
    OLD_TOTAL,
    WHOLE,
    ask_chance,
    ask_colour,
)
from oddice.inverted.scoring import score


def how_many_others(draw: Draw) -> Question:
    colour, other = draw.some(2, PLAIN_COLOURS)
    parts, each = draw.between(3, 10), draw.between(2, 8)
    held = {colour: (top := draw.between(2, parts - 1)) * each, other: (parts - top) * each}
    chance = (Space.draw(held)[0] == colour).chance
    need(chance.denominator == parts)
    known, total = held[colour], sum(held.values())
    ask = tr("How many {colour} counters are there?", colour=other)
    story = tr(
        "A bag holds only {colour} and {other} counters. One is taken at random. The probability"
        " that it is {colour} is ${chance}$. There are {n} {colour} counters.",
        colour=colour,
        other=other,
        chance=str(chance),
        n=known,
    )
    whole = tr("{n} is all the counters. Some of those are {colour}.", n=total, colour=colour)
    gap = tr(
        "{chance} has been simplified. The bag holds more than {n} counters.",
        chance=str(chance),
        n=parts,
    )
    steps = (
        ratio(known, top).step(
            tr(
                "{n} counters are {top} parts out of {parts}. Find one part.",
                n=known,
                top=top,
                parts=parts,
            )
        ),
        product([number(parts), number(each)]).step(tr("Find how many counters there are in all.")),
        minus(number(total), number(known)).step(
            tr("Take away the {colour} counters.", colour=colour)
        ),
    )
    return asking.number(
        sentences(story, ask),
        held[other],
        [(total, WHOLE.reply(whole)), (parts - top, MISCOUNTED.reply(gap))],
        tr("Find how many counters there are in all."),
        asking.in_steps(ask, *steps),
    )


def changed_bag(draw: Draw) -> Question:
    before = {colour: draw.between(4, 12) for colour in draw.some(3, PLAIN_COLOURS)}
    gone, come = draw.some(2, before)
    out, put = draw.some(2, range(2, 7))
    need(out < before[gone])
    after = Counter(before) - Counter({gone: out}) + Counter({come: put})
    colour, old, new = draw.one_of((gone, come)), sum(before.values()), after.total()
    change = tr(
        "{name} takes out {out} {gone} counters and puts in {put} {come} counters. Then one counter"
        " is taken at random.",
        name=draw.one_of(NAMES),
        out=out,
        gone=gone,
        put=put,
        come=come,
    )
    fit = minus(number(before[gone]), number(out))
    if colour == come:
        fit = added([number(before[come]), number(put)])
    everything = added([minus(added(map(number, before.values())), number(out)), number(put)])
    worked = asking.in_steps(
        ask_colour(colour),
        everything.step(tr("Find how many counters there are now.")),
        fit.step(tr("Find how many {colour} counters there are now.", colour=colour)),
        ratio(after[colour], new).step(DIVIDE),
        is_a_chance=True,
    )
    reply = tr("The bag held {n} counters before. How many does it hold now?", n=old)
    return ask_chance(
        sentences(singles.bag_holds(before), change, ask_colour(colour)),
        Space.draw(dict(after))[0] == colour,
        new,
        (Fraction(after[colour], old), OLD_TOTAL.reply(reply)),
        hint=tr("Write down what is in the bag after the change."),
        worked=worked,
    )


def add_until(draw: Draw) -> Question:
    colour, other = draw.some(2, PLAIN_COLOURS)
    held, more = {colour: draw.between(2, 12), other: draw.between(2, 12)}, draw.between(2, 12)
    chance = (Space.draw({**held, other: held[other] + more})[0] == colour).chance
    need(chance.denominator <= 8, chance.numerator < held[colour])
    old = sum(held.values())
    ask = tr("How many {colour} counters were added?", colour=other)
    story = tr(
        "Some {other} counters are added. Now the probability of taking a {colour} counter at"
        " random is ${chance}$.",
        other=other,
        colour=colour,
        chance=str(chance),
    )
    whole = tr("{n} is all the counters now. How many were there before?", n=old + more)
    kind = tr(
        "{n} is all the {colour} counters now. How many are new?",
        n=held[other] + more,
        colour=other,
    )
    total = product([ratio(held[colour], chance.numerator), number(chance.denominator)])
    steps = (
        total.step(
            tr(
                "The {n} {colour} counters are now {chance} of the bag. Find the new total.",
                n=held[colour],
                colour=colour,
                chance=str(chance),
            )
        ),
        minus(total.result, added(map(number, held.values()))).step(
            tr("Take away the counters that were there before.")
        ),
    )
    return asking.number(
        sentences(singles.bag_holds(held), story, ask),
        more,
        [(old + more, WHOLE.reply(whole)), (held[other] + more, WHOLE.reply(kind))],
        tr("The number of {colour} counters has not changed.", colour=colour),
        asking.in_steps(ask, *steps),
    )


def last_die(draw: Draw) -> Question:
    kept = [draw.between(1, 6) for _ in range(4)]
    results = [score([*kept, face]) for face in range(1, 7)]
    wanted = sorted(draw.some(draw.between(1, 2), dict.fromkeys(results)))
    need(score(kept) in wanted or len(wanted) > 1, len(set(kept)) > 1)
    name = tr("a result of {results}", results=listed(wanted, "or"))
    kind = Kind(name, lambda face: results[face - 1] in wanted)
    event = kind.among(range(1, 7))
    fit, kinds = int(6 * event.chance), len(set(results))
    reply = tr("There are {n} results, but they are not equally likely. Try each face.", n=kinds)
    worked = asking.in_steps(
        singles.ask_getting(kind.name),
        number(fit).step(
            tr("Find the result for each face of the last die. Count those that fit.")
        ),
        ratio(fit, 6).step(DIVIDE),
        diagram=singles.last_die_results(kept, wanted),
        is_a_chance=True,
    )
    return ask_chance(
        sentences(singles.INVERTED_RULE, singles.LAST_DIE, singles.ask_getting(kind.name)),
        event,
        6,
        (Fraction(len(wanted), kinds), KINDS.reply(reply)),
        hint=tr("Work out the result for each face of the last die."),
        picture=pictures.roll([*kept, None]),
        worked=worked,
    )


SETTINGS = how_many_others, changed_bag, add_until, last_die
