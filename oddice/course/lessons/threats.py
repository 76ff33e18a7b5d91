"""Lesson 4: at least one, and events that overlap."""

from fractions import Fraction

from oddice.course.plan import Activity, Plan, Timing, blanks
from oddice.course.questions import Chance, Choice, OneOf, Why
from oddice.course.steps import Step, Task, beside_exact, checks, recall
from oddice.drawing.odicey import sea_picture
from oddice.odicey import Position
from oddice.odicey.position import PORT
from oddice.stats.chance import fraction

RULE = """
    In Odicey you roll two dice and put them on empty cells. You win by completing a line of five
    that are **all alike** or **in order**, like [2 3 4 5 6]. Colours don’t matter.
"""


def board(*rows: str) -> Position:
    """These rows, with Zeus' die out of the way."""
    lines = [*(row for given in rows for row in (given, ".....")), ".....", "....."][:4]
    return Position.parse("/".join([*lines, "..w1.."]) + " red normal")


def chance(position: Position) -> Fraction:
    return position.win_chance((PORT, PORT))


ONE_GAP = board("r1b2r3.b5")
TWO_LINES = board("r1b2r3.b5", "b6.r6b6r6")
CHOICE = "r1b2r3r6b5/...../b6.r6b6r6/...../..w1.. red normal"
ONE, EITHER = chance(ONE_GAP), chance(TWO_LINES)

WARM_UP = Choice(
    "Which value completes the top row?",
    {
        "[3]": "The dice must count up in order: 1, 2, 3…",
        "[4]": "",
        "[6]": "The gap lies between the 3 and the 5.",
    },
    "[4]",
    hint="Read the row from left to right.",
    solution="1 2 3 4 5 is in order.",
    picture=sea_picture(ONE_GAP.sea),
)


def _ask(position: Position, solution: str, hint: str, mistakes: dict[Fraction, str]) -> Chance:
    prompt = "You roll two new dice. What is the probability that you can win with this roll?"
    answer = chance(position)
    return Chance(
        prompt,
        answer,
        mistakes=mistakes,
        hint=hint,
        picture=sea_picture(position.sea),
        solution=f"{solution} That is ${fraction(answer, 36)}$.",
    )


def one_gap(row: str) -> Chance:
    mistakes = {
        Fraction(2, 6): "Adding 1/6 and 1/6 counts the double twice.",
        Fraction(1, 6): "You have two dice, and either will do.",
        Fraction(1, 36): "You need only one of the dice to fit.",
    }
    return _ask(
        board(row),
        "6 + 6 − 1 rolls show the value at least once.",
        "Shade a row and a column of the grid.",
        mistakes,
    )


def two_lines(*rows: str) -> Chance:
    mistakes = {
        2 * ONE: "Two rolls fill both gaps, and you counted them twice.",
        Fraction(4, 6): "Adding the chances counts some rolls twice.",
        ONE: "There is a second line to win with.",
    }
    return _ask(
        board(*rows),
        "Each line wins with 11 rolls, and 2 rolls win in both: 11 + 11 − 2.",
        "Count the rolls that win in each line. How many did you count twice?",
        mistakes,
    )


def two_gaps(row: str) -> Chance:
    mistakes = {
        Fraction(1, 36): "The two values can come in either order.",
        EITHER: "Both gaps are in one line, so you need both values.",
    }
    return _ask(
        board(row),
        "You need both values, in either order.",
        "Is it “this or that”, or “this and that”?",
        mistakes,
    )


def union(a: int, b: int, both: int) -> Chance:
    return Chance(
        f"Of the 36 rolls, {a} win in a row and {b} win in a column. {both} of these rolls win in"
        " both. Find the probability that a roll wins in **neither**.",
        Fraction(36 - a - b + both, 36),
        mistakes={
            Fraction(36 - a - b, 36): "You took away the overlap twice.",
            Fraction(a + b - both, 36): "That is the chance of winning. Now find the rest.",
        },
        hint="Draw a Venn diagram, and fill in the overlap first.",
        solution=(
            f"{a} + {b} − {both} = {a + b - both} rolls win, which leaves ${36 - a - b + both}/36$."
        ),
        exam=True,
    )


WHY_NOT_ADD = Why(
    "One die shows a 4 with probability $1/6$. Why don’t six dice show a 4 with probability $6/6$?",
    hint="Can two of the dice show a 4 at once?",
    solution=(
        "The events overlap. Adding counts a roll with several 4s several times, and six dice can"
        " still all miss."
    ),
)

