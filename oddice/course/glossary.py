"""The terms of the games and the course, each with a meaning in one sentence and a picture."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from oddice.base.markup import Html, h
from oddice.base.messages import tr, trc
from oddice.course import sketches
from oddice.course.sketches import bars, circles, crowd, port, sea, spread, strips, two_ways
from oddice.drawing import canvas
from oddice.drawing.prose import inline, plain

_HILL = (0.5, 1.5, 3.5, 6.5, 9, 10, 9, 6.5, 3.5, 1.5, 0.8)
_UNEVEN = (6, 8, 5, 7, 9, 6)


class Term(NamedTuple):
    """`board` terms are met only beside Odicey's board, and `card` terms only away from it.

    A `maths` term is not offered in a question whose answer could be its meaning.
    """

    topic: Literal["game", "board", "card", "maths"]
    forms: str
    meaning: str
    sketch: Callable[[], Html]

    def picture(self) -> Html:
        return canvas.picture(sketches.WIDTH, sketches.HEIGHT, plain(self.meaning), self.sketch())

    def explained(self) -> Html:
        """The sentence says all that the picture shows, so a screen reader is spared it."""
        picture = h("div", self.picture(), aria_hidden="true")
        return h("div", picture, h("p", inline(self.meaning)))


TERMS = {
    "result": Term(
        "card",
        # Translators: every way in which your pages write the term, with commas between. * is any
        # ending and # any number. A phrase that starts with ! is not the term, and is left alone.
        trc("forms of a term", "result, results"),
        tr("In Inverted Dice, the **result** of a roll is the sum of the faces that no die shows."),
        partial(strips, "p2 p3 p5 p5 p6", "m1 + m4 =_5"),
    ),
    "ghost": Term(
        "game",
        trc("forms of a term", "ghost dice, ghost die, missing face*"),
        tr("A **missing face** is one that no die shows, and it is drawn as a dashed ghost die."),
        partial(strips, "p2 p3 p5 p5 p6", "m1 m4"),
    ),
    "box": Term(
        "card",
        trc("forms of a term", "open box, open boxes, box, boxes"),
        tr(
            "A **box** is a number on your card, and it is open until you score it or cross it out."
        ),
        partial(strips, "o6 s7 o8 x9 o10"),
    ),
    "cross-out": Term(
        "card",
        trc("forms of a term", "cross out, crossed out, crosses out, crossing out"),
        tr("To **cross out** a box is to give it up: it earns no points and can’t be used again."),
        partial(strips, "o9 → x9 =_0"),
    ),
    "bonus": Term(
        "card",
        trc("forms of a term", "bonus, bonuses"),
        tr("A **bonus** is extra points for scoring every box of a group, with none crossed out."),
        partial(strips, "s1 s2 s3 s4 s5", "wreath"),
    ),
    "reroll": Term(
        "game",
        trc("forms of a term", "reroll*"),
        tr("To **reroll** is to roll some dice again, and keep the others as they are."),
        partial(strips, "p3 p3 p4 d1 d6", "p3 p3 p4 p? p?"),
    ),
    "house-rules": Term(
        "game",
        trc("forms of a term", "house rule*"),
        tr("**House rules** are changes that the players agree on, such as the number of dice."),
        partial(strips, "p? p? p? p? p? m?"),
    ),
    "master": Term(
        "game",
        trc("forms of a term", "Inverted Master, Inverted Grandmaster, Grandmaster"),
        tr("A total of 290 or more makes you an **Inverted Master**, and 360 a **Grandmaster**."),
        partial(strips, "wreath 290", "wreath wreath 360"),
    ),
    "sea": Term(
        "game",
        trc("forms of a term", "sea"),
        tr("The **sea** is Odicey’s board, with five rows of five cells."),
        partial(sea, "6:r3 12:w4 18:b2 3:b6"),
    ),
    "port": Term(
        "game",
        trc("forms of a term", "port, ports"),
        tr("Your **port** is where your dice wait when they are not on the sea."),
        port,
    ),
    "line": Term(
        "board",
        trc("forms of a term", "line, lines"),
        tr("A **line** is five cells in a row, a column or a long diagonal."),
        partial(sea, "", range(5, 10)),
    ),
    "diagonal": Term(
        "board",
        trc("forms of a term", "long diagonal*, diagonal*"),
        tr("A **long diagonal** runs from one corner of the sea to the opposite corner."),
        partial(sea, "", range(0, 25, 6)),
    ),
    "in-order": Term(
        "board",
        trc("forms of a term", "in order"),
        tr("Dice are **in order** when they count up or down by one, with no gap."),
        partial(strips, "r1 b2 b3 r4 r5", "b6 r5 b4 b3 r2"),
    ),
    "zeus-die": Term(
        "game",
        trc("forms of a term", "Zeus’ die"),
        tr("**Zeus’ die** is the white die, which belongs to neither side."),
        partial(strips, "zeus w4"),
    ),
    "favour": Term(
        "game",
        trc("forms of a term", "Zeus’ favour"),
        tr("**Zeus’ favour** lets you pick the other side’s dice that match Zeus’ die."),
        partial(strips, "zeus w4 = b4 ✓"),
    ),
    "trick": Term(
        "game",
        trc("forms of a term", "Hermes’ trick, switch it"),
        tr(
            "With **Hermes’ trick**, your die takes the place of one with the same value, and you"
            " then place that one."
        ),
        partial(strips, "hermes r3 ⇄ b3"),
    ),
    "double": Term(
        "board",
        trc("forms of a term", "double, doubles"),
        tr("A **double** is a roll in which both dice show the same value."),
        partial(strips, "r2 = r2"),
    ),
    "aegis": Term(
        "game",
        trc("forms of a term", "Aegis, extra turn"),
        tr("An **Aegis** is a god’s shield: the extra turn that you earn by rolling a double."),
        partial(strips, "r2 r2 → athena zeus"),
    ),
    "athenas-aegis": Term(
        "game",
        trc("forms of a term", "Athena’s Aegis"),
        tr(
            "**Athena’s Aegis** comes with a double that differs from Zeus’ die: play again, or"
            " send two of their dice home."
        ),
        partial(strips, "athena r2 r2 ≠ w4"),
    ),
    "zeus-aegis": Term(
        "game",
        trc("forms of a term", "Zeus’ Aegis"),
        tr(
            "**Zeus’ Aegis** comes with a double that matches Zeus’ die: play again, with any two"
            " dice on the sea."
        ),
        partial(strips, "zeus r4 r4 = w4"),
    ),
    "send-home": Term(
        "board",
        trc("forms of a term", "send them home, sending home, dice home"),
        tr("To **send dice home** is to take them off the sea and put them back in their port."),
        partial(port, arriving=True),
    ),
    "probability": Term(
        "maths",
        trc("forms of a term", "probability, probabilities"),
        tr("A **probability** says how likely something is, from 0 (never) to 1 (always)."),
        partial(strips, "d1 p2 d3 p4 d5 p6", "3/6_=_0.5"),
    ),
    "outcome": Term(
        "maths",
        trc("forms of a term", "outcome, outcomes"),
        tr("An **outcome** is one of the things that can happen when you roll."),
        partial(strips, "d1 d2 d3 p4 d5 d6"),
    ),
    "equally-likely": Term(
        "maths",
        trc("forms of a term", "equally likely"),
        tr("Things are **equally likely** when each has the same chance of happening."),
        partial(bars, [7] * 6, faces=True),
    ),
    "fair": Term(
        "maths",
        trc("forms of a term", "fair"),
        tr("A die is **fair** when every face has the same chance."),
        partial(bars, [7] * 6, faces=True),
    ),
    "loaded": Term(
        "maths",
        trc("forms of a term", "loaded, biased"),
        tr("A die is **loaded** when some faces have more chance than others."),
        partial(bars, (4, 4, 10, 4, 4, 4), [2], faces=True),
    ),
    "tally": Term(
        "maths",
        trc("forms of a term", "tally, tallies"),
        tr("A **tally** is a count that you keep by making one mark each time."),
        sketches.tally,
    ),
    "relative-frequency": Term(
        "maths",
        trc("forms of a term", "relative frequenc*"),
        tr(
            "A **relative frequency** is how often something happened, divided by the number of"
            " tries."
        ),
        partial(strips, "p2 d5 p2 d1 d4", "2_÷_5_=_0.4"),
    ),
    "distribution": Term(
        "maths",
        trc("forms of a term", "distribution*"),
        tr("A **distribution** shows every possible value, and how likely or common each one is."),
        partial(bars, _UNEVEN, faces=True),
    ),
    "estimate": Term(
        "maths",
        trc("forms of a term", "estimate*"),
        tr("An **estimate** is a number that should be near the true one, from what you know."),
        partial(strips, "d1 p2 p6 d3 p4 …", "49_÷_100_≈_0.5"),
    ),
    "trial": Term(
        "maths",
        trc("forms of a term", "trial, trials"),
        tr("A **trial** is one go at an experiment that you repeat many times."),
        partial(strips, "d3 d1 p5 p? p?"),
    ),
    "simulation": Term(
        "maths",
        trc("forms of a term", "simulat*"),
        tr("In a **simulation**, a computer acts out an experiment many times over."),
        partial(strips, "p? ×_1,000", "→ p4 p1 p6 p3 …"),
    ),
    "sample": Term(
        "maths",
        trc("forms of a term", "sample, samples"),
        tr("A **sample** is the few cases that you look at, out of all that there could be."),
        partial(crowd, (3, 11, 17, 24, 32, 38), 40),
    ),
    "sample-space": Term(
        "maths",
        trc("forms of a term", "sample space*"),
        tr("The **sample space** is the list of everything that can happen."),
        partial(strips, "p1 p2 p3 p4 p5 p6"),
    ),
    "event": Term(
        "maths",
        trc("forms of a term", "event, events"),
        tr("An **event** is something that may happen, such as rolling an even face."),
        partial(strips, "d1 p2 d3 p4 d5 p6"),
    ),
    "union": Term(
        "maths",
        trc("forms of a term", "union, A ∪ B, ∪"),
        tr("The **union** A ∪ B is all that is in A, in B, or in both."),
        partial(circles, "either"),
    ),
    "intersection": Term(
        "maths",
        trc("forms of a term", "intersection, A ∩ B, ∩"),
        tr("The **intersection** A ∩ B is all that is in both A and B."),
        partial(circles, "both"),
    ),
    "complement": Term(
        "maths",
        trc("forms of a term", "complement*, A′, B′"),
        tr("The **complement** A′ is all that is not in A."),
        partial(circles, "outside"),
    ),
    "venn": Term(
        "maths",
        trc("forms of a term", "Venn diagram*, overlap*"),
        tr("A **Venn diagram** draws events as circles, which overlap where both happen."),
        partial(circles, "both"),
    ),
    "tree": Term(
        "maths",
        trc("forms of a term", "tree diagram*, tree, trees"),
        tr("A **tree diagram** has a branch for each thing that can happen at each stage."),
        sketches.branches,
    ),
    "frequency-tree": Term(
        "maths",
        trc("forms of a term", "frequency tree*"),
        tr("A **frequency tree** splits a total into groups, and shows how many are in each."),
        sketches.split_counts,
    ),
    "with-replacement": Term(
        "maths",
        trc("forms of a term", "with replacement"),
        tr("**With replacement**, you put each one back before you take the next."),
        partial(strips, "r1 r2 b3 → r2", "r1 r2 b3 → p?"),
    ),
    "without-replacement": Term(
        "maths",
        trc("forms of a term", "without replacement"),
        tr("**Without replacement**, what you take stays out, so fewer are left."),
        partial(strips, "r1 r2 b3 → r2", "r1 m2 b3 → p?"),
    ),
    "two-way-table": Term(
        "maths",
        trc("forms of a term", "two-way table*"),
        tr("A **two-way table** sorts cases by two questions: one for rows and one for columns."),
        two_ways,
    ),
    "conditional": Term(
        "maths",
        trc("forms of a term", "conditional probabilit*, given that"),
        tr(
            "A **conditional probability** is the chance of one thing when you know that another"
            " has happened."
        ),
        partial(two_ways, one_row=True),
    ),
    "independent": Term(
        "maths",
        trc("forms of a term", "independent"),
        tr("Two events are **independent** when one doesn’t change the chance of the other."),
        partial(strips, "p2 → p?", "p5 → p?"),
    ),
    "mean": Term(
        "maths",
        trc(
            "forms of a term",
            "mean, average, !would mean, !not mean, !doesn’t mean, !that mean, !you mean",
        ),
        tr("The **mean**, or average, is the sum of some numbers divided by how many there are."),
        partial(strips, "p1 p5 p6", "12_÷_3_=_4"),
    ),
    "expected-value": Term(
        "maths",
        trc("forms of a term", "expected value*, expected points"),
        tr("The **expected value** is the mean that you would get over very many tries."),
        partial(strips, "p1 p2 p3 p4 p5 p6", "→_3.5"),
    ),
    "expected-count": Term(
        "maths",
        trc("forms of a term", "expected count*"),
        tr("An **expected count** is the number of tries multiplied by the probability."),
        partial(bars, _UNEVEN, level=6.8, faces=True),
    ),
    "p-value": Term(
        "maths",
        trc("forms of a term", "p-value*"),
        tr("The **p-value** is how often luck alone gives something at least as extreme as yours."),
        partial(bars, _HILL, (9, 10)),
    ),
    "chi-square": Term(
        "maths",
        trc("forms of a term", "chi-square*"),
        tr("**Chi-square** is one number for how far all the counts are from what was expected."),
        partial(bars, (3, 8, 5, 10, 4, 6), range(6), level=6, faces=True),
    ),
    "false-alarm": Term(
        "maths",
        trc("forms of a term", "false alarm*"),
        tr("A **false alarm** is when a test says that fair dice are loaded."),
        partial(crowd, [13]),
    ),
    "power": Term(
        "maths",
        trc("forms of a term", "power, !to the power"),
        tr("A test’s **power** is its chance of catching dice that really are loaded."),
        partial(crowd, range(14)),
    ),
    "standard-deviation": Term(
        "maths",
        trc("forms of a term", "standard deviation*"),
        tr("The **standard deviation** is how far one value typically lies from the mean."),
        partial(spread, (1, 1, 2, 3, 4, 5, 4, 3, 2, 1, 1), 2.3),
    ),
    "standard-error": Term(
        "maths",
        trc("forms of a term", "standard error*"),
        tr("The **standard error** is how far a sample’s mean typically lies from the true mean."),
        partial(spread, (1, 4, 5, 4, 1), 1),
    ),
    "interval": Term(
        "maths",
        trc("forms of a term", "confidence interval*, interval*"),
        tr(
            "A **confidence interval** is a range around an estimate, made so that it usually holds"
            " the true value."
        ),
        partial(spread, (1, 4, 5, 4, 1), 2),
    ),
    "greedy": Term(
        "maths",
        trc("forms of a term", "greedy"),
        tr("The **greedy** player goes for the most points now, with no thought for later turns."),
        partial(strips, "s12 o? o? o?"),
    ),
    "optimal": Term(
        "maths",
        trc("forms of a term", "optimal"),
        tr("The **optimal** player plans to the end, and always makes the best move on average."),
        partial(strips, "s4 → s12 → s8 wreath"),
    ),
}
