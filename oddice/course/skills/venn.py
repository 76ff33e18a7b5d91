"""Complete, shade and read a Venn diagram, with ∩, ∪ and ′."""

from collections.abc import Sequence
from fractions import Fraction

from oddice.base.messages import sentences, tr, trc
from oddice.chance.diagrams import Venn
from oddice.chance.distribution import die
from oddice.chance.spaces.space import Space
from oddice.chance.workings import sums
from oddice.chance.workings.working import Step
from oddice.course.making import asking, event_pairs, filling, notation, pictures, reading
from oddice.course.making.crossing import (
    BOTH,
    EVERYTHING,
    NEITHER,
    ONLY_A,
    ONLY_B,
    A,
    B,
    Cells,
    Crossing,
    shaded,
)
from oddice.course.making.draw import Draw, need
from oddice.course.making.filling import OUTSIDE_LEFT_OUT, OVERLAP_TWICE
from oddice.course.making.notation import Part, explained, parts
from oddice.course.making.reading import OVERLAP_LEFT_OUT, STOPPED_SHORT
from oddice.course.making.skill import Skill, Slip
from oddice.course.making.survey_stories import YES_OR_NO
from oddice.course.making.surveys import ANYONE
from oddice.course.plan import dice
from oddice.course.questions import Question
from oddice.course.tapping import Select

SIGNS_SWAPPED = Slip("signs-swapped", tr("Mixed up ∩ and ∪"))
PRIME_IGNORED = Slip("prime-ignored", tr("Misread the ′ of a complement"))

_SIMPLE = parts("A, B, A′, B′, A ∩ B, B ∩ A, A ∪ B, B ∪ A")
_USUAL = parts("A ∩ B′, A′ ∩ B, A′ ∩ B′, B ∩ A′, B′ ∩ A, (A ∪ B)′, (A ∩ B)′")
_HARD = parts("A ∪ B′, A′ ∪ B, A′ ∪ B′, (A′ ∩ B)′, (A ∩ B′)′, (A ∪ B′)′, (A′ ∪ B)′, (A′ ∩ B′)′")
_LETTERS = ("AB", "CD", "EF", "GH", "JK", "LM", "QR", "ST", "VW", "XY")
_COMPLETE = tr("Complete the Venn diagram.")
_SIGNS = tr("∩ means “in both”, ∪ means “in one or both”, and ′ means “not in”.")


def _misread(part: Part, letters: str = "AB") -> list[tuple[Cells, str]]:
    """The regions that each slip gives, where they differ."""
    name, cells = part.written(letters), part.cells
    swapped, bare = part.with_other_sign, part.without_primes
    instead = [(swapped, SIGNS_SWAPPED), (bare, PRIME_IGNORED)]
    slips = [
        (
            one.cells,
            slip.reply(tr("That is {taken}, not {name}.", taken=one.written(letters), name=name)),
        )
        for one, slip in instead
    ]
    overlap = tr("You left out the overlap, which is a part of {name} too.", name=name)
    outside = tr("You left out what is outside both circles, which is in {name} too.", name=name)
    slips += [
        (cells - BOTH, OVERLAP_LEFT_OUT.reply(overlap)),
        (cells - NEITHER, OUTSIDE_LEFT_OUT.reply(outside)),
    ]
    different = {wrong: reply for wrong, reply in reversed(slips) if wrong and wrong != cells}
    return list(reversed(different.items()))[:3]


def _plain(letters: str, lit: Cells) -> Venn:
    return Venn(letters[0], letters[1], [""] * 4, shaded(lit))


def _finding(part: Part, letters: str) -> list[Step]:
    """Its steps count regions."""
    if part.form.startswith("("):
        inner = Part(part.form[1:-2])
        rest = sums.minus(sums.number(4), sums.number(len(inner.cells)))
        text = tr(
            "Then take all that is not in {name}. Number of regions:", name=inner.written(letters)
        )
        return [*_finding(inner, letters), rest.step(text)]
    sides = [Part(one).written(letters) for one in part.form.split()]
    if len(sides) == 1:
        text = tr("Find what is in {name}. Number of regions:", name=sides[0])
    elif "∩" in sides:
        text = tr("Find what is in {a} and also in {b}. Number of regions:", a=sides[0], b=sides[2])
    else:
        text = tr(
            "Find what is in {a}, in {b} or in both. Number of regions:", a=sides[0], b=sides[2]
        )
    return [sums.number(len(part.cells)).step(text)]


