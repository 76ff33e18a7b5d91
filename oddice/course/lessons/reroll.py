"""Lesson 5: conditional probability, and dice that have no memory."""

from fractions import Fraction

from oddice.course.plan import Activity, Plan, Timing, blanks, dice, ending
from oddice.course.questions import Chance, Choice, OneOf, Why
from oddice.course.steps import Step, Task, checks, recall
from oddice.drawing.diagrams import Branch
from oddice.drawing.markup import Html, table
from oddice.inverted import distribution
from oddice.stats.chance import fraction_and_percent
from oddice.text.prose import inline

HIT = distribution(keep=(1, 1, 2, 2))[18]
MISS = 1 - HIT
IN_TWO = 1 - MISS**2
TREE = [
    Branch("hit", HIT, end=HIT, lit=True),
    Branch(
        "miss",
        MISS,
        [Branch("hit", HIT, end=MISS * HIT, lit=True), Branch("miss", MISS, end=MISS**2)],
    ),
]


def given_keeps(result: int, *keeps: tuple[int, ...]) -> Html:
    rows = (
        [
            inline(dice(keep)) if keep else "Nothing",
            fraction_and_percent(distribution(keep=keep).exactly(result)),
        ]
        for keep in keeps
    )
    return table(
        ["Given that you keep", f"Probability of {result} on the next roll"], rows, "Each keep"
    )


def due(face: int, misses: int) -> Choice:
    return Choice(
        f"You need a {face}, and a fair die has missed it {misses} times running. What is the"
        f" probability of a {face} next?",
        {
            "More than $1/6$": (
                "That is the feeling that a face is “due”. But the die has no memory."
            ),
            "Exactly $1/6$": "",
            "Less than $1/6$": "A fair die doesn’t have cold streaks either.",
        },
        "Exactly $1/6$",
        hint="What did the two rows of your table show?",
        solution="The rolls are independent, so the misses change nothing.",
    )


def two_tries(keep: tuple[int, ...], result: int) -> Chance:
    hit = distribution(keep=keep)[result]
    return Chance(
        f"You keep {dice(keep)} and reroll the last die, which makes {result} with probability"
        f" ${hit}$. If it misses you try once more. What is the probability of getting {result}?",
        1 - (1 - hit) ** 2,
        mistakes={
            2 * hit: "You reach the second try only if the first misses.",
            hit**2: "That is two hits in a row. One is enough.",
            hit * (1 - hit): "That is one path of the tree. Add the other.",
        },
        hint="Draw the tree. Multiply along each path that ends in a hit, then add.",
        solution=f"${hit} + {1 - hit} * {hit} = {1 - (1 - hit) ** 2}$.",
        sketch=True,
    )


def from_table(kept_hit: int, kept_miss: int, all_hit: int, all_miss: int) -> Chance:
    kept, hits, turns = (
        kept_hit + kept_miss,
        kept_hit + all_hit,
        kept_hit + kept_miss + all_hit + all_miss,
    )
    rows = [["Kept some", kept_hit, kept_miss], ["Rerolled all", all_hit, all_miss]]
    return Chance(
        f"The table shows {turns} turns. One of the turns that **scored** is chosen at random. Find"
        " the probability that the player kept some dice.",
        Fraction(kept_hit, hits),
        mistakes={
            Fraction(kept_hit, kept): "That is P(scored | kept). The condition here is “scored”.",
            Fraction(kept_hit, turns): "Look only at the turns that scored.",
            Fraction(kept, turns): "That ignores the condition.",
        },
        picture=table(["Turns", "Scored", "Missed"], rows, "Turns"),
        hint="Cover everything but the “Scored” column.",
        solution=f"{hits} turns scored, and {kept_hit} of them kept some: ${kept_hit}/{hits}$.",
        exam=True,
    )


WHY_NO_MEMORY = Why(
    "Earlier rerolls don’t change your chance, but the dice you keep do. Why?",
    hint="Which of them is still on the table when the result is worked out?",
    solution=(
        "Kept dice are part of the result, so they decide which new faces will do. An earlier miss"
        " is gone, and can’t affect how the die lands."
    ),
)

