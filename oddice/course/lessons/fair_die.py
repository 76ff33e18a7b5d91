"""Lesson 2: relative frequency settles, and not on equal chances."""

from fractions import Fraction

import numpy as np

from oddice.course.plan import Activity, Plan, Timing, blanks, ending
from oddice.course.questions import Chance, Choice, Number, OneOf, Why
from oddice.course.steps import Step, Task, Using, beside_exact, checks
from oddice.drawing import canvas
from oddice.drawing.dice import die_at
from oddice.drawing.markup import Html, h, table
from oddice.inverted import distribution, simulate
from oddice.stats.chance import percent
from oddice.text.prose import inline

EXACT = distribution()
WAYS, OUTCOMES = EXACT.ways, EXACT.outcomes
ROLLS = OUTCOMES  # Notebooks copied from oddice 0.1.0 use this name.
MIDDLE = EXACT.chance_of(range(5, 13))
NO_19_OR_20 = float(1 - EXACT.at_least(19)) ** 600

PICTURE = canvas.picture(
    520,
    130,
    "Five dice beside one twenty-sided die, with a question mark between them.",
    (die_at(12 + 62 * place, 36, 58, face) for place, face in enumerate((2, 3, 5, 5, 6))),
    canvas.text(358, 78, "= ?", 34, font_weight=700),
    h(
        "path",
        d=(
            "M455 8l50 28v58l-50 28-50-28V36zM455 30l34 58h-68zM455 8v22M505 36l-50-6-50 6 16 52-16"
            " 6M505 36l-16 52 16 6M421 88l34 34 34-34"
        ),
        fill=canvas.GOLD_PALE,
        stroke=canvas.INK,
        stroke_width=2,
        stroke_linejoin="round",
    ),
    canvas.text(455, 78, "20", 22, font_weight=700),
)


def examples() -> Html:
    rolls = {20: "Only [1 1 1 1 1]", 9: "[1 5 6 6 1] or [2 4 6 4 4] or many more"}
    rows = (
        [result, inline(words), WAYS[result], percent(EXACT[result])]
        for result, words in rolls.items()
    )
    return table(["Result", "Rolls that make it", "How many", "Probability"], rows, "Two results")


def frequency(result: int, hits: int, rolls: int) -> Chance:
    return Chance(
        f"A student rolls {rolls} times and the result is {result} on {hits} of those rolls. What"
        f" is the relative frequency of {result}?",
        Fraction(hits, rolls),
        mistakes={
            Fraction(
                1, 20
            ): "That would be the probability on a fair die. Use what really happened.",
            Fraction(hits, rolls - hits): "Divide by all the rolls, not just the others.",
            Fraction(
                result, rolls
            ): f"{result} is the name of the result. Use how many times it came up.",
        },
        hint="Times it happened ÷ number of rolls.",
        solution=f"${hits}/{rolls}$ = {hits / rolls:g}.",
    )


def estimate(result: int, rolls: int) -> Number:
    chance = round(EXACT[result], 2)
    return Number(
        f"The probability of the result {result} is about {float(chance):g}. A class makes {rolls}"
        f" rolls. Estimate how many of them will be {result}.",
        int(chance * rolls),
        mistakes={
            rolls // 20: (
                "That shares the rolls equally among 20 results, but they are not equally likely."
            )
        },
        hint="Multiply the probability by the number of rolls.",
        solution=(
            f"{float(chance):g} × {rolls} = {chance * rolls}. The real count will be near that, but"
            " rarely exactly that."
        ),
        exam=True,
    )


def best_estimate(few: int, many: int) -> Choice:
    return Choice(
        f"One student rolls {few} times and never gets a 7. The whole class rolls {many} times, and"
        " about 1 roll in 9 is a 7. Which is the better guide to the probability of 7?",
        {
            f"The student’s {few} rolls": "A few rolls can easily miss a common result.",
            f"The class’s {many} rolls": "",
            "They are equally good": "Think of your own chart after 20 rolls, and after thousands.",
        },
        f"The class’s {many} rolls",
        hint="Which of your charts came closer to the exact marks?",
        solution=(
            "More rolls give a steadier relative frequency. A set of"
            f" {few} rolls has no 7 about"
            f" {percent((1 - EXACT[7]) ** few, 0)} of the time."
        ),
    )


