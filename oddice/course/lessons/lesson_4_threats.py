"""Lesson 4: at least one, and events that overlap."""

from collections.abc import Sequence
from fractions import Fraction

from oddice.base.markup import Redrawn
from oddice.base.messages import figures, sentences, tr, trc
from oddice.chance.diagrams import Venn
from oddice.chance.dice import FACES
from oddice.chance.percents import fraction, percent
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.course.blanks import Blank, Complete
from oddice.course.parts.counting import Grid
from oddice.course.parts.experiments import Experiment
from oddice.course.parts.playing import BestPick
from oddice.course.parts.predictions import ChoicePrediction
from oddice.course.plan import Activity, Plan, Timing, blank_grid, two_dice_grid
from oddice.course.pools import (
    REVEAL_CHANCES,
    STEADY,
    Pool,
    Pooled,
    Sample,
    size_of,
    tallies_in,
    together,
)
from oddice.course.questions import Chance, Choice, OneOf, Why
from oddice.course.steps import Step, checks
from oddice.drawing import crowds
from oddice.drawing.crowds import Dot, Mark, Row
from oddice.odicey import Position
from oddice.odicey.pictures import sea_picture
from oddice.odicey.position import PORT

RULE = tr("""
    In Odicey you roll two dice and put them on empty cells. A line of five wins.
    Its dice must be **all alike** or **in order**, like [2 3 4 5 6]. Colours don’t matter.
""")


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
    tr("Which value completes the top row?"),
    {
        "[3]": tr("The dice must count up in order: 1, 2, 3…"),
        "[4]": "",
        "[6]": tr("The gap lies between the 3 and the 5."),
    },
    "[4]",
    hint=tr("Read the row from left to right."),
    solution=tr("1 2 3 4 5 is in order."),
    picture=Redrawn(lambda: sea_picture(ONE_GAP.sea)),
)


_DOUBLE_TWICE = tr("Adding 1/6 and 1/6 counts the double twice.")
_EITHER_DIE = tr("You have two dice, and either will do.")
_SHADE = tr("Shade a row and a column of the grid.")
_ELEVEN = tr("6 + 6 − 1 rolls show the value at least once.")


def _ask(position: Position, solution: str, hint: str, mistakes: dict[Fraction, str]) -> Chance:
    prompt = tr("You roll two new dice. What is the probability that you can win with this roll?")
    answer = chance(position)
    return Chance(
        prompt,
        answer,
        mistakes=mistakes,
        hint=hint,
        picture=Redrawn(lambda: sea_picture(position.sea)),
        solution=sentences(solution, tr("That is ${fraction}$.", fraction=fraction(answer, 36))),
    )


def one_gap(row: str) -> Chance:
    mistakes = {
        Fraction(2, 6): _DOUBLE_TWICE,
        Fraction(1, 6): _EITHER_DIE,
        Fraction(1, 36): tr("You need only one of the dice to fit."),
    }
    return _ask(board(row), _ELEVEN, _SHADE, mistakes)


def no_win(row: str) -> Chance:
    position = board(row)
    answer = 1 - chance(position)
    return Chance(
        tr("You roll two new dice. What is the probability that you **can’t** win with this roll?"),
        answer,
        mistakes={
            Fraction(4, 6): _DOUBLE_TWICE,
            Fraction(5, 6): _EITHER_DIE,
            1 - answer: tr("That is the chance of winning. Now find the rest."),
        },
        hint=_SHADE,
        picture=Redrawn(lambda: sea_picture(position.sea)),
        solution=sentences(_ELEVEN, tr("That leaves ${fraction}$.", fraction=fraction(answer, 36))),
    )


def just_one(row: str) -> Chance:
    position = board(row)
    answer = chance(position) - Fraction(1, 36)
    return Chance(
        tr(
            "You roll two new dice. What is the probability that **exactly one** of them shows"
            " the value that completes the top row?"
        ),
        answer,
        mistakes={
            Fraction(2, 6): _DOUBLE_TWICE,
            chance(position): tr("That includes the roll in which both dice show it."),
            Fraction(5, 36): _EITHER_DIE,
        },
        hint=_SHADE,
        picture=Redrawn(lambda: sea_picture(position.sea)),
        solution=sentences(
            tr("Without the double, the row and the column have 5 cells each."),
            tr("That is ${fraction}$.", fraction=fraction(answer, 36)),
        ),
    )