def _shade(draw: Draw, among: Sequence[Part]) -> Question:
    part, letters = draw.one_of(among), draw.one_of(_LETTERS)
    ask, right = (
        tr("Shade {name} on the Venn diagram.", name=part.written(letters)),
        _plain(letters, part.cells),
    )
    return Select(
        explained(ask),
        right,
        wrong=tuple((_plain(letters, cells), reply) for cells, reply in _misread(part, letters)),
        hint=_SIGNS,
        worked=asking.in_steps(ask, *_finding(part, letters), diagram=right),
    )


def shade_simple(draw: Draw) -> Question:
    return _shade(draw, _SIMPLE)


def shade_with_a_complement(draw: Draw) -> Question:
    return _shade(draw, _USUAL)


def shade_in_stages(draw: Draw) -> Question:
    return _shade(draw, _HARD)


def half_done(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    pair = survey.counted(draw, 10)
    opening = sentences(survey.opening(pair), survey.clue(pair, A), survey.clue(pair, B))
    return filling.venn(pair, BOTH, is_shown=True).question(opening, _COMPLETE)


def read_a_circle(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    pair, circle = survey.counted(draw, 12), draw.one_of([A, B])
    alone = tr(
        "{n} is only a part of that circle. The overlap is in it too.", n=pair.size(circle - BOTH)
    )
    outside = tr("The {n} outside the circles could be chosen too.", n=pair.size(NEITHER))
    fit, divide = reading.counting(pair, circle)
    everyone = pair.added(EVERYTHING).step(tr("Add all four regions, to count everyone."))
    return reading.chance(
        sentences(survey.story, ANYONE),
        survey.ask(circle),
        pair.chance(circle),
        [
            (pair.chance(circle - BOTH), OVERLAP_LEFT_OUT.reply(alone)),
            (pair.chance(circle, A | B), OUTSIDE_LEFT_OUT.reply(outside)),
        ],
        tr("A circle has two regions, and the whole diagram has four."),
        [fit, everyone, divide],
        pair.venn(circle),
        pair.venn(),
    )


def faces_of_two_rolls(draw: Draw) -> Question:
    rolls = [sorted(draw.between(1, 6) for _ in range(5)) for _ in range(2)]
    face = Space(die(6))[0]
    pair = Crossing.of_events(face.isin(rolls[0]).named("A"), face.isin(rolls[1]).named("B"), 6)
    need(pair.size(BOTH), pair.size(ONLY_A), pair.size(ONLY_B))
    opening = tr(
        "In Inverted Dice, a roll’s result depends on which of the faces 1 to 6 it shows. A is the"
        " set of faces in the roll {first}, and B is the set of faces in the roll {second}.",
        first=dice(rolls[0]),
        second=dice(rolls[1]),
    )
    done = filling.venn(pair, BOTH, is_shown=True)
    hint = tr("List the different faces in each roll. A face that is repeated counts once.")
    return done._replace(hint=hint).question(
        opening, tr("Write in each region how many faces it holds.")
    )


def from_words(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    pair, cells = survey.counted(draw, 28), draw.one_of([ONLY_A, ONLY_B, A | B])
    opening = sentences(survey.opening(pair), *(survey.clue(pair, one) for one in (A, B, BOTH)))
    ask = sentences(ANYONE, survey.ask(cells))
    return filling.venn(pair, BOTH).then_chance(opening, _COMPLETE, ask, cells)


def _read(pair: Crossing, opening: str, part: Part, is_shown: bool) -> Question:
    return reading.chance(
        opening,
        explained(notation.work_out(part)),
        pair.chance(part.cells),
        [(pair.chance(cells), reply) for cells, reply in _misread(part)],
        _SIGNS,
        reading.counting(pair, part.cells),
        pair.venn(part.cells),
        pair.venn() if is_shown else None,
    )


def read_notation(draw: Draw) -> Question:
    sizes = draw.some(4, range(2, 20))
    pair = Crossing.of_sizes([sizes[:2], sizes[2:]])
    return _read(pair, reading.REGIONS_COUNT, draw.one_of(_SIMPLE[2:] + _USUAL), is_shown=True)


def sets_of_numbers(draw: Draw) -> Question:
    cards = draw.between(10, 20)
    pair = event_pairs.of_cards(draw, cards)
    opening = sentences(event_pairs.card_taken(cards), event_pairs.letters_for(pair))
    part = draw.one_of(_SIMPLE[4::2] + _USUAL)
    return _read(event_pairs.lettered(pair), opening, part, is_shown=False)


def name_the_shading(draw: Draw) -> Question:
    part, letters = draw.one_of(_USUAL + _HARD[:3]), draw.one_of(_LETTERS)
    # Two pairs, so that the answer is not the option that is most like the rest.
    decoy = draw.one_of(_USUAL + _HARD[:3])
    others = [
        (part.with_other_sign, SIGNS_SWAPPED),
        (decoy, PRIME_IGNORED),
        (decoy.with_other_sign, PRIME_IGNORED),
    ]
    need(len({part.cells, *(one.cells for one, _ in others)}) == 4)
    wrong = [
        (
            one.written(letters),
            slip.reply(
                tr(
                    "Shade {name} on a sketch, minding each sign. It gives another picture.",
                    name=one.written(letters),
                )
            ),
        )
        for one, slip in others
    ]
    ask, shown = tr("Which set is shaded?"), _plain(letters, part.cells)
    worked = asking.in_steps(ask, *_finding(part, letters), diagram=shown)
    prompt = sentences(ask, notation.PRIME_MEANS)
    return asking.choice(
        draw, prompt, part.written(letters), wrong, _SIGNS, worked, picture=pictures.diagram(shown)
    )


def hidden_overlap(draw: Draw) -> Question:
    survey = draw.one_of(YES_OR_NO)
    pair, cells = survey.counted(draw, 45), draw.one_of([ONLY_A, ONLY_B, BOTH])
    opening = sentences(survey.opening(pair), *(survey.clue(pair, one) for one in (A, B, NEITHER)))
    ask = sentences(ANYONE, survey.ask(cells))
    return filling.venn(pair, NEITHER).then_chance(opening, _COMPLETE, ask, cells)


def from_chances(draw: Draw) -> Question:
    pair = event_pairs.of_chances(draw)
    opening = explained(
        notation.stated(pair, parts(f"A, B, {draw.one_of(['A′ ∩ B′', '(A ∪ B)′'])}"))
    )
    task = tr("Complete the Venn diagram with the probability of each region.")
    return filling.venn(pair, NEITHER).question(opening, task)


def regions_in_x(draw: Draw) -> Question:
    survey, x = draw.one_of(YES_OR_NO), draw.between(3, 12)
    times, more, outside = draw.between(2, 4), draw.between(1, 9), draw.between(2, 15)
    terms = draw.shuffled([("x", x), (f"{times}x", times * x), (f"x + {more}", x + more)])
    labels, (only_a, both, only_b) = zip(*terms, strict=True)
    pair, circle = survey.of([[both, only_a], [only_b, outside]]), draw.one_of([A, B])
    plain = sums.added([sums.number(more), sums.number(outside)])
    left = sums.minus(pair.term(EVERYTHING), plain)
    equation = tr(
        "The regions add up to everyone: {times}x + {n} = {whole}. Solve this for x.",
        times=times + 2,
        n=more + outside,
        whole=pair.whole,
    )
    alone = tr(
        "{n} is only a part of that circle. The overlap is in it too.", n=pair.size(circle - BOTH)
    )
    stopped = tr("{n} is the value of x. Use it to count the people in the circle.", n=x)
    return reading.chance(
        sentences(survey.opening(pair), ANYONE),
        survey.ask(circle),
        pair.chance(circle),
        list(
            {
                Fraction(x, pair.whole): STOPPED_SHORT.reply(stopped),
                pair.chance(circle - BOTH): OVERLAP_LEFT_OUT.reply(alone),
            }.items()
        ),
        tr("Add all four regions to make an equation, and find x first."),
        [
            sums.over(left, sums.number(times + 2)).step(equation),
            *reading.counting(pair, circle),
        ],
        pair.venn(circle),
        pair.venn(regions=[*labels, outside]),
    )


def two_dice(draw: Draw) -> Question:
    """Nothing is counted for the student."""
    named = event_pairs.of_dice(draw)
    pair = event_pairs.lettered(named)
    done = filling.venn(pair, BOTH)
    both = tr(
        "List the outcomes that fit both “{a}” and “{b}”, and count them.",
        a=named.rows[0].describe(),
        b=named.columns[0].describe(),
    )
    task = tr("Write in each region how many of the 36 equally likely outcomes it holds.")
    done = done._replace(steps=[pair.term(BOTH).step(both), *done.steps], hint=both)
    return done.question(sentences(event_pairs.ODICEY, event_pairs.letters_for(named)), task)


SKILL = Skill(
    "venn",
    trc("a skill", "Venn diagrams"),
    tr("Complete, shade and read a Venn diagram, with ∩, ∪ and ′."),
    ("GCSE P6", "CCSS HSS-CP.A.1"),
    (
        OVERLAP_TWICE,
        OVERLAP_LEFT_OUT,
        OUTSIDE_LEFT_OUT,
        SIGNS_SWAPPED,
        PRIME_IGNORED,
        STOPPED_SHORT,
    ),
    {
        1: (half_done, shade_simple, read_a_circle, faces_of_two_rolls),
        2: (from_words, shade_with_a_complement, read_notation, name_the_shading, sets_of_numbers),
        3: (hidden_overlap, shade_in_stages, from_chances, regions_in_x, two_dice),
    },
)
