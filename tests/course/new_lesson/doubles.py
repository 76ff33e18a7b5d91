"""A lesson that the course doesn't have."""

from fractions import Fraction

from oddice.base.markup import h
from oddice.course.parts.experiments import Experiment
from oddice.course.parts.predictions import NumberPrediction
from oddice.course.plan import Plan, Timing
from oddice.course.pools import Pool, Pooled, tallies_in, together
from oddice.course.questions import Chance
from oddice.course.steps import Step, checks

DOUBLE = Chance("What is the chance of a double?", Fraction(1, 6))


def all_our_pairs(samples, revealed):
    rolls = together(tallies_in(samples, "all", (0, 1))).total()
    return Pooled(h("p"), [f"Pairs rolled: {rolls}."])


PLAN = Plan(
    title="How often is a double?",
    ages="11–14",
    topic="Two dice",
    standards="",
    aim="Count the doubles.",
    prior="",
    materials="",
    timings=[Timing(30, "Roll.")],
    sampled=["roll"],
    pools=[Pool("pairs", "All our pairs", all_our_pairs)],
    ask=[],
    wrong={},
    easier="",
    harder="",
    check=[DOUBLE],
    worksheet=[DOUBLE],
)


def steps():
    guess = NumberPrediction("How many doubles in 60 rolls?", 0, 60)
    rolls = Experiment(2, lambda dice: dice[0] == dice[1], "Double", sizes=[60])
    return [
        Step("predict", "Predict", guess),
        Step("roll", "Roll", rolls),
        Step("count", "Count", guess.recall, lambda: f"You rolled {rolls.count} times."),
        *checks(PLAN.check),
    ]