WHY_UNFAIR = Why(
    "Five dice give results from 1 to 20. Why is the probability of 20 not $1/20$?",
    hint="How many different rolls make 20? How many make 9?",
    solution=(
        f"The rolls are equally likely, but the results are not. Only 1 roll of the {OUTCOMES:,}"
        " makes"
        f" 20, while {WAYS[9]} make 9."
    ),
)

PLAN = Plan(
    title="Do five dice make a fair 20-sided die?",
    ages="11–14",
    topic="Relative frequency, and small and large samples",
    standards="CCSS 7.SP.C.5–7; GCSE P2, P3, P5",
    aim=(
        "See relative frequency settle as rolls grow, and learn that 20 possible results need not"
        " be equally likely."
    ),
    prior="Bar charts, and a fraction as a decimal or a percentage.",
    materials=(
        "Five dice for each pair if you use real ones, and the worksheet or the sheet for recording"
        " rolls."
    ),
    timings=[
        Timing(2, "Warm up on the rule."),
        Timing(
            4,
            "Predict. Each student draws the chart that they expect. In a room, reveal the"
            " class’s drawings once all are in.",
        ),
        Timing(
            6,
            "Experiment with 20 rolls each. Neighbours compare: why do the charts differ? In a"
            " room, project the pooled chart.",
        ),
        Timing(4, "Experiment with thousands, and watch the line flatten."),
        Timing(6, "Explain. The exact chances stand beside each student’s drawing and data."),
        Timing(12, "Roll real dice, and paste the results or type a tally.", core=False),
        Timing(8, "See how much whole classes differ, then play an ending.", core=False),
        Timing(8, "Check."),
    ],
    projector=(
        "At “Predict”, let the class choose a shape (flat, a slope or a hill), and have a "
        "volunteer draw it. At “Roll 20 times”, open “Use real dice” and tap in results as they "
        "are called out. At “Your class’s own rolls”, open “Or type a tally” for the worksheet’s "
        "class counts."
    ),
    pooled=(
        "“Everyone’s own chart” shows how much 20 rolls can differ. “All our rolls” adds them up"
        " to a hill. Reveal the exact chances once the class has described its shape."
    ),
    ask=[
        (
            "What **shape** is our chart? Ask about the shape, not the peak: in 600 rolls, 9 is"
            f" the clear winner only about half the time, but about {percent(MIDDLE, 0)} of rolls"
            " fall from 5 to 12."
        ),
        (
            f"Nobody got 19 or 20. Are they impossible? ({percent(NO_19_OR_20, 0)} of classes with"
            " 600 rolls see neither.)"
        ),
        "Whose chart would you trust to predict the next 1,000 rolls?",
    ],
    wrong={
        "“There are 20 results, so each has probability $1/20$.”": (
            "Ask for a roll that makes 20, then for another. Do the same for 9."
        ),
        "“I got 6 most often, so 6 is the likeliest.”": (
            "Collect everyone’s winner on the board. They can’t all be right."
        ),
        "“The dice must be unfair.”": "Each die is fair. It is the rule that favours the middle.",
    },
    easier=(
        "Group results as low (1–4), middle (5–12) and high (13–20), and use counts instead of"
        " fractions."
    ),
    harder="How many rolls would you expect to wait for a 20? Test it in the dice lab.",
    check=[
        OneOf(
            [frequency(9, 6, 40), frequency(7, 4, 50), frequency(8, 3, 25), frequency(10, 7, 50)]
        ),
        OneOf([best_estimate(10, 600), best_estimate(12, 900)]),
        WHY_UNFAIR,
        OneOf([estimate(9, 600), estimate(7, 400), estimate(8, 700), estimate(10, 500)]),
    ],
    idea="The **relative frequency** of a result is how often it came up ÷ the number of rolls.",
    worksheet=[
        Activity(
            "Before you roll, write how often you expect each result in 40 rolls. Then roll five"
            " dice 40 times and count. Last, add up the class’s counts.",
            h(
                "div",
                (
                    blanks(["Result", *half], ["Guess", "Mine", "Class"])
                    for half in (range(1, 11), range(11, 21))
                ),
                class_="od-stack",
            ),
            "Ragged rows for single students, and a hill for the class, with about"
            f" {percent(MIDDLE, 0)} of rolls from 5 to 12.",
        ),
        Why(
            "Compare your counts with the class’s. What is alike, and what is different?",
            solution=(
                "Both are highest in the middle. The class’s counts rise and fall more smoothly,"
                " because there are more rolls."
            ),
        ),
        frequency(9, 5, 40),
        Number(
            "How many different rolls make 20?", WAYS[20], solution="All five dice must show 1."
        ),
        estimate(9, 800),
        WHY_UNFAIR,
    ],
)


