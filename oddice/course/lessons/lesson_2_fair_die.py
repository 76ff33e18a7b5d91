"""Lesson 2: relative frequency settles, and not on equal chances."""

from dataclasses import replace
from fractions import Fraction

import numpy as np

from oddice.base.markup import Html, Redrawn, h, table
from oddice.base.messages import figures, sentences, tr, trc
from oddice.chance.percents import percent
from oddice.course.parts.experiments import ClassData, Experiment
from oddice.course.parts.playing import Decision, Practice
from oddice.course.parts.predictions import DrawnPrediction
from oddice.course.parts.simulations import Simulation
from oddice.course.plan import Activity, Plan, Timing, blanks, ending
from oddice.course.questions import Chance, Choice, Number, OneOf, Why
from oddice.course.steps import Step, checks
from oddice.drawing import canvas
from oddice.drawing.dice import die_at
from oddice.drawing.prose import inline
from oddice.inverted import distribution, simulate

EXACT = distribution()
WAYS, OUTCOMES = EXACT.ways, EXACT.outcomes
MIDDLE = EXACT.chance_of(range(5, 13))
NO_19_OR_20 = float(1 - EXACT.at_least(19)) ** 600


def _dice_and_die() -> Html:
    return canvas.picture(
        520,
        130,
        tr("Five dice beside one twenty-sided die, with a question mark between them."),
        (die_at(12 + 62 * place, 36, 58, face) for place, face in enumerate((2, 3, 5, 5, 6))),
        canvas.text(358, 78, "= ?", 34, font_weight=700),
        h(
            "path",
            d=(
                "M455 8l50 28v58l-50 28-50-28V36zM455 30l34 58h-68zM455 8v22M505 36l-50-6-50 6"
                " 16 52-16 6M505 36l-16 52 16 6M421 88l34 34 34-34"
            ),
            fill=canvas.GOLD_PALE,
            stroke=canvas.INK,
            stroke_width=2,
            stroke_linejoin="round",
        ),
        canvas.text(455, 78, "20", 22, font_weight=700),
    )


PICTURE = Redrawn(_dice_and_die)


def examples() -> Html:
    rolls = {20: tr("Only [1 1 1 1 1]"), 9: tr("[1 5 6 6 1] or [2 4 6 4 4] or many more")}
    rows = (
        [result, inline(words), WAYS[result], percent(EXACT[result])]
        for result, words in rolls.items()
    )
    return table(
        [tr("Result"), tr("Rolls that make it"), tr("How many"), tr("Probability")],
        rows,
        tr("Two results"),
    )


def _counts_to_fill_in() -> Html:
    rows = [trc("row of counts", "Guess"), trc("row of counts", "Mine"), tr("Class")]
    halves = (blanks([tr("Result"), *half], rows) for half in (range(1, 11), range(11, 21)))
    return h("div", halves, class_="od-stack")


def frequency(result: int, hits: int, rolls: int) -> Chance:
    return Chance(
        tr(
            "A student rolls {rolls} times and the result is {result} on {hits} of those rolls."
            " What is the relative frequency of {result}?",
            rolls=rolls,
            result=result,
            hits=hits,
        ),
        Fraction(hits, rolls),
        mistakes={
            Fraction(1, 20): tr(
                "That would be the probability on a fair die. Use what really happened."
            ),
            Fraction(hits, rolls - hits): tr("Divide by all the rolls, not just the others."),
            Fraction(result, rolls): tr(
                "{result} is the name of the result. Use how many times it came up.", result=result
            ),
        },
        hint=tr("Times it happened ÷ number of rolls."),
        solution=figures(f"${hits}/{rolls}$ = {hits / rolls:g}."),
    )


_FEW_MISS = tr("A few rolls can easily miss a common result.")
_EQUALLY_GOOD: dict[str, str] = {
    tr("They are equally good"): tr("Think of your own chart after 20 rolls, and after thousands.")
}


def one_with_more(few: int, many: int) -> Choice:
    right = tr("The student’s {few} rolls", few=many)
    return replace(
        best_estimate(few, many),
        prompt=tr(
            "A class rolls {few} times in all, and never gets a 7. One keen student rolls {many}"
            " times at home, and about 1 roll in 9 is a 7. Which is the better guide to the"
            " probability of 7?",
            few=few,
            many=many,
        ),
        options={tr("The class’s {many} rolls", many=few): _FEW_MISS, **_EQUALLY_GOOD, right: ""},
        answer=right,
    )


