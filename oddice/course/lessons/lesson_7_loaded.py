"""Lesson 7: testing whether dice are fair."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache
from math import comb
from typing import NamedTuple

import numpy as np

from oddice.base.markup import Html, Redrawn, table
from oddice.base.messages import figures, joined, sentences, tr, trc
from oddice.base.words import listed
from oddice.chance.dice import FACES
from oddice.chance.fit import LEVEL, chi_square, chi_square_tail
from oddice.chance.percents import percent
from oddice.course.parts.experiments import ClassData, HiddenDie
from oddice.course.parts.predictions import ChoicePrediction, NumberPrediction
from oddice.course.parts.simulations import Simulation
from oddice.course.plan import Activity, Plan, Timing, blanks
from oddice.course.pools import Pool, Pooled, Sample, count_lit, numbers_in
from oddice.course.published import WOLF
from oddice.course.questions import Chance, Choice, Number, OneOf, Why
from oddice.course.steps import Step, checks
from oddice.drawing import charts, crowds
from oddice.drawing.crowds import Dot, Mark, Row
from oddice.inverted import distribution
from oddice.inverted.odds.hands import Array
from oddice.inverted.scoring import added

_LOADED_DIE, _FAIR_DIE = (2, 2, 2, 2, 2, 5), (1, 1, 1, 1, 1, 1)
WEIGHTS = [list(die) for die in (_LOADED_DIE, _FAIR_DIE, _FAIR_DIE, _FAIR_DIE, _FAIR_DIE)]
LOADED = distribution(weights=WEIGHTS)
CRITICAL = next(x / 100 for x in range(1000, 1200) if chi_square_tail(x / 100 + 0.005, 5) < LEVEL)


def distance(counts: Sequence[int]) -> float:
    """Chi-square for the counts of the six faces."""
    return float(chi_square(counts, sum(counts) / 6))


def _against_critical(value: float | Fraction) -> str:
    if value > CRITICAL:
        return tr("That is above the 5% critical value of {critical}.", critical=CRITICAL)
    return tr("That is below the 5% critical value of {critical}.", critical=CRITICAL)


def working(counts: Sequence[int]) -> Html:
    each = sum(counts) / 6
    rows: list[list[object]] = [
        [trc("count", "Observed"), *counts],
        [trc("count", "Expected"), *[figures(f"{each:g}")] * 6],
        [tr("Gap² ÷ expected"), *(figures(f"{(n - each) ** 2 / each:.2f}") for n in counts)],
    ]
    return table([tr("Face"), *FACES], rows, tr("Chi-square"))


@cache
def alarms(rolls: int, loaded: bool) -> float:
    """How often the test on faces rejects, in 20,000 seeded samples."""
    rng, first = np.random.default_rng(7), np.array(_LOADED_DIE if loaded else _FAIR_DIE)
    counts = rng.multinomial(rolls, first / first.sum(), 20_000) + rng.multinomial(
        4 * rolls, [1 / 6] * 6, 20_000
    )
    return float((chi_square(counts, 5 * rolls / 6) > CRITICAL).mean())


@cache
def sixes_alarms(rolls: int, loaded: bool) -> float:
    """Exactly how often the number of sixes has a p-value under 5%."""

    def at_least(weights: Sequence[int]) -> Array:
        chances = np.ones(1)
        for six in [weights[-1] / sum(weights), *[1 / 6] * 4] * rolls:
            chances = np.convolve(chances, [1 - six, six])
        return chances[::-1].cumsum()[::-1]

    suspicious = np.argmax(at_least(_FAIR_DIE) < LEVEL)
    return float(at_least(_LOADED_DIE if loaded else _FAIR_DIE)[suspicious])


def power() -> Html:
    tests = {tr("Sixes"): sixes_alarms, tr("Chi-square"): alarms}
    rows = (
        [name, rolls, percent(test(rolls, False), 0), percent(test(rolls, True), 0)]
        for name, test in tests.items()
        for rolls in (30, 120, 600)
    )
    return table(
        [trc("statistical", "Test"), tr("Rolls"), tr("False alarms"), trc("of a test", "Power")],
        rows,
        tr("How often each test accuses"),
    )


def p_value(sixes: int, reached: int, runs: int) -> Chance:
    return Chance(
        tr(
            "A set of dice shows {sixes} sixes. In {runs} simulations with fair dice,"
            " {reached} had {sixes} sixes or more. Estimate the p-value.",
            sixes=sixes,
            runs=runs,
            reached=reached,
        ),
        Fraction(reached, runs),
        mistakes={
            Fraction(sixes, runs): tr("Count simulations, not sixes."),
            1 - Fraction(reached, runs): tr("That is the share with fewer sixes."),
        },
        hint=tr("What share of the fair simulations were at least as extreme?"),
        solution=figures(f"${reached}/{runs}$ = {reached / runs:g}."),
    )


_NO_EVIDENCE = tr("Fair dice often do this, so there is no good evidence of loading")


def _conclude(p: float, options: dict[str, str], right: str, solution: str) -> Choice:
    misread = tr("There is a {p} chance that the dice are fair", p=figures(f"{p:.0%}"))
    reply = tr("The p-value assumes fair dice. It is not the chance that they are.")
    return Choice(
        tr("The six counts are unequal, and the test gives p = {p}. What can you conclude?", p=p),
        options | {misread: reply},
        right,
        hint=tr("The p-value says how often fair dice look at least this odd."),
        solution=solution,
    )


def meaning(p: float) -> Choice:
    options: dict[str, str] = {
        tr("The dice are fair"): tr(
            "A small sample often misses a loaded die. “Not caught” is not “innocent”."
        ),
        tr("The dice are loaded, as the counts differ"): tr(
            "Fair dice almost never give equal counts."
        ),
        _NO_EVIDENCE: "",
    }
    solution = tr("A large p-value fails to reject fairness. It doesn’t prove it.")
    return _conclude(p, options, _NO_EVIDENCE, solution)


def evidence(p: float) -> Choice:
    right = tr("Fair dice seldom do this, so there is good evidence of loading")
    options: dict[str, str] = {
        tr("The dice are certainly loaded"): tr("Even fair dice do this now and then."),
        right: "",
        _NO_EVIDENCE: tr("Compare the p-value with 5%."),
    }
    solution = tr("A p-value under 5% is evidence against fairness. It isn’t proof.")
    return _conclude(p, options, right, solution)


def statistic(*counts: int) -> Number:
    each = sum(counts) // 6
    squares = [(count - each) ** 2 for count in counts]
    value = Fraction(sum(squares), each)
    return Number(
        tr(
            "A die is rolled {rolls} times. Its six faces come up {counts} times. Calculate"
            " the chi-square statistic for a fair die.",
            rolls=sum(counts),
            counts=joined(", ", counts),
        ),
        value,
        mistakes={
            sum(squares): tr("Divide each squared gap by the expected count."),
            0: tr("Square the gaps before you add them."),
        },
        hint=tr("Each face is expected {each} times.", each=each),
        solution=sentences(
            figures(f"$({added(squares)})/{each}$ = {float(value):g}."), _against_critical(value)
        ),
        exam=True,
    )


LAST_BOX = Choice(
    tr(
        "With fair dice, 10 and 11 are exactly as likely as each other. But you have found"
        " that one die favours six. Which result is now likelier to come up in your last roll?"
    ),
    {
        "10": tr("Which faces can make 11? How often is a six among them?"),
        "11": tr("Which faces can make 11? How often is a six among them?"),
        tr("Still the same"): tr("One of them needs a six more often than the other."),
    },
    str(max((10, 11), key=LOADED.__getitem__)),
    hint=tr("The faces shown must add up to 11 for a result of 10, and to 10 for a result of 11."),
    solution=tr(
        "10 now has probability {ten}, and 11 has {eleven}. A six fits more easily among"
        " faces that add up to 11.",
        ten=percent(LOADED[10]),
        eleven=percent(LOADED[11]),
    ),
)
WOLF_THROWS = sum(WOLF.values())
WOLF_DISTANCE = distance(list(WOLF.values()))
_BIASED = tr("The die was biased: a fair one almost never strays this far")
WOLFS_VERDICT = Choice(
    tr(
        "Chi-square measures how far the six counts are from the marks. A fair die exceeds"
        " {critical} only 5% of the time. Wolf’s die gives **{distance}**. What can you"
        " conclude?",
        critical=CRITICAL,
        distance=figures(f"{WOLF_DISTANCE:.2f}"),
    ),
    {
        tr("The bars are all near the marks, so the die was fair"): tr(
            "With so many throws, a fair die’s bars would be far nearer than these."
        ),
        _BIASED: "",
        tr("Wolf must have loaded the die on purpose"): tr(
            "The test says whether the faces were equally likely. It can’t say why."
        ),
    },
    _BIASED,
    hint=tr(
        "Compare {distance} with {critical}.",
        distance=figures(f"{WOLF_DISTANCE:.2f}"),
        critical=CRITICAL,
    ),
    solution=tr(
        "Six came up in {six} of the throws and four in {four}, where a fair die gives"
        " {fair}. Many throws give the power to catch even a small bias.",
        six=percent(WOLF[6] / WOLF_THROWS),
        four=percent(WOLF[4] / WOLF_THROWS),
        fair=percent(1 / 6),
    ),
)
WHY_ALARMS = Why(
    tr(
        "Forty classes each test fair dice at the 5% level. Two of them announce that their"
        " dice are loaded. Why is that no surprise?"
    ),
    hint=tr("What does the 5% mean?"),
    solution=tr(
        "The test accuses fair dice 5% of the time, and 5% of 40 is 2. Those are false alarms."
    ),
)

_THROWN = 600
_DICE = tr("Reveal which dice are loaded")


@cache
def suspicious_sixes() -> int:
    """The fewest sixes in 600 faces whose exact p-value is under 5%."""
    sixes, ways = _THROWN + 1, 0
    while ways / 6**_THROWN < LEVEL:
        sixes -= 1
        ways += comb(_THROWN, sixes) * 5 ** (_THROWN - sixes)
    return sixes + 1


class _Test(NamedTuple):
    measure: str
    judge: Callable[[list[int]], Dot]
    """From the counts of the faces. The dot is lit if the test accuses the dice."""
    line: Mark
    over: tuple[int, int]


def _by_sixes(sixes: int) -> Dot:
    return Dot(sixes, sixes >= suspicious_sixes())


def _by_chi_square(faces: list[int]) -> Dot:
    return Dot(distance(faces), chi_square_tail(distance(faces), 5) < LEVEL)


def _line_for_sixes() -> Mark:
    least = suspicious_sixes()
    return Mark(least - 0.5, tr("p < 5% from {sixes} sixes", sixes=least))


def everyones_sixes(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    measure, line = tr("Sixes in 600 faces"), _line_for_sixes()
    test = _Test(measure, lambda faces: _by_sixes(faces[-1]), line, (70, 150))
    return _verdicts(samples, revealed, test)


def all_faces(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    line = Mark(CRITICAL, tr("p < 5% above {value}", value=CRITICAL))
    return _verdicts(samples, revealed, _Test(tr("Chi-square"), _by_chi_square, line, (0, 25)))


def _verdicts(samples: Sequence[Sample], revealed: bool, test: _Test) -> Pooled | None:
    """Someone who has not yet given a verdict knows their count, so their dot stays unsorted."""
    fair: list[Dot] = []
    loaded: list[Dot] = []
    unsorted: list[Dot] = []
    for sample in samples:
        faces, secret = numbers_in(sample, "faces", 6), numbers_in(sample, "secret", 1)
        if sum(faces) == _THROWN:
            pile = unsorted if not (revealed and secret) else loaded if secret[0] else fair
            pile.append(test.judge(faces))
    if not (everyone := fair + loaded + unsorted):
        return None
    rows = [Row(tr("Everyone’s dice"), everyone)]
    findings = [
        tr(
            "The test accuses {some} of {n} students’ dice (◆).",
            some=count_lit(everyone),
            n=len(everyone),
        )
    ]
    if revealed:
        rows = [Row(tr("Fair dice"), fair), Row(tr("One die loaded"), loaded)]
        rows += [Row(tr("No verdict yet"), unsorted)] if unsorted else []
        missed = len(loaded) - count_lit(loaded)
        findings = [
            tr(
                "False alarms: {some} of the {n} with fair dice.", some=count_lit(fair), n=len(fair)
            ),
            tr("Missed: {some} of the {n} with a loaded die.", some=missed, n=len(loaded)),
        ]
    return Pooled(crowds.dot_plot(rows, test.measure, [test.line], test.over), findings)


def fair_dice(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    runs = [run[0] for sample in samples if (run := numbers_in(sample, "first_run", 1))]
    if not (dots := [_by_sixes(run) for run in runs if run <= _THROWN]):
        return None
    findings = [
        tr("All these dice are fair."),
        tr("The test accuses {some} of {n} students’ dice (◆).", some=count_lit(dots), n=len(dots)),
    ]
    if revealed:
        expected = figures(f"{LEVEL * len(dots):.2g}")
        findings.append(
            tr("Expect 5% to be false alarms: about {some} in {n}.", some=expected, n=len(dots))
        )
    rows = [Row(tr("Each student’s first run"), dots)]
    chart = crowds.dot_plot(rows, tr("Sixes in 600 faces"), [_line_for_sixes()], (70, 130))
    return Pooled(chart, findings)


PLAN = Plan(
    title=tr("Are these dice fair?"),
    ages="15–18",
    topic=tr("Testing by simulation, chi-square, and power"),
    standards=tr("CCSS HSS-IC.A.2"),
    skills=["binomial", "expected-count"],
    aim=tr(
        "Decide whether data fit a model by simulating it, and know the two ways in which"
        " a test can be wrong."
    ),
    prior=tr("Expected counts, and reading a histogram."),
    materials=tr("A die and a calculator for each pair, and the worksheet."),
    timings=[
        Timing(2, tr("Warm up on expected counts.")),
        Timing(2, tr("Predict how many sixes would be suspicious.")),
        Timing(
            4,
            tr(
                "Experiment. About half the class has a loaded die, and nobody knows who. Each"
                " gives a verdict by eye."
            ),
        ),
        Timing(6, tr("Explain by simulating fair dice. Define the p-value.")),
        Timing(6, tr("Measure all six faces with chi-square.")),
        Timing(4, tr("Reveal. Ask who had a false alarm, and who missed a loaded die.")),
        Timing(
            5, tr("Judge a real die: Rudolf Wolf’s 20,000 throws, published in 1882."), core=False
        ),
        Timing(15, tr("Test the class’s real dice, and make a move with loaded ones."), core=False),
        Timing(6, tr("Check.")),
    ],
    projector=tr(
        "The class shares one set of dice, which is as likely to be loaded as not. At"
        " “Predict”, agree on one number for “Your prediction”. At “Your verdict”, open"
        " “Teacher: count a show of hands”. At “The truth”, the table shows how often other"
        " classes would be wrong. At “Your class’s own dice”, open “Or type a tally” for"
        " the worksheet’s counts of faces."
    ),
    pooled=tr(
        "“Everyone’s test on sixes” has a dot for each student. Once all have given a"
        " verdict, reveal which dice are loaded, and count the false alarms and the misses."
        " Compare “Everyone’s chi-square test”, which misses more. In “Everyone tests fair"
        " dice” every alarm is false, and thirty students usually raise one or two."
    ),
    sampled=["experiment", "p-value"],
    pools=[
        Pool("sixes", tr("Everyone’s test on sixes"), everyones_sixes, _DICE),
        Pool(
            "fair",
            tr("Everyone tests fair dice"),
            fair_dice,
            tr("Reveal how many alarms to expect"),
        ),
        Pool("faces", tr("Everyone’s chi-square test"), all_faces, _DICE),
    ],
    ask=[
        tr("Did anyone get exactly 100 sixes? Would six equal counts be reassuring?"),
        tr(
            "Who had a loaded die and missed it? (It is one die of the five, and shows a"
            " six {share} of the time. A roll is of all five, so 120 rolls show 600 faces."
            " With 120 rolls, the test on sixes catches it {by_sixes} of the time, and"
            " chi-square about {by_faces}. With 600 rolls, chi-square reaches {with_more}.)",
            share=Fraction(WEIGHTS[0][-1], sum(WEIGHTS[0])),
            by_sixes=percent(sixes_alarms(120, True)),
            by_faces=percent(alarms(120, True), 0),
            with_more=percent(alarms(600, True), 0),
        ),
        tr(
            "Why test the faces and not the inverted results? (In 600 rolls, a test on"
            " results finds this die only about one time in ten.)"
        ),
        tr(
            "Rudolf Wolf (1882) counted {counts} of the faces 1 to 6, which gives a"
            " chi-square of {distance}. Would the same shares in 600 throws have been"
            " caught? (No. They give {smaller}, which is under {critical}.)",
            counts=listed(figures(f"{n:,}") for n in WOLF.values()),
            distance=figures(f"{WOLF_DISTANCE:.2f}"),
            smaller=figures(f"{WOLF_DISTANCE * 600 / WOLF_THROWS:.2f}"),
            critical=CRITICAL,
        ),
    ],
    wrong={
        tr("“The counts differ, so it is loaded.”"): tr("Show one run of the fair simulation."),
        tr("“The test found nothing, so it is fair.”"): tr(
            "Show the table: many loaded dice escape."
        ),
    },
    easier=tr("Dwell on the number of sixes, and work chi-square and check 4 together."),
    harder=tr(
        "Why is the test on sixes more powerful here, and why would it be unfair to choose"
        " the face after looking?"
    ),
    check=[
        OneOf([p_value(118, 14, 500), p_value(112, 40, 400), p_value(121, 3, 200)]),
        OneOf([*map(meaning, (0.31, 0.42, 0.27)), *map(evidence, (0.01, 0.03, 0.02))]),
        WHY_ALARMS,
        OneOf(
            [
                statistic(8, 12, 9, 7, 10, 14),
                statistic(6, 9, 8, 7, 10, 20),
                statistic(13, 7, 11, 9, 12, 8),
            ]
        ),
    ],
    reminder=tr(
        """
        **Chi-square** measures how far counts are from what is expected. For each face, work out
        $("observed" - "expected")^2/"expected"$, then add.
        A fair die exceeds {critical} only 5% of the time.
    """,
        critical=CRITICAL,
    ),
    idea=tr("The **p-value** is the share of fair simulations at least as extreme as yours."),
    worksheet=[
        Number(
            tr("A fair die is rolled 60 times. How many of each face do you expect?"),
            60 // len(FACES),
            solution="60 ÷ 6.",
        ),
        Activity(
            tr(
                "Roll a die 60 times and fill in the table. Add up the last row. Is your die"
                " suspicious?"
            ),
            blanks(
                [tr("Face"), *FACES],
                [trc("count", "Observed"), trc("from the expected count", "Gap"), tr("Gap² ÷ 10")],
            ),
            tr(
                "Totals around 5. About one pair in twenty exceeds {critical} with a fair die.",
                critical=CRITICAL,
            ),
        ),
        statistic(5, 8, 9, 8, 10, 20),
        p_value(17, 4, 250),
        meaning(0.35),
        WHY_ALARMS,
    ],
)


def _wolfs_die() -> Step:
    fair = dict.fromkeys(FACES, 1 / 6)
    return Step(
        "wolf",
        tr("A real die, 1882"),
        tr(
            """The astronomer Rudolf Wolf threw a white die {throws} times, and published these
        counts in 1882. The black marks show what a fair die gives on average.""",
            throws=WOLF_THROWS,
        ),
        Redrawn(lambda: charts.histogram(WOLF, fair, x_label=tr("Face"), unit="throws")),
        WOLFS_VERDICT,
        extra=True,
    )


def steps() -> list[Step]:
    sixes_expected = Number(
        tr("If the dice are fair, how many sixes do you expect?"),
        600 // 6,
        hint=tr("One face in six."),
        solution="600 ÷ 6.",
    )
    guess = NumberPrediction(
        tr("How many sixes in 600 faces would convince you that one die is loaded?"),
        0,
        600,
        count=True,
    )
    mine = HiddenDie(rolls=120)
    call = ChoicePrediction(
        tr("What do you think of your dice?"),
        [tr("They are all fair"), tr("One is loaded")],
    )
    sixes = Simulation(
        lambda rng: rng.binomial(600, 1 / 6),
        tr("Sixes from fair dice"),
        mine=lambda: mine.face_counts[-1],
    )
    gaps = Simulation(
        lambda rng: distance(rng.multinomial(600, [1 / 6] * 6).tolist()),
        tr("Chi-square from fair dice"),
        mine=lambda: distance(mine.face_counts),
        rounded=True,
    )
    return [
        Step(
            "warm-up",
            tr("Warm up"),
            tr("You roll five dice [? ? ? ? ?] 120 times. That is 600 faces."),
            sixes_expected,
        ),
        Step(
            "predict",
            tr("Predict"),
            tr("""Half of this class gets fair dice.
            The other half gets one die that is **loaded** towards six.
            You won’t be told which."""),
            guess,
        ),
        Step(
            "experiment",
            tr("Roll your dice"),
            tr("The black marks show what fair dice give on average."),
            mine,
        ),
        Step("verdict", tr("Your verdict"), mine.chart, call),
        Step(
            "p-value",
            tr("What would fair dice do?"),
            guess.recall,
            tr("""Each run rolls **fair** dice 120 times.
            How often do they get as many sixes as you, or more? That is the **p-value**.
            Under 5% is evidence that your dice are not fair."""),
            sixes,
        ),
        Step(
            "chi-square",
            tr("All six faces"),
            PLAN.reminder,
            lambda: working(mine.face_counts),
            gaps,
        ),
        Step(
            "truth",
            tr("The truth"),
            call.recall,
            mine.reveal,
            tr("""A test can accuse fair dice: a **false alarm**. It can also miss a loaded die.
            Its **power** is the chance of catching one."""),
            power,
            tr(
                "> More rolls give more power. So does a test aimed at the right fault. “Not"
                " caught” doesn’t mean “fair”."
            ),
        ),
        _wolfs_die(),
        Step(
            "class-data",
            tr("Your class’s own dice"),
            tr("Test real dice in the same way."),
            ClassData(faces=True),
            extra=True,
        ),
        Step(
            "play",
            trc("step", "Play"),
            tr("You must keep box 10 or box 11 for one last roll, and any hit wins you the game."),
            LAST_BOX,
            extra=True,
        ),
        *checks(PLAN.check),
    ]