def two_lines(*rows: str) -> Chance:
    mistakes = {
        2 * ONE: tr("Two rolls fill both gaps, and you counted them twice."),
        Fraction(4, 6): tr("Adding the chances counts some rolls twice."),
        ONE: tr("There is a second line to win with."),
    }
    return _ask(
        board(*rows),
        tr("Each line wins with 11 rolls, and 2 rolls win in both: 11 + 11 − 2."),
        tr("Count the rolls that win in each line. How many did you count twice?"),
        mistakes,
    )


def two_gaps(row: str) -> Chance:
    mistakes = {
        Fraction(1, 36): tr("The two values can come in either order."),
        EITHER: tr("Both gaps are in one line, so you need both values."),
    }
    return _ask(
        board(row),
        tr("You need both values, in either order."),
        tr("Is it “this or that”, or “this and that”?"),
        mistakes,
    )


def union(a: int, b: int, both: int) -> Chance:
    return Chance(
        tr(
            "Of the 36 rolls, {row} win in a row and {column} win in a column. {both} of these"
            " rolls win in both. Find the probability that a roll wins in **neither**.",
            row=a,
            column=b,
            both=both,
        ),
        Fraction(36 - a - b + both, 36),
        mistakes={
            Fraction(36 - a - b, 36): tr("You took away the overlap twice."),
            Fraction(a + b - both, 36): tr("That is the chance of winning. Now find the rest."),
        },
        hint=tr("Draw a Venn diagram, and fill in the overlap first."),
        solution=tr(
            "{row} + {column} − {both} = {wins} rolls win, which leaves ${rest}/36$.",
            row=a,
            column=b,
            both=both,
            wins=a + b - both,
            rest=36 - a - b + both,
        ),
        exam=True,
    )


WHY_NOT_ADD = Why(
    tr(
        "One die shows a 4 with probability $1/6$. Why don’t six dice show a 4 with probability"
        " $6/6$?"
    ),
    hint=tr("Can two of the dice show a 4 at once?"),
    solution=tr(
        "The events overlap. Adding counts a roll with several 4s several times, and six"
        " dice can still all miss."
    ),
)


_TWO_DICE = Space(FACES, times=2)
_FIRST, _SECOND = _TWO_DICE[0] == 4, _TWO_DICE[1] == 4
_A_FOUR, _A_SIX = _TWO_DICE.count(4) >= 1, _TWO_DICE.count(6) >= 1
_THE_FOURS = tr("A: the first die is 4. B: the second die is 4.")


def _regions(a: Event, b: Event) -> list[int]:
    """Rolls in A only, in both, in B only and in neither."""
    return [int(36 * one.chance) for one in (a & ~b, a & b, ~a & b, ~a & ~b)]


def _to_complete(a: Event, b: Event) -> Venn:
    left, both, right, neither = _regions(a, b)
    shared = tr("That is the whole circle. Leave out the overlap.")
    overlap = Blank(both, mistakes={0: tr("Can one roll be in both A and B?")})
    only_a = (left + both - overlap).but(mistakes={left + both: shared})
    only_b = (right + both - overlap).but(mistakes={right + both: shared})
    rest = 36 - only_a - overlap - only_b
    rest = rest.but(mistakes={neither - both: tr("You took away the overlap twice.")})
    return Venn("A", "B", [only_a, overlap, only_b, rest], total=36)


def _in_36ths(event: Event, mistakes: dict[Fraction, str]) -> Blank:
    return Blank(event.chance, written=f"{event.chance * 36}/36", mistakes=mistakes)


