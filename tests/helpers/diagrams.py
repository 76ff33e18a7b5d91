"""A diagram of each kind, and some that are hard to fit."""

from fractions import Fraction
from itertools import product

from oddice.chance.diagrams import Branch, Grid, Listing, Table, Tree, Venn

LONG = "the total of the highest three is a multiple of 7 and no two dice are alike"
HUGE = 365**23
D20 = range(1, 21)

BAG = Tree(
    [
        Branch(
            "red",
            Fraction(5, 8),
            [Branch("red", "4/7", end=Fraction(5, 14), lit=True), Branch("blue", "3/7")],
            bag={"red": 4, "blue": 3},
        ),
        Branch("blue", Fraction(3, 8), end=0),
    ],
    {"red": 5, "blue": 3},
    ["the first draw", "the second draw"],
)
COINS = Listing(list(product("HT", repeat=2)), frozenset({1, 2}), ruled_out=frozenset({3}))
SPINS = Grid(["heads", "tails"], ["red", "blue", "green"], frozenset({(1, 2)}), {(1, 2): 7})
OVERLAP = Venn("even", "a six", [12, 6, 5, 13], frozenset({1}))
TWO_WAYS = Table(
    ["", "nine", "Total"],
    [["a six", 540, 4651], ["no six", 390, 3125]],
    frozenset({(0, 1)}),
    frozenset({(0, 2)}),
)
AWKWARD = [
    Listing(
        [(LONG, 1), ("<b>", 100)], frozenset({0}), [Fraction(1, HUGE), "1/2 * 1/3"], of_dice=True
    ),
    Grid(D20, D20, frozenset(), {(a, b): a * b for a, b in product(range(20), repeat=2)}),
    Grid([LONG, "b"], [LONG, "W" * 40, *"abcde"], frozenset(), titles=(LONG, LONG)),
    Tree(
        [
            Branch(LONG, Fraction(1, HUGE), [Branch("a", "1/2", end=LONG)] * 2, bag={LONG: 10**9}),
            *BAG.branches,
        ],
        {"ace of spades": 1, "other": 51},
        [LONG, LONG],
    ),
    Venn(LONG, LONG, [HUGE, 123_456_789, Fraction(4651, 7776), 10**11], frozenset({0, 3})),
    Table([LONG, LONG, "Ways"], [[LONG, "C(30, 10) * 5^20", HUGE], [(1, 2, 3), "", 0]]),
]