def _commonest(rng: "np.random.Generator") -> int:
    return int(np.bincount(simulate(600, rng)).argmax())


def _first_rolls(count: int) -> str:
    marks = "The black marks show where the exact **probabilities** would put the bars."
    if count < 100:
        return f"{marks} With only {count} rolls, the bars jump all around them."
    return f"{marks} You made {count:,} rolls. How far from the marks are your bars?"


def steps() -> list[Step]:
    guess = Task("DrawnPrediction", "Imagine 1,000 rolls. Draw how often you expect each result.")
    few = Task("Experiment", sizes=(1, 10), need=20, pooled=True)
    many = Task("Experiment", sizes=(10, 100, 1000, 10_000), follow=9)
    return [
        Step("warm-up", "Warm up", PLAN.reminder, Task("Practice"), formerly="Warm up"),
        Step(
            "predict",
            "Predict",
            """Five dice give a result from 1 to 20. So does a 20-sided die.
            A die is **fair** if every result is equally likely. Are the five dice just as fair?""",
            PICTURE,
            guess,
            formerly="Predict",
        ),
        Step(
            "roll-few",
            "Roll 20 times",
            "Start with one roll. Each one adds to a bar. Does your chart look like your"
            " neighbour’s?",
            few,
            formerly="Roll 20 times",
        ),
        Step(
            "roll-many",
            "Roll thousands",
            """The **relative frequency** of 9 is how often it came up ÷ the number of rolls.
            Watch it settle.""",
            many,
            formerly="Roll thousands",
        ),
        Step(
            "compare-few",
            "Your first rolls",
            Using(lambda rolled: _first_rolls(rolled.count), few),
            beside_exact(few),
            formerly="Your first rolls",
        ),
        Step(
            "compare-many",
            "Your thousands",
            "Now the bars sit close to the marks. The rings are your prediction. How close was it?",
            beside_exact(many, guess),
            "> The more you roll, the closer relative frequency tends to get to probability.",
            formerly="Your thousands",
        ),
        Step(
            "explain",
            "Why a hill?",
            f"Five dice can land in {OUTCOMES:,} ways. Those **rolls** are all equally likely.",
            examples(),
            "> Five dice are not a fair 20-sided die. Many rolls make a middle result, and few"
            " make an end one.",
            formerly="Why a hill?",
        ),
        Step(
            "class-data",
            "Your class’s own rolls",
            "Did you roll real dice? Put them beside the exact chances.",
            Task("ClassData"),
            extra=True,
            formerly="Your class’s own rolls",
        ),
        Step(
            "wobble",
            "Even 600 rolls wobble",
            """9 is the likeliest result. Each run here is a whole class that rolls 600 times.
            Does 9 always win?""",
            Task("Simulation", _commonest, "The class’s commonest result"),
            extra=True,
            formerly="Even 600 rolls wobble",
        ),
        Step(
            "play",
            "Play",
            """Your roll has missed, and you must cross out a box.
            You get one more turn to hit the other. Which goes?""",
            Task("Decision", ending(9, 20, crossed={1, 10, 19}), [1, 2, 3, 4, 5], rerolls=0),
            extra=True,
            formerly="Play",
        ),
        *checks(PLAN.check),
    ]
