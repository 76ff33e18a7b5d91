"""Lesson 3: a result is rare when few rolls make it."""

from collections.abc import Sequence
from fractions import Fraction
from functools import reduce
from itertools import permutations
from math import factorial

from oddice.base.markup import Html, table
from oddice.base.messages import sentences, tr, trc
from oddice.base.words import listed
from oddice.chance.diagrams import Branch, Table, Tree
from oddice.course.blanks import Blank, Complete
from oddice.course.parts.counting import Grid
from oddice.course.parts.experiments import Experiment
from oddice.course.parts.playing import Play, Practice
from oddice.course.parts.predictions import ChoicePrediction
from oddice.course.plan import Activity, Plan, Timing, blank_grid, dice, ending, two_dice_grid
from oddice.course.pools import (
    REVEAL_CHANCES,
    Pool,
    Pooled,
    Sample,
    size_of,
    tallies_in,
    together,
)
from oddice.course.questions import Chance, Number, OneOf, Why
from oddice.course.steps import Step, checks
from oddice.drawing import charts
from oddice.drawing.prose import inline
from oddice.inverted import Game, distribution, score, ways_to_roll, ways_to_show
from oddice.inverted.scoring import added

TWO, FIVE = distribution(2), distribution(5)
ROLLS_SHOWING = {faces: ways_to_show(faces, 5) for faces in range(1, 6)}
"""How many rolls of five dice show just so many given faces."""


def result_of(*roll: int) -> Blank:
    replies = {
        sum(roll): tr("That is the total of the dice. Add the faces that you can’t see."),
        21 - sum(roll): tr("A face that shows twice counts only once."),
    }
    return Blank(score(roll), mistakes=replies)


def paths(*asked: tuple[int, ...], start: tuple[int, ...] = ()) -> list[Branch]:
    """Three dice that each show 1 or 2. A path ends in its result, which may be `asked` for."""
    rolls = [(*start, face) for face in (1, 2)]
    if len(start) < 2:
        return [Branch(str(roll[-1]), then=paths(*asked, start=roll)) for roll in rolls]
    return [
        Branch(str(roll[-1]), end=result_of(*roll) if roll in asked else score(roll))
        for roll in rolls
    ]


def showing_both(start: tuple[int, ...] = ()) -> list[Branch]:
    """The same paths, lit where they show both faces."""
    if len(start) < 2:
        return [Branch(str(face), then=showing_both((*start, face))) for face in (1, 2)]
    return [Branch(str(face), lit=len({*start, face}) == 2) for face in (1, 2)]


_SIX_EACH = tr("Each of the 36 rolls can go on in 6 ways.")
_ALL_ALIKE = tr("Leave out [1 1 1 1 1] and [2 2 2 2 2].")
_MANY_ORDERS = tr("The same faces can land in more than one order.")
_ON_THE_GRID = {(2, 4), (4, 2), (3, 3), (6, 5)}
RESULTS_GRID = Complete(
    tr("Write the result of each roll."),
    two_dice_grid(lambda *roll: result_of(*roll) if roll in _ON_THE_GRID else score(roll)),
    hint=tr("The row is one die, and the column is the other. Take the faces you see from 21."),
    solution=tr("[2 4] and [4 2] have the same result. But they are two rolls."),
)
THREE_DICE = Complete(
    tr("Write the result of each path."),
    Tree(paths((1, 2, 1), (2, 1, 1), (2, 2, 2))),
    then={
        tr("How many paths make 18?"): Blank(
            ways_to_show(2, 3), mistakes={1: tr("Each order is a different roll. Count them all.")}
        )
    },
    hint=tr("Follow a path from left to right. Take the faces you see from 21."),
    solution=tr("{ways} paths make 18. Only one makes 20.", ways=ways_to_show(2, 3)),
)


def more_dice() -> Complete:
    three = Blank(6**3, mistakes={36 + 6: tr("Multiply by 6. Don’t add."), 18: _SIX_EACH})
    four_low = Blank(2**4, mistakes={8 + 2: tr("Multiply by 2. Don’t add.")})
    five_low = four_low * 2
    both = (five_low - 2).but(mistakes={2**5: _ALL_ALIKE, 2**5 - 1: _ALL_ALIKE})
    rows = [
        ["1", 6, 2],
        ["2", 6**2, 2**2],
        ["3", three, 2**3],
        ["4", three * 6, four_low],
        ["5", FIVE.outcomes, five_low],
    ]
    return Complete(
        tr("Complete the table."),
        Table([tr("Dice"), tr("All rolls"), tr("Only 1s and 2s")], rows),
        then={tr("Five dice show only 1s and 2s. How many of those rolls have **both**?"): both},
        hint=tr("Go down the table. Multiply one column by 6, and the other by 2."),
        solution=tr(
            "Of the {low} rolls, one is all 1s and one is all 2s. That leaves {both}.",
            low=five_low.answer,
            both=both.answer,
        ),
    )


