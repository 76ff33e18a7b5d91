"""Lesson 8: telling skill from luck."""

from fractions import Fraction
from math import isqrt

from oddice.course.plan import Activity, Plan, Timing, blanks, ending
from oddice.course.questions import Chance, Choice, Number, OneOf, Why

CARD = ending(1, 4, 7, 9, 12, 14, 16, 19)


def shuffles(lead: int, reached: int, runs: int) -> Chance:
    return Chance(
        f"One strategy leads by {lead} points on average. The labels are shuffled {runs} times, and"
        f" {reached} shuffles give a lead of {lead} or more. Estimate the p-value.",
        Fraction(reached, runs),
        mistakes={
            Fraction(lead, runs): "Count shuffles, not points.",
            1 - Fraction(reached, runs): "That is the share with a smaller lead.",
        },
        hint="How often did luck alone do as well?",
        solution=f"${reached}/{runs}$ = {reached / runs:g}.",
    )


def reading(low: int, high: int) -> Choice:
    right = "These games don’t settle which is better"
    return Choice(
        f"A 95% interval for the mean lead of A over B runs from −{-low} to {high} points. What"
        " does that show?",
        {
            "A is better": "The interval includes leads below 0.",
            "A and B are equally good": f"A true lead of {high - 2} would fit these games too.",
            right: "",
        },
        right,
        hint="Is 0 inside the interval? What else is?",
        solution="The interval holds 0, and also large leads. More games would narrow it.",
    )


def upper_end(mean: int, spread: int, games: int) -> Number:
    reach = Fraction(2 * spread, isqrt(games))
    return Number(
        f"In {games} games, a strategy’s lead has mean {mean} and standard deviation {spread}."
        " Using two standard errors, find the upper end of a 95% interval for its true mean lead.",
        mean + reach,
        mistakes={
            mean + 2 * spread: "That is the spread of single games. A mean varies less.",
            mean + Fraction(2 * spread, games): "Divide by the square root of the number of games.",
            mean + reach / 2: "Go two standard errors, not one.",
            reach: "That is the margin. Add it to the mean.",
        },
        hint='The standard error is $"sd"/sqrt(n)$.',
        solution=f"${mean} + 2 * {spread}/sqrt({games})$ = {float(mean + reach):g}.",
        exam=True,
    )


WHY_NOT_ONE = Why(
    "A beginner beats the optimal computer in one game. Why doesn’t that show that the beginner is"
    " better?",
    hint="Compare the spread of single games with the mean lead.",
    solution=(
        "Luck moves one game by more than skill does, so the weaker player often wins. Only over"
        " many games does the luck average out."
    ),
)

PLAN = Plan(
    title="Luck or skill?",
    ages="16+",
    topic="Spread, a shuffle test and confidence intervals",
    standards="CCSS HSS-IC.B.5",
    aim="Compare two strategies from noisy results, with a shuffle test and a confidence interval.",
    prior="Mean and standard deviation.",
    materials="Five dice and ten slips of paper for each pair, and the worksheet.",
    timings=[
        Timing(2, "Warm up on the rule."),
        Timing(3, "Predict how often the better strategy wins."),
        Timing(6, "Experiment. After one game, count whose greedy player won."),
        Timing(
            11,
            "Explain with the shuffle test. Compare p-values around the room: everyone had the same"
            " two strategies.",
        ),
        Timing(8, "Watch the confidence interval narrow.", core=False),
        Timing(12, "Play the optimal computer, and count the class’s wins.", core=False),
        Timing(8, "Check."),
    ],
    ask=[
        "If the strategies were equally good, would the labels matter?",
        "We know that optimal is better. Why did some shuffle tests fail to show it?",
        "How many times more games halve an interval’s width?",
    ],
    wrong={
        "“Greedy won, so greedy is better.”": "Tally the first game of everyone in the room.",
        "“95% of games fall in the interval.”": (
            "Set the narrow interval beside the wide histogram. It is about the mean."
        ),
    },
    easier="Shuffle real slips of paper, as on the worksheet, and leave out the interval.",
    harder=(
        "Write a strategy in the notebook “Write a strategy”. How many games show that it beats"
        " greedy?"
    ),
    check=[
        OneOf([shuffles(22, 18, 500), shuffles(15, 48, 400), shuffles(30, 3, 250)]),
        OneOf([reading(-6, 28), reading(-11, 35), reading(-3, 19)]),
        WHY_NOT_ONE,
        OneOf([upper_end(24, 50, 100), upper_end(20, 48, 64), upper_end(18, 45, 25)]),
    ],
    idea="The **p-value** is the share of shuffles that reach the real lead. The **standard"
    " error** of a mean is the standard deviation ÷ the square root of the number of games.",
    worksheet=[
        Activity(
            "Each player rolls five dice and scores the result. A must take the first roll. B may"
            " reroll any dice once. Play five turns each.",
            blanks(["Turn", *range(1, 6), "Mean"], ["A", "B"]),
            "B leads in most pairs, but not in all.",
        ),
        Activity(
            "Write the ten scores on slips. Shuffle, deal five to each player, and record B’s mean"
            " minus A’s. Do it ten times. How many reach your real lead?",
            blanks(["Shuffle", *range(1, 11)], ["Lead"]),
            "Leads scattered around 0. With only five turns, luck often matches the real lead.",
        ),
        shuffles(3, 12, 200),
        upper_end(22, 40, 100),
        reading(-4, 20),
        WHY_NOT_ONE,
    ],
)
