"""Like parts, counted by which faces they show and then by the orders that those can come in."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement, compress

from oddice.base.messages import figures, joined, sentences, tr, trn
from oddice.chance.trials import words
from oddice.chance.trials.terms import Count, Distinct, Missing, MostAlike, Tallied, Term, measures
from oddice.chance.trials.trial import Source
from oddice.chance.workings import shapes
from oddice.chance.workings.cases import WAYS, Case, Counted, case_by_case, with_total
from oddice.chance.workings.kinds import Kind, kinds_of
from oddice.chance.workings.outcomes import DIVIDE
from oddice.chance.workings.products import all_handfuls
from oddice.chance.workings.question import MOST_CASES, Question, is_fair
from oddice.chance.workings.sums import (
    Sum,
    added,
    choose,
    falling,
    minus,
    number,
    over,
    power,
    product,
    ratio,
)
from oddice.chance.workings.working import Step

_MOST_PARTS, _MOST_HANDS, _MOST_FACTORS = 10, 3100, 400
_MOST_SIDES, _MOST_SIZES, _MOST_TERMS = 12, 4, 6


def _fair_dice(question: Question) -> Source | None:
    source = question.source
    return source if source and source.times > 1 and not source.is_bag and is_fair(source) else None


def _all_rolls(question: Question, dice: Source) -> tuple[Sum, Step]:
    total = power(number(len(dice.faces)), dice.times)
    return total, total.step(question.count_all)


def _orders(groups: Iterable[int]) -> Sum:
    """Each face in turn chooses its places from those that are left."""
    sizes = sorted(groups, reverse=True)
    left, factors = sum(sizes), []
    for size in sizes[:-1]:
        factors.append(choose(left, size) if size > 1 else number(left))
        left -= size
    return product(factors)


def all_different(question: Question) -> Counted | None:
    dice = _fair_dice(question)
    if not dice or dice.times > min(len(dice.faces), _MOST_FACTORS):
        return None
    n = dice.times
    when = {(MostAlike(),): [1], (Distinct(),): [n]}.items()
    if not any(question.measures == m and question.wanted(range(1, n + 1)) == v for m, v in when):
        return None
    total, opening = _all_rolls(question, dice)
    how = tr("For all to be different, each result has one choice fewer than the one before.")
    return case_by_case("", [opening], [Case("", how, falling(len(dice.faces), n))], total)


def by_pattern(question: Question) -> Counted | None:
    """Three of one face and two of another, whichever they are."""
    dice = _fair_dice(question)
    if not dice or dice.times > _MOST_PARTS:
        return None
    if not all(isinstance(one, MostAlike | Distinct) for one in question.measures):
        return None
    patterns = [one for one in _partitions(dice.times, dice.times) if len(one) <= len(dice.faces)]
    examples = [tuple(Counter(dict(enumerate(pattern))).elements()) for pattern in patterns]

    def case(pattern: Sequence[int]) -> Case:
        left, faces = len(dice.faces), []
        for groups in Counter(pattern).values():
            faces.append(choose(left, groups) if groups > 1 else number(left))
            left -= groups
        name = figures(" + ".join(map(str, pattern)))
        how = tr(
            "For matching groups of {sizes}, choose the face of each group, then its places.",
            sizes=name,
        )
        if len(pattern) == 1:
            how = tr("For all to match, there is only the face to choose.")
        return Case(name, how, product([*faces, _orders(pattern)]))

    total, opening = _all_rolls(question, dice)
    cases = [case(pattern) for pattern in compress(patterns, question.verdicts(examples))]
    return case_by_case(tr("Groups that match"), [opening], cases, total)


def _partitions(n: int, largest: int) -> Iterator[tuple[int, ...]]:
    if not n:
        yield ()
    for first in range(min(n, largest), 0, -1):
        yield from ((first, *rest) for rest in _partitions(n - first, first))


def by_missing_faces(question: Question) -> Counted | None:
    """An event that depends only on which faces show, such as an inverted result."""
    dice = _fair_dice(question)
    if not dice or len(dice.ways) > _MOST_SIDES:
        return None
    if not all(_ignores_repeats(one, dice.times) for one in shapes.clauses(question.event)):
        return None
    sizes = range(min(dice.times, len(dice.faces)), 0, -1)
    every = [shown for size in sizes for shown in combinations(dice.faces, size)]
    sets = list(compress(every, question.verdicts(every)))
    by_size = Counter(map(len, sets))
    if len(by_size) > _MOST_SIZES or any(_MOST_TERMS < size < dice.times - 1 for size in by_size):
        return None
    total, opening = _all_rolls(question, dice)
    find = tr("Find the sets of missing faces that fit “{event}”.", event=question.said())
    steps, ways = [opening, number(len(sets)).step(find)], {}
    for size in by_size:
        ways[size], how = _showing_each(size, dice.times)
        steps.append(ways[size].step(sentences(_must_show(len(dice.ways) - size, size), how)))
    fit = added(product([number(n), ways[size].result]) for size, n in by_size.items()).brief
    if len(sets) > 1:
        steps.append(fit.step(tr("Add the ways for all the sets.")))
    chance = over(fit.result, total.result)
    if len(sets) <= MOST_CASES:
        in_order = sorted(sets, key=len)[::-1]
        rows = [[_missing(dice, shown), ways[len(shown)].value] for shown in in_order]
        table = with_total([tr("Missing faces"), WAYS], rows, fit)
    else:
        rows = [
            [figures(str(len(dice.ways) - size)), n, ways[size].value, n * ways[size].value]
            for size, n in by_size.items()
        ]
        header = [tr("How many missing"), tr("Sets"), tr("Ways for each"), WAYS]
        table = with_total(header, rows, fit)
    return Counted([*steps, chance.step(DIVIDE)], chance, len(sets), table)


def _ignores_repeats(clause: Term, parts: int) -> bool:
    match measures(clause):
        case (Count() as count,):
            return len(set(clause.column({count: range(1, parts + 1)}))) == 1
        case needed:
            return all(isinstance(one, Missing | Distinct) for one in needed)


def _missing(dice: Source, shown: Sequence[object]) -> str:
    faces = [words.face(face) for face in dice.ways if face not in shown]
    return joined(", ", faces) if faces else tr("no face")


def _must_show(missing: int, shown: int) -> str:
    if not missing:
        return tr("With no face missing, all {n} must show.", n=shown)
    if shown == 1:
        return tr("For a set that leaves only one face, every result must be that face.")
    return trn(
        "For a set with {n} face missing, each of the other {shown} must show.",
        "For a set with {n} faces missing, each of the other {shown} must show.",
        missing,
        shown=shown,
    )


def _showing_each(faces: int, parts: int) -> tuple[Sum, str]:
    """The ways for the parts to show all of so many faces, and no other."""
    if faces == 1:
        return number(1), ""
    if faces == parts:
        return falling(faces, faces), tr("Each shows once, in any order.")
    if faces == 2:
        how = tr("Count the outcomes that use only those, less the two that use just one.")
        return minus(power(number(2), parts), number(2)), how
    if faces == parts - 1:
        how = tr("Choose the two places that match, then give out the faces in any order.")
        return product([choose(parts, 2), falling(faces, faces)]), how
    ways = power(number(faces), parts)
    for out in range(1, faces):
        term = product([number(math.comb(faces, out)), power(number(faces - out), parts)])
        ways = minus(ways, term) if out % 2 else added([ways, term])
    return ways, tr(
        "Count the outcomes that use only those. Take off those that leave one out, put back those"
        " that leave two out, and so on."
    )


def by_hand(question: Question) -> Counted | None:
    """Galileo's way: list the sets of faces behind a total, and count the orders of each."""
    source = question.source
    if not source or not 1 < source.times <= _MOST_PARTS:
        return None
    if not all(isinstance(one, Tallied) for one in question.measures):
        return None
    kinds = kinds_of(question, 0)
    if math.comb(len(kinds) + source.times - 1, source.times) > _MOST_HANDS:
        return None
    hands = [
        hand
        for hand in combinations_with_replacement(kinds, source.times)
        if not source.is_bag or all(hand.count(kind) <= kind.ways for kind in hand)
    ]
    examples = [tuple(kind.faces[0] for kind in hand) for hand in hands]
    hands = list(compress(hands, question.verdicts(examples)))
    if len(hands) > MOST_CASES:
        return None
    find = tr("List the cases that fit “{event}”, ignoring order.", event=question.said())
    steps = [number(len(hands)).step(find)] if len(hands) > 1 else []
    is_even = _fair_dice(question) is not None and len(kinds) == len(source.faces)
    total = None
    if source.is_bag or is_even:
        total, opening = all_handfuls(source) if source.is_bag else _all_rolls(question, source)
        steps.insert(0, opening)
    cases = [_case_of(hand, source, is_even) for hand in hands]
    return case_by_case(tr("In any order"), steps, cases, total)


def _case_of(hand: Sequence[Kind], source: Source, is_even: bool) -> Case:
    has_lists = any("," in kind.name for kind in hand)
    name = joined("; " if has_lists else ", ", (kind.name for kind in hand))
    groups = [(kind, hand.count(kind)) for at, kind in enumerate(hand) if kind not in hand[:at]]
    if source.is_bag:
        how = tr("For “{case}”, multiply the ways to choose each kind.", case=name)
        return Case(name, how, product(choose(kind.ways, n) for kind, n in groups))
    orders = _orders(n for _, n in groups)
    if is_even:
        return Case(name, tr("Count the orders that “{case}” can come in.", case=name), orders)
    whole = sum(source.ways.values())
    chances = (power(ratio(kind.ways, whole), n) for kind, n in groups)
    how = tr("For “{case}”, multiply the number of orders by the chance of one order.", case=name)
    return Case(name, how, product([orders.result, *chances]))
