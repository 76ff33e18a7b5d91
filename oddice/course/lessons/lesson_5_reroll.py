"""Lesson 5: conditional probability, and dice that have no memory."""

from collections.abc import Iterable, Sequence
from fractions import Fraction

from oddice.base.markup import Html, Redrawn, table
from oddice.base.messages import figures, tr, trc, trn
from oddice.base.words import listed
from oddice.chance.diagrams import Branch, Table, Tree
from oddice.chance.percents import fraction_and_percent, percent
from oddice.course.blanks import Blank, Complete
from oddice.course.parts.counting import TwoWayTable
from oddice.course.parts.experiments import Experiment
from oddice.course.parts.playing import Decision, Practice
from oddice.course.parts.predictions import ChoicePrediction
from oddice.course.plan import Activity, Plan, Timing, blanks, dice, ending
from oddice.course.pools import REVEAL_CHANCES, Pool, Pooled, Sample, tallies_in, together
from oddice.course.questions import Chance, Choice, OneOf, Why
from oddice.course.steps import Step, checks
from oddice.drawing import crowds
from oddice.drawing.crowds import Mark
from oddice.drawing.prose import inline
from oddice.inverted import distribution, score

HIT = distribution(keep=(1, 1, 2, 2))[18]
MISS = 1 - HIT
IN_TWO = 1 - MISS**2
_HIT, _MISS = trc("a try", "hit"), trc("a try", "miss")
_TRIES = tr("First try"), tr("Second try")


def tree_of_tries(hit: Fraction) -> Tree:
    """There is a second try only after a miss."""
    miss = 1 - hit
    again = [Branch(_HIT, hit, end=miss * hit, lit=True), Branch(_MISS, miss, end=miss**2)]
    return Tree([Branch(_HIT, hit, end=hit, lit=True), Branch(_MISS, miss, again)], titles=_TRIES)


def tree_to_complete() -> Complete:
    miss, hit_next = Blank(MISS), Blank(HIT, mistakes={MISS: tr("A hit is never due.")})
    late = (miss * hit_next).but(mistakes={1: tr("Multiply along a path. Don’t add.")})
    either = (late + HIT).but(
        mistakes={2 * HIT: tr("You reach the second try only if the first misses.")}
    )
    again = [Branch(_HIT, hit_next, end=late), Branch(_MISS, MISS, end=MISS**2)]
    return Complete(
        tr("Complete the tree. Each path ends in its probability."),
        Tree([Branch(_HIT, HIT, end=HIT), Branch(_MISS, miss, again)], titles=_TRIES),
        then={tr("What is the probability that you hit in the end?"): either},
        hint=tr("Each pair of branches adds up to 1. Add the paths that end in a hit."),
        solution=tr(
            "Two paths end in a hit: ${hit} + {second} = {chance}$.",
            hit=HIT,
            second=MISS * HIT,
            chance=IN_TWO,
        ),
    )


def table_to_complete() -> Complete:
    hits, misses = int(36 * HIT), int(36 * MISS)
    both = int(36 * HIT**2)
    only_first, only_second = Blank(hits - both), Blank(hits - both)
    whole = tr("Divide by the total of that row, not by 36.")
    after_hit = Blank(HIT, written=f"{both}/{hits}", mistakes={HIT**2: whole})
    after_miss = (only_second / misses).but(
        written=f"{only_second.answer}/{misses}",
        mistakes={MISS * HIT: whole, MISS: tr("Look along the row in which the first try misses.")},
    )
    rows = [
        [tr("First hits"), both, only_first, hits],
        [tr("First misses"), only_second, misses - only_second, misses],
        [tr("Total"), hits, misses, 36],
    ]
    return Complete(
        tr("Two tries have 36 equally likely rolls. Complete the table."),
        Table([tr("Rolls"), tr("Second hits"), tr("Second misses"), tr("Total")], rows),
        then={
            tr("P(second hits | first hits)"): after_hit,
            tr("P(second hits | first misses)"): after_miss,
        },
        hint=tr("Each row and column adds up to its total. For “given”, use just one row."),
        solution=tr("Both are ${hit}$. The first try changes nothing.", hit=HIT),
    )