def estimate(result: int, rolls: int) -> Number:
    chance = round(EXACT[result], 2)
    return Number(
        tr(
            "The probability of the result {result} is about {chance}. A class makes {rolls}"
            " rolls. Estimate how many of them will be {result}.",
            result=result,
            chance=float(chance),
            rolls=rolls,
        ),
        int(chance * rolls),
        mistakes={rolls // 20: tr("The 20 results are not equally likely.")},
        hint=tr("Multiply the probability by the number of rolls."),
        solution=tr(
            "{chance} × {rolls} = {count}. The real count will be near that, but rarely"
            " exactly that.",
            chance=float(chance),
            rolls=rolls,
            count=chance * rolls,
        ),
        exam=True,
    )


def best_estimate(few: int, many: int) -> Choice:
    right = tr("The class’s {many} rolls", many=many)
    return Choice(
        tr(
            "One student rolls {few} times and never gets a 7. The whole class rolls {many}"
            " times, and about 1 roll in 9 is a 7. Which is the better guide to the probability"
            " of 7?",
            few=few,
            many=many,
        ),
        {tr("The student’s {few} rolls", few=few): _FEW_MISS, right: "", **_EQUALLY_GOOD},
        right,
        hint=tr("Which of your charts came closer to the exact marks?"),
        solution=tr(
            "More rolls are a better guide. In {few} rolls you get no 7 about {percent} of the"
            " time.",
            few=few,
            percent=percent((1 - EXACT[7]) ** few, 0),
        ),
    )


WHY_UNFAIR = Why(
    tr("Five dice give results from 1 to 20. Why is the probability of 20 not $1/20$?"),
    hint=tr("How many different rolls make 20? How many make 9?"),
    solution=tr(
        "The rolls are equally likely, but the results are not. Only 1 roll of the {rolls}"
        " makes 20, while {ways} make 9.",
        rolls=OUTCOMES,
        ways=WAYS[9],
    ),
)

PLAN = Plan(
    title=tr("Do five dice make a fair 20-sided die?"),
    ages="11–14",
    topic=tr("Relative frequency, and small and large samples"),
    standards=tr("CCSS 7.SP.C.6, 7b; GCSE P2, P3, P5"),
    skills=["relative-frequency"],
    aim=tr(
        "See relative frequency settle as rolls grow, and learn that 20 possible results"
        " need not be equally likely."
    ),
    prior=tr("Bar charts, and a fraction as a decimal or a percentage."),
    materials=tr(
        "Five dice for each pair if you use real ones, and the worksheet or the sheet for"
        " recording rolls."
    ),
    timings=[
        Timing(2, tr("Warm up on the rule.")),
        Timing(
            4,
            tr(
                "Predict. Each student draws the chart that they expect. In a room, reveal the"
                " class’s drawings once all are in."
            ),
        ),
        Timing(
            6,
            tr(
                "Experiment with 20 rolls each. Neighbours compare: why do the charts differ?"
                " In a room, project the pooled chart."
            ),
        ),
        Timing(4, tr("Experiment with thousands, and watch the line flatten.")),
        Timing(6, tr("Explain. The exact chances stand beside each student’s drawing and data.")),
        Timing(12, tr("Roll real dice, and paste the results or type a tally."), core=False),
        Timing(8, tr("See how much whole classes differ, then play an ending."), core=False),
        Timing(8, tr("Check.")),
    ],
    projector=tr(
        "At “Predict”, let the class choose a shape (flat, a slope or a hill), and have a"
        " volunteer draw it. At “Roll 20 times”, open “Use real dice” and tap in results as"
        " they are called out. At “Your class’s own rolls”, open “Or type a tally” for the"
        " worksheet’s class counts."
    ),
    pooled=tr(
        "“Everyone’s own chart” shows how much 20 rolls can differ. “All our rolls” adds"
        " them up to a hill. Reveal the exact chances once the class has described its"
        " shape."
    ),
    ask=[
        tr(
            "What **shape** is our chart? Ask about the shape, not the peak: in 600 rolls,"
            " 9 is the clear winner only about half the time, but about {percent} of rolls"
            " fall from 5 to 12.",
            percent=percent(MIDDLE, 0),
        ),
        tr(
            "Nobody got 19 or 20. Are they impossible? ({percent} of classes with 600 rolls"
            " see neither.)",
            percent=percent(NO_19_OR_20, 0),
        ),
        tr("Whose chart would you trust to predict the next 1,000 rolls?"),
    ],
    wrong={
        tr("“There are 20 results, so each has probability $1/20$.”"): tr(
            "Ask for a roll that makes 20, then for another. Do the same for 9."
        ),
        tr("“I got 6 most often, so 6 is the likeliest.”"): tr(
            "Collect everyone’s winner on the board. They can’t all be right."
        ),
        tr("“The dice must be unfair.”"): tr(
            "Each die is fair. It is the rule that favours the middle."
        ),
    },
    easier=tr(
        "Group results as low (1–4), middle (5–12) and high (13–20), and use counts instead"
        " of fractions. [Lesson 9](lessons/9) brings in the probability scale."
    ),
    harder=tr(
        "How many rolls would you expect to wait for a 20? Test it in [the dice lab](dice-lab)."
    ),
    check=[
        OneOf(
            [frequency(9, 6, 40), frequency(7, 4, 50), frequency(8, 3, 25), frequency(10, 7, 50)]
        ),
        OneOf(
            [
                best_estimate(10, 600),
                best_estimate(12, 900),
                one_with_more(20, 800),
                one_with_more(15, 500),
            ],
        ),
        WHY_UNFAIR,
        OneOf([estimate(9, 600), estimate(7, 400), estimate(8, 700), estimate(10, 500)]),
    ],
    idea=tr(
        "The **relative frequency** of a result is how often it came up ÷ the number of rolls."
    ),
    worksheet=[
        Activity(
            tr(
                "Before you roll, write how often you expect each result in 40 rolls. Then roll"
                " five dice 40 times and count. Last, add up the class’s counts."
            ),
            Redrawn(_counts_to_fill_in),
            tr(
                "Ragged rows for single students, and a hill for the class, with about"
                " {percent} of rolls from 5 to 12.",
                percent=percent(MIDDLE, 0),
            ),
        ),
        Why(
            tr("Compare your counts with the class’s. What is alike, and what is different?"),
            solution=tr(
                "Both are highest in the middle. The class’s counts rise and fall more"
                " smoothly, because there are more rolls."
            ),
        ),
        frequency(9, 5, 40),
        Number(
            tr("How many different rolls make 20?"),
            WAYS[20],
            solution=tr("All five dice must show 1."),
        ),
        estimate(9, 800),
        WHY_UNFAIR,
    ],
)


def _commonest(rng: "np.random.Generator") -> int:
    return int(np.bincount(simulate(600, rng)).argmax())


def _first_rolls(count: int) -> str:
    marks = tr("The black marks show the exact **probabilities**.")
    if count < 100:
        remark = tr("With only {count} rolls, the bars jump all around them.", count=count)
    else:
        remark = tr("You made {count} rolls. How far from the marks are your bars?", count=count)
    return sentences(marks, remark)


def steps() -> list[Step]:
    guess = DrawnPrediction(tr("Imagine 1,000 rolls. Draw how often you expect each result."))
    few = Experiment(sizes=(1, 10), need=20, pooled=True)
    many = Experiment(sizes=(10, 100, 1000, 10_000), follow=9)
    return [
        Step("warm-up", tr("Warm up"), PLAN.reminder, Practice()),
        Step(
            "predict",
            tr("Predict"),
            tr("""Five dice give a result from 1 to 20. So does a 20-sided die.
            A die is **fair** if every result is equally likely.
            Are the five dice just as fair?"""),
            PICTURE,
            guess,
        ),
        Step(
            "roll-few",
            tr("Roll 20 times"),
            tr(
                "Start with one roll. Each one adds to a bar. Does your chart look like your"
                " neighbour’s?"
            ),
            few,
        ),
        Step(
            "roll-many",
            tr("Roll thousands"),
            tr("""The **relative frequency** of 9 is how often it came up ÷ the number of rolls.
            Watch it settle."""),
            many,
        ),
        Step(
            "compare-few",
            tr("Your first rolls"),
            lambda: _first_rolls(few.count),
            few.beside_exact(),
        ),
        Step(
            "compare-many",
            tr("Your thousands"),
            tr(
                "Now the bars sit close to the marks. The rings are your prediction. How close"
                " was it?"
            ),
            many.beside_exact(guess),
            tr("> Roll more, and relative frequency tends to get closer to probability."),
        ),
        Step(
            "explain",
            tr("Why a hill?"),
            tr(
                "Five dice can land in {rolls} ways. Those **rolls** are all equally likely.",
                rolls=OUTCOMES,
            ),
            examples,
            tr(
                "> Five dice are not a fair 20-sided die. Many rolls make a middle result, and"
                " few make an end one."
            ),
        ),
        Step(
            "class-data",
            tr("Your class’s own rolls"),
            tr("Did you roll real dice? Put them beside the exact chances."),
            ClassData(),
            extra=True,
        ),
        Step(
            "wobble",
            tr("Even 600 rolls wobble"),
            tr("""9 is the likeliest result. Each run here is a whole class that rolls 600 times.
            Does 9 always win?"""),
            Simulation(_commonest, tr("The class’s commonest result")),
            extra=True,
        ),
        Step(
            "play",
            trc("step", "Play"),
            tr("""Your roll has missed, and you must cross out a box.
            You get one more turn to hit the other. Which goes?"""),
            Decision(ending(9, 20, crossed={1, 10, 19}), [1, 2, 3, 4, 5], rerolls=0),
            extra=True,
        ),
        *checks(PLAN.check),
    ]