def rolls_by_faces() -> Html:
    return table(
        [tr("How many faces"), *ROLLS_SHOWING],
        [[tr("Rolls"), *ROLLS_SHOWING.values()]],
        tr("Rolls that show just those faces"),
    )


def _any_of(sets: list[str]) -> str:
    return reduce(lambda first, last: listed([first, last], "or"), sets)


def rolls_for(*results: int) -> Html:
    found = (ways_to_roll(result) for result in results)
    rows = (
        [
            w.result,
            inline(_any_of([dice(s.shown) for s in w.sets])),
            f"{added(s.ways for s in w.sets)} = {w.ways}" if len(w.sets) > 1 else str(w.ways),
        ]
        for w in found
    )
    return table([tr("Result"), tr("Faces shown"), tr("Rolls")], rows, tr("Rolls for each result"))


def two_dice(result: int) -> Chance:
    ways = ways_to_roll(result, dice=2)
    return Chance(
        tr(
            "With **two** dice, the result is {result} when they show {sets}, in either order."
            " What is the probability of {result}?",
            result=result,
            sets=listed((dice((s.shown * 2)[:2]) for s in ways.sets), "or"),
        ),
        ways.chance,
        mistakes={
            Fraction(ways.set_count, 36): tr(
                "Two different faces can land in two orders. Count both."
            ),
            Fraction(ways.set_count, 21): tr(
                "[1 2] and [2 1] are two rolls. There are 36 rolls in all."
            ),
            Fraction(2 * ways.set_count, 36): tr("A double has only one cell on the grid."),
        },
        hint=tr("Find each one on the 6 × 6 grid. How many cells is that?"),
        solution=tr(
            "{sum} = {ways} cells, so ${ways}/36$.",
            sum=added(s.ways for s in ways.sets),
            ways=ways.ways,
        ),
    )


def orders(*faces: int) -> Number:
    return Number(
        tr(
            "Three dice are rolled one after another. How many rolls show the faces {dice}, in"
            " any order?",
            dice=dice(faces),
        ),
        ways_to_show(3, 3),
        mistakes={
            1: _MANY_ORDERS,
            3: tr("Three choices for the first die. Then how many for the second?"),
            27: tr("No face may be used twice here."),
        },
        hint=tr("Draw a tree. How many branches are there at each level?"),
        solution=f"3 × 2 × 1 = {ways_to_show(3, 3)}.",
    )


def arrangements(*faces: int) -> Number:
    """As `orders`, but with more dice, or with a face twice."""
    rolls, n = sorted(set(permutations(faces))), len(faces)
    mistakes = {
        1: _MANY_ORDERS,
        factorial(n): tr("Swapping two dice that show the same face doesn’t make a new roll."),
    }
    product = " × ".join(map(str, range(n, 0, -1)))
    prompts = {
        3: tr(
            "Three dice are rolled one after another. In how many different orders can they show"
            " {dice}?",
            dice=dice(faces),
        ),
        4: tr(
            "Four dice are rolled one after another. In how many different orders can they show"
            " {dice}?",
            dice=dice(faces),
        ),
    }
    return Number(
        prompts[n],
        len(rolls),
        mistakes=mistakes,
        hint=tr("Draw a tree. How many branches are there at each level?"),
        solution=(
            f"{product} = {len(rolls)}."
            if len(set(faces)) == n
            else tr("The orders are {orders}.", orders=listed(map(dice, rolls), "and"))
        ),
    )