OVERLAP = Complete(
    sentences(_THE_FOURS, tr("How many of the 36 rolls go in each part?")),
    _to_complete(_FIRST, _SECOND),
    hint=tr("Start in the middle. Each whole circle holds 6 rolls."),
    solution=tr("Only [4 4] is in both circles. All four parts add up to 36."),
)
SIGNS = Complete(
    sentences(_THE_FOURS, tr("Find each probability.")),
    Venn("A", "B", _regions(_FIRST, _SECOND), total=36),
    then={
        "P(A ∩ B)": _in_36ths(
            _FIRST & _SECOND, {ONE: tr("That is A ∪ B. For ∩, use only the overlap.")}
        ),
        "P(A ∪ B)": _in_36ths(
            _FIRST | _SECOND,
            {
                Fraction(12, 36): _DOUBLE_TWICE,
                Fraction(10, 36): tr("The overlap is in A ∪ B too."),
                Fraction(1, 36): tr("That is A ∩ B. For ∪, use all of both circles."),
            },
        ),
        "P(A′)": _in_36ths(
            ~_FIRST,
            {
                1 - ONE: tr("Some rolls in B are outside A too."),
                _FIRST.chance: tr("That is A. Count the rolls outside it."),
            },
        ),
    },
    hint=tr("Add the rolls in the parts that you need. Write that over 36."),
    solution=tr("Red wins in A ∪ B. A roll is in A or in A′, so P(A) + P(A′) = 1."),
)


def at_least_one(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (each := tallies_in(samples, "all", (0, 1))):
        return None
    counts = together(each)
    # One student with three rolls would stretch the scale until 11/36 and 12/36 looked alike.
    steady = [own for own in each if own.total() >= STEADY]
    name = tr("Students with {n} rolls or more", n=STEADY) if steady else tr("Each student")
    dots = [Dot(100 * own[1] / own.total()) for own in steady or each]
    marks = [Mark(100 * 2 / 6, figures("2/6 = 33.3%"))]
    if revealed:
        marks.append(Mark(100 * 11 / 36, figures("11/36 = 30.6%"), is_exact=True))
    findings = [
        size_of(counts),
        tr("{share} had at least one 4.", share=percent(counts[1] / counts.total())),
    ]
    label = tr("Rolls with at least one 4 (%)")
    return Pooled(crowds.dot_plot([Row(name, dots)], label, marks, over=(28, 35)), findings)


PLAN = Plan(
    title=tr("Can they win on this roll?"),
    ages="13–16",
    topic=tr("“At least one”, unions and Venn diagrams"),
    standards=tr("CCSS HSS-CP.A.1, B.7; GCSE P4, P6, P7"),
    skills=["venn", "at-least-one"],
    aim=tr(
        "Find the probability of “A or B” when the events overlap, by a grid, a Venn"
        " diagram and the complement."
    ),
    prior=tr("The 36 rolls of two dice, and adding fractions."),
    materials=tr(
        "Two dice for each pair, and the worksheet. The printed Odicey board is optional."
    ),
    timings=[
        Timing(2, tr("Warm up on what makes a line.")),
        Timing(2, tr("Predict. Most will choose 2/6: ask for their reasons.")),
        Timing(4, tr("Experiment. It takes thousands of rolls to tell 11/36 from 12/36.")),
        Timing(8, tr("Mark the wins on the grid, then complete the Venn diagram.")),
        Timing(6, tr("Read ∩, ∪ and ′ from the diagram, and state the addition rule.")),
        Timing(10, tr("Two lines at once, counted by the rolls that miss."), core=False),
        Timing(10, tr("Play: find the best pick."), core=False),
        Timing(8, tr("Check.")),
    ],
    projector=tr(
        "At “Predict”, open “Teacher: count a show of hands”. At “Experiment”, open “Use"
        " real dice” and tap in whether each pair got a 4, then let the computer add"
        " thousands."
    ),
    pooled=tr(
        "“At least one 4” has a dot for each student, beside a line at 2/6. Ask why the"
        " dots keep to one side of it, and reveal the exact chance after the grid."
    ),
    sampled=["experiment"],
    pools=[Pool("fours", tr("At least one 4"), at_least_one, REVEAL_CHANCES)],
    ask=[
        tr("Which cell of the grid is in both the row and the column?"),
        tr("When is it right simply to add two probabilities?"),
        tr(
            "These chances are for one roll. In the game a double earns another, which"
            " lifts {chance} to {lifted} while the gap stays the only way to win. Why?",
            chance=ONE,
            lifted=ONE / (1 - Fraction(5, 36)),
        ),
    ],
    wrong={
        tr("“$1/6 + 1/6 = 2/6$.”"): tr("Ask what the same rule says about seven dice."),
        tr("“Two lines give ${wrong}/36$.”", wrong=2 * ONE * 36): tr(
            "Find the two rolls that fill both gaps. The answer is ${wins}/36$.",
            wins=EITHER * 36,
        ),
    },
    easier=tr("Use only the grid, and count cells. [Lesson 3](lessons/3) builds that grid."),
    harder=tr(
        "Find the chance with three lines that need three different values. How many dice"
        " make one gap better than even?"
    ),
    check=[
        OneOf(
            [
                *map(one_gap, ("r2b3.r5b6", "r3b3b3.r3", "b6r5.b3r2")),
                *map(no_win, ("b2r3b4.r6", "b5.r5r5b5")),
                *map(just_one, ("r1.b3r4b5", "b2b2.r2r2")),
            ],
        ),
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
            tr(
                "A line needs a 4. Shade every roll that wins, and write the probability. Then"
                " roll two dice 36 times, and put a dot in the cell for each."
            ),
            blank_grid(),
            tr(
                "${wins}/36$. About {wins} dots land in shaded cells, give or take 5.",
                wins=ONE * 36,
            ),
            two_dice_grid(lit=lambda *roll: 4 in roll),
        ),
        Complete(
            tr("A second line needs a 6. A: at least one 4. B: at least one 6. Sort the 36 rolls."),
            _to_complete(_A_FOUR, _A_SIX),
            then={
                tr("Both: P(A ∩ B)"): _in_36ths(_A_FOUR & _A_SIX, {}),
                tr("A or B, or both: P(A ∪ B)"): _in_36ths(_A_FOUR | _A_SIX, {}),
            },
            solution=tr("Only [4 6] and [6 4] are in both. Each circle holds 11 rolls."),
        ),
        WHY_NOT_ADD,
    ],
)


