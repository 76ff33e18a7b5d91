"""A question on each kind of diagram."""

from fractions import Fraction

from oddice import Space
from oddice.base.messages import tr
from oddice.chance.diagrams import Branch, Grid, Listing, Table, Tree, Venn
from oddice.course.blanks import Blank, Complete
from oddice.course.tapping import OnTheLine, Select

FACES = range(1, 7)
blue = Blank(Fraction(3, 8))
again = Blank(Fraction(2, 7), mistakes={Fraction(3, 8): "The counter is not put back."})
both = blue * again
TREE = Complete(
    "A bag has 5 red and 3 blue counters. Two are taken. Complete the tree.",
    Tree(
        [
            Branch("Red", "5/8", [Branch("Red", "4/7"), Branch("Blue", Blank(Fraction(3, 7)))]),
            Branch("Blue", blue, [Branch("Red", 1 - again), Branch("Blue", again, end=both)]),
        ],
        titles=["First", "Second"],
    ),
    then={"What is the chance of at least one red?": 1 - both},
    hint="One counter has gone.",
    worked=(Space.draw({"red": 5, "blue": 3}, 2).count("red") >= 1).working,
)
walkers = Blank(30)
FREQUENCIES = Complete(
    "Of 80 students, 30 walk, and 6 of those are late. Complete the frequency tree.",
    Tree(
        [
            Branch("Walk", walkers, [Branch("Late", 6), Branch("On time", walkers - 6)]),
            Branch("Bus", 80 - walkers, [Branch("Late", 10), Branch("On time", 70 - walkers)]),
        ],
        total=80,
    ),
)
VENN = Complete(
    "14 students have a cat, and 9 have neither pet. Complete the diagram.",
    Venn("Cat", "Dog", [Blank(10), 4, 7, Blank(9)], total=Blank(30)),
)
TABLE = Complete(
    "Complete the table.",
    Table(
        ["", "Walk", "Bus", tr("Total")],
        [
            ["Year 7", 12, Blank(8), 20],
            ["Year 8", Blank(9), 11, 20],
            [tr("Total"), 21, 19, Blank(40)],
        ],
    ),
)
sums = {(a - 1, b - 1): Blank(a + b) if a == 5 else a + b for a in FACES for b in FACES}
GRID = Complete(
    "Complete the grid of totals.", Grid(FACES, FACES, labels=sums, of_dice=(True, True))
)
LIST = Complete(
    "A spinner has three colours. Complete the chances.",
    Listing([("Red",), ("Blue",), ("Green",)], notes=["0.2", "0.45", 1 - Blank(0.2) - 0.45]),
)


def tosses(*lit):
    return Tree(
        [
            Branch(a, "1/2", [Branch(b, "1/2", lit=a[0] + b[0] in lit) for b in ("Heads", "Tails")])
            for a in ("Heads", "Tails")
        ]
    )


PATHS = Select(
    "Choose the paths with exactly one head.",
    tosses("HT", "TH"),
    wrong=((tosses("HT"), "The head may come second."),),
)
REGIONS = Select("Shade A ∪ B′.", Venn("A", "B", lit=frozenset({0, 1, 3})))
CELLS = Select(
    "Mark the doubles.",
    Grid(
        FACES,
        FACES,
        frozenset((n, n) for n in range(6)),
        titles=("Red die", "Blue die"),
        of_dice=(True, True),
    ),
)
OUTCOMES = Select(
    "Mark the outcomes with one head.",
    Listing([(a, b, c) for a in "HT" for b in "HT" for c in "HT"], frozenset({3, 5, 6})),
)
LINE = OnTheLine(
    "A counter is taken at random from ten, numbered 1 to 10. Put each event on the line.",
    {
        "It is even.": Blank(Fraction(1, 2)),
        "It is over 7.": Blank(Fraction(3, 10), mistakes={Fraction(2, 5): "7 is not over 7."}),
        "It is under 11.": Blank(1),
    },
    steps=10,
)
ALL = {
    "tree": TREE,
    "frequencies": FREQUENCIES,
    "venn": VENN,
    "table": TABLE,
    "grid": GRID,
    "list": LIST,
    "paths": PATHS,
    "regions": REGIONS,
    "cells": CELLS,
    "outcomes": OUTCOMES,
    "line": LINE,
}
