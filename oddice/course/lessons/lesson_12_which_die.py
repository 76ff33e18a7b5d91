"""Lesson 12: Bayes' rule, in natural frequencies."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from oddice.base.messages import figures, sentences, tr, trc
from oddice.chance.diagrams import Branch, Table, Tree
from oddice.chance.percents import percent
from oddice.course.blanks import Blank, Complete
from oddice.course.parts.predictions import ChoicePrediction
from oddice.course.parts.suspects import (
    A_SIX,
    FAIR,
    LOADED,
    MOST_ROLLS,
    NO_SIX,
    OUTCOMES,
    PRIOR,
    SIX,
    Games,
    Suspect,
    after,
    chance_loaded,
    share_of_sixes,
)
from oddice.course.plan import Activity, Plan, Timing, blanks, dice
from oddice.course.pools import (
    REVEAL_CHANCES,
    Pool,
    Pooled,
    Sample,
    count_lit,
    numbers_in,
    tallies_in,
    together,
)
from oddice.course.questions import Chance, Choice, OneOf, Why
from oddice.course.steps import Step, checks
from oddice.drawing import crowds
from oddice.drawing.crowds import Dot, Mark, Row

STORY = tr("""
    Inverted Dice uses five dice. In this set, **one is loaded**: it shows a six half the time. The
    other four are fair. They all look alike.
