"""Chances that come from multiplying: separate parts, the highest face, and so many sixes."""

from collections import defaultdict
from collections.abc import Collection
from functools import reduce

from oddice.base.messages import figures, sentences, tr, trn
from oddice.chance.diagrams import Table
from oddice.chance.trials import words
from oddice.chance.trials.terms import Both, Count, Shown, Term, Total, measures
from oddice.chance.trials.trial import Face, Source, Trial
from oddice.chance.workings import shapes
from oddice.chance.workings.cases import CHANCE, Case, Counted, case_by_case
from oddice.chance.workings.question import MOST_CASES, Question, is_fair
from oddice.chance.workings.sums import Sum, choose, minus, number, power, product, ratio
from oddice.chance.workings.working import Step

_MOST_FACTORS = 6
_INDEPENDENT = tr("The results are independent, so multiply their chances.")


def part_by_part(question: Question) -> Counted | None:
    """Each demand is about one part, and no two of those parts come from one bag."""
    trial = question.trial
    demands = defaultdict[int, list[Term]](list)
    for demand in shapes.demands(question.event):
        match measures(demand):
            case (Shown(place),) if place < len(trial.places):
                demands[place].append(demand)
            case _:
                return None
    bags = [start for source, start in (trial.places[p] for p in demands) if source.is_bag]
    if len(bags) > len(set(bags)) or len(demands) > _MOST_FACTORS:
        return None
    parts = [question.about(reduce(Both, terms)) for terms in demands.values()]
    chances, steps = zip(*map(_one_part, parts, demands), strict=True)
    chance = product(chances)
    if len(parts) == 1:
        return Counted(steps, chance)
    rows = [[part.said(), one.label] for part, one in zip(parts, chances, strict=True)]
    rows.append([tr("All together"), chance.value])
    table = Table([tr("Event"), CHANCE], rows, frozenset([(len(parts), 1)]))
    return Counted([*steps, chance.step(_INDEPENDENT)], chance, 1, table)


def _one_part(question: Question, place: int) -> tuple[Sum, Step]:
    source, start = question.trial.places[place]
    chance, event = _share(source, set(question.wanted(source.faces))), question.said()
    if source.is_bag:
        text = sentences(
            place > start and tr("Until a draw is seen, each has the same chances as the first."),
            tr("Of all that can be drawn, take the share that fits “{event}”.", event=event),
        )
    elif is_fair(source):
        text = tr("Of the equally likely results, take the share that fits “{event}”.", event=event)
    else:
        text = tr("Add the chances of the results that fit “{event}”.", event=event)
    return chance, chance.step(text)


def _share(source: Source, faces: Collection[Face]) -> Sum:
    fit = [source.ways[face] for face in source.faces if face in faces]
    if is_fair(source) and not source.is_bag:
        return ratio(len(fit), len(source.faces))
    return ratio(sum(fit), sum(source.ways.values()))


def _all_among(trial: Trial, faces: Collection[Face]) -> Sum:
    return product(power(_share(source, faces), source.times) for source in trial.sources)


def _faces(trial: Trial) -> list[Face]:
    return list(dict.fromkeys(face for source in trial.sources for face in source.faces))


def highest_or_lowest(question: Question) -> Counted | None:
    """The highest is 4 when all are at most 4, but not all are at most 3."""
    trial, parts = question.trial, len(question.trial)
    if not trial.is_independent or parts == 1 or len(trial.sources) > _MOST_FACTORS:
        return None
    is_highest = question.measures == (Total(parts - 1, parts),)
    if not is_highest and question.measures != (Total(0, 1),):
        return None
    faces = sorted(_faces(trial), reverse=not is_highest)
    wanted = question.wanted(faces)
    start, stop = faces.index(wanted[0]), faces.index(wanted[-1]) + 1
    if stop - start > len(wanted) or stop == len(faces):
        return None

    def up_to(stop: int) -> tuple[Sum, str]:
        face = words.face(faces[stop - 1])
        if is_highest:
            text = tr("Find the chance that every result is at most {face}.", face=face)
        else:
            text = tr("Find the chance that every result is at least {face}.", face=face)
        return _all_among(trial, set(faces[:stop])), text

    outer, text = up_to(stop)
    steps = [outer.step(sentences(text, _INDEPENDENT))]
    if not start:
        return Counted(steps, outer)
    inner, text = up_to(start)
    chance = minus(outer, inner)
    between = tr(
        "For “{event}”, the first must happen but not the second, which lies within it. Subtract.",
        event=question.said(),
    )
    return Counted([*steps, inner.step(text), chance.step(between)], chance, 2)


