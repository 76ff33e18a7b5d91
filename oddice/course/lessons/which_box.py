"""Lesson 6: expected value, and judging a choice apart from its outcome."""

from fractions import Fraction

import numpy as np

from oddice.course.plan import Activity, Plan, Timing, blanks, ending
from oddice.course.questions import Choice, Number, OneOf, Why
from oddice.course.steps import Step, Task, chart, checks, recall
from oddice.drawing import charts
from oddice.drawing.markup import Html, table
from oddice.inverted import chance_to_hit, distribution
from oddice.stats.chance import percent

EXACT = distribution()
WAYS, OUTCOMES = EXACT.ways, EXACT.outcomes
ROLLS = OUTCOMES  # Notebooks copied from oddice 0.1.0 use this name.


def worth(box: int) -> Fraction:
    """The expected points of one roll with only this box open."""
    return box * EXACT[box]


def working(*boxes: int) -> Html:
    rows = (
        [
            box,
            f"{WAYS[box]}/{OUTCOMES}",
            f"{OUTCOMES - WAYS[box]}/{OUTCOMES}",
            f"{box} × {WAYS[box]}/{OUTCOMES} = {float(worth(box)):.2f}",
        ]
        for box in boxes
    )
    return table(
        ["Keep box", "P(score it)", "P(0 points)", "Expected points"], rows, "Expected points"
    )


def every_box() -> Html:
    best = max(EXACT, key=worth)
    words = (
        f"Expected points rise to {float(worth(best)):.2f} at box {best}, then fall to almost"
        " nothing at 20."
    )
    return charts.histogram(
        exact={box: worth(box) / 100 for box in EXACT},
        x_label="Box kept",
        y_label="Expected points",
        highlight=best,
        description=words,
    )


def expected(box: int) -> Number:
    return Number(
        f"Only box {box} is open, and you have one roll. {WAYS[box]} of the {OUTCOMES:,} rolls make"
        f" {box}. What are your expected points?",
        worth(box),
        mistakes={
            EXACT[box]: "That is the probability. Multiply it by the points.",
            box: "You get that only if you hit.",
            0: "That is the likeliest score, but not the average.",
            Fraction(box, 2): "A hit and a miss are not equally likely.",
        },
        hint="Points × probability, added over the outcomes. A miss adds 0.",
        solution=f"${box} * {WAYS[box]}/{OUTCOMES}$ = {float(worth(box)):.3f}.",
    )


def which(low: int, high: int) -> Choice:
    best = max(low, high, key=worth)
    replies = {
        f"Keep {low}": "It is likelier, but is it worth enough?",
        f"Keep {high}": "It is worth more, but how often does it come?",
    }
    return Choice(
        f"You can keep one box for one last roll. {WAYS[low]} rolls make {low}, and {WAYS[high]}"
        f" make {high}. Which gives more points on average?",
        replies | {f"Keep {best}": ""},
        f"Keep {best}",
        hint="Compare points × rolls for each.",
        solution=(
            f"{low} × {WAYS[low]} = {low * WAYS[low]:,}, and {high} × {WAYS[high]} ="
            f" {high * WAYS[high]:,}."
        ),
    )


def gamble(sure: int, prize: int, faces: int) -> Number:
    value = Fraction(prize * faces, 6)
    return Number(
        f"A player can take {sure} points, or reroll one die. On {faces} of its 6 faces she scores"
        f" {prize}, and otherwise nothing. By how many points is the reroll better, on average?",
        value - sure,
        mistakes={
            value: "That is the reroll’s expected value. Now compare it with the sure points.",
            prize - sure: "That assumes that the reroll works.",
        },
        hint="Find the expected value of the reroll first.",
        solution=(
            f"${prize} * {faces}/6$ = {float(value):g}, and {float(value):g} − {sure} ="
            f" {float(value - sure):g}."
        ),
        exam=True,
    )