def steps() -> list[Step]:
    guess = ChoicePrediction(
        tr("What is Red’s chance to win on this roll?"),
        ["$1/6$", tr("A little less than $2/6$"), tr("Exactly $2/6$"), tr("More than $2/6$")],
    )
    rolls = Experiment(
        2,
        lambda roll: 4 in roll,
        tr("At least one 4"),
        sizes=(1, 10, 1000, 10_000),
        level=(figures("2/6 = 33.3%"), 2 / 6),
    )
    wins = Grid(
        tr("Mark every roll with at least one 4."),
        lambda roll: 4 in roll,
        tr("The roll [4 4] is in both the row and the column, but it is only one roll."),
    )
    misses = Grid(
        tr("Mark every roll that **misses** both."),
        lambda roll: not {4, 6} & set(roll),
        tr("All the others win: ${wins}/36$, not ${wrong}/36$.", wins=EITHER * 36, wrong=ONE * 72),
    )
    return [
        Step("warm-up", tr("Warm up"), RULE, WARM_UP),
        Step(
            "predict",
            tr("Predict"),
            tr("Red needs a 4 for the top row, and rolls **two** dice. Either die will do."),
            ONE_GAP,
            guess,
        ),
        Step(
            "experiment",
            tr("Experiment"),
            tr("The black line marks $2/6$, or 33.3%. Does yours settle on it, above or below?"),
            rolls,
        ),
        Step("grid", tr("Count the wins"), wins),
        Step(
            "venn",
            tr("The overlap"),
            tr("An **event** is something that may happen. In a **Venn diagram** it is a circle."),
            OVERLAP,
            marked=False,
        ),
        Step(
            "signs",
            tr("Three signs"),
            tr("""
                - A ∩ B means A **and** B.
                - A ∪ B means A **or** B, or both.
                - A′ means **not** A.
            """),
            SIGNS,
            marked=False,
        ),
        Step(
            "explain",
            tr("The addition rule"),
            guess.recall,
            tr(
                """Add the two circles. Then take away the overlap, which you counted twice.

                > P(A ∪ B) = P(A) + P(B) − P(A ∩ B). Here that is $6/36 + 6/36 - 1/36 = {chance}$.
                """,
                chance=ONE,
            ),
            rolls.beside_exact(),
        ),
        Step(
            "complement",
            tr("Two lines"),
            tr("""Now one line needs a 4. Another needs a 6.
            It is easier to count the rolls that don’t win: the **complement**."""),
            misses,
            extra=True,
        ),
        Step(
            "play",
            trc("step", "Play"),
            tr("You are red. The board is the **sea**."),
            BestPick(CHOICE),
            extra=True,
        ),
        *checks(PLAN.check),
    ]