def so_many(question: Question) -> Counted | None:
    """An event about how many parts show some faces."""
    trial, source, (count, *others) = question.trial, question.source, question.measures
    if others or trial.then or len(trial) == 1 or not isinstance(count, Count):
        return None
    every = _faces(trial)
    faces = [face for face in every if face in count.faces]
    kind = words.spelled(faces[0]) if len(faces) == 1 else words.name_of(faces, every)
    if source:
        return (_drawn if source.is_bag else _repeated)(question, source, count.faces, kind)
    is_none = question.wanted(range(len(trial) + 1)) == [0]
    if not (is_none and trial.is_independent and len(trial.sources) <= _MOST_FACTORS):
        return None
    chance = _all_among(trial, set(every) - count.faces)
    return Counted([chance.step(_never(kind))], chance)


def _never(kind: str) -> str:
    return sentences(tr("Here “{kind}” must be missed every time.", kind=kind), _INDEPENDENT)


def _how_many(kind: str) -> str:
    return tr("Times “{kind}” comes up", kind=kind)


def _repeated(
    question: Question, die: Source, faces: Collection[Face], kind: str
) -> Counted | None:
    n = die.times
    wanted = question.wanted(range(n + 1))
    hit, miss = _share(die, faces), _share(die, set(die.faces).difference(faces))

    def case(k: int) -> Case:
        chances = [power(hit, k), power(miss, n - k)]
        if k == 0:
            how = _never(kind)
        elif k == n:
            how = sentences(tr("Here “{kind}” must come up every time.", kind=kind), _INDEPENDENT)
        else:
            chances.insert(0, choose(n, k))
            how = trn(
                "For “{kind}” exactly once, count the ways to choose its place among the {places}."
                " Multiply by the chance of one such order.",
                "For “{kind}” exactly {n} times, count the ways to choose its places among the"
                " {places}. Multiply by the chance of one such order.",
                k,
                kind=kind,
                places=n,
            )
        return Case(figures(str(k)), how, product(chances))

    if len(wanted) > MOST_CASES:
        return None
    if wanted == [0]:
        opening = minus(number(1), hit).step(_missed_once(die, kind))
    else:
        opening = hit.step(_hit_once(die, kind))
    return case_by_case(_how_many(kind), [opening], [case(k) for k in wanted])


def _hit_once(source: Source, kind: str) -> str:
    if words.kind_of(source) == "die":
        return tr("Find the chance that one die shows {kind}.", kind=kind)
    return tr("Find the chance of getting “{kind}” in one go.", kind=kind)


def _missed_once(source: Source, kind: str) -> str:
    if words.kind_of(source) == "die":
        return tr("Find the chance that one die does not show {kind}.", kind=kind)
    return tr("Find the chance of not getting “{kind}” in one go.", kind=kind)


def all_handfuls(bag: Source) -> tuple[Sum, Step]:
    held = sum(bag.ways.values())
    text = tr(
        "The order doesn't matter here. Count the ways to choose {n} out of {held}, which are"
        " equally likely.",
        n=bag.times,
        held=held,
    )
    total = choose(held, bag.times)
    return total, total.step(text)


def _drawn(question: Question, bag: Source, faces: Collection[Face], kind: str) -> Counted | None:
    n, good = bag.times, sum(bag.ways.get(face, 0) for face in faces)
    bad = sum(bag.ways.values()) - good
    wanted = question.wanted(range(max(0, n - bad), min(n, good) + 1))
    if wanted == [0] and n <= _MOST_FACTORS:
        chance = product(ratio(bad - gone, good + bad - gone) for gone in range(n))
        text = tr(
            "Every draw must miss “{kind}”. Nothing is put back, so both numbers go down by 1 each"
            " time. Multiply.",
            kind=kind,
        )
        return Counted([chance.step(text)], chance)

    def case(k: int) -> Case:
        if k == 0:
            how = tr(
                "For no “{kind}” at all, choose only from the other {bad}.", kind=kind, bad=bad
            )
        elif k == n:
            how = tr(
                "For only “{kind}”, choose from the {good} of that kind.", kind=kind, good=good
            )
        else:
            how = tr(
                "Choose {n} of the {good} that are “{kind}”, and {rest} of the other {bad}.",
                n=k,
                good=good,
                kind=kind,
                rest=n - k,
                bad=bad,
            )
        ways = product(choose(held, taken) for held, taken in ((good, k), (bad, n - k)) if taken)
        return Case(figures(str(k)), how, ways)

    if len(wanted) > MOST_CASES:
        return None
    total, opening = all_handfuls(bag)
    return case_by_case(_how_many(kind), [opening], [case(k) for k in wanted], total)