BOTH_HIT = Chance(
    tr("Each try hits with probability ${hit}$. What is the probability that both hit?", hit=HIT),
    HIT**2,
    mistakes={2 * HIT: tr("For “and”, multiply. Don’t add."), HIT: tr("That is just one try.")},
    hint=tr("The tries are independent, so multiply."),
    solution=tr(
        "${hit} * {hit} = {both}$. The table agrees: {rolls} of the 36 rolls.",
        hit=HIT,
        both=HIT**2,
        rolls=int(36 * HIT**2),
    ),
)


def given_keeps(result: int, *keeps: tuple[int, ...]) -> Html:
    rows = (
        [
            inline(dice(keep)) if keep else trc("dice kept", "Nothing"),
            fraction_and_percent(distribution(keep=keep).exactly(result)),
        ]
        for keep in keeps
    )
    return table(
        [tr("Given that you keep"), tr("Probability of {result} on the next roll", result=result)],
        rows,
        tr("Each keep"),
    )


def due(face: int, misses: int) -> Choice:
    prompt = tr(
        "You need a {face}, and a fair die has missed it {misses} times running. What is"
        " the probability of a {face} next?",
        face=face,
        misses=misses,
    )
    return _no_memory(prompt, Fraction(1, 6))


def any_due(faces: tuple[int, ...], misses: int) -> Choice:
    prompt = tr(
        "You need {faces}, and a fair die has missed {misses} times running. What is the"
        " probability of a hit on the next roll?",
        faces=_any_of(faces),
        misses=misses,
    )
    return _no_memory(prompt, Fraction(len(faces), 6))


def _no_memory(prompt: str, hit: Fraction) -> Choice:
    right = tr("Exactly ${chance}$", chance=hit)
    return Choice(
        prompt,
        {
            tr("More than ${chance}$", chance=hit): tr(
                "That is the feeling that a face is “due”. But the die has no memory."
            ),
            right: "",
            tr("Less than ${chance}$", chance=hit): tr(
                "A fair die doesn’t have cold streaks either."
            ),
        },
        right,
        hint=tr("What did the two rows of your table show?"),
        solution=tr("The rolls are independent, so the misses change nothing."),
    )


def _any_of(faces: Iterable[int]) -> str:
    return listed((dice([face]) for face in faces), "or")


def two_tries(keep: tuple[int, ...], result: int) -> Chance:
    hit = distribution(keep=keep)[result]
    return Chance(
        tr(
            "You keep {dice} and reroll the last die. To make the result {result}, it must show"
            " {faces}. If it misses you try once more. What is the probability that you make"
            " {result}?",
            dice=dice(keep),
            result=result,
            faces=_any_of(face for face in range(1, 7) if score([*keep, face]) == result),
        ),
        1 - (1 - hit) ** 2,
        mistakes={
            2 * hit: tr("You reach the second try only if the first misses."),
            hit**2: tr("That is two hits in a row. One is enough."),
            hit * (1 - hit): tr("That is one path of the tree. Add the other."),
        },
        hint=tr("Draw the tree. Multiply along each path that ends in a hit, then add."),
        solution=f"${hit} + {1 - hit} * {hit} = {1 - (1 - hit) ** 2}$.",
        sketch=tree_of_tries(hit),
    )


def from_table(kept_hit: int, kept_miss: int, all_hit: int, all_miss: int) -> Chance:
    kept, hits, turns = (
        kept_hit + kept_miss,
        kept_hit + all_hit,
        kept_hit + kept_miss + all_hit + all_miss,
    )
    header = [tr("Turns"), trc("turns", "Scored"), trc("turns", "Missed")]
    rows = [[tr("Kept some"), kept_hit, kept_miss], [tr("Rerolled all"), all_hit, all_miss]]
    return Chance(
        tr(
            "The table shows {turns} turns. One of the turns that **scored** is chosen at"
            " random. Find the probability that the player kept some dice.",
            turns=turns,
        ),
        Fraction(kept_hit, hits),
        mistakes={
            Fraction(kept_hit, kept): tr(
                "That is P(scored | kept). The condition here is “scored”."
            ),
            Fraction(kept_hit, turns): tr("Look only at the turns that scored."),
            Fraction(kept, turns): tr("That ignores the condition."),
        },
        picture=Redrawn(lambda: table(header, rows, tr("Turns"))),
        hint=tr("Cover everything but the “Scored” column."),
        solution=tr(
            "{hits} turns scored, and {kept} of them kept some: ${kept}/{hits}$.",
            hits=hits,
            kept=kept_hit,
        ),
        exam=True,
    )


