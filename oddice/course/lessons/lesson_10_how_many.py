"""Lesson 10: expected counts, frequency trees and two-way tables, and a simulation to design."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from oddice.base.markup import Html, Redrawn
from oddice.base.messages import figures, tr, trc
from oddice.chance.diagrams import Branch, Listing, Table, Tree
from oddice.chance.dice import FACES
from oddice.chance.lab.faces import COLOURS
from oddice.chance.percents import percent
from oddice.chance.spaces.space import Space
from oddice.course.blanks import Blank, Complete
from oddice.course.making import pictures
from oddice.course.parts.designing import Designed, Story
from oddice.course.parts.experiments import Experiment
from oddice.course.parts.playing import Decision
from oddice.course.parts.predictions import ChoicePrediction
from oddice.course.parts.simulations import Simulation
from oddice.course.plan import THE_RULE, Activity, Plan, Timing, blanks, ending
from oddice.course.pools import (
    STEADY,
    Pool,
    Pooled,
    Sample,
    count_lit,
    numbers_in,
    tallies_in,
)
from oddice.course.questions import Number, OneOf, Why
from oddice.course.steps import Step, checks
from oddice.course.tapping import Select
from oddice.drawing import crowds
from oddice.drawing.crowds import Dot, Mark, Row
from oddice.inverted import chance_to_hit

if TYPE_CHECKING:
    from numpy.random import Generator

RED, BLUE = COLOURS[:2]
ROLLS = 60
LAST_BOXES = 8, 18
_PAIR = Space(list(FACES), times=2)
DOUBLE = _PAIR[0] == _PAIR[1]
EXPECTED = int(DOUBLE.chance * ROLLS)
DOUBLES = DOUBLE.times(ROLLS)
NEAR = range(EXPECTED - 3, EXPECTED + 4)
RULE = tr("In Odicey you roll two dice. A **double**, like [2 2], earns an extra turn.")
IDEA = tr("**Expected count** = probability × number of trials.")
_DOUBLES = tr("Doubles in {n} rolls", n=ROLLS)
_MULTIPLY = tr("Multiply the probability by the number of trials.")
_OF_THE_BRANCH = tr("That is a share of the whole. Use the number just before this branch.")
_WIN, _LOSE, _TOTAL = trc("a game", "Win"), trc("a game", "Lose"), tr("Total")
_COIN = trc("side of a coin", "Heads"), trc("side of a coin", "Tails")

BUS = Story(
    trc("a bus", "late"),
    Fraction(1, 4),
    5,
    2,
    tr("One go is one day. How many days are in one week of the story?"),
    tr("How many late days does the question ask about?"),
)

WARM_UP = Select(
    tr("The first die shows [4]. Tap the roll that is a double."),
    Listing([(4, face) for face in FACES], frozenset({FACES.index(4)}), of_dice=True),
    hint=tr("Both dice must show the same face."),
    solution=tr("Whatever the first die shows, 1 face in 6 makes a double."),
)


class SixtyRolls(Experiment):
    """It stops there, so that everyone's count is out of the same number."""

    def __init__(self) -> None:
        super().__init__(
            2, lambda dice: dice[0] == dice[1], tr("Double"), sizes=(1, 10), need=ROLLS
        )
        self._limit = ROLLS


def _doubles(rng: Generator) -> int:
    first, second = rng.choice(FACES, (2, ROLLS))
    return int((first == second).sum())


def _product(chance: Fraction, trials: int) -> str:
    return figures(f"${chance} * {trials} = {chance * trials}$")


def spins(red: int, blue: int, trials: int) -> Number:
    chance = (Space({RED: red, BLUE: blue})[0] == RED).chance
    return Number(
        tr("You spin this spinner {n} times. How many reds should you expect?", n=trials),
        int(chance * trials),
        picture=pictures.spinner([RED] * red + [BLUE] * blue),
        mistakes={
            trials // 2: tr("The two colours are not equally likely. Count the sectors."),
            trials // (red + blue): tr("That is for one sector. How many sectors are red?"),
        },
        hint=_MULTIPLY,
        solution=_product(chance, trials),
    )