PLAN = Plan(
    title="Can they win on this roll?",
    ages="13–16",
    topic="“At least one”, unions and Venn diagrams",
    standards="CCSS HSS-CP.A.1, B.7; GCSE P4, P6, P7",
    aim=(
        "Find the probability of “A or B” when the events overlap, by a grid, a Venn diagram and"
        " the complement."
    ),
    prior="The 36 rolls of two dice, and adding fractions.",
    materials="Two dice for each pair, and the worksheet. The printed Odicey board is optional.",
    timings=[
        Timing(2, "Warm up on what makes a line."),
        Timing(3, "Predict. Most will choose 2/6: ask for their reasons."),
        Timing(5, "Experiment. It takes thousands of rolls to tell 11/36 from 12/36."),
        Timing(11, "Explain with the grid, then with the Venn diagram."),
        Timing(10, "Two lines at once, counted by the rolls that miss.", core=False),
        Timing(10, "Play: find the best pick.", core=False),
        Timing(9, "Check."),
    ],
    projector=(
        "At “Predict”, open “Teacher: count a show of hands”. At “Experiment”, open “Use real "
        "dice” and tap in whether each pair got a 4, then let the computer add thousands."
    ),
    pooled=(
        "“At least one 4” has a dot for each student, beside a line at 2/6. Ask why the dots keep"
        " to one side of it, and reveal the exact chance after the grid."
    ),
    ask=[
        "Which cell of the grid is in both the row and the column?",
        "When is it right simply to add two probabilities?",
        (
            f"These chances are for one roll. In the game a double earns another, which lifts {ONE}"
            f" to {ONE / (1 - Fraction(5, 36))} while the gap stays the only way to win. Why?"
        ),
    ],
    wrong={
        "“$1/6 + 1/6 = 2/6$.”": "Ask what the same rule says about seven dice.",
        f"“Two lines give ${2 * ONE * 36}/36$.”": (
            f"Find the two rolls that fill both gaps. The answer is ${EITHER * 36}/36$."
        ),
    },
    easier="Use only the grid, and count cells.",
    harder=(
        "Find the chance with three lines that need three different values. How many dice make one"
        " gap better than even?"
    ),
    check=[
        OneOf(map(one_gap, ("r2b3.r5b6", "r3b3b3.r3", "b6r5.b3r2"))),
        OneOf(
            [
                two_lines("r2b3.r5b6", "b2r2r2b2."),
                two_gaps("r2.b4.r6"),
                two_lines("b5.r5b5r5", "r6b5r4.b2"),
                two_gaps("b5r4..b1"),
            ]
        ),
        WHY_NOT_ADD,
        OneOf([union(11, 11, 2), union(11, 2, 2), union(20, 11, 4)]),
    ],
    reminder=RULE,
    worksheet=[
        Activity(
            "A line needs a 4. Roll two dice 36 times, and tally whether at least one shows a 4.",
            blanks(["Outcome", "Tally", "Total"], ["At least one 4", "No 4"]),
            f"About {ONE * 36} wins, give or take 5.",
        ),
        Activity(
            "Shade every roll that has at least one 4.",
            blanks(["First \\ second", *range(1, 7)], range(1, 7)),
            f"One row and one column: {ONE * 36} cells.",
        ),
        Chance(
            "What is the probability of at least one 4?", ONE, solution="6 + 6 − 1 cells of the 36."
        ),
        Chance(
            "A second line needs a 6. What is the probability of at least one 4 or 6?",
            EITHER,
            solution=f"16 rolls have neither, which leaves ${EITHER * 36}/36$.",
        ),
        Chance(
            "Another line needs both a 3 and a 5. What is the probability of rolling both?",
            chance(board("r2.b4.r6")),
            solution="3 then 5, or 5 then 3.",
        ),
        WHY_NOT_ADD,
    ],
)


def steps() -> list[Step]:
    guess = Task(
        "ChoicePrediction",
        "What is Red’s chance to win on this roll?",
        ["$1/6$", "A little less than $2/6$", "Exactly $2/6$", "More than $2/6$"],
    )
    rolls = Task(
        "Experiment",
        2,
        lambda roll: 4 in roll,
        "At least one 4",
        sizes=(1, 10, 1000, 10_000),
        level=("2/6 = 33.3%", 2 / 6),
    )
    wins = Task(
        "Grid",
        "Mark every roll with at least one 4.",
        lambda roll: 4 in roll,
        "The roll [4 4] is in both the row and the column, but it is only one roll.",
    )
    fours = {
        "First die is 4": lambda roll: roll[0] == 4,
        "Second die is 4": lambda roll: roll[1] == 4,
    }
    misses = Task(
        "Grid",
        "Mark every roll that **misses** both.",
        lambda roll: not {4, 6} & set(roll),
        f"All the others win: ${EITHER * 36}/36$, not ${ONE * 72}/36$.",
    )
    return [
        Step("warm-up", "Warm up", RULE, WARM_UP, formerly="Warm up"),
        Step(
            "predict",
            "Predict",
            "Red needs a 4 for the top row, and rolls **two** dice. Either die will do.",
            ONE_GAP,
            guess,
            formerly="Predict",
        ),
        Step(
            "experiment",
            "Experiment",
            "The black line marks $2/6$, or 33.3%. Does yours settle on it, above or below?",
            rolls,
            formerly="Experiment",
        ),
        Step("grid", "Count the wins", wins, formerly="Count the wins"),
        Step(
            "venn",
            "The overlap",
            "An **event** is a set of rolls. Their **union** is every roll in at least one of"
            " them.",
            Task("Venn", fours),
            formerly="The overlap",
        ),
        Step(
            "explain",
            "The addition rule",
            recall(guess),
            f"> P(A or B) = P(A) + P(B) − P(A and B). Here that is $6/36 + 6/36 - 1/36 = {ONE}$.",
            beside_exact(rolls),
            formerly="The addition rule",
        ),
        Step(
            "complement",
            "Two lines",
            """Now one line needs a 4, and another needs a 6.
            It is easier to count the **complement**: the rolls that don’t win.""",
            misses,
            extra=True,
            formerly="Two lines",
        ),
        Step(
            "play",
            "Play",
            "You are red. The board is the **sea**.",
            Task("BestPick", CHOICE),
            extra=True,
            formerly="Play",
        ),
        *checks(PLAN.check),
    ]