def five_dice(result: int) -> Chance:
    ways = ways_to_roll(result)
    sizes = sorted({len(s.shown) for s in ways.sets})
    counts = (
        tr("Each group of {faces} faces comes from {rolls} rolls.", faces=n, rolls=ROLLS_SHOWING[n])
        for n in sizes
    )
    return Chance(
        tr(
            "Five dice can land in {rolls} ways. The result is {result} when the faces shown"
            " are {sets}. {counts} Work out the probability of {result}.",
            rolls=FIVE.outcomes,
            result=result,
            sets=listed((dice(s.shown) for s in ways.sets), "or"),
            counts=sentences(*counts),
        ),
        ways.chance,
        mistakes={
            Fraction(ways.set_count, FIVE.outcomes): tr(
                "Count the rolls. Many rolls show the same faces."
            ),
            Fraction(1, 20): tr("The 20 results are not equally likely."),
        },
        hint=tr("Write the number of rolls beside each group. Then add."),
        solution=tr(
            "{sum} = {ways} rolls, so ${ways}/{rolls}$.",
            sum=added(s.ways for s in ways.sets),
            ways=ways.ways,
            rolls=str(FIVE.outcomes),
        ),
        exam=True,
    )


WHY_TWICE = Why(
    tr("With two dice, why is “a 5 and a 6” twice as likely as “two 1s”?"),
    hint=tr("Imagine that one die is red and the other is blue."),
    solution=tr(
        "The 5 can be on either die, so that is two of the 36 rolls. Two 1s can land in"
        " only one way."
    ),
)