""")
SPARE = Fraction(1, 3)
"""The chance of a six on the die that is offered instead."""

_TURNED = tr("That is the condition turned round. Start from what you have seen.")
_NO_BASE = tr("That would be right if both kinds were equally common. They are not.")
_NO_NEWS = tr("That is the chance before the evidence. Now use what you have seen.")
_OF_ALL = tr("That is out of all the cases. Count only those that fit the evidence.")


class Evidence(NamedTuple):
    """Of `total` cases, a `base` share have the cause. `hit` of those show the sign, as do
    `false` of the others."""

    total: int
    base: Fraction
    hit: Fraction
    false: Fraction

    @property
    def counts(self) -> tuple[int, int]:
        """Those that show the sign, with the cause and without."""
        cause = self.total * self.base
        return int(cause * self.hit), int((self.total - cause) * self.false)

    @property
    def chance(self) -> Fraction:
        return Fraction(self.counts[0], sum(self.counts))

    @property
    def written(self) -> str:
        return f"{self.counts[0]}/{sum(self.counts)}"

    @property
    def mistakes(self) -> dict[Fraction, str]:
        return {
            self.base * self.hit: _OF_ALL,
            self.base: _NO_NEWS,
            self.hit / (self.hit + self.false): _NO_BASE,
            self.hit: _TURNED,
        }

    @property
    def solution(self) -> str:
        return tr(
            "Imagine {total} cases. {one} + {other} of them fit the evidence, and you want the"
            " {one}. That is ${chance}$.",
            total=self.total,
            one=self.counts[0],
            other=self.counts[1],
            chance=self.written,
        )

    def asked(self, prompt: str, exam: bool = False) -> Chance:
        return Chance(
            prompt,
            self.chance,
            written=self.written,
            mistakes=self.mistakes,
            hint=tr("Imagine {total} cases, and draw a frequency tree.", total=self.total),
            solution=self.solution,
            exam=exam,
        )


ONE_SIX = Evidence(60, PRIOR, SIX[LOADED], SIX[FAIR])
TWO_SIXES = Evidence(42, after([6]), SIX[LOADED], SIX[FAIR])
_IS_LOADED = tr("Your die showed a six. What is the chance that it is loaded?")


def fill_tree(case: Evidence, prompt: str, ask: str, first_given: bool = False) -> Complete:
    """With `first_given`, the games are already split into loaded and fair."""
    loaded = int(case.total * case.base)
    picked = Blank(loaded, mistakes={case.total // 2: _NO_BASE})
    first: int | Blank = loaded if first_given else picked
    kinds: list[int | Blank] = [first, case.total - first]
    sixes = [
        Blank(count) if isinstance(kind, int) else kind * chance
        for kind, chance, count in zip(kinds, (case.hit, case.false), case.counts, strict=True)
    ]
    branches = [
        Branch(name, kind, [Branch(A_SIX, six), Branch(NO_SIX, kind - six)])
        for name, kind, six in zip((LOADED, FAIR), kinds, sixes, strict=True)
    ]
    answer = (sixes[0] / (sixes[0] + sixes[1])).but(written=case.written, mistakes=case.mistakes)
    return Complete(
        prompt,
        Tree(branches, total=case.total),
        then={ask: answer},
        hint=tr(
            "Take {hit} of the loaded games and {false} of the fair ones. Then look only at the"
            " sixes.",
            hit=case.hit,
            false=case.false,
        ),
        solution=case.solution,
    )


def _two_ways() -> Complete:
    (hits, false), loaded = ONE_SIX.counts, int(ONE_SIX.total * PRIOR)
    fair, sixes = ONE_SIX.total - loaded, Blank(hits + false)
    rows: list[list[object]] = [
        [LOADED, hits, loaded - hits, loaded],
        [FAIR, false, fair - false, fair],
        [tr("Total"), sixes, ONE_SIX.total - sixes, ONE_SIX.total],
    ]
    return Complete(
        tr("Here are the same games in a table. **Given** tells you which row or column to use."),
        Table(["", A_SIX, NO_SIX, tr("Total")], rows),
        then={
            tr("P(six, given loaded)"): Blank(
                SIX[LOADED], written=f"{hits}/{loaded}", mistakes={ONE_SIX.chance: _TURNED}
            ),
            tr("P(loaded, given six)"): (hits / sixes).but(
                written=ONE_SIX.written, mistakes=ONE_SIX.mistakes
            ),
        },
        hint=tr("The total of what is given goes on the bottom."),
        solution=tr("The top is the same. One is out of a row, and the other is out of a column."),
    )


def one_of(case: Evidence) -> str:
    return tr(
        "Only one of {count} dice is loaded: its chance of a six is {hit}. You pick one and roll"
        " it. Fill in what you expect in {total} games.",
        count=case.base.denominator,
        hit=case.hit,
        total=case.total,
    )


def other_set(total: int, count: int, sixes: int) -> Complete:
    case = Evidence(total, Fraction(1, count), Fraction(sixes, 6), SIX[FAIR])
    return fill_tree(case, one_of(case), _IS_LOADED)


def coins(count: int) -> Chance:
    prompt = tr(
        "A bag holds {count} coins. One has heads on both sides, and the others are fair. You take"
        " one and toss it: heads. What is the chance that it has two heads?",
        count=count,
    )
    return Evidence(2 * count, Fraction(1, count), Fraction(1), Fraction(1, 2)).asked(prompt)


def screening(base: int, hit: int, false: int) -> Chance:
    prompt = tr(
        "{base} of people have an illness. A test is positive for {hit} of those who have it, and"
        " for {false} of those who don’t. Find the probability that a person who tests positive has"
        " the illness.",
        base=figures(f"{base}%"),
        hit=figures(f"{hit}%"),
        false=figures(f"{false}%"),
    )
    return Evidence(1000, *(Fraction(n, 100) for n in (base, hit, false))).asked(prompt, exam=True)


def last_roll(*rolls: int) -> Choice:
    loaded = after(rolls)
    six = loaded * SIX[LOADED] + (1 - loaded) * SIX[FAIR]
    own, spare = tr("Roll that die"), tr("Roll the spare")
    reply = tr("First find the chance that the die is loaded. Every roll counts.")
    return Choice(
        tr(
            "Only box 1 is open. You keep [2 3 4 5], so you need a six on your last roll. You may"
            " use a die from the set of five, which has rolled {rolls} so far. Or you may use a"
            " spare that shows a six with chance ${spare}$. Which is better?",
            rolls=dice(rolls),
            spare=SPARE,
        ),
        {own: "" if six > SPARE else reply, spare: reply if six > SPARE else ""},
        own if six > SPARE else spare,
        hint=tr(
            "${spare}$ is halfway from ${fair}$ to ${loaded}$. Is the die more likely loaded than"
            " fair?",
            spare=SPARE,
            fair=SIX[FAIR],
            loaded=SIX[LOADED],
        ),
        solution=tr(
            "It is loaded with chance ${loaded}$. So its chance of a six is {working}, against"
            " {spare} for the spare.",
            loaded=loaded,
            working=sentences(
                f"${loaded} * {SIX[LOADED]} + {1 - loaded} * {SIX[FAIR]}$ ≈", percent(six)
            ),
            spare=percent(SPARE),
        ),
    )


WARM_UP = Chance(
    tr("A die is rolled, and you are told that it is even. What is the chance that it is a six?"),
    Fraction(1, 3),
    mistakes={
        Fraction(1, 6): _OF_ALL,
        Fraction(1, 2): tr("That is the chance of an even number. You know that it is even."),
    },
    hint=tr("List the faces that it could be."),
    solution=tr("Only [2 4 6] are left, and one of them is a six."),
)

FOUR_PACKS = Evidence(80, Fraction(1, 4), Fraction(1), Fraction(1, 2)).asked(
    tr(
        "One of four packs has only red cards. In the others, half the cards are red. You pick a"
        " pack and cut a red card. What is the chance that it is the all-red pack?"
    )
)

WHY_STILL_FAIR = Why(
    tr(
        "The loaded die shows a six three times as often as a fair die. Why is a die from our set"
        " that shows one six still more likely to be fair?"
    ),
    hint=tr("How many dice of each kind are there?"),
    solution=tr(
        "There are four fair dice and only one loaded die. So in {total} games the fair dice give"
        " about {fair} sixes, and the loaded die only {loaded}.",
        total=ONE_SIX.total,
        loaded=ONE_SIX.counts[0],
        fair=ONE_SIX.counts[1],
    ),
)


def whose_sixes(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    counts = together(tallies_in(samples, "all", range(len(OUTCOMES))))
    if not counts:
        return None
    lengths = [
        (tr("{name}: {value}", name=OUTCOMES[place], value=counts[place]), counts[place])
        for place in (0, 2)
    ]
    findings = [share_of_sixes(counts[0], counts[2])]
    if revealed:
        exact = ONE_SIX.chance
        findings.append(
            tr("The exact chance is {exact}, or {share}.", exact=exact, share=percent(exact))
        )
    return Pooled(crowds.bars(lengths, tr("Games that showed a six")), findings)


def hidden_dice(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    found = (numbers_in(sample, "sixes_and_secret", 2) for sample in samples)
    dots = [
        Dot(100 * float(chance_loaded(one[0], MOST_ROLLS - one[0])), revealed and one[1] == 1)
        for one in found
        if one and one[0] <= MOST_ROLLS
    ]
    if not dots:
        return None
    findings = [tr("Each dot is one student’s die, after {n} rolls.", n=MOST_ROLLS)]
    if revealed:
        findings.append(
            tr("Diamonds are the loaded dice: {some} of {n}.", some=count_lit(dots), n=len(dots))
        )
    start = Mark(100 * float(PRIOR), tr("Before any roll"))
    label = tr("Chance that it is loaded (%)")
    return Pooled(crowds.dot_plot([Row("", dots)], label, [start], over=(0, 100)), findings)


def truth(die: Suspect) -> list[str]:
    chance = after(die.rolls)
    return [
        tr("**Your die was the loaded one.**") if die.is_loaded else tr("**Your die was fair.**"),
        tr(
            "The rolls took its chance of being loaded from {before} to {after}.",
            before=percent(PRIOR),
            after=percent(chance),
        ),
        tr("The likelier answer is the best guess, but it can still be wrong."),
    ]


_IN_GAMES = one_of(ONE_SIX)
_AGAIN = tr(
    "Of {total} games that begin with a six, {loaded} have the loaded die. Each die is rolled"
    " again.",
    total=TWO_SIXES.total,
    loaded=TWO_SIXES.total * TWO_SIXES.base,
)
_TWICE = tr("Your die showed two sixes. What is the chance that it is loaded?")

PLAN = Plan(
    title=tr("Which die is it?"),
    ages="16+",
    topic=tr("Bayes’ rule, in natural frequencies"),
    standards=tr("CCSS HSS-CP.A.4, 5, B.6; GCSE P9"),
    skills=["bayes", "conditional"],
    aim=tr(
        "Reason back from evidence to its cause with expected counts, and update the chance as more"
        " evidence comes."
    ),
    prior=tr("A fraction of an amount. Frequency trees help, as in [lesson 10](lessons/10)."),
    materials=tr("One ordinary die for each pair, and the worksheet."),
    timings=[
        Timing(2, tr("Warm up on counting only what still fits.")),
        Timing(2, tr("Predict. Most will say a half or more: ask for their reasons.")),
        Timing(3, tr("Experiment. Which kind of die rolls more of the sixes?")),
        Timing(9, tr("Fill in the frequency tree, then read the table both ways.")),
        Timing(7, tr("A second six: the last answer is the new start."), core=False),
        Timing(5, tr("Roll a hidden die, and watch its chance move.")),
        Timing(8, tr("Play: which die for the last roll?"), core=False),
        Timing(5, tr("The same reasoning with cards."), core=False),
        Timing(9, tr("Check.")),
    ],
    projector=tr(
        "At “Predict”, open “Teacher: count a show of hands”. At “Experiment”, open “Use real"
        " dice” and tap in the games that pairs play from the worksheet. At “A hidden die”, ask"
        " before each roll how far a six would move the chance, and how far any other face would."
    ),
    pooled=tr(
        "“Whose sixes?” adds up the class’s games. “Our hidden dice” has a dot for each student."
        " Reveal the loaded dice once all have given a verdict, and look for one that fooled its"
        " owner."
    ),
    sampled=["experiment", "hidden"],
    pools=[
        Pool("sixes", tr("Whose sixes?"), whose_sixes, REVEAL_CHANCES),
        Pool("hidden", tr("Our hidden dice"), hidden_dice, tr("Reveal the loaded dice")),
    ],
    ask=[
        tr("Why does a six move the chance further than any other face does?"),
        tr("Does the order of the rolls change the final chance?"),
        tr("Why might a doctor repeat a positive test for a rare illness?"),
    ],
    wrong={
        tr("“It is ${wrong}$: it shows a six half the time.”", wrong=SIX[LOADED]): tr(
            "That is the chance of a six, given the loaded die. Ring the row and the column."
        ),
        tr(
            "“A six is three times as likely, so it is ${wrong}$.”",
            wrong=SIX[LOADED] / sum(SIX.values()),
        ): tr("That ignores the base rate. Ask what they would say with a thousand fair dice."),
    },
    easier=tr(
        "Stay with one roll. Lay out a counter for each game, and take away those with no six."
    ),
    harder=tr(
        "Work in odds, loaded to fair: start at {start}, and multiply by {six} for a six and by"
        " {other} for any other face. How many sixes in a row take the chance past 95%? ({n}.)",
        start=PRIOR / (1 - PRIOR),
        six=SIX[LOADED] / SIX[FAIR],
        other=(1 - SIX[LOADED]) / (1 - SIX[FAIR]),
        n=next(n for n in range(MOST_ROLLS) if chance_loaded(n, 0) > 0.95),
    ),
    check=[
        OneOf(other_set(*one) for one in ((120, 10, 3), (72, 6, 4), (120, 4, 4), (96, 8, 5))),
        OneOf(map(coins, (4, 5, 9, 10))),
        WHY_STILL_FAIR,
        OneOf(screening(*one) for one in ((1, 90, 10), (2, 90, 5), (4, 75, 5), (5, 80, 10))),
    ],
    reminder=STORY,
    worksheet=[
        Activity(
            tr(
                "Play 30 games. Roll to pick a die: 1 is loaded, 2 to 5 are fair, and 6 is rolled"
                " again. Then roll it. For the loaded die, 4, 5 and 6 all count as a six."
            ),
            blanks(["", A_SIX, NO_SIX], [LOADED, FAIR]),
            tr(
                "About {loaded} sixes from the loaded die and {fair} from fair ones. Add up the"
                " class.",
                loaded=30 * PRIOR * SIX[LOADED],
                fair=30 * (1 - PRIOR) * SIX[FAIR],
            ),
        ),
        fill_tree(ONE_SIX, _IN_GAMES, _IS_LOADED),
        TWO_SIXES.asked(sentences(_AGAIN, _TWICE)),
        WHY_STILL_FAIR,
    ],
)


def steps() -> list[Step]:
    guess = ChoicePrediction(
        tr("What is the chance that you picked the loaded die?"),
        [
            tr("Still $1/5$"),
            tr("Between $1/5$ and $1/2$"),
            tr("Exactly $1/2$"),
            tr("More than $1/2$"),
        ],
    )
    games = Games()
    die = Suspect()
    verdict = ChoicePrediction(tr("Which die do you think you have?"), [LOADED, FAIR])
    unmarked = partial(Step, marked=False)
    return [
        unmarked("warm-up", tr("Warm up"), WARM_UP),
        Step(
            "predict",
            tr("Predict"),
            STORY,
            tr("You pick one at random, and it rolls [6]."),
            guess,
        ),
        Step(
            "experiment",
            tr("Experiment"),
            tr("Each game picks a die and rolls it once. Which kind rolls more of the sixes?"),
            games,
        ),
        unmarked("tree", tr("Count the games"), fill_tree(ONE_SIX, _IN_GAMES, _IS_LOADED)),
        unmarked("table", tr("Turn it round"), _two_ways()),
        Step(
            "explain",
            tr("Bayes’ rule"),
            guess.recall,
            tr(
                "The **base rate** is the chance before any evidence: ${base}$. One six lifts it to"
                " ${chance}$, or {share}.",
                base=PRIOR,
                chance=ONE_SIX.chance,
                share=percent(ONE_SIX.chance),
            ),
            games.finding,
            tr(
                "> **Bayes’ rule:** keep only the cases that fit the evidence. Then find the share"
                " of those that have the cause."
            ),
            tr("P(loaded, given six) = P(loaded and six) ÷ P(six)"),
        ),
        Step(
            "again",
            tr("A second six"),
            fill_tree(TWO_SIXES, _AGAIN, _TWICE, first_given=True),
            extra=True,
        ),
        Step(
            "hidden",
            tr("A hidden die"),
            tr("You now have one of the five dice. Each roll’s answer is the start for the next."),
            die,
        ),
        Step(
            "verdict",
            tr("Your verdict"),
            lambda: tr("Chance that it is loaded: {share}.", share=percent(after(die.rolls))),
            verdict,
        ),
        Step("truth", tr("The truth"), verdict.recall, partial(truth, die)),
        Step(
            "play",
            trc("step", "Play"),
            STORY,
            OneOf([last_roll(6), last_roll(6, 6), last_roll(6, 1, 6, 3), last_roll(6, 2, 6)]),
            extra=True,
        ),
        Step("cards", tr("Which pack is it?"), FOUR_PACKS, extra=True),
        *checks(PLAN.check),
    ]
