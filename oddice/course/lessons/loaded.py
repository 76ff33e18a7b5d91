"""Lesson 7: testing whether dice are fair."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache

import numpy as np

from oddice.course.plan import Activity, Plan, Timing, blanks
from oddice.course.published import WOLF
from oddice.course.questions import Chance, Choice, Number, OneOf, Why
from oddice.course.steps import Step, Task, Using, chart, checks, recall
from oddice.dice import FACES
from oddice.drawing import charts
from oddice.drawing.markup import Html, table
from oddice.inverted import distribution
from oddice.inverted.scoring import added
from oddice.inverted.solver.hands import Array
from oddice.stats.chance import percent
from oddice.stats.fit import LEVEL, chi_square, chi_square_tail
from oddice.text.words import listed

_LOADED_DIE, _FAIR_DIE = (2, 2, 2, 2, 2, 5), (1, 1, 1, 1, 1, 1)
WEIGHTS = [list(die) for die in (_LOADED_DIE, _FAIR_DIE, _FAIR_DIE, _FAIR_DIE, _FAIR_DIE)]
LOADED = distribution(weights=WEIGHTS)
CRITICAL = next(x / 100 for x in range(1000, 1200) if chi_square_tail(x / 100 + 0.005, 5) < LEVEL)


def distance(counts: Sequence[int]) -> float:
    """Chi-square for the counts of the six faces."""
    return float(chi_square(counts, sum(counts) / 6))


def _against_critical(value: float | Fraction) -> str:
    if value > CRITICAL:
        return f"That is above the 5% critical value of {CRITICAL}."
    return f"That is below the 5% critical value of {CRITICAL}."


def working(counts: Sequence[int]) -> Html:
    each = sum(counts) / 6
    rows: list[list[object]] = [
        ["Observed", *counts],
        ["Expected", *[f"{each:g}"] * 6],
        ["Gap² ÷ expected", *(f"{(n - each) ** 2 / each:.2f}" for n in counts)],
    ]
    return table(["Face", *FACES], rows, "Chi-square")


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
    tests = {"Sixes": sixes_alarms, "Chi-square": alarms}
    rows = (
        [name, rolls, percent(test(rolls, False), 0), percent(test(rolls, True), 0)]
        for name, test in tests.items()
        for rolls in (30, 120, 600)
    )
    return table(["Test", "Rolls", "False alarms", "Power"], rows, "How often each test accuses")


def p_value(sixes: int, reached: int, runs: int) -> Chance:
    return Chance(
        f"A set of dice shows {sixes} sixes. In {runs} simulations with fair dice, {reached} had"
        f" {sixes} sixes or more. Estimate the p-value.",
        Fraction(reached, runs),
        mistakes={
            Fraction(sixes, runs): "Count simulations, not sixes.",
            1 - Fraction(reached, runs): "That is the share with fewer sixes.",
        },
        hint="What share of the fair simulations were at least as extreme?",
        solution=f"${reached}/{runs}$ = {reached / runs:g}.",
    )


def meaning(p: float) -> Choice:
    right = "Fair dice often do this, so there is no good evidence of loading"
    return Choice(
        f"The six counts are unequal, and the test gives p = {p}. What can you conclude?",
        {
            "The dice are fair": (
                "A small sample often misses a loaded die. “Not caught” is not “innocent”."
            ),
            "The dice are loaded, as the counts differ": (
                "Fair dice almost never give equal counts."
            ),
            right: "",
            f"There is a {p:.0%} chance that the dice are fair": (
                "The p-value assumes fair dice. It is not the chance that they are."
            ),
        },
        right,
        hint="The p-value says how often fair dice look at least this odd.",
        solution="A large p-value fails to reject fairness. It doesn’t prove it.",
    )


def statistic(*counts: int) -> Number:
    each = sum(counts) // 6
    squares = [(count - each) ** 2 for count in counts]
    value = Fraction(sum(squares), each)
    return Number(
        f"A die is rolled {sum(counts)} times. Its six faces come up {', '.join(map(str, counts))}"
        " times. Calculate the chi-square statistic for a fair die.",
        value,
        mistakes={
            sum(squares): "Divide each squared gap by the expected count.",
            0: "Square the gaps before you add them.",
        },
        hint=f"Each face is expected {each} times.",
        solution=f"$({added(squares)})/{each}$ = {float(value):g}. {_against_critical(value)}",
        exam=True,
    )


LAST_BOX = Choice(
    "With fair dice, 10 and 11 are exactly as likely as each other. But you have found that one die"
    " favours six. Which result is now likelier to come up in your last roll?",
    {
        "10": "Which sets of faces make 11? How many of them hold a six?",
        "11": "Which sets of faces make 11? How many of them hold a six?",
        "Still the same": "The sets that make them don’t use the six equally.",
    },
    str(max((10, 11), key=LOADED.__getitem__)),
    hint="The faces shown must add up to 11 for a result of 10, and to 10 for a result of 11.",
    solution=(
        f"10 now has probability {percent(LOADED[10])}, and 11 has {percent(LOADED[11])}. A six"
        " fits more easily among faces that add up to 11."
    ),
)
WOLF_THROWS = sum(WOLF.values())
WOLF_DISTANCE = distance(list(WOLF.values()))
_BIASED = "The die was biased: a fair one almost never strays this far"
WOLFS_VERDICT = Choice(
    f"Chi-square measures how far the six counts are from the marks. A fair die exceeds {CRITICAL}"
    f" only 5% of the time. Wolf’s die gives **{WOLF_DISTANCE:.2f}**. What can you conclude?",
    {
        "The bars are all near the marks, so the die was fair": (
            "With so many throws, a fair die’s bars would be far nearer than these."
        ),
        _BIASED: "",
        "Wolf must have loaded the die on purpose": (
            "The test says whether the faces were equally likely. It can’t say why."
        ),
    },
    _BIASED,
    hint=f"Compare {WOLF_DISTANCE:.2f} with {CRITICAL}.",
    solution=(
        f"Six came up in {percent(WOLF[6] / WOLF_THROWS)} of the throws and four in"
        f" {percent(WOLF[4] / WOLF_THROWS)}, where a fair die gives {percent(1 / 6)}."
        " Many throws give the power to catch even a small bias."
    ),
)
WHY_ALARMS = Why(
    "Forty classes each test fair dice at the 5% level. Two of them announce that their dice are"
    " loaded. Why is that no surprise?",
    hint="What does the 5% mean?",
    solution=(
        "The test accuses fair dice 5% of the time, and 5% of 40 is 2. Those are false alarms."
    ),
)

PLAN = Plan(
    title="Are these dice fair?",
    ages="15–18",
    topic="Testing by simulation, chi-square, and power",
    standards="CCSS HSS-IC.A.2",
    aim=(
        "Decide whether data fit a model by simulating it, and know the two ways in which a test"
        " can be wrong."
    ),
    prior="Expected counts, and reading a histogram.",
    materials="A die and a calculator for each pair, and the worksheet.",
    timings=[
        Timing(2, "Warm up on expected counts."),
        Timing(2, "Predict how many sixes would be suspicious."),
        Timing(
            4,
            "Experiment. About half the class has a loaded die, and nobody knows who. Each gives a"
            " verdict by eye.",
        ),
        Timing(6, "Explain by simulating fair dice. Define the p-value."),
        Timing(6, "Measure all six faces with chi-square."),
        Timing(4, "Reveal. Ask who had a false alarm, and who missed a loaded die."),
        Timing(5, "Judge a real die: Rudolf Wolf’s 20,000 throws, published in 1882.", core=False),
        Timing(15, "Test the class’s real dice, and make a move with loaded ones.", core=False),
        Timing(6, "Check."),
    ],
    projector=(
        "The class shares one set of dice, which is as likely to be loaded as not. At “Predict”, "
        "agree on one number for “Your prediction”. At “Your verdict”, open “Teacher: count a "
        "show of hands”. At “The truth”, the table shows how often other classes would be wrong. "
        "At “Your class’s own dice”, open “Or type a tally” for the worksheet’s counts of faces."
    ),
    pooled=(
        "“Everyone’s test on sixes” has a dot for each student. Once all have given a verdict,"
        " reveal which dice are loaded, and count the false alarms and the misses. Compare"
        " “Everyone’s chi-square test”, which misses more. In “Everyone tests fair dice” every"
        " alarm is false, and thirty students usually raise one or two."
    ),
    ask=[
        "Did anyone get exactly 100 sixes? Would six equal counts be reassuring?",
        (
            "Who had a loaded die and missed it? (It is one die of the five, and shows a six"
            f" {Fraction(WEIGHTS[0][-1], sum(WEIGHTS[0]))} of the time. A roll is of all five, so"
            " 120 rolls show 600 faces. With 120 rolls, the test on sixes catches it"
            f" {percent(sixes_alarms(120, True))} of the time, and chi-square about"
            f" {percent(alarms(120, True), 0)}. With 600 rolls, chi-square reaches"
            f" {percent(alarms(600, True), 0)}.)"
        ),
        (
            "Why test the faces and not the inverted results? (In 600 rolls, a test on results"
            " finds this die only about one time in ten.)"
        ),
        (
            f"Rudolf Wolf (1882) counted {listed(f'{n:,}' for n in WOLF.values())} of the faces 1"
            f" to 6, which gives a chi-square of {WOLF_DISTANCE:.2f}. Would the same shares in 600"
            f" throws have been caught? (No. They give {WOLF_DISTANCE * 600 / WOLF_THROWS:.2f},"
            f" which is under {CRITICAL}.)"
        ),
    ],
    wrong={
        "“The counts differ, so it is loaded.”": "Show one run of the fair simulation.",
        "“The test found nothing, so it is fair.”": "Show the table: many loaded dice escape.",
    },
    easier="Dwell on the number of sixes, and work chi-square and check 4 together.",
    harder=(
        "Why is the test on sixes more powerful here, and why would it be unfair to choose the face"
        " after looking?"
    ),
    check=[
        OneOf([p_value(118, 14, 500), p_value(112, 40, 400), p_value(121, 3, 200)]),
        OneOf(map(meaning, (0.31, 0.42, 0.27))),
        WHY_ALARMS,
        OneOf(
            [
                statistic(8, 12, 9, 7, 10, 14),
                statistic(6, 9, 8, 7, 10, 20),
                statistic(13, 7, 11, 9, 12, 8),
            ]
        ),
    ],
    reminder=f"""
        **Chi-square** measures how far counts are from what is expected. For each face, work out
        $("observed" - "expected")^2/"expected"$, then add.
        A fair die exceeds {CRITICAL} only 5% of the time.
    """,
    idea="The **p-value** is the share of fair simulations at least as extreme as yours.",
    worksheet=[
        Number(
            "A fair die is rolled 60 times. How many of each face do you expect?",
            60 // len(FACES),
            solution="60 ÷ 6.",
        ),
        Activity(
            "Roll a die 60 times and fill in the table. Add up the last row. Is your die"
            " suspicious?",
            blanks(["Face", *FACES], ["Observed", "Gap", "Gap² ÷ 10"]),
            f"Totals around 5. About one pair in twenty exceeds {CRITICAL} with a fair die.",
        ),
        statistic(5, 8, 9, 8, 10, 20),
        p_value(17, 4, 250),
        meaning(0.35),
        WHY_ALARMS,
    ],
)


def _wolfs_die() -> Step:
    return Step(
        "wolf",
        "A real die, 1882",
        f"""The astronomer Rudolf Wolf threw a white die {WOLF_THROWS:,} times, and published these
        counts in 1882. The black marks show what a fair die gives on average.""",
        charts.histogram(WOLF, dict.fromkeys(FACES, 1 / 6), x_label="Face", unit="throws"),
        WOLFS_VERDICT,
        extra=True,
    )


def steps() -> list[Step]:
    sixes_expected = Number(
        "If the dice are fair, how many sixes do you expect?",
        600 // 6,
        hint="One face in six.",
        solution="600 ÷ 6.",
    )
    guess = Task(
        "NumberPrediction",
        "How many sixes in 600 faces would convince you that one die is loaded?",
        0,
        600,
        count=True,
    )
    mine = Task("HiddenDie", rolls=120)
    call = Task(
        "ChoicePrediction",
        "What do you think of your dice?",
        ["They are all fair", "One is loaded"],
    )
    sixes = Task(
        "Simulation",
        lambda rng: rng.binomial(600, 1 / 6),
        "Sixes from fair dice",
        mine=Using(lambda rolled: rolled.face_counts[-1], mine),
    )
    gaps = Task(
        "Simulation",
        lambda rng: distance(rng.multinomial(600, [1 / 6] * 6)),
        "Chi-square from fair dice",
        mine=Using(lambda rolled: distance(rolled.face_counts), mine),
    )
    return [
        Step(
            "warm-up",
            "Warm up",
            "You roll five dice [? ? ? ? ?] 120 times. That is 600 faces.",
            sixes_expected,
            formerly="Warm up",
        ),
        Step(
            "predict",
            "Predict",
            """Half of this class gets fair dice.
            The other half gets one die that is **loaded** towards six. You won’t be told which.""",
            guess,
            formerly="Predict",
        ),
        Step(
            "experiment",
            "Roll your dice",
            "The black marks show what fair dice give on average.",
            mine,
            formerly="Roll your dice",
        ),
        Step("verdict", "Your verdict", chart(mine), call, formerly="Your verdict"),
        Step(
            "p-value",
            "What would fair dice do?",
            recall(guess),
            """Each run rolls **fair** dice 120 times.
            The share that reach your count is the **p-value**.
            By custom, under 5% counts as evidence against fairness.""",
            sixes,
            formerly="What would fair dice do?",
        ),
        Step(
            "chi-square",
            "All six faces",
            PLAN.reminder,
            Using(lambda rolled: working(rolled.face_counts), mine),
            gaps,
            formerly="All six faces",
        ),
        Step(
            "truth",
            "The truth",
            recall(call),
            Using(lambda rolled: rolled.reveal(), mine),
            """A test can accuse fair dice: a **false alarm**. It can also miss a loaded die.
            Its **power** is the chance of catching one.""",
            Using(power),
            "> More rolls give more power. So does a test aimed at the right fault."
            " “Not caught” doesn’t mean “fair”.",
            formerly="The truth",
        ),
        _wolfs_die(),
        Step(
            "class-data",
            "Your class’s own dice",
            "Test real dice in the same way.",
            Task("ClassData", faces=True),
            extra=True,
            formerly="Your class’s own dice",
        ),
        Step(
            "play",
            "Play",
            "You must keep box 10 or box 11 for one last roll, and any hit wins you the game.",
            LAST_BOX,
            extra=True,
            formerly="Play",
        ),
        *checks(PLAN.check),
    ]