def ten_and_twenty(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (counts := together(tallies_in(samples, "all", TWO))):
        return None
    findings = [
        size_of(counts),
        tr("Tens: {tens}. Twenties: {twenties}.", tens=counts[10], twenties=counts[20]),
    ]
    if revealed:
        findings.append(tr("Two of the 36 rolls make 10, and only one makes 20."))
    marks = TWO if revealed else None
    return Pooled(charts.histogram(counts, marks, over=list(TWO), highlight=(10, 20)), findings)


PLAN = Plan(
    title=tr("Why are some results so rare?"),
    ages="12–15",
    topic=tr("Sample spaces: grids and trees"),
    standards=tr("CCSS 7.SP.C.8a, 8b; GCSE P6, P7"),
    skills=["listing", "grid"],
    aim=tr(
        "List equally likely outcomes with a grid and a tree, count them by multiplying, and"
        " count each order as its own roll."
    ),
    prior=tr("Probability as favourable outcomes over all outcomes."),
    materials=tr("Two dice of different colours for each pair, and the worksheet."),
    timings=[
        Timing(2, tr("Warm up on the rule, with two dice.")),
        Timing(2, tr("Predict: is 10 or 20 likelier?")),
        Timing(3, tr("Experiment until the two bars clearly differ.")),
        Timing(6, tr("Complete the grid, and mark the 10s. Name the dice “first” and “second”.")),
        Timing(3, tr("Complete the tree for three dice.")),
        Timing(4, tr("Multiply up to five dice, and find the 30 rolls that show just 1 and 2.")),
        Timing(3, tr("Five dice: the other counts are given. Compare 7 with 12.")),
        Timing(8, tr("Fill in the worksheet’s grid with real dice."), core=False),
        Timing(
            12, tr("Play an ending, aiming for the rare box while there is a chance."), core=False
        ),
        Timing(7, tr("Check.")),
    ],
    projector=tr(
        "At “Predict”, open “Teacher: count a show of hands”. At “Experiment”, open “Use"
        " real dice” and tap in the results that pairs call out, then let the computer add"
        " thousands."
    ),
    pooled=tr(
        "“10 or 20?” pools everyone’s rolls of two dice. Ask how many times as tall one end"
        " is, and reveal the exact chances after the grid."
    ),
    sampled=["experiment"],
    pools=[Pool("ends", tr("10 or 20?"), ten_and_twenty, REVEAL_CHANCES)],
    ask=[
        tr("If both dice were white, would the chances change?"),
        tr("Why does the diagonal of the grid matter?"),
        tr(
            "Why do more rolls show four given faces ({four}) than five ({five})?",
            four=ROLLS_SHOWING[4],
            five=ROLLS_SHOWING[5],
        ),
    ],
    wrong={
        tr("“[5 6] and [6 5] are the same roll.”"): tr(
            "They give the same result, but use two colours of dice and they are plainly two rolls."
        ),
        tr("“12 has more groups of faces than 7, so it is likelier.”"): tr(
            "Add up the rolls: {seven} make 7, and {twelve} make 12.",
            seven=FIVE.ways[7],
            twelve=FIVE.ways[12],
        ),
    },
    easier=tr(
        "Stay with two dice, and fill in the whole grid on the worksheet. For one die, use"
        " [lesson 9](lessons/9)."
    ),
    harder=tr(
        "Show that {three} rolls of five dice show just three chosen faces. Then go on to"
        " [lesson 4](lessons/4).",
        three=ROLLS_SHOWING[3],
    ),
    check=[
        OneOf(map(two_dice, (15, 17, 18, 16))),
        OneOf(
            [
                orders(1, 2, 4),
                orders(2, 3, 6),
                orders(1, 5, 6),
                arrangements(2, 2, 5),
                arrangements(1, 4, 4),
                arrangements(3, 3, 3, 5),
                arrangements(1, 2, 4, 6),
            ],
        ),
        WHY_TWICE,
        OneOf(map(five_dice, (5, 4, 13, 14))),
    ],
    worksheet=[
        Activity(
            tr("Roll two dice 36 times. Put a dot in the cell for each roll."),
            blank_grid(),
            tr("About one dot a cell, though many cells have none or several."),
            two_dice_grid(lambda *roll: score(roll), lambda *roll: score(roll) == 14),
        ),
        Number(
            tr("Write each cell’s result in its corner. How many cells make 14?"),
            TWO.ways[14],
            solution=tr(
                "The faces shown add up to 7: 1 and 6, 2 and 5, 3 and 4, each in two orders."
            ),
        ),
        two_dice(15),
        Number(
            tr("Draw a tree for three dice that each show 1 or 2. How many paths show both faces?"),
            ways_to_show(2, 3),
            solution=tr("There are 8 paths. Take away 1 1 1 and 2 2 2."),
            sketch=Tree(showing_both()),
        ),
        five_dice(3),
        WHY_TWICE,
    ],
)


def steps() -> list[Step]:
    guess = ChoicePrediction(
        tr("Which result comes up more often?"),
        [tr("20, from [1 1]"), tr("10, from [5 6]"), tr("They are equally likely")],
    )
    rolls = Experiment(dice=2, sizes=(1, 10, 2000))
    grid = Grid(
        tr("Mark every roll with a 5 and a 6."),
        lambda roll: score(roll) == 10,
        tr("Two 1s have only one cell, so 10 is twice as likely as 20."),
    )
    return [
        Step(
            "warm-up",
            tr("Warm up"),
            PLAN.reminder,
            tr("Try it with just **two** dice."),
            Practice(dice=2),
        ),
        Step(
            "predict",
            tr("Predict"),
            tr("With two dice, only two 1s make 20. Only a 5 and a 6 make 10."),
            guess,
        ),
        Step(
            "experiment",
            tr("Experiment"),
            tr("Watch the two ends of the chart: 10 and 20."),
            rolls,
        ),
        Step(
            "results",
            tr("Complete the grid"),
            tr("The **sample space** is all that can happen. Two dice have 36 rolls."),
            RESULTS_GRID,
            marked=False,
        ),
        Step("grid", tr("List every roll"), tr("All 36 rolls are equally likely."), grid),
        Step(
            "compare",
            tr("Count, then compare"),
            guess.recall,
            tr("The black marks come from counting cells."),
            rolls.beside_exact(),
        ),
        Step(
            "tree",
            tr("Three dice"),
            tr("A **tree** splits once for each die. Here each die shows 1 or 2."),
            THREE_DICE,
            marked=False,
        ),
        Step(
            "multiply",
            tr("More dice"),
            tr("One more die has 6 faces. So it makes 6 times as many rolls."),
            more_dice(),
            marked=False,
        ),
        Step(
            "weights",
            tr("Five dice"),
            tr(
                "{two} rolls show just [1 2]. Any two faces give {two}. Any three give {three}.",
                two=ROLLS_SHOWING[2],
                three=ROLLS_SHOWING[3],
            ),
            rolls_by_faces,
            tr("Which is likelier, 7 or 12? Look at their rolls."),
            lambda: rolls_for(7, 12, 20),
            tr("> A result is rare when few rolls make it."),
        ),
        Step(
            "play",
            trc("step", "Play"),
            tr("""18 is rare. It needs just 1s and 2s, or just 3s.
            If your roll starts that way, do you chase it?"""),
            Play(Game([tr("Player")], [ending(7, 12, 18)])),
            extra=True,
        ),
        *checks(PLAN.check),
    ]