def _split(whole: Blank | int, chance: Fraction, total: int) -> tuple[Blank, Blank]:
    """The expected count, and the rest."""
    start = whole if isinstance(whole, Blank) else Blank(whole)
    mistakes = {} if start.answer == total else {chance * total: _OF_THE_BRANCH}
    some = (start * chance).but(mistakes=mistakes)
    return some, start - some


def doubles_tree(turns: int) -> Complete:
    doubles, others = _split(turns, DOUBLE.chance, turns)
    of_sixes = (_PAIR[0] == 6).given(DOUBLE)
    sixes, lower = _split(doubles, of_sixes, turns)
    kinds = [Branch(tr("Two 6s"), sixes), Branch(tr("Not 6s"), lower)]
    return Complete(
        tr(
            "Of {n} rolls, expect $1/6$ to be doubles. Expect $1/6$ **of the doubles** to be"
            " two 6s. Complete the tree.",
            n=turns,
        ),
        Tree([Branch(tr("Double"), doubles, kinds), Branch(tr("No double"), others)], total=turns),
        hint=tr("Each pair of branches adds up to the number before it."),
        solution=tr(
            "{first}, and then {second}. Subtract to find the others.",
            first=_product(DOUBLE.chance, turns),
            second=_product(of_sixes, int(doubles.answer)),
        ),
    )


