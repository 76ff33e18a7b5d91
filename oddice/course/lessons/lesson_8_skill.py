"""Lesson 8: telling skill from luck."""

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt

from oddice.base.messages import figures, tr, trc, trn
from oddice.chance import intervals
from oddice.chance.fit import LEVEL
from oddice.course.parts.playing import Play, Practice
from oddice.course.parts.predictions import NumberPrediction
from oddice.course.parts.simulations import Duel, Simulation
from oddice.course.plan import Activity, Plan, Timing, blanks, ending
from oddice.course.pools import FEW, Pool, Pooled, Sample, count_lit, numbers_in
from oddice.course.questions import Chance, Choice, Number, OneOf, Why
from oddice.course.steps import Step, checks
from oddice.drawing import crowds
from oddice.drawing.crowds import Dot, Mark, Row
from oddice.inverted import Game
from oddice.inverted.odds.hands import Array

CARD = ending(1, 4, 7, 9, 12, 14, 16, 19)


def shuffles(lead: int, reached: int, runs: int) -> Chance:
    return Chance(
        tr(
            "One strategy leads by {lead} points on average. The labels are shuffled {runs}"
            " times, and {reached} shuffles give a lead of {lead} or more. Estimate the"
            " p-value.",
            lead=lead,
            runs=runs,
            reached=reached,
        ),
        Fraction(reached, runs),
        mistakes={
            Fraction(lead, runs): tr("Count shuffles, not points."),
            1 - Fraction(reached, runs): tr("That is the share with a smaller lead."),
        },
        hint=tr("How often did luck alone do as well?"),
        solution=figures(f"${reached}/{runs}$ = {reached / runs:g}."),
    )


def reading(low: int, high: int) -> Choice:
    right = tr("These games don’t settle which is better")
    return Choice(
        tr(
            "A 95% interval for the mean lead of A over B runs from −{low} to {high} points."
            " What does that show?",
            low=-low,
            high=high,
        ),
        {
            tr("A is better"): tr("The interval includes leads below 0."),
            tr("A and B are equally good"): tr(
                "A true lead of {lead} would fit these games too.", lead=high - 2
            ),
            right: "",
        },
        right,
        hint=tr("Is 0 inside the interval? What else is?"),
        solution=tr("The interval holds 0, and also large leads. More games would narrow it."),
    )


def clear_lead(low: int, high: int) -> Choice:
    right = tr("There is good evidence that A is better on average")
    return Choice(
        tr(
            "A 95% interval for the mean lead of A over B runs from {low} to {high} points."
            " What does that show?",
            low=low,
            high=high,
        ),
        {
            tr("A wins 95% of the games"): tr(
                "The interval is about the mean lead, not about single games."
            ),
            right: "",
            tr("These games don’t settle which is better"): tr(
                "Every lead in the interval is above 0."
            ),
        },
        right,
        hint=tr("Is 0 inside the interval? What else is?"),
        solution=tr("Every lead in the interval is above 0."),
    )


def upper_end(mean: int, spread: int, games: int) -> Number:
    reach = Fraction(2 * spread, isqrt(games))
    return Number(
        tr(
            "In {games} games, a strategy’s lead has mean {mean} and standard deviation"
            " {spread}. Using two standard errors, find the upper end of a 95% interval for its"
            " true mean lead.",
            games=games,
            mean=mean,
            spread=spread,
        ),
        mean + reach,
        mistakes={
            mean + 2 * spread: tr("That is the spread of single games. A mean varies less."),
            mean + Fraction(2 * spread, games): tr(
                "Divide by the square root of the number of games."
            ),
            mean + reach / 2: tr("Go two standard errors, not one."),
            reach: tr("That is the margin. Add it to the mean."),
        },
        hint=tr('The standard error is $"sd"/sqrt(n)$.'),
        solution=figures(f"${mean} + 2 * {spread}/sqrt({games})$ = {float(mean + reach):g}."),
        exam=True,
    )


WHY_NOT_ONE = Why(
    tr(
        "A beginner beats the optimal computer in one game. Why doesn’t that show that the"
        " beginner is better?"
    ),
    hint=tr("Compare the spread of single games with the mean lead."),
    solution=tr(
        "Luck moves one game by more than skill does, so the weaker player often wins."
        " Only over many games does the luck average out."
    ),
)

_ANY_LEAD = -(10**7)
_ENOUGH_SHUFFLES = 100
_LEAD = tr("Reveal the mean of all games")


def _mean_lead(samples: Sequence[Sample]) -> tuple[list[Mark], list[str]]:
    """In all the class's games. With thousands, it is very near the true lead."""
    totals = [numbers_in(sample, "games_and_lead", 2, _ANY_LEAD) for sample in samples]
    totals = [total for total in totals if total and total[0] > 0]
    if not (games := sum(count for count, _ in totals)):
        return [], []
    mean = sum(lead for _, lead in totals) / games
    words = trn(
        "In the class’s {n} game, optimal’s mean lead is {lead}.",
        "In the class’s {n} games, optimal’s mean lead is {lead}.",
        games,
        lead=figures(f"{mean:.1f}"),
    )
    return [Mark(mean, tr("The class’s mean"), is_exact=True)], [words]


