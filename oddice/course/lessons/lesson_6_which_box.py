"""Lesson 6: expected value, and judging a choice apart from its outcome."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from oddice.base.markup import Html, table
from oddice.base.messages import figures, tr, trc
from oddice.chance.percents import percent
from oddice.course.parts.experiments import Averages
from oddice.course.parts.playing import Decision, Practice
from oddice.course.parts.predictions import ChoicePrediction
from oddice.course.plan import Activity, Plan, Timing, blanks, ending
from oddice.course.pools import FEW, RESULTS, STEADY, Pool, Pooled, Sample, tallies_in, together
from oddice.course.questions import Choice, Number, OneOf, Why
from oddice.course.steps import Step, checks
from oddice.drawing import charts, crowds
from oddice.drawing.crowds import Dot, Mark, Row
from oddice.inverted import chance_to_hit, distribution

EXACT = distribution()
WAYS, OUTCOMES = EXACT.ways, EXACT.outcomes


def worth(box: int) -> Fraction:
    """The expected points of one roll with only this box open."""
    return box * EXACT[box]


def _points(box: int) -> str:
    return figures(f"{float(worth(box)):.2f}")


def working(*boxes: int) -> Html:
    rows = (
        [
            box,
            f"{WAYS[box]}/{OUTCOMES}",
            f"{OUTCOMES - WAYS[box]}/{OUTCOMES}",
            figures(f"{box} × {WAYS[box]}/{OUTCOMES} = {float(worth(box)):.2f}"),
        ]
        for box in boxes
    )
    return table(
        [tr("Keep box"), tr("P(score it)"), tr("P(0 points)"), tr("Expected points")],
        rows,
        tr("Expected points"),
    )


def every_box() -> Html:
    best = max(EXACT, key=worth)
    words = tr(
        "Expected points rise to {points} at box {best}, then fall to almost nothing at 20.",
        points=_points(best),
        best=best,
    )
    return charts.histogram(
        exact={box: worth(box) / 100 for box in EXACT},
        x_label=tr("Box kept"),
        y_label=tr("Expected points"),
        highlight=best,
        description=words,
    )


def expected(box: int) -> Number:
    return Number(
        tr(
            "Only box {box} is open, and you have one roll. {ways} of the {rolls} rolls make"
            " {box}. What are your expected points?",
            box=box,
            ways=WAYS[box],
            rolls=OUTCOMES,
        ),
        worth(box),
        mistakes={
            EXACT[box]: tr("That is the probability. Multiply it by the points."),
            box: tr("You get that only if you hit."),
            0: tr("That is the likeliest score, but not the average."),
            Fraction(box, 2): tr("A hit and a miss are not equally likely."),
        },
        hint=tr("Multiply the points by their probability. A miss adds 0."),
        solution=figures(f"${box} * {WAYS[box]}/{OUTCOMES}$ = {float(worth(box)):.3f}."),
    )


def which(low: int, high: int) -> Choice:
    best = max(low, high, key=worth)
    replies = {
        tr("Keep {box}", box=low): tr("It is likelier, but is it worth enough?"),
        tr("Keep {box}", box=high): tr("It is worth more, but how often does it come?"),
    }
    return Choice(
        tr(
            "You can keep one box for one last roll. {low_ways} rolls make {low}, and"
            " {high_ways} make {high}. Which gives more points on average?",
            low_ways=WAYS[low],
            low=low,
            high_ways=WAYS[high],
            high=high,
        ),
        replies | {tr("Keep {box}", box=best): ""},
        tr("Keep {box}", box=best),
        hint=tr("Compare points × rolls for each."),
        solution=tr(
            "{low} × {low_ways} = {low_total}, and {high} × {high_ways} = {high_total}.",
            low=low,
            low_ways=WAYS[low],
            low_total=low * WAYS[low],
            high=high,
            high_ways=WAYS[high],
            high_total=high * WAYS[high],
        ),
    )


def gamble(sure: int, prize: int, faces: int) -> Number:
    value = Fraction(prize * faces, 6)
    return Number(
        tr(
            "A player can take {sure} points, or reroll one die. On {faces} of its 6 faces she"
            " scores {prize}, and otherwise nothing. By how many points is the reroll better,"
            " on average?",
            sure=sure,
            faces=faces,
            prize=prize,
        ),
        value - sure,
        mistakes={
            value: tr("That is the reroll’s expected value. Now compare it with the sure points."),
            prize - sure: tr("That assumes that the reroll works."),
        },
        hint=tr("Find the expected value of the reroll first."),
        solution=tr(
            "${prize} * {faces}/6$ = {value}, and {value} − {sure} = {gain}.",
            prize=prize,
            faces=faces,
            value=float(value),
            sure=sure,
            gain=float(value - sure),
        ),
        exam=True,
    )


BEHIND = 3
TO_WIN = Choice(
    tr(
        "Ben has finished, {behind} points ahead of you. You can keep box 5 or box 13 for one"
        " last roll. Of {rolls} rolls, {fives} make 5 and {thirteens} make 13. Which box wins"
        " the game more often?",
        behind=BEHIND,
        rolls=OUTCOMES,
        fives=WAYS[5],
        thirteens=WAYS[13],
    ),
    {
        tr("Keep {box}", box=5): "",
        tr("Keep {box}", box=13): tr(
            "That has the higher expected total. But how many points do you need?"
        ),
        tr("It makes no difference"): tr("Either box would be enough. Do they come equally often?"),
    },
    tr("Keep {box}", box=5),
    hint=tr("For each box, ask whether a hit is enough to win. Then ask how often it comes."),
    solution=tr(
        "Either hit wins, so keep the likelier box. Box 5 has ${fives}/{outcomes}$ = {chance_5}."
        " Box 13 has ${thirteens}/{outcomes}$ = {chance_13}. A win by {big} is no better than a"
        " win by {small}. From 10 behind, only box 13 would do.",
        fives=WAYS[5],
        outcomes=str(OUTCOMES),
        chance_5=percent(EXACT[5]),
        thirteens=WAYS[13],
        chance_13=percent(EXACT[13]),
        big=13 - BEHIND,
        small=5 - BEHIND,
    ),
)

WHY_NOT_OUTCOME = Why(
    tr(
        "A player keeps box 13 instead of box 5, and then rolls a 5. Was the choice a mistake?"
        " Explain."
    ),
    hint=tr("What did the player know when they chose?"),
    solution=tr(
        "No. Box 13 was worth {worth_13} points on average, and box 5 only {worth_5}. A"
        " good choice can turn out badly: judge it by what was known at the time.",
        worth_13=_points(13),
        worth_5=_points(5),
    ),
)

_VALUES = tr("Reveal the expected values")


def boxes_at_first(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    each = [own for own in tallies_in(samples, "first", RESULTS) if own.total() == FEW]
    return _boxes(each, revealed)


def boxes_at_last(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    each = [own for own in tallies_in(samples, "all", RESULTS) if own.total() >= STEADY]
    return _boxes(each, revealed)


def _boxes(each: Sequence[Counter[int]], revealed: bool) -> Pooled | None:
    if not each:
        return None
    rows, counts = [], together(each)
    for box in (5, 13):
        mean = float(worth(box))
        mark = Mark(mean, tr("Expected: {points}", points=figures(f"{mean:.2f}")), is_exact=True)
        dots = [Dot(box * own[box] / own.total()) for own in each]
        rows.append(Row(tr("Keep {box}", box=box), dots, mark if revealed else None))
    leads = [13 * own[13] - 5 * own[5] for own in each]
    findings = [
        tr(
            "Students with 5 ahead: {five}. With 13 ahead: {thirteen}. Level: {level}.",
            five=sum(lead < 0 for lead in leads),
            thirteen=sum(lead > 0 for lead in leads),
            level=leads.count(0),
        ),
        tr(
            "The class’s points a roll: {five} for box 5, and {thirteen} for box 13.",
            five=figures(f"{5 * counts[5] / counts.total():.2f}"),
            thirteen=figures(f"{13 * counts[13] / counts.total():.2f}"),
        ),
    ]
    return Pooled(crowds.dot_plot(rows, tr("Mean points a roll"), over=(0, 1)), findings)


PLAN = Plan(
    title=tr("Which box should go?"),
    ages="15–18",
    topic=tr("Expected value and good decisions"),
    standards=tr("CCSS HSS-MD.A.2, A.3, B.5, B.7 (all +)"),
    skills=["expected-value"],
    aim=tr(
        "Calculate an expected value, use it to choose, and tell a good choice from a good outcome."
    ),
    prior=tr("The mean, and multiplying by a fraction."),
    materials=tr("Five dice and a calculator for each pair, and the worksheet."),
    timings=[
        Timing(2, tr("Warm up on the rule.")),
        Timing(3, tr("Predict: the likelier box, or the bigger one?")),
        Timing(7, tr("Experiment. After ten rolls, ask who is ahead, and again after thousands.")),
        Timing(9, tr("Explain. Work both expected values by hand before showing the table.")),
        Timing(5, tr("Compare all twenty boxes."), core=False),
        Timing(9, tr("Play. The solver does the same sum for three rolls a turn."), core=False),
        Timing(9, tr("Check.")),
        Timing(
            6, tr("Play to win: the highest expected total can be the wrong choice."), core=False
        ),
    ],
    projector=tr(
        "At “Predict”, open “Teacher: count a show of hands”. At “Experiment”, open “Use"
        " real dice” and tap in the results that pairs call out, then let the computer add"
        " thousands."
    ),
    pooled=tr(
        "“After 10 rolls each” splits the class between the boxes. In “After thousands"
        " each” the dots gather at two values. Reveal those once the class has worked them"
        " out."
    ),
    sampled=["experiment"],
    pools=[
        Pool("few", tr("After 10 rolls each"), boxes_at_first, _VALUES),
        Pool("many", tr("After thousands each"), boxes_at_last, _VALUES),
    ],
    ask=[
        tr("Can anyone score {worth_13} points? So what does it mean?", worth_13=_points(13)),
        tr(
            "Keeping 5 comes out ahead in {chance_5} of games, and keeping 13 in"
            " {chance_13}. How can 13 be better?",
            chance_5=percent(EXACT[5]),
            chance_13=percent(EXACT[13]),
        ),
        tr(
            "When is expected value the right thing to make as large as you can, and when is"
            " it not?"
        ),
    ],
    wrong={
        tr("“I kept 13 and a 5 came, so I was wrong.”"): tr(
            "Ask what they would choose if the same position came up 1,000 times."
        ),
        tr("“Always keep the biggest box.”"): tr(
            "Box 20 is worth {worth} points a roll.", worth=figures(f"{float(worth(20)):.4f}")
        ),
        tr("“More points on average must mean more wins.”"): tr(
            "From {behind} behind, count the rolls that win: {fives} with box 5, and"
            " {thirteens} with box 13. From 10 behind only box 13 can win, with probability"
            " {chance_13}.",
            behind=BEHIND,
            fives=WAYS[5],
            thirteens=WAYS[13],
            chance_13=percent(EXACT[13]),
        ),
    },
    easier=tr(
        "Imagine all {rolls} rolls happening once each, and compare the total points.",
        rolls=OUTCOMES,
    ),
    harder=tr("Add a bonus of 50 that depends on box 5. How does the choice change?"),
    check=[
        OneOf(map(expected, (6, 7, 10, 11, 12))),
        OneOf([which(9, 15), which(4, 14), which(6, 16), which(3, 15)]),
        WHY_NOT_OUTCOME,
        OneOf([gamble(4, 18, 2), gamble(5, 15, 3), gamble(4, 9, 4), gamble(3, 12, 3)]),
    ],
    idea=tr("For **expected** points, multiply each score by its probability, and add."),
    worksheet=[
        Activity(
            tr(
                "One of you keeps box 5, and the other box 13. Roll five dice 40 times. You"
                " score your box’s number each time it comes up."
            ),
            blanks(
                [tr("Box"), tr("Tally of hits"), tr("Total points"), tr("Points a roll")], [5, 13]
            ),
            tr(
                "About {fives} hits for box 5 and {thirteens} for box 13. Either player may be"
                " ahead, so pool the class.",
                fives=figures(f"{float(40 * EXACT[5]):.0f}"),
                thirteens=figures(f"{float(40 * EXACT[13]):.0f}"),
            ),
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
    guess = ChoicePrediction(
        tr("Which box do you keep?"),
        [
            tr("Keep 5: it comes up more often"),
            tr("Keep 13: it is worth more"),
            tr("It makes no difference"),
        ],
    )
    trial = Averages(
        {
            tr("Keep {box}", box=5): lambda results: np.where(results == 5, 5, 0),
            tr("Keep {box}", box=13): lambda results: np.where(results == 13, 13, 0),
        },
    )
    nine, eighteen = (float(chance_to_hit({box})) for box in (9, 18))
    return [
        Step("warm-up", tr("Warm up"), PLAN.reminder, Practice()),
        Step(
            "predict",
            tr("Predict"),
            tr(
                """You must cross out box 5 or box 13.
            Then you get **one** roll, and score the other box if you hit it.

            Of {rolls} rolls, {fives} make 5, like [2 3 5 5 6].
            Only {thirteens} make 13, like [1 1 3 4 4].""",
                rolls=OUTCOMES,
                fives=WAYS[5],
                thirteens=WAYS[13],
            ),
            guess,
        ),
        Step(
            "experiment",
            tr("Experiment"),
            tr("Both choices get the same rolls. Who is ahead after 10? After thousands?"),
            trial,
        ),
        Step(
            "explain",
            tr("Expected value"),
            guess.recall,
            tr("""Multiply each score by its probability, and add. That is the **expected value**:
            the mean score in the long run."""),
            lambda: working(5, 13),
            trial.chart,
        ),
        Step(
            "outcome",
            tr("Choice and outcome"),
            tr(
                """Suppose you keep 13 and then roll [2 3 5 5 6], which makes 5.
            That happens {fives} times in {rolls}. It will feel like a mistake.
            But you chose before the dice fell.

            > Judge a choice by its expected value. Judge the dice by the outcome.""",
                fives=WAYS[5],
                rolls=OUTCOMES,
            ),
        ),
        Step(
            "every-box",
            tr("Every box"),
            tr("""Here is the same sum for all twenty boxes.
            The best is neither the biggest nor the smallest."""),
            every_box,
            extra=True,
        ),
        Step(
            "play",
            trc("step", "Play"),
            tr(
                """In the real game your last turn has three rolls.
            They hit 9 about {nine} of the time, and 18 about {eighteen}.
            Which box goes?""",
                nine=figures(f"{nine:.0%}"),
                eighteen=figures(f"{eighteen:.0%}"),
            ),
            Decision(ending(9, 18, crossed={1, 10, 19}), [1, 2, 3, 4, 5], rerolls=0),
            extra=True,
        ),
        *checks(PLAN.check),
        Step(
            "play-to-win",
            tr("Play to win"),
            tr(
                """Box 13 is worth {worth_13} points on average, and box 5 only
            {worth_5}. But what if all you want is to win?""",
                worth_13=_points(13),
                worth_5=_points(5),
            ),
            TO_WIN,
            extra=True,
        ),
    ]
