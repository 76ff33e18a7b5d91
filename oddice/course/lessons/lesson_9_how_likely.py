"""Lesson 9: the scale from 0 to 1, and counting outcomes that are equally likely."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from oddice.base.markup import Html, Redrawn
from oddice.base.messages import figures, tr, trc
from oddice.chance.diagrams import Listing, Table
from oddice.chance.dice import FACES
from oddice.chance.lab.faces import CARD_COLOURS, COIN, COLOURS, HEADS, PACK, SUITS
from oddice.chance.percents import percent
from oddice.chance.spaces.space import Space
from oddice.chance.trials.trial import Face
from oddice.course.blanks import Blank, Complete
from oddice.course.making import pictures
from oddice.course.parts.colouring import FillBag, PaintSpinner
from oddice.course.parts.experiments import Experiment
from oddice.course.parts.playing import Practice
from oddice.course.parts.predictions import ChoicePrediction
from oddice.course.plan import THE_RULE, Activity, Plan, Timing, blanks, dice
from oddice.course.pools import REVEAL_CHANCES, Pool, Pooled, Sample, size_of, tallies_in, together
from oddice.course.questions import Chance, Choice, OneOf, Why
from oddice.course.steps import Step, checks
from oddice.course.tapping import OnTheLine, Select
from oddice.drawing import charts, crowds
from oddice.drawing.likelihood import BAGS, WORDS, scale, two_bags
from oddice.inverted import score

RED, BLUE, YELLOW = COLOURS[:3]
_, UNLIKELY, EVEN, _, CERTAIN = WORDS
HALF = Fraction(1, 2)
KEPT = (1, 2, 3, 4)
DIE = Space(list(FACES))[0]
SIX = (DIE == 6).chance
_NOT_EVEN = tr("It may happen or not. That does not make it half. Count!")
_OUT_OF_ALL = tr("Count the ones that fit. Then count them all.")


def _faces(*lit: int) -> Listing:
    return Listing([(face,) for face in FACES], frozenset(map(FACES.index, lit)), of_dice=True)


_STAY_MISSING = tr("5 and 6 must stay **missing**. Which faces can you roll?")
ELEVEN = Select(
    tr("You keep [1 2 3 4] and roll [?]. You need the result **11**. Which faces win?"),
    _faces(*(face for face in FACES if score([*KEPT, face]) == 11)),
    wrong=(
        *((_faces(*lit), _STAY_MISSING) for lit in ((5, 6), (5,), (6,))),
        (_faces(1), tr("[1] wins, but so do others. Add the **missing** faces.")),
    ),
    hint=tr("5 + 6 = 11. So [missing 5 6] must stay missing."),
    solution=tr("4 of the 6 faces make 11. The probability is $4/6$."),
)

ON_A_DIE = OnTheLine(
    tr("You roll one die. How likely is it?"),
    {
        tr("You get [6]"): Blank(SIX, mistakes={HALF: _NOT_EVEN}),
        tr("You get 7"): Blank((DIE == 7).chance),
        tr("You get [2], [4] or [6]"): Blank(DIE.isin({2, 4, 6}).chance),
        tr("You get less than 7"): Blank((DIE < 7).chance),
    },
    steps=len(FACES),
    hint=tr("Count the faces that fit. Go that many steps from 0."),
    solution=tr("Each face is one step of $1/6$."),
)

_CARD = Space(list(PACK))[0]
COINS_AND_CARDS = OnTheLine(
    tr("You toss a coin, and take a card. The pack has 4 suits: ♥ ♦ ♣ ♠."),
    {
        tr("The coin shows heads."): Blank((Space(list(COIN))[0] == HEADS).chance),
        tr("The card is a ♥."): Blank(
            _CARD.isin(SUITS["hearts"]).chance, mistakes={HALF: _NOT_EVEN}
        ),
        tr("The card is not a ♥."): Blank(
            (~_CARD.isin(SUITS["hearts"])).chance, mistakes={HALF: _NOT_EVEN}
        ),
        tr("The card is a ♥ or a ♦."): Blank(_CARD.isin(CARD_COLOURS[RED]).chance),
    },
    hint=_OUT_OF_ALL,
    solution=tr("Each side of the coin has $1/2$. Each suit has $1/4$."),
)


def _chance_of_red(counters: Mapping[Face, int]) -> Fraction:
    return (Space(dict(counters))[0] == RED).chance


def _sectors(red: int, blue: int, yellow: int = 0) -> list[Face]:
    return [*[RED] * red, *[BLUE] * blue, *[YELLOW] * yellow]


def every_colour(red: int, blue: int, yellow: int) -> Complete:
    size = red + blue + yellow
    shares = {Fraction(1, 3): tr("There are 3 colours, but some have more parts. Count the parts.")}
    blues, yellows = (
        Blank(Fraction(n, size), mistakes=shares, written=f"{n}/{size}") for n in (blue, yellow)
    )
    total = blues + yellows + Fraction(red, size)
    return Complete(
        tr("Write each probability. Then add all three."),
        Table(
            ["", RED, BLUE, YELLOW, tr("Total")],
            [[tr("Chance"), f"{red}/{size}", blues, yellows, total]],
        ),
        picture=pictures.spinner(_sectors(red, blue, yellow)),
        hint=tr("Red has {some} of the {all} parts. Count blue’s parts.", some=red, all=size),
        solution=figures(f"${red}/{size} + {blue}/{size} + {yellow}/{size} = {size}/{size} = 1$"),
    )


def spin(red: int, blue: int) -> Chance:
    size = red + blue
    return Chance(
        tr("You spin once. What is the probability of red?"),
        _chance_of_red({RED: red, BLUE: blue}),
        written=f"{red}/{size}",
        picture=pictures.spinner(_sectors(red, blue)),
        mistakes={
            HALF: tr("There are 2 colours, but one has more parts. Count the parts."),
            Fraction(red, blue): tr("Put **all** the parts on the bottom, not just the blue ones."),
            Fraction(blue, size): tr("That is blue. Count the red parts."),
        },
        hint=_OUT_OF_ALL,
        solution=tr("Red: {some} out of {all}.", some=red, all=size),
    )


def better_bag(first: tuple[int, int], second: tuple[int, int]) -> Choice:
    """Each has so many red and blue. One is over half red, and the other under."""
    bags: list[dict[Face, int]] = [{RED: red, BLUE: blue} for red, blue in (first, second)]
    better = max((0, 1), key=lambda at: _chance_of_red(bags[at]))
    right, wrong = BAGS[better], BAGS[1 - better]
    replies = {right: "", wrong: tr("Count the blue ones too. Is that bag more than half red?")}
    return Choice(
        tr("You take one counter without looking. You want red. Which bag is better?"),
        {
            **{bag: replies[bag] for bag in BAGS},
            tr("Both the same"): tr("Both have two colours. But only one is mostly red."),
        },
        right,
        picture=Redrawn(lambda: two_bags(*bags)),
        hint=tr("Which bag is more than half red?"),
        solution=tr(
            "A has {a} red out of {all_a}. B has {b} out of {all_b}. The **share** of red is what"
            " matters.",
            a=first[0],
            all_a=sum(first),
            b=second[0],
            all_b=sum(second),
        ),
    )


def the_rest(red: int, blue: int, size: int) -> Chance:
    rest = size - red - blue
    return Chance(
        tr(
            "A bag has only red, blue and yellow counters. You take one. The probability of red is"
            " ${red}$. For blue it is ${blue}$. What is it for yellow?",
            red=f"{red}/{size}",
            blue=f"{blue}/{size}",
        ),
        1 - Fraction(red, size) - Fraction(blue, size),
        written=f"{rest}/{size}",
        mistakes={
            Fraction(1, 3): tr("The 3 colours are not equally likely."),
            Fraction(red + blue, size): tr("That is red or blue. How much is left, to make 1?"),
        },
        hint=tr("All three add up to 1."),
        solution=figures(f"${size}/{size} - {red}/{size} - {blue}/{size} = {rest}/{size}$"),
        exam=True,
    )


def last_move() -> Choice:
    keeps = KEPT, (1, 3, 4, 6), (1, 2, 3, 6)
    wins = {keep: sum(score([*keep, face]) in (6, 7) for face in FACES) for keep in keeps}
    best = max(keeps, key=wins.__getitem__)
    said = {keep: tr("Faces that win: {n} out of 6.", n=n) for keep, n in wins.items()}
    return Choice(
        tr(
            "You have [1 2 3 4 6]. You need the result **6** or **7**. You roll one die again."
            " Which four stay?"
        ),
        {dice(keep): "" if keep == best else said[keep] for keep in keeps},
        dice(best),
        hint=tr("Try each face as the fifth die. Count the ones that win."),
        solution=said[best],
    )


WHY_NOT_HALF = Why(
    tr("Sam says: “I roll a [6] or I don’t. So it is an even chance.” Why is Sam wrong?"),
    hint=tr("How many faces are a 6? How many are not?"),
    solution=tr("Only 1 face is a 6, and 5 faces are not. So the probability is $1/6$."),
)


def _six_or_not(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (counts := together(tallies_in(samples, "all", FACES))):
        return None
    rolls, sixes = counts.total(), counts[6]
    bars = [
        (tr("A 6: {n}", n=sixes), 100 * sixes / rolls),
        (tr("Not a 6: {n}", n=rolls - sixes), 100 * (rolls - sixes) / rolls),
    ]
    marks = [crowds.Mark(50, tr("Half"))]
    findings = [size_of(counts)]
    if revealed:
        marks.append(crowds.Mark(100 * float(SIX), str(SIX), is_exact=True))
        findings.append(tr("1 face in 6 is a 6. That is about {share}.", share=percent(SIX, 0)))
    return Pooled(crowds.bars(bars, tr("Out of every 100 rolls"), marks, [100]), findings)


def _each_face(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (counts := together(tallies_in(samples, "all", FACES))):
        return None
    exact = DIE.distribution if revealed else None
    chart = charts.histogram(counts, exact, over=FACES, x_label=tr("Face"))
    return Pooled(chart, [size_of(counts)])


def _tally_to_fill_in() -> Html:
    return blanks([tr("Face"), *FACES], [trc("row of counts", "Mine")])


PLAN = Plan(
    title=tr("How likely is it?"),
    ages="9–12",
    topic=tr("The scale from 0 to 1, and equally likely outcomes"),
    standards=tr("CCSS 7.SP.C.5, 7a; GCSE P3, P4, P7"),
    skills=["scale", "single-event", "complement"],
    aim=tr(
        "Put chances on a scale from 0 to 1, find them by counting equally likely outcomes, and"
        " see that they add up to 1."
    ),
    prior=tr("A fraction as so many out of so many, and whether it is more than a half."),
    materials=tr("A die for each pair, and the worksheet. A bag of counters in two colours helps."),
    timings=[
        Timing(2, tr("Warm up on the rule.")),
        Timing(6, tr("Predict how often a 6 comes up, then roll. Is it half the time?")),
        Timing(4, tr("Count the faces that win, and write the probability as a fraction.")),
        Timing(4, tr("Meet the line from 0 to 1, and put four events on it.")),
        Timing(4, tr("Paint a spinner. Add up the chances of its colours.")),
        Timing(4, tr("Choose the better bag, then change a chance with blue counters alone.")),
        Timing(8, tr("Put a coin and cards on the line, then choose a last move."), core=False),
        Timing(12, tr("Do the worksheet in pairs, with a real die."), core=False),
        Timing(6, tr("Check.")),
    ],
    projector=tr(
        "At “Predict”, take a show of hands. At “Roll”, open “Use real dice” and tap in faces as"
        " they are called out. At “From 0 to 1”, name one wall 0 and the other 1, and let children"
        " stand where an event belongs. At “Paint a spinner”, let them take turns to tap."
    ),
    pooled=tr(
        "“A 6 or not?” shows that two outcomes need not share the rolls equally. “Each face” shows"
        " why: the six faces do."
    ),
    sampled=["experiment"],
    pools=[
        Pool("six", tr("A 6 or not?"), _six_or_not, REVEAL_CHANCES),
        Pool("faces", tr("Each face"), _each_face, REVEAL_CHANCES),
    ],
    ask=[
        tr("Tell me something impossible, something certain, and something with an even chance."),
        tr("A 6 is unlikely. Does that mean that it won’t happen?"),
        tr("How can red become less likely, if we take no red out of the bag?"),
    ],
    wrong={
        tr("“It happens or it doesn’t, so it’s 50–50.”"): tr(
            "Stand six children in a row, one for each face. How many win? How many lose?"
        ),
        tr("“That bag has more reds, so it’s better.”"): tr(
            "Offer a bag with just 1 red, or a bag with 2 red and 100 blue."
        ),
        tr("“1 wins and 5 lose, so it’s $1/5$.”"): tr(
            "Ask how many faces the die has. The bottom number counts them all."
        ),
    },
    easier=tr("Use the five words, and say “1 out of 6” before writing any fraction."),
    harder=tr(
        "Which is better: 2 red out of 3, or 5 out of 8? Test both in [the chance lab](chance-lab)."
    ),
    check=[
        OneOf([spin(2, 3), spin(3, 7), spin(1, 4), spin(3, 4)]),
        OneOf(
            [
                better_bag((3, 1), (4, 6)),
                better_bag((5, 7), (3, 2)),
                better_bag((4, 2), (5, 8)),
                better_bag((4, 7), (2, 1)),
            ]
        ),
        WHY_NOT_HALF,
        OneOf([the_rest(2, 5, 10), the_rest(1, 2, 8), the_rest(4, 5, 10), the_rest(3, 4, 9)]),
    ],
    reminder=tr("A **probability** goes from 0 (impossible) to 1 (certain)."),
    worksheet=[
        Activity(
            tr("Roll a die 30 times. Count each face. Did you get a 6 half the time?"),
            Redrawn(_tally_to_fill_in),
            tr("About {n} of each face, and far fewer sixes than half.", n=int(30 * SIX)),
        ),
        ON_A_DIE,
        better_bag((4, 5), (3, 1)),
        the_rest(3, 1, 10),
        WHY_NOT_HALF,
    ],
)


def _your_sixes(rolls: Experiment) -> str:
    sixes = int((rolls.values == 6).sum())
    return tr("Your rolls: {rolls}. Your sixes: {sixes}.", rolls=rolls.count, sixes=sixes)


def steps() -> list[Step]:
    guess = ChoicePrediction(
        tr("You get a [6], or you don’t. How often will you get it?"),
        [tr("Less than half the time"), tr("Half the time"), tr("More than half the time")],
    )
    rolls = Experiment(1, lambda dice: dice[0], tr("Face"))
    return [
        Step("warm-up", tr("Warm up"), THE_RULE, Practice()),
        Step(
            "predict",
            tr("Predict"),
            tr("You keep [1 2 3 4] and roll [?]. You need the result **5**. Only a [6] will do."),
            guess,
        ),
        Step(
            "experiment",
            trc("step", "Roll"),
            tr("Roll the die. Then find the bar for [6] in the chart."),
            rolls,
        ),
        Step(
            "explain",
            tr("One face in six"),
            guess.recall,
            lambda: _your_sixes(rolls),
            tr("""
                Each face is **equally likely**.

                Wins: [6]

                Loses: [1 2 3 4 5]

                > 1 face out of 6 wins. The **probability** is $1/6$.
            """),
        ),
        Step("count", tr("Count the faces"), ELEVEN, marked=False),
        Step(
            "scale",
            tr("From 0 to 1"),
            tr("Every probability has a place on this line."),
            Redrawn(scale),
            tr("> 0 means never. 1 means always."),
        ),
        Step("line", tr("Put them on the line"), ON_A_DIE, marked=False),
        Step(
            "spinner",
            tr("Paint a spinner"),
            tr("Tap a part to change its colour."),
            PaintSpinner(8, [EVEN, Fraction(3, 8), CERTAIN]),
        ),
        Step("add-up", tr("Add them up"), every_colour(3, 4, 1), marked=False),
        Step(
            "not-red",
            tr("What is left?"),
            tr("> The chances of all the colours add up to 1."),
            Chance(
                tr("Red has $3/8$. What is the probability of **not** red?"),
                1 - Fraction(3, 8),
                mistakes={
                    HALF: _NOT_EVEN,
                    Fraction(3, 8): tr("That is red. How much is left, to make 1?"),
                },
                hint=tr("1 is $8/8$. Take red away."),
                solution=figures("$8/8 - 3/8 = 5/8$"),
            ),
            marked=False,
        ),
        Step("bags", tr("Two bags"), better_bag((2, 1), (4, 8)), marked=False),
        Step(
            "fill",
            tr("Fill a bag"),
            tr("Change only the blue counters."),
            FillBag(3, 1, [EVEN, UNLIKELY, CERTAIN]),
        ),
        Step("cards", tr("A coin and cards"), COINS_AND_CARDS, extra=True),
        Step("play", trc("step", "Play"), last_move(), extra=True),
        *checks(PLAN.check),
    ]