def first_games(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    found = (numbers_in(sample, "first_game", 1, _ANY_LEAD) for sample in samples)
    if not (dots := [Dot(game[0], game[0] < 0) for game in found if game]):
        return None
    marks, words = _mean_lead(samples) if revealed else ([], [])
    wins = tr("Greedy won {some} of {n} (◆).", some=count_lit(dots), n=len(dots))
    marks = [Mark(0, tr("A tie")), *marks]
    chart = crowds.dot_plot([Row("", dots)], tr("Optimal’s lead in one game"), marks, (-50, 50))
    return Pooled(chart, [wins, *words])


def shuffle_tests(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    found = (numbers_in(sample, "reached", 2) for sample in samples)
    shares = [n[0] / n[1] for n in found if n and n[0] <= n[1] and n[1] >= _ENOUGH_SHUFFLES]
    if not (dots := [Dot(100 * share, share < LEVEL) for share in shares]):
        return None
    findings = [tr("{some} of {n} tests had p < 5% (◆).", some=count_lit(dots), n=len(dots))]
    if revealed:
        findings.append(tr("Optimal really is better. Ten games are often too few to show it."))
    marks = [Mark(100 * LEVEL, figures("5%"))]
    chart = crowds.dot_plot([Row("", dots)], tr("The p-value (%)"), marks, (0, 100))
    return Pooled(chart, findings)


def lead_intervals(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    found = (numbers_in(sample, "first_games", FEW, _ANY_LEAD) for sample in samples)
    if not (estimates := [intervals.mean(leads) for leads in found if leads]):
        return None
    marks, findings = _mean_lead(samples) if revealed else ([], [])
    spans = [
        (low, Dot(value, any(not low <= mark.value <= high for mark in marks)), high)
        for value, low, high in estimates
    ]
    if marks:
        missed = count_lit([dot for _, dot, _ in spans])
        findings.append(tr("{some} of {n} intervals miss it (◆).", some=missed, n=len(spans)))
    else:
        findings.append(tr("Each line is one student’s 95% interval. Where is the true lead?"))
    label = tr("Optimal’s mean lead in 10 games")
    return Pooled(crowds.ranges(spans, label, [Mark(0, tr("No lead")), *marks]), findings)


PLAN = Plan(
    title=tr("Luck or skill?"),
    ages="16+",
    topic=tr("Spread, a shuffle test and confidence intervals"),
    standards=tr("CCSS HSS-IC.B.5"),
    skills=["expected-value"],
    aim=tr(
        "Compare two strategies from noisy results, with a shuffle test and a confidence interval."
    ),
    prior=tr("Mean and standard deviation."),
    materials=tr("Five dice and ten slips of paper for each pair, and the worksheet."),
    timings=[
        Timing(2, tr("Warm up on the rule.")),
        Timing(2, tr("Predict how many of 100 games greedy, the weaker strategy, wins.")),
        Timing(5, tr("Experiment. After one game, count whose greedy player won.")),
        Timing(
            9,
            tr(
                "Explain with the shuffle test. Compare p-values around the room: everyone had"
                " the same two strategies."
            ),
        ),
        Timing(5, tr("Define the confidence interval, and watch it narrow.")),
        Timing(8, tr("Shuffle real slips of paper, as on the worksheet."), core=False),
        Timing(12, tr("Play the optimal computer, and count the class’s wins."), core=False),
        Timing(7, tr("Check.")),
    ],
    projector=tr(
        "At “Predict”, agree on one number for “Your prediction”. At “Experiment”, press"
        " “Play 1” several times, and let the class call each winner first. There is only"
        " one p-value on screen, so compare pairs’ shuffles from the worksheet."
    ),
    pooled=tr(
        "“Everyone’s first game” shows how often the weaker player wins. In “Everyone’s"
        " shuffle test” the same two players get very different p-values. In “Everyone’s"
        " interval”, reveal the mean of all games, and count the intervals that miss it:"
        " about one in twenty should."
    ),
    sampled=["experiment", "shuffle"],
    pools=[
        Pool("first", tr("Everyone’s first game"), first_games, _LEAD),
        Pool("shuffles", tr("Everyone’s shuffle test"), shuffle_tests, tr("Reveal the truth")),
        Pool("spans", tr("Everyone’s interval"), lead_intervals, _LEAD),
    ],
    ask=[
        tr("If the strategies were equally good, would the labels matter?"),
        tr("We know that optimal is better. Why did some shuffle tests fail to show it?"),
        tr("How many times more games halve an interval’s width?"),
    ],
    wrong={
        tr("“Greedy won, so greedy is better.”"): tr(
            "Tally the first game of everyone in the room."
        ),
        tr("“95% of games fall in the interval.”"): tr(
            "Set the narrow interval beside the wide histogram. It is about the mean."
        ),
    },
    easier=tr("Shuffle real slips of paper, as on the worksheet, and do checks 2 and 4 together."),
    harder=tr(
        "Write a strategy in the notebook “Write a strategy”. How many games show that it"
        " beats greedy?"
    ),
    check=[
        OneOf([shuffles(22, 18, 500), shuffles(15, 48, 400), shuffles(30, 3, 250)]),
        OneOf(
            [
                reading(-6, 28),
                reading(-11, 35),
                reading(-3, 19),
                clear_lead(4, 26),
                clear_lead(7, 31),
                clear_lead(5, 19),
            ],
        ),
        WHY_NOT_ONE,
        OneOf([upper_end(24, 50, 100), upper_end(20, 48, 64), upper_end(18, 45, 25)]),
    ],
    idea=tr(
        "The **p-value** is the share of shuffles that reach the real lead. The **standard"
        " error** of a mean is the standard deviation ÷ the square root of the number of games."
    ),
    worksheet=[
        Activity(
            tr(
                "Each player rolls five dice and scores the result. A must take the first"
                " roll. B may reroll any dice once. Play five turns each."
            ),
            blanks([tr("Turn"), *range(1, 6), tr("Mean")], ["A", "B"]),
            tr("B leads in most pairs, but not in all."),
        ),
        Activity(
            tr(
                "Write the ten scores on slips. Shuffle, deal five to each player, and record"
                " B’s mean minus A’s. Do it ten times. How many reach your real lead?"
            ),
            blanks([trc("noun", "Shuffle"), *range(1, 11)], [trc("in points", "Lead")]),
            tr("Leads scattered around 0. With only five turns, luck often matches the real lead."),
        ),
        shuffles(3, 12, 200),
        upper_end(22, 40, 100),
        reading(-4, 20),
        WHY_NOT_ONE,
    ],
)


def _lead(totals: Array) -> float:
    """The first player's mean lead, from a row of two totals for each game."""
    return float(totals[:, 0].mean() - totals[:, 1].mean())


def _signal_and_noise(totals: Array) -> str:
    leads = totals[:, 0] - totals[:, 1]
    return tr(
        """
        Greedy won **{won}** of every 100 of your games,
        and tied {tied}.
        Optimal’s mean lead was {lead} points, but its **standard deviation**,
        the typical swing of one game, was {spread}.
    """,
        won=figures(f"{(leads < 0).mean() * 100:.0f}"),
        tied=figures(f"{(leads == 0).mean() * 100:.0f}"),
        lead=figures(f"{_lead(totals):.0f}"),
        spread=figures(f"{leads.std():.0f}"),
    )


def steps() -> list[Step]:
    guess = NumberPrediction(
        tr("Out of 100 games, how many does **greedy** win? A tie is not a win."),
        count=True,
    )
    duel = Duel("optimal", "greedy", CARD)
    shuffled = Simulation(
        lambda rng: _lead(rng.permutation(duel.data[:10].ravel()).reshape(-1, 2)),
        tr("Mean lead after shuffling"),
        mine=lambda: _lead(duel.data[:10]),
        rounded=True,
    )
    game = Game([tr("Player"), trc("a player's name", "Optimal")], [ending(4, 9, 12, 16)] * 2)
    return [
        Step("warm-up", tr("Warm up"), PLAN.reminder, Practice()),
        Step(
            "predict",
            tr("Predict"),
            tr("""Two computers play the last eight rounds of this card.
            **Greedy** grabs the most points each turn.
            **Optimal** plans to the end, and makes no mistakes."""),
            CARD,
            guess,
        ),
        Step(
            "experiment",
            tr("Experiment"),
            tr("Play one game. Would you bet on its winner? Then play more."),
            duel,
        ),
        Step(
            "shuffle",
            tr("A shuffle test"),
            tr("""Take your first 10 games. They have 20 totals.
            If skill didn’t matter, the names on them would mean nothing. So shuffle the names.
            How often does a shuffle reach optimal’s real lead? That is the **p-value**."""),
            shuffled,
        ),
        Step(
            "explain",
            tr("Signal and noise"),
            guess.recall,
            lambda: _signal_and_noise(duel.data),
            tr("> One game shows mostly luck. Skill shows in the mean of many."),
        ),
        Step(
            "interval",
            tr("How big is the lead?"),
            tr("""The **standard error** of a mean of $n$ games is $"sd"/sqrt(n)$, where sd is the
            standard deviation.
            A **95% confidence interval** reaches about two standard errors either side of the mean.
            Intervals made this way hold the true lead 95% of the time."""),
            duel.intervals(10, 100, 500),
        ),
        Step(
            "play",
            trc("step", "Play"),
            tr("""Four rounds against the optimal computer.
            Afterwards, the review splits your total into luck and mistakes."""),
            Play(game.with_options(1, computer="optimal")),
            extra=True,
        ),
        *checks(PLAN.check),
    ]