WHY_NO_MEMORY = Why(
    tr("Earlier rerolls don’t change your chance, but the dice you keep do. Why?"),
    hint=tr("Which of them is still on the table when the result is worked out?"),
    solution=tr(
        "Kept dice are part of the result, so they decide which new faces will do. An"
        " earlier miss is gone, and can’t affect how the die lands."
    ),
)


def second_tries(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (cells := together(tallies_in(samples, "cells", range(4)))):
        return None
    after_hit, after_miss = (cells[0], cells[0] + cells[1]), (cells[2], cells[2] + cells[3])
    lengths = []
    for (hits, tries), first_hit in ((after_hit, True), (after_miss, False)):
        if not tries:
            continue
        values = {"hits": hits, "tries": tries, "share": percent(hits / tries)}
        name = (
            tr("After a hit: {hits} of {tries}, or {share}", **values)
            if first_hit
            else tr("After a miss: {hits} of {tries}, or {share}", **values)
        )
        lengths.append((name, 100 * hits / tries))
    marks = [Mark(100 / 3, figures("1/3 = 33.3%"), is_exact=True)] if revealed else []
    findings = [trn("{n} pair of tries.", "{n} pairs of tries.", cells.total())]
    if revealed:
        findings.append(tr("The second try hits 1/3 of the time, whatever the first did."))
    return Pooled(crowds.bars(lengths, tr("Second tries that hit (%)"), marks, (50,)), findings)


PLAN = Plan(
    title=tr("Keep or reroll?"),
    ages="14–17",
    topic=tr("Conditional probability and independence"),
    standards=tr("CCSS HSS-CP.A.2–5, B.6, B.8 (+); GCSE P6, P8, P9"),
    skills=["conditional", "tree", "two-way-table", "independence"],
    aim=tr(
        "Read conditional probabilities from a two-way table, test for independence, and"
        " multiply along a tree."
    ),
    prior=tr("Multiplying fractions, and relative frequency."),
    materials=tr("Five dice for each pair, and the worksheet."),
    timings=[
        Timing(2, tr("Warm up on the rule.")),
        Timing(2, tr("Predict: is a hit due after a miss?")),
        Timing(6, tr("Experiment, and sort the trials in a two-way table.")),
        Timing(8, tr("Complete the exact table. Define “given” and “independent”.")),
        Timing(4, tr("Complete the tree: multiply along a path, and add the paths.")),
        Timing(10, tr("Contrast with a condition that does matter: the dice kept."), core=False),
        Timing(10, tr("Play: choose a keep, and compare with the solver."), core=False),
        Timing(8, tr("Check.")),
    ],
    projector=tr(
        "At “Predict”, open “Teacher: count a show of hands”. At “Experiment”, open “Use"
        " real dice” and tap in how both of each pair’s tries went. They join the"
        " computer’s rolls in the table."
    ),
    pooled=tr(
        "“Is a hit due?” pools everyone’s second tries, after a hit and after a miss. Any"
        " gap in one student’s table all but closes."
    ),
    sampled=["experiment"],
    pools=[Pool("tries", tr("Is a hit due?"), second_tries, REVEAL_CHANCES)],
    ask=[
        tr("What would the die need in order to make up for a miss?"),
        tr("Two tries give ${chance}$. Why not ${double}$?", chance=IN_TWO, double=2 * HIT),
        tr("Is P(scored | kept) the same as P(kept | scored)?"),
    ],
    wrong={
        tr("“It has missed so often that it must come now.”"): tr(
            "Compare the two rows of the class’s table. Long runs even out by swamping,"
            " not by making up."
        ),
        tr("Dividing by the grand total."): tr(
            "Cover the rest of the table with a hand. The condition is the new whole."
        ),
    },
    easier=tr(
        "Stay with counts out of 36, and leave out the notation. [Lesson 10](lessons/10) brings"
        " in two-way tables."
    ),
    harder=tr(
        "How many tries would make a hit at least 95% likely? Then go on to"
        " [lesson 11](lessons/11), where the first try does change the second."
    ),
    check=[
        OneOf(
            [
                due(6, 5),
                due(4, 8),
                due(1, 10),
                any_due((5, 6), 4),
                any_due((1, 2, 3), 5),
                any_due((1, 4), 6),
            ],
        ),
        OneOf(
            [two_tries((2, 3, 4, 5), 1), two_tries((1, 2, 3, 3), 15), two_tries((1, 2, 3, 6), 9)]
        ),
        WHY_NO_MEMORY,
        OneOf(
            [
                from_table(18, 12, 6, 24),
                from_table(21, 19, 4, 16),
                from_table(15, 10, 5, 30),
                from_table(14, 16, 6, 24),
            ],
        ),
    ],
    idea=tr("The probability of B **given** A counts only the cases in which A happens."),
    worksheet=[
        Activity(
            tr(
                "Keep [1 1 2 2]. The last die hits 18 if it shows 1 or 2. Roll it twice, and"
                " tally the pair. Do this 36 times."
            ),
            blanks(
                [tr("Tally"), tr("Second hits"), tr("Second misses"), tr("Share that hit")],
                [tr("First hits"), tr("First misses")],
            ),
            tr(
                "Both rows hit about ${hit}$ of the time, with plenty of noise in so few trials.",
                hit=HIT,
            ),
        ),
        Chance(
            tr(
                "What is the exact probability that the second roll hits, given that the first"
                " missed?"
            ),
            HIT,
            solution=tr("The rolls are independent."),
        ),
        two_tries((1, 1, 2, 2), 18),
        Chance(
            tr(
                "You keep only [1 2] and roll three dice once. All three must show 1 or 2."
                " What is the probability?"
            ),
            distribution(keep=(1, 2))[18],
            solution=f"$({HIT})^3$.",
        ),
        from_table(12, 8, 3, 17),
        WHY_NO_MEMORY,
    ],
)


def steps() -> list[Step]:
    guess = ChoicePrediction(
        tr("Your first reroll misses. How likely is the second to hit?"),
        [tr("More likely: a hit is due"), tr("Just as likely as the first"), tr("Less likely")],
    )
    tries = Experiment(2, lambda roll: roll[1] <= 2, tr("Second try hits"), sizes=(1, 10, 3000))
    hits = {
        # Translators: an event and its opposite. Keep the slash and its spaces.
        tr("First hits / First misses"): lambda roll: roll[0] <= 2,
        # Translators: an event and its opposite. Keep the slash and its spaces.
        tr("Second hits / Second misses"): lambda roll: roll[1] <= 2,
    }
    return [
        Step("warm-up", tr("Warm up"), PLAN.reminder, Practice()),
        Step(
            "predict",
            tr("Predict"),
            tr("""You need 18. You keep [1 1 2 2] and reroll the last die.
            A 1 or a 2 is a **hit**. You have two tries."""),
            guess,
        ),
        Step(
            "experiment",
            tr("Experiment"),
            tr("""The left die is the first try, and the right die is the second.
            Here we always roll both."""),
            tries,
        ),
        Step(
            "own-table",
            tr("Sort your trials"),
            tr("""A **two-way table** sorts your trials by both tries.
            **Given** means “if we know this”. Look only at that row."""),
            TwoWayTable(hits, tries),
        ),
        Step(
            "exact-table",
            tr("All 36 rolls"),
            tr("P(B | A) means the probability of B **given** A: a **conditional probability**."),
            table_to_complete(),
            marked=False,
        ),
        Step(
            "independent",
            tr("No face is due"),
            guess.recall,
            tr("""Two events are **independent** if one doesn’t change the chance of the other.

            > For independent events, P(B | A) = P(B). So P(A and B) = P(A) × P(B)."""),
            BOTH_HIT,
            marked=False,
        ),
        Step(
            "tree",
            tr("Two tries"),
            tr("""In the game you stop when you hit.
            Multiply along each path: P(A and B) = P(A) × P(B | A)."""),
            tree_to_complete(),
            marked=False,
        ),
        Step(
            "dependence",
            tr("What does matter"),
            tr("Dice that you keep stay on the table. So they **do** change your chance."),
            lambda: given_keeps(18, (), (1, 2), (1, 1, 2), (1, 1, 2, 2), (1, 2, 6)),
            extra=True,
        ),
        Step(
            "play",
            trc("step", "Play"),
            tr("Only 15 is open, so the faces shown must add up to 6. What do you keep?"),
            Decision(ending(15, crossed={1, 10, 19}), [1, 2, 3, 3, 6], rerolls=1),
            extra=True,
        ),
        *checks(PLAN.check),
    ]