PLAN = Plan(
    title="Keep or reroll?",
    ages="14–17",
    topic="Conditional probability and independence",
    standards="CCSS HSS-CP.A.2–5, B.6, B.8 (+); GCSE P8, P9",
    aim=(
        "Read conditional probabilities from a two-way table, test for independence, and multiply"
        " along a tree."
    ),
    prior="Multiplying fractions, and relative frequency.",
    materials="Five dice for each pair, and the worksheet.",
    timings=[
        Timing(2, "Warm up on the rule."),
        Timing(3, "Predict: is a hit due after a miss?"),
        Timing(8, "Experiment, and sort the trials in a two-way table."),
        Timing(9, "Explain with the exact table and the tree. Define “given” and “independent”."),
        Timing(10, "Contrast with a condition that does matter: the dice kept.", core=False),
        Timing(10, "Play: choose a keep, and compare with the solver.", core=False),
        Timing(8, "Check."),
    ],
    projector=(
        "At “Predict”, open “Teacher: count a show of hands”. At “Experiment”, open “Use real "
        "dice” and tap in how both of each pair’s tries went. They join the computer’s rolls in "
        "the table."
    ),
    pooled=(
        "“Is a hit due?” pools everyone’s second tries, after a hit and after a miss. Any gap in"
        " one student’s table all but closes."
    ),
    ask=[
        "What would the die need in order to make up for a miss?",
        f"Two tries give ${IN_TWO}$. Why not ${2 * HIT}$?",
        "Is P(scored | kept) the same as P(kept | scored)?",
    ],
    wrong={
        "“It has missed so often that it must come now.”": (
            "Compare the two rows of the class’s table. Long runs even out by swamping, not by"
            " making up."
        ),
        "Dividing by the grand total.": (
            "Cover the rest of the table with a hand. The condition is the new whole."
        ),
    },
    easier="Stay with counts out of 36, and leave out the notation.",
    harder=(
        "How many tries would make a hit at least 95% likely? Then check P(A and B) = P(A) × P(B)"
        " in the exact table."
    ),
    check=[
        OneOf([due(6, 5), due(4, 8), due(1, 10)]),
        OneOf(
            [two_tries((2, 3, 4, 5), 1), two_tries((1, 2, 3, 3), 15), two_tries((1, 2, 3, 6), 9)]
        ),
        WHY_NO_MEMORY,
        OneOf([from_table(18, 12, 6, 24), from_table(21, 19, 4, 16), from_table(15, 10, 5, 30)]),
    ],
    idea="The probability of B **given** A counts only the cases in which A happens.",
    worksheet=[
        Activity(
            "Keep [1 1 2 2]. The last die hits 18 if it shows 1 or 2. Roll it twice, and tally the"
            " pair. Do this 36 times.",
            blanks(
                ["Tally", "Second hits", "Second misses", "Share that hit"],
                ["First hits", "First misses"],
            ),
            f"Both rows hit about ${HIT}$ of the time, with plenty of noise in so few trials.",
        ),
        Chance(
            "What is the exact probability that the second roll hits, given that the first missed?",
            HIT,
            solution="The rolls are independent.",
        ),
        two_tries((1, 1, 2, 2), 18),
        Chance(
            "You keep only [1 2] and roll three dice once. All three must show 1 or 2. What is the"
            " probability?",
            distribution(keep=(1, 2))[18],
            solution=f"$({HIT})^3$.",
        ),
        from_table(12, 8, 3, 17),
        WHY_NO_MEMORY,
    ],
)


def steps() -> list[Step]:
    guess = Task(
        "ChoicePrediction",
        "Your first reroll misses. How likely is the second to hit?",
        ["More likely: a hit is due", "Just as likely as the first", "Less likely"],
    )
    tries = Task("Experiment", 2, lambda roll: roll[1] <= 2, "Second try hits", sizes=(1, 10, 3000))
    hits = {
        "First hits / First misses": lambda roll: roll[0] <= 2,
        "Second hits / Second misses": lambda roll: roll[1] <= 2,
    }
    return [
        Step("warm-up", "Warm up", PLAN.reminder, Task("Practice"), formerly="Warm up"),
        Step(
            "predict",
            "Predict",
            """You need 18. You keep [1 1 2 2] and reroll the last die.
            A 1 or a 2 is a **hit**. You have two tries.""",
            guess,
            formerly="Predict",
        ),
        Step(
            "experiment",
            "Experiment",
            """The left die is the first try, and the right die is the second.
            Here we always roll both.""",
            tries,
            formerly="Experiment",
        ),
        Step(
            "own-table",
            "Sort your trials",
            """A **two-way table** sorts them by both tries.
            **Given** means that you look at one row only.""",
            Task("TwoWayTable", hits, tries),
            formerly="Sort your trials",
        ),
        Step(
            "exact-table",
            "All 36 rolls",
            recall(guess),
            Task("TwoWayTable", hits),
            """> P(B | A) is the **conditional probability** of B given A.
            If it is the same whether or not A happens, the events are **independent**.
            No face is ever due.""",
            formerly="All 36 rolls",
        ),
        Step(
            "tree",
            "Two tries",
            """In the game you stop when you hit.
            Multiply along each path: P(A and B) = P(A) × P(B | A).""",
            Task("Tree", TREE, f"Two paths end in a hit: ${HIT} + {MISS * HIT} = {IN_TWO}$."),
            formerly="Two tries",
        ),
        Step(
            "dependence",
            "What does matter",
            "Dice that you keep stay on the table. So the result is **not** independent of them.",
            given_keeps(18, (), (1, 2), (1, 1, 2), (1, 1, 2, 2), (1, 2, 6)),
            extra=True,
            formerly="What does matter",
        ),
        Step(
            "play",
            "Play",
            "Only 15 is open, so the faces shown must add up to 6. What do you keep?",
            Task("Decision", ending(15, crossed={1, 10, 19}), [1, 2, 3, 3, 6], rerolls=1),
            extra=True,
            formerly="Play",
        ),
        *checks(PLAN.check),
    ]