BEHIND = 3
TO_WIN = Choice(
    f"Ben has finished, {BEHIND} points ahead of you. You can keep box 5 or box 13 for one last"
    f" roll. Of {OUTCOMES:,} rolls, {WAYS[5]} make 5 and {WAYS[13]} make 13. Which box wins the"
    " game more often?",
    {
        "Keep 5": "",
        "Keep 13": "That has the higher expected total. But how many points do you need?",
        "It makes no difference": "Either box would be enough. Do they come equally often?",
    },
    "Keep 5",
    hint="For each box, ask whether a hit is enough to win. Then ask how often it comes.",
    solution=(
        f"Either hit wins, so only its probability counts: ${WAYS[5]}/{OUTCOMES}$ ="
        f" {percent(EXACT[5])} for box 5, and ${WAYS[13]}/{OUTCOMES}$ = {percent(EXACT[13])} for"
        " box 13. The highest expected total is the wrong choice here, because a win by"
        f" {13 - BEHIND} counts no more than a win by {5 - BEHIND}. From 10 behind, only"
        f" box 13 would do, and you would win {percent(EXACT[13])} of the time."
    ),
)

WHY_NOT_OUTCOME = Why(
    "A player keeps box 13 instead of box 5, and then rolls a 5. Was the choice a mistake?"
    " Explain.",
    hint="What did the player know when they chose?",
    solution=(
        f"No. Box 13 was worth {float(worth(13)):.2f} points on average, and box 5 only"
        f" {float(worth(5)):.2f}. A good choice can turn out badly: judge it by what was known at"
        " the time."
    ),
)

PLAN = Plan(
    title="Which box should go?",
    ages="15–18",
    topic="Expected value and good decisions",
    standards="CCSS HSS-MD.A.1–3, B.5, B.7 (all +)",
    aim=(
        "Calculate an expected value, use it to choose, and tell a good choice from a good outcome."
    ),
    prior="The mean, and multiplying by a fraction.",
    materials="Five dice and a calculator for each pair, and the worksheet.",
    timings=[
        Timing(2, "Warm up on the rule."),
        Timing(3, "Predict: the likelier box, or the bigger one?"),
        Timing(7, "Experiment. After ten rolls, ask who is ahead, and again after thousands."),
        Timing(9, "Explain. Work both expected values by hand before showing the table."),
        Timing(5, "Compare all twenty boxes.", core=False),
        Timing(9, "Play. The solver does the same sum for three rolls a turn.", core=False),
        Timing(9, "Check."),
        Timing(6, "Play to win: the highest expected total can be the wrong choice.", core=False),
    ],
    projector=(
        "At “Predict”, open “Teacher: count a show of hands”. At “Experiment”, open “Use real "
        "dice” and tap in the results that pairs call out, then let the computer add thousands."
    ),
    pooled=(
        "“After 10 rolls each” splits the class between the boxes. In “After thousands each” the"
        " dots gather at two values. Reveal those once the class has worked them out."
    ),
    ask=[
        f"Can anyone score {float(worth(13)):.2f} points? So what does it mean?",
        (
            f"Keeping 5 comes out ahead in {percent(EXACT[5])} of games, and keeping 13 in"
            f" {percent(EXACT[13])}. How can 13 be better?"
        ),
        "When is expected value the right thing to make as large as you can, and when is it not?",
    ],
    wrong={
        "“I kept 13 and a 5 came, so I was wrong.”": (
            "Ask what they would choose if the same position came up 1,000 times."
        ),
        "“Always keep the biggest box.”": f"Box 20 is worth {float(worth(20)):.4f} points a roll.",
        "“More points on average must mean more wins.”": (
            f"From {BEHIND} behind, count the rolls that win: {WAYS[5]} with box 5, and"
            f" {WAYS[13]} with box 13. From 10 behind only box 13 can win, with probability"
            f" {percent(EXACT[13])}."
        ),
    },
    easier=f"Imagine all {OUTCOMES:,} rolls happening once each, and compare the total points.",
    harder="Add a bonus of 50 that depends on box 5. How does the choice change?",
    check=[
        OneOf(map(expected, (6, 7, 10, 11, 12))),
        OneOf([which(9, 15), which(4, 14), which(6, 16), which(3, 15)]),
        WHY_NOT_OUTCOME,
        OneOf([gamble(4, 18, 2), gamble(5, 15, 3), gamble(4, 9, 4)]),
    ],
    idea="For **expected** points, multiply each score by its probability, and add.",
    worksheet=[
        Activity(
            "One of you keeps box 5, and the other box 13. Roll five dice 40 times. You score your"
            " box’s number each time it comes up.",
            blanks(["Box", "Tally of hits", "Total points", "Points a roll"], [5, 13]),
            f"About {float(40 * EXACT[5]):.0f} hits for box 5 and {float(40 * EXACT[13]):.0f} for"
            " box 13. Either player may be ahead, so pool the class.",
        ),
        expected(5),
        expected(13),
        which(9, 16),
        gamble(3, 18, 2),
        WHY_NOT_OUTCOME,
        TO_WIN,
    ],
)