def stall_tree(players: int, on_heads: Fraction, on_tails: Fraction) -> Complete:
    sides = _split(players, Fraction(1, 2), players)
    ends = [_split(n, p, players) for n, p in zip(sides, (on_heads, on_tails), strict=True)]
    return Complete(
        tr(
            "{n} people each toss a coin, then spin to win. After heads, the chance of a win is"
            " ${heads}$. After tails it is ${tails}$. Write the expected counts.",
            n=players,
            heads=str(on_heads),
            tails=str(on_tails),
        ),
        Tree(
            [
                Branch(name, count, [Branch(_WIN, win), Branch(_LOSE, lose)])
                for name, count, (win, lose) in zip(_COIN, sides, ends, strict=True)
            ],
            total=players,
        ),
        hint=tr("Half get heads. Then take the fraction of that half."),
        solution=tr(
            "{first}, and then {second}. Subtract to find the others.",
            first=_product(on_heads, players // 2),
            second=_product(on_tails, players // 2),
        ),
    )


def games_table(counts: tuple[int, int, int, int], more: int = 0) -> Complete:
    """Ada's wins and losses, and then Ben's. With `more`, it asks about so many more games."""
    ada_wins, ada_losses, ben_wins, ben_losses = counts
    games, ada_games, wins = sum(counts), ada_wins + ada_losses, ada_wins + ben_wins
    ada_lost, ben_won = Blank(ada_games) - ada_wins, Blank(wins) - ada_wins
    ben_games, losses = Blank(games) - ada_games, Blank(games) - wins
    rows = [
        [trc("a player’s name", "Ada"), ada_wins, ada_lost, ada_games],
        [trc("a player’s name", "Ben"), ben_won, ben_games - ben_won, ben_games],
        [_TOTAL, wins, losses, games],
    ]
    solution = tr(
        "Ada lost {a} games. Ben won {b} and lost {c}.", a=ada_losses, b=ben_wins, c=ben_losses
    )
    then = {}
    if more:
        share = Fraction(ada_wins, ada_games)
        asked = tr("Ada plays {n} more games. How many should she expect to win?", n=more)
        slip = {Fraction(ada_wins, games) * more: tr("Use Ada’s own total, not everyone’s.")}
        then = {asked: Blank(share * more, mistakes=slip)}
        solution = tr(
            "{table} Ada won {some} of {all}, and {product}.",
            table=solution,
            some=ada_wins,
            all=ada_games,
            product=_product(share, more),
        )
    return Complete(
        tr("Ada and Ben each played the computer. Complete the table."),
        Table(["", _WIN, _LOSE, _TOTAL], rows),
        then=then,
        hint=tr("Start with a row or a column that has only one gap."),
        solution=solution,
        exam=bool(more),
    )


def _your_doubles(rolls: Experiment) -> str:
    doubles = int(rolls.values.sum())
    return tr("You expected {expected} doubles. You got {got}.", expected=EXPECTED, got=doubles)


WHY_NOT_EXACTLY = Why(
    tr(
        "Sam tosses a coin 100 times and gets 46 heads. He says that the coin is unfair, as he"
        " expected 50. Why is he wrong?"
    ),
    hint=tr("Did everyone in your class get the expected number of doubles?"),
    solution=tr(
        "50 is only the average of many tries. A fair coin’s count varies, and 46 is close to 50."
    ),
)


def _everyones_doubles(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    counts = [one[1] for one in tallies_in(samples, "all", (0, 1)) if one.total() == ROLLS]
    if not counts:
        return None
    dots = [Dot(count, revealed and count == EXPECTED) for count in counts]
    findings = [tr("Each dot is one student’s {n} rolls.", n=ROLLS)]
    if revealed:
        findings = [
            tr(
                "Exactly {expected} (◆): {some} of {all}. The class’s mean is {mean}.",
                expected=EXPECTED,
                some=count_lit(dots),
                all=len(dots),
                mean=figures(f"{sum(counts) / len(counts):.1f}"),
            )
        ]
    marks = [Mark(EXPECTED, tr("Expected count"), is_exact=True)] if revealed else []
    chart = crowds.dot_plot([Row("", dots)], _DOUBLES, marks, (0, 2 * EXPECTED), whole=True)
    return Pooled(chart, findings)


def _estimates(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    pairs = filter(None, (numbers_in(sample, "reached", 2) for sample in samples))
    dots = [Dot(100 * some / runs) for some, runs in pairs if some <= runs >= STEADY]
    if not dots:
        return None
    name = tr("Exact: {share}", share=percent(BUS.exact))
    marks = [Mark(100 * float(BUS.exact), name, is_exact=True)] if revealed else []
    label = tr("Weeks with at least 2 late days (%)")
    chart = crowds.dot_plot([Row("", dots)], label, marks, (25, 50))
    return Pooled(chart, [tr("Each dot is one student’s simulation. Why do they agree so well?")])


def _counts_to_fill_in() -> Html:
    return blanks(["", tr("Double"), tr("No double")], [tr("Expected count"), tr("My count")])


PLAN = Plan(
    title=tr("How many should we expect?"),
    ages="12–15",
    topic=tr("Expected counts, frequency trees, two-way tables and simulations"),
    standards=tr("CCSS 7.SP.C.6, 8c; GCSE P1, P2"),
    skills=["expected-count", "frequency-tree", "two-way-table"],
    aim=tr(
        "Work out expected counts, and see real counts vary around them. Complete a frequency tree"
        " and a two-way table, and design a simulation."
    ),
    prior=tr("A probability as a fraction, and a fraction of an amount."),
    materials=tr("Two dice for each pair, and the worksheet."),
    timings=[
        Timing(2, tr("Warm up: why is 1 roll in 6 a double?")),
        Timing(5, tr("Predict, then roll 60 times each. Who got exactly 10 doubles?")),
        Timing(4, tr("Repeat the 60 rolls a thousand times, and define the expected count.")),
        Timing(6, tr("Complete a frequency tree and a two-way table.")),
        Timing(5, tr("Design a simulation of a late bus, and run it. Compare designs.")),
        Timing(12, tr("Invent a story and simulate it. Can a partner guess the answer?"), False),
        Timing(8, tr("Use expected counts to choose a move."), core=False),
        Timing(8, tr("Check.")),
    ],
    projector=tr(
        "At “Predict”, take a show of hands. At “Roll 60 times”, open “Use real dice” and tap in"
        " one pair’s rolls, then collect every pair’s count on the board. At “Design a"
        " simulation”, let pairs propose designs, and press “Test my design” for each."
    ),
    pooled=tr(
        "“Everyone’s doubles” shows how few students get the expected count, though the class’s"
        " mean is close to it. “Our simulations” shows that different designs give much the same"
        " answer."
    ),
    sampled=["experiment", "design"],
    pools=[
        Pool("doubles", tr("Everyone’s doubles"), _everyones_doubles, tr("Reveal the answer")),
        Pool("designs", tr("Our simulations"), _estimates, tr("Reveal the answer")),
    ],
    ask=[
        tr(
            "Would 7 doubles surprise you? Would 25? (About {share} of students get from {low} to"
            " {high}.)",
            share=percent(DOUBLES.chance_of(NEAR), 0),
            low=NEAR[0],
            high=NEAR[-1],
        ),
        tr("How many heads should we expect in 5 tosses? Can that ever happen?"),
        tr("Our simulation treats every day alike. Is a real bus like that?"),
    ],
    wrong={
        tr("“I expected 10 and got 7, so something is wrong.”"): tr(
            "List everyone’s count on the board, and find their mean."
        ),
        tr("“Every branch is a fraction of the total.”"): tr(
            "Cover all but one fork of the tree. How many go into it? How many come out?"
        ),
        tr("“Late or on time, so a coin will do.”"): tr(
            "Ask how often a coin shows heads, and how often the bus is late."
        ),
    },
    easier=tr("Teach [lesson 9](lessons/9) first. Act out the tree with 36 counters."),
    harder=tr(
        "Simulate the bus with only a coin: two tosses make one day. Then find the exact answer in"
        " [the chance lab](chance-lab)."
    ),
    check=[
        OneOf([spins(3, 5, 80), spins(2, 3, 60), spins(3, 7, 120), spins(5, 3, 40)]),
        OneOf(
            [
                stall_tree(80, Fraction(1, 4), Fraction(1, 10)),
                stall_tree(60, Fraction(1, 3), Fraction(1, 5)),
                stall_tree(120, Fraction(1, 4), Fraction(1, 6)),
                stall_tree(100, Fraction(2, 5), Fraction(1, 10)),
            ]
        ),
        WHY_NOT_EXACTLY,
        OneOf(
            [
                games_table((12, 8, 14, 16), 100),
                games_table((10, 30, 9, 11), 120),
                games_table((18, 12, 7, 13), 80),
                games_table((8, 12, 15, 5), 90),
            ]
        ),
    ],
    reminder=RULE,
    idea=IDEA,
    worksheet=[
        Activity(
            tr("You will roll two dice 36 times. Write the expected counts. Then roll, and count."),
            Redrawn(_counts_to_fill_in),
            tr(
                "Expected counts of {doubles} and {others}. Most real counts are near them.",
                doubles=int(36 * DOUBLE.chance),
                others=int(36 * (1 - DOUBLE.chance)),
            ),
        ),
        doubles_tree(72),
        games_table((9, 6, 10, 15)),
        Why(
            tr(
                "One cereal box in 3 has a prize. You buy 4. How could you use a die to estimate"
                " the chance of no prize?"
            ),
            solution=tr(
                "Let 1 and 2 stand for a prize. Roll 4 times for one run. Do many runs, and find"
                " the share with no prize. It will be near {share}.",
                share=percent((Space(list(FACES), times=4).count({1, 2}) == 0).chance, 0),
            ),
        ),
    ],
)


def _last_turn() -> Complete:
    """Each box's chance in a whole turn, to two places."""
    chances = {box: round(chance_to_hit({box}), 2) for box in LAST_BOXES}
    rows = []
    for box, chance in chances.items():
        hits = Blank(chance * 100)
        rows.append([str(box), figures(f"{float(chance):.2f}"), hits, hits * box])
    return Complete(
        tr("You aim at one box for 100 turns. Each hit scores its number. What should you expect?"),
        Table([tr("Box"), tr("Chance"), tr("Hits"), tr("Points")], rows),
        hint=_MULTIPLY,
        solution=tr("Hits = chance × 100. Points = hits × the box’s number."),
    )


def steps() -> list[Step]:
    guess = ChoicePrediction(
        tr("A whole school tries it. How many get **exactly** {n} doubles?", n=EXPECTED),
        [tr("Nearly everyone"), tr("About half"), tr("Only a few")],
    )
    rolls, bus = SixtyRolls(), Designed(BUS)
    return [
        Step("warm-up", tr("Warm up"), RULE, WARM_UP, marked=False),
        Step(
            "predict",
            tr("Predict"),
            tr(
                "1 roll in 6 is a double. Ada says: “So in {rolls} rolls, I will get {n} doubles.”",
                rolls=ROLLS,
                n=EXPECTED,
            ),
            guess,
        ),
        Step("experiment", tr("Roll 60 times"), tr("How many doubles do you get?"), rolls),
        Step(
            "school",
            tr("A whole school"),
            lambda: _your_doubles(rolls),
            tr("Each run here is one more student."),
            Simulation(_doubles, _DOUBLES),
        ),
        Step(
            "explain",
            tr("Expected count"),
            guess.recall,
            tr(
                "Only about {exactly} get exactly {n}. But {near} get from {low} to {high}.",
                exactly=percent(DOUBLES[EXPECTED], 0),
                n=EXPECTED,
                near=percent(DOUBLES.chance_of(NEAR), 0),
                low=NEAR[0],
                high=NEAR[-1],
            ),
            tr("A **trial** is one go, such as a roll."),
            IDEA,
            _product(DOUBLE.chance, ROLLS),
            tr("> It is an average. A real count is often near it, but seldom just the same."),
        ),
        Step("spinner", tr("Your turn"), spins(3, 2, 200), marked=False),
        Step(
            "tree",
            tr("A frequency tree"),
            tr("A **frequency tree** splits a total into groups."),
            doubles_tree(180),
            marked=False,
        ),
        Step(
            "table",
            tr("A two-way table"),
            tr("A **two-way table** sorts counts by row and by column."),
            games_table((15, 5, 12, 18)),
            marked=False,
        ),
        Step(
            "story",
            tr("A late bus"),
            tr("""
                Your bus is late **1 day in 4**. You take it **5 days** a week.

                How often is it late on **at least 2** days of a week?

                > A **simulation** acts out a story with things like dice. Each **run** acts it
                > out once.
            """),
        ),
        Step(
            "design",
            tr("Design a simulation"),
            tr("Late 1 day in 4. How often on at least 2 days of 5?"),
            bus,
        ),
        Step(
            "use-it",
            tr("Use your answer"),
            lambda: _weeks(bus),
            marked=False,
        ),
        Step(
            "own",
            tr("Your own story"),
            tr("Think of a story with a “yes” or a “no” at each go: penalties, or rainy days."),
            Designed(),
            Why(
                tr("Tell your story. What did your simulation find?"),
                solution=tr("Say what one go and one run stand for, and give your estimate."),
            ),
            extra=True,
        ),
        Step("boxes", tr("Two boxes"), THE_RULE, _last_turn(), extra=True),
        Step(
            "play",
            trc("step", "Play"),
            tr("""Your roll has missed, and you must cross out a box.
            You get one more turn to hit the other. Which goes?"""),
            Decision(ending(*LAST_BOXES, crossed={1, 10, 19}), [1, 2, 3, 4, 5], rerolls=0),
            extra=True,
        ),
        *checks(PLAN.check),
    ]


def _weeks(bus: Designed) -> Number:
    share = round(Fraction(bus.reached, max(bus.count, 1)), 1)
    return Number(
        tr(
            "Your simulation gave a probability of about {share}. In 40 weeks, how many should have"
            " at least 2 late days?",
            share=float(share),
        ),
        int(share * 40),
        hint=_MULTIPLY,
        solution=figures(f"{float(share):g} × 40 = {share * 40}"),
    )
