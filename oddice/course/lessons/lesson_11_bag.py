"""Lesson 11: taking without replacement."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial

from oddice.base.markup import Html, Redrawn, table
from oddice.base.messages import figures, sentences, tr, trc, trn
from oddice.chance.diagrams import Branch, Listing, Tree
from oddice.chance.percents import percent
from oddice.chance.spaces.space import Space
from oddice.course.blanks import Blank, Complete
from oddice.course.parts.bags import PAIRS, PICKS, WAYS, Bag, Calling, SwitchTree, TwoPicks
from oddice.course.parts.predictions import ChoicePrediction
from oddice.course.plan import Activity, Plan, Timing, blanks
from oddice.course.pools import REVEAL_CHANCES, STEADY, Pool, Pooled, Sample, tallies_in, together
from oddice.course.questions import Chance, Choice, OneOf, Why
from oddice.course.steps import Step, checks
from oddice.course.tapping import Select
from oddice.drawing import crowds
from oddice.drawing.crowds import Dot, Mark, Row
from oddice.drawing.dice_bag import BLUE, RED, dice_bag

BAG = Bag(5, 3)
LEFT = BAG.without(RED)

_BOTTOM = tr("One is out, so the bottom number goes down too.")
_AS_IT_WAS = tr("That is the full bag. But one is out now.")
_OTHER_ORDER = tr("That is one order. Blue can come first too.")
_MULTIPLY = tr("Multiply the tops. Then multiply the bottoms.")
_NOT_ADDED = tr("Don’t add along a path. Multiply.")
_COUNT = tr("Count what is left in the bag.")
_STAYS_OUT = tr("The first die stays out.")
_KEPT_OUT = tr("You take two dice. The first stays out.")


def pictured(bag: Bag, *taken: str) -> Html:
    return Redrawn(lambda: dice_bag(*bag.without(*taken), taken))


def holds(bag: Bag) -> str:
    return tr("A bag has {red} red dice and {blue} blue dice.", red=bag.red, blue=bag.blue)


def path(bag: Bag, first: str, second: str, kept_out: bool = True) -> str:
    """Its chance, not cancelled."""
    left = bag.without(first) if kept_out else bag
    return f"{bag.held[first] * left.held[second]}/{bag.size * left.size}"


def product(bag: Bag, first: str, second: str) -> str:
    then = bag.without(first).written(second)
    return f"${bag.written(first)} * {then} = {path(bag, first, second)}$"


def tree(
    bag: Bag,
    branch: Callable[[str, str], object] | None = None,
    lit: Sequence[tuple[str, str]] = (),
) -> Tree:
    """The first die stays out. `branch` gives what is written on a second branch."""

    def second(first: str, colour: str) -> Branch:
        weight = branch(first, colour) if branch else bag.without(first).written(colour)
        return Branch(colour, weight, lit=(first, colour) in lit)

    return Tree(
        [Branch(one, bag.written(one), [second(one, two) for two in bag.held]) for one in bag.held],
        titles=PICKS,
    )


def slips(bag: Bag, first: str, second: str) -> dict[Fraction, str]:
    """Typical wrong chances for the second pick."""
    left = bag.without(first)
    mistakes = {Fraction(left.held[second], bag.size): _BOTTOM}
    if first == second:
        top = tr("One of this colour is out, so the top number goes down too.")
        return mistakes | {
            bag.chance(second): _AS_IT_WAS,
            Fraction(bag.held[second], left.size): top,
        }
    return mistakes | {bag.without(second).chance(second): tr("Look again. Which colour is out?")}


def next_pick(bag: Bag, first: str, second: str) -> Blank:
    left = bag.without(first)
    return Blank(
        left.chance(second), written=left.written(second), mistakes=slips(bag, first, second)
    )


def fill_tree(bag: Bag, *prompt: str, given: str = "") -> Complete:
    """The branches after a `given` colour are filled in already."""

    def branch(first: str, second: str) -> object:
        is_given = first == given
        return bag.without(first).written(second) if is_given else next_pick(bag, first, second)

    return Complete(
        sentences(*prompt, tr("Fill in the tree.")),
        tree(bag, branch),
        hint=_COUNT,
        solution=tr("{n} dice are left. The colour that came out has one fewer.", n=bag.size - 1),
    )


def two_reds(bag: Bag, prompt: str, with_picture: bool = True) -> Chance:
    first, second = bag.chance(RED), bag.without(RED).chance(RED)
    return Chance(
        sentences(prompt, tr("What is the chance of **two reds**?")),
        bag.reds(2),
        written=path(bag, RED, RED),
        mistakes={
            Fraction(2 * bag.red - 1, 2 * bag.size - 1): _NOT_ADDED,
            first * Fraction(bag.red - 1, bag.size): _BOTTOM,
            bag.reds(2, kept_out=False): _AS_IT_WAS,
            second: tr("That is just the second pick. The first must be red too."),
            first + second: _NOT_ADDED,
        },
        hint=_MULTIPLY,
        solution=product(bag, RED, RED),
        picture=pictured(bag) if with_picture else None,
    )


def both_orders(bag: Bag) -> str:
    return tr(
        "Red, then blue: {one}. Blue, then red: {other}. Add the two paths.",
        one=product(bag, RED, BLUE),
        other=product(bag, BLUE, RED),
    )


def one_of_each(bag: Bag, prompt: str, exam: bool = False) -> Chance:
    return Chance(
        prompt,
        bag.reds(1),
        written=f"{2 * bag.red * bag.blue}/{bag.size * (bag.size - 1)}",
        mistakes={
            bag.reds(1) / 2: _OTHER_ORDER,
            bag.reds(1, kept_out=False): _BOTTOM,
            bag.reds(1, kept_out=False) / 2: sentences(_BOTTOM, _OTHER_ORDER),
        },
        hint=tr("Two paths fit. Multiply along each. Then add."),
        solution=both_orders(bag),
        exam=exam,
    )


def in_an_exam(bag: Bag) -> Chance:
    prompt = tr(
        "A bag has {red} red counters and {blue} blue counters. Mia takes two at random,"
        " **without replacement**. Work out the probability that she takes one of each colour.",
        red=bag.red,
        blue=bag.blue,
    )
    return one_of_each(bag, prompt, exam=True)


def cards(kind: int, prompt: str) -> Chance:
    answer = (Space.draw({"wanted": kind, "other": 52 - kind}, 2).count("wanted") == 2).chance
    return Chance(
        prompt,
        answer,
        mistakes={
            Fraction(kind, 52) ** 2: tr("That is the full pack. But one card is out now."),
            Fraction(kind * (kind - 1), 52**2): _BOTTOM,
        },
        hint=tr("How many aces are left? How many cards are left?"),
        solution=f"${kind}/52 * {kind - 1}/51 = {answer}$",
    )


WARM_UP = Chance(
    tr("You take one die. You don’t look. What is the chance that it is **red**?"),
    BAG.chance(RED),
    mistakes={
        Fraction(BAG.red, BAG.blue): tr("The bottom number is all the dice."),
        Fraction(BAG.blue, BAG.red): tr("The bottom number is all the dice."),
        BAG.chance(BLUE): tr("That is the chance of blue."),
        Fraction(1, 2): tr("There are more red dice than blue dice."),
    },
    hint=tr("Count the red dice. Count all the dice. Type a fraction, like 1/4."),
    solution=tr("{red} of the {all} dice are red.", red=BAG.red, all=BAG.size),
    picture=pictured(BAG),
)

ONE_OUT = Complete(
    tr("One red die is out. Look in the bag now."),
    Listing([]),
    then={
        tr("How many red dice are in it?"): (_red := Blank(LEFT.red)),
        tr("How many dice are in it?"): (_all := Blank(LEFT.size, mistakes={BAG.size: _AS_IT_WAS})),
        tr("What is the chance of red now?"): (_red / _all).but(mistakes=slips(BAG, RED, RED)),
    },
    hint=_COUNT,
    solution=tr("{red} of the {all} dice are red.", red=LEFT.red, all=LEFT.size),
    picture=pictured(BAG, RED),
)

WIN = Complete(
    tr("You win with red, then red. **Multiply** along that path."),
    tree(BAG, lit=PAIRS[:1]),
    then={
        tr("What is the chance of two reds?"): Blank(
            BAG.reds(2), written=path(BAG, RED, RED), mistakes=two_reds(BAG, "").mistakes
        )
    },
    hint=_MULTIPLY,
    solution=product(BAG, RED, RED),
)

MIXED = Select(
    tr("Now you want **one of each** colour. Tap every path that fits."),
    tree(BAG, lit=PAIRS[1:3])._replace(titles=()),
    wrong=(
        (tree(BAG, lit=PAIRS[1:2]), _OTHER_ORDER),
        (tree(BAG, lit=PAIRS[2:3]), tr("That is one order. Red can come first too.")),
    ),
    hint=tr("Which colour can come first?"),
    solution=tr("Red, then blue. Or blue, then red."),
)

ADD = Complete(
    tr("Here are your two paths. Multiply along each. Then **add**."),
    Tree(
        [
            Branch(first, BAG.written(first), [Branch(then, BAG.without(first).written(then))])
            for first, then in PAIRS[1:3]
        ],
        titles=PICKS,
    ),
    then={
        tr("Red, then blue"): (_one := Blank(BAG.reds(1) / 2, written=path(BAG, RED, BLUE))),
        tr("Blue, then red"): (_other := Blank(BAG.reds(1) / 2, written=path(BAG, BLUE, RED))),
        tr("One of each"): (_one + _other).but(
            written=one_of_each(BAG, "").written,
            mistakes={BAG.reds(1) / 2: tr("Add the two tops. The bottom stays the same.")},
        ),
    },
    hint=_MULTIPLY,
    solution=both_orders(BAG),
)

_CARDS = tr("Deal two cards")
REMEMBERS = Choice(
    tr("In which one does the first go change the second?"),
    {
        tr("Spin a spinner twice"): tr("The spinner is the same for each spin."),
        tr("Toss a coin twice"): tr("The coin still has both its sides."),
        _CARDS: "",
    },
    _CARDS,
    hint=tr("Where does something stay out?"),
    solution=tr("The first card stays out of the pack. A coin and a spinner lose nothing."),
)
ACES = cards(
    4, tr("A pack has 52 cards. 4 are aces. You deal two. What is the chance of two aces?")
)

WHY_BOTTOM = Why(
    sentences(
        holds(BAG),
        tr(
            "One red die is taken out. Sam says: “Now the chance of red is ${wrong}$.” Why is Sam"
            " wrong?",
            wrong=f"{LEFT.red}/{BAG.size}",
        ),
    ),
    hint=_COUNT,
    solution=tr(
        "Only {n} dice are left, so the bottom changes too. The chance is ${chance}$.",
        n=LEFT.size,
        chance=LEFT.written(RED),
    ),
)


def both_ways(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    rows, findings = [], []
    for kept_out, name in enumerate(("put_back", "kept_out")):
        if not (each := tallies_in(samples, name, range(len(PAIRS)))):
            continue
        way, counts = WAYS[bool(kept_out)], together(each)
        exact = BAG.reds(2, kept_out=bool(kept_out))
        said = figures(f"{path(BAG, RED, RED, bool(kept_out))} = {float(exact):.1%}")
        mark = Mark(100 * float(exact), said, is_exact=True) if revealed else None
        # One student with three goes would stretch the scale until both ways looked alike.
        steady = [own for own in each if own.total() >= STEADY] or each
        rows.append(Row(way, [Dot(100 * own[0] / own.total()) for own in steady], mark))
        findings.append(
            trn(
                "{way}: {share} of {n} go.",
                "{way}: {share} of {n} goes.",
                counts.total(),
                way=way,
                share=percent(counts[0] / counts.total()),
            )
        )
    if not rows:
        return None
    return Pooled(crowds.dot_plot(rows, tr("Two reds (%)"), over=(32, 42)), findings)


def compared(picks: TwoPicks) -> Html:
    def line(kept_out: bool) -> list[str]:
        goes, exact = picks.goes(kept_out), BAG.reds(2, kept_out=kept_out)
        return [
            WAYS[kept_out],
            figures(f"{path(BAG, RED, RED, kept_out)} = {float(exact):.1%}"),
            percent(float((goes == 0).mean())) if len(goes) else "",
        ]

    return table(
        [tr("First die"), tr("Chance of two reds"), tr("You won")], map(line, WAYS), tr("Two reds")
    )


PLAN = Plan(
    title=tr("Does the bag remember?"),
    ages="14–16",
    topic=tr("Trees without replacement"),
    standards=tr("CCSS HSS-CP.A.3, B.8 (+); GCSE P8, P9"),
    skills=["without-replacement", "tree"],
    aim=tr(
        "Complete and use a tree for two picks without replacement, and tell dependent picks from"
        " independent ones."
    ),
    prior=tr("The chance of one event, and multiplying and adding fractions."),
    materials=tr(
        "For each pair: a bag or a cup, with 5 red and 3 blue dice, counters or folded slips of"
        " paper. The worksheet."
    ),
    timings=[
        Timing(2, tr("Warm up on one pick from the bag.")),
        Timing(2, tr("Predict. Ask those who see no difference for their reasons.")),
        Timing(4, tr("Experiment with the switch on, then off.")),
        Timing(6, tr("Count what is left, flip the switch on the tree, and fill in the tree.")),
        Timing(8, tr("Multiply for two reds. Then add two paths for one of each.")),
        Timing(8, tr("Coins, spinners and cards: which of them remember?"), core=False),
        Timing(12, tr("Play: guess the colours, on screen and then in pairs."), core=False),
        Timing(8, tr("Check.")),
    ],
    projector=tr(
        "At “Predict”, open “Teacher: count a show of hands”. At “Experiment”, open “Use a real"
        " bag” and tap in each pair’s picks, with the switch set to match. Then let the computer"
        " add thousands. Have the class copy each tree and call out its boxes."
    ),
    pooled=tr(
        "“Two reds, both ways” has a row of dots for each way, with a dot for each student. Ask why"
        " one row lies to the left of the other. Reveal the exact chances after the tree."
    ),
    sampled=["experiment"],
    pools=[Pool("reds", tr("Two reds, both ways"), both_ways, REVEAL_CHANCES)],
    ask=[
        tr("Why do the two branches from each point still add up to 1?"),
        tr(
            "Write P(red second, given red first) for each way. When is it the same as P(red"
            " second)?"
        ),
        tr(
            "The first die stays out, but nobody sees it. Why is the chance that the second is red"
            " still {chance}?",
            chance=(BAG.two()[1] == RED).chance,
        ),
    ],
    wrong={
        tr("“After a red, it is ${wrong}$.”", wrong=f"{LEFT.red}/{BAG.size}"): tr(
            "Tip out the bag and count. Then add the two branches: they must make 1."
        ),
        tr("“One of each is ${wrong}$.”", wrong=path(BAG, RED, BLUE)): tr(
            "Take blue and then red from a real bag, and ask whether that counts."
        ),
    },
    easier=tr("Keep a real bag on the desk, and count it before each branch. Don’t cancel."),
    harder=tr(
        "Take three dice. Or work backwards: a bag of 10 gives two reds with chance {chance}. How"
        " many are red? ({red}.)",
        chance=Bag(6, 4).reds(2),
        red=6,
    ),
    check=[
        OneOf(
            fill_tree(bag, holds(bag), _KEPT_OUT)
            for bag in (Bag(4, 2), Bag(3, 5), Bag(6, 4), Bag(2, 6))
        ),
        OneOf(
            two_reds(bag, sentences(holds(bag), _KEPT_OUT))
            for bag in (Bag(3, 2), Bag(4, 3), Bag(3, 4), Bag(5, 4))
        ),
        WHY_BOTTOM,
        OneOf(map(in_an_exam, (Bag(4, 3), Bag(7, 3), Bag(5, 2), Bag(4, 5)))),
    ],
    reminder=sentences(holds(BAG), tr("Slips of paper will do. Take two, one after the other.")),
    worksheet=[
        Activity(
            tr("Have 20 goes each way. Tally the goes that give two reds."),
            blanks([tr("First die"), tr("Tally"), tr("Total")], WAYS.values()),
            tr(
                "About {back} and {out}, give or take 4. So few goes can’t tell the ways apart.",
                back=round(20 * BAG.reds(2, kept_out=False)),
                out=round(20 * BAG.reds(2)),
            ),
        ),
        fill_tree(BAG, _KEPT_OUT),
        two_reds(BAG, _STAYS_OUT, with_picture=False),
        one_of_each(
            BAG, sentences(_STAYS_OUT, tr("What is the chance of **one of each** colour?"))
        ),
        WHY_BOTTOM,
    ],
)


def steps() -> list[Step]:
    guess = ChoicePrediction(
        tr("What should you do with the first die?"),
        [
            trc("what to do with a die", "Put it back"),
            tr("Keep it out"),
            tr("It makes no difference"),
        ],
    )
    picks = TwoPicks(BAG)
    unmarked = partial(Step, marked=False)
    return [
        unmarked(
            "warm-up",
            tr("Warm up"),
            tr("The game Odicey has red dice and blue dice. We put some in a bag."),
            WARM_UP,
        ),
        Step(
            "predict",
            tr("Predict"),
            tr("You take one die, then one more. You win with **two reds**."),
            pictured(BAG),
            guess,
        ),
        Step("experiment", tr("Experiment"), tr("Which way gives two reds more often?"), picks),
        unmarked("one-out", tr("What is left?"), ONE_OUT),
        Step(
            "switch",
            tr("The switch"),
            tr("This **tree** shows both picks. Tap the switch. What changes?"),
            SwitchTree(BAG),
        ),
        unmarked(
            "tree",
            tr("Blue first"),
            fill_tree(BAG, holds(BAG), tr("A **blue** one is out."), given=RED),
        ),
        unmarked("multiply", tr("Two reds"), WIN),
        Step(
            "explain",
            tr("The bag remembers"),
            guess.recall,
            partial(compared, picks),
            tr("Put it back, and the bag is the same. The picks are **independent**."),
            tr(
                "> Keep it out, and the bag changes. The picks are **dependent**. Exams call this"
                " **without replacement**."
            ),
        ),
        unmarked("paths", tr("One of each"), MIXED),
        unmarked("add", tr("Add the paths"), ADD),
        Step("remembers", tr("Not just bags"), REMEMBERS, extra=True),
        Step("cards", tr("Two aces"), ACES, extra=True),
        Step(
            "play",
            trc("step", "Play"),
            tr("Guess the colour. A right guess wins a point. Each die stays out."),
            Calling(Bag(4, 4)),
            extra=True,
        ),
        *checks(PLAN.check),
    ]