def steps() -> list[Step]:
    guess = Task(
        "ChoicePrediction",
        "Which box do you keep?",
        ["Keep 5: it comes up more often", "Keep 13: it is worth more", "It makes no difference"],
    )
    trial = Task(
        "Averages",
        {
            "Keep 5": lambda results: np.where(results == 5, 5, 0),
            "Keep 13": lambda results: np.where(results == 13, 13, 0),
        },
    )
    nine, eighteen = (float(chance_to_hit({box})) for box in (9, 18))
    return [
        Step("warm-up", "Warm up", PLAN.reminder, Task("Practice"), formerly="Warm up"),
        Step(
            "predict",
            "Predict",
            f"""You must cross out box 5 or box 13.
            Then you get **one** roll, and score the other box if you hit it.

            Of {OUTCOMES:,} rolls, {WAYS[5]} make 5, like [2 3 5 5 6].
            Only {WAYS[13]} make 13, like [1 1 3 4 4].""",
            guess,
            formerly="Predict",
        ),
        Step(
            "experiment",
            "Experiment",
            "Both choices get the same rolls. Who is ahead after 10? After thousands?",
            trial,
            formerly="Experiment",
        ),
        Step(
            "explain",
            "Expected value",
            recall(guess),
            """Multiply each score by its probability, and add. That is the **expected value**:
            the mean score in the long run.""",
            working(5, 13),
            chart(trial),
            formerly="Expected value",
        ),
        Step(
            "outcome",
            "Choice and outcome",
            f"""Suppose you keep 13 and then roll [2 3 5 5 6], which makes 5.
            That happens {WAYS[5]} times in {OUTCOMES:,}, and it will feel like a mistake.
            But you chose before the dice fell.

            > Judge a choice by its expected value. Judge the dice by the outcome.""",
            formerly="Choice and outcome",
        ),
        Step(
            "every-box",
            "Every box",
            """Here is the same sum for all twenty boxes.
            The best is neither the biggest nor the smallest.""",
            every_box(),
            extra=True,
            formerly="Every box",
        ),
        Step(
            "play",
            "Play",
            f"""In the real game your last turn has three rolls.
            They hit 9 about {nine:.0%} of the time, and 18 about {eighteen:.0%}.
            Which box goes?""",
            Task("Decision", ending(9, 18, crossed={1, 10, 19}), [1, 2, 3, 4, 5], rerolls=0),
            extra=True,
            formerly="Play",
        ),
        *checks(PLAN.check),
        Step(
            "play-to-win",
            "Play to win",
            f"""Box 13 is worth {float(worth(13)):.2f} points on average, and box 5 only
            {float(worth(5)):.2f}. But what if all you want is to win?""",
            TO_WIN,
            extra=True,
        ),
    ]
