"""Lesson 1: both methods, and why they agree."""

from collections.abc import Sequence

from oddice.base.messages import tr, trc
from oddice.course.parts.experiments import Experiment
from oddice.course.parts.playing import Build, Methods, Play, Practice
from oddice.course.parts.predictions import ChoicePrediction
from oddice.course.plan import Activity, Plan, Timing, blanks, dice, ending
from oddice.course.pools import RESULTS, Pool, Pooled, Sample, size_of, tallies_in, together
from oddice.course.questions import Choice, Number, OneOf, Why
from oddice.course.steps import Step, checks
from oddice.drawing import charts
from oddice.inverted import Game, explain, score
from oddice.inverted.mistakes import mistakes
from oddice.inverted.scoring import added


def result_of(*faces: int) -> Number:
    steps = explain(faces)
    return Number(
        tr("What is the result of {dice}?", dice=dice(faces)),
        steps.result,
        mistakes=mistakes(faces),
        hint=tr("Say the faces from 1 to 6. Which ones can’t you find?"),
        # Translators: each placeholder is a sum, such as "1 + 4 = 5".
        solution=tr(
            "{first}. The other way: {second}.", first=steps.method_1, second=steps.method_2
        ),
    )


def from_shown(shown: int) -> Number:
    return Number(
        tr(
            "The faces that you can see, each counted once, add up to {shown}. What is the result?",
            shown=shown,
        ),
        21 - shown,
        mistakes={
            shown: tr("That is what you can see. The result is what you can’t."),
            21 + shown: tr("Take away from 21. Don’t add to it."),
        },
        hint=tr("All six faces together make 21."),
        solution=f"21 − {shown} = {21 - shown}.",
    )


def hidden_die(seen: tuple[int, ...], hidden: int) -> Number:
    before, after = explain(seen), score([*seen, hidden])
    return Number(
        tr(
            "Five dice are rolled, and one is hidden under a cup: {dice}. The result is"
            " {result}. What does the hidden die show?",
            dice=dice(seen)[:-1] + " ?]",
            result=after,
        ),
        hidden,
        hint=tr("Work out the result of the four dice first. How much too big is it?"),
        solution=tr(
            "The four dice leave out {missing} = {sum}. That is {hidden} too many, so the"
            " hidden die shows {hidden}.",
            missing=added(before.missing),
            sum=before.result,
            hidden=hidden,
        ),
        exam=True,
    )


QUICKER = Choice(
    tr("Which way has less adding for [4 4 4 4 4]?"),
    {
        tr("Add the missing faces"): tr("Five faces are missing. That is a long sum!"),
        tr("Take the faces you see from 21"): "",
    },
    tr("Take the faces you see from 21"),
    hint=tr("How many faces are missing? How many different faces can you see?"),
    solution=tr(
        "{sum} is one step. If only a few faces are missing, add those.",
        sum=explain([4]).method_2,
    ),
)
WHY_AGREE = Why(
    tr("Why do the two ways always give the same result?"),
    hint=tr("What do you get if you add the faces you see to the faces you don’t?"),
    solution=tr(
        "Every face is either seen or missing, and all six make 21. So taking the seen ones"
        " from 21 leaves the missing ones."
    ),
)


def extremes(samples: Sequence[Sample], revealed: bool) -> Pooled | None:
    if not (counts := together(tallies_in(samples, "all", RESULTS))):
        return None
    low, high = min(counts), max(counts)
    # The axis would give away how far the results can go.
    over = RESULTS if revealed else ()
    findings = [
        size_of(counts),
        tr("Our smallest result is {low}, and our biggest is {high}.", low=low, high=high),
    ]
    if revealed:
        findings.append(tr("The smallest possible is 1. The biggest is 20, from five ones."))
    return Pooled(charts.histogram(counts, over=over, highlight=(low, high)), findings)


PLAN = Plan(
    title=tr("What is missing?"),
    ages="8–12",
    topic=tr("Mental arithmetic: two ways to one answer"),
    standards=tr("Mental arithmetic; complements to 21"),
    skills=["inverted-sum"],
    aim=tr("Find a roll’s result in two ways, say why they agree, and choose the quicker."),
    prior=tr("Adding and subtracting within 21."),
    materials=tr("Five dice for each pair, and the worksheet. Cards numbered 1 to 6 help."),
    timings=[
        Timing(2, tr("Warm up. Hold up a die and name its six faces.")),
        Timing(
            4, tr("Predict: five ones or five sixes? Let both sides argue, and settle nothing.")
        ),
        Timing(
            8,
            tr("Experiment. Children work out three rolls themselves, then let the computer roll."),
        ),
        Timing(
            8, tr("Explain. Return to the prediction, then show that seen and missing make 21.")
        ),
        Timing(10, tr("Build a roll for a given result, on screen or with real dice."), core=False),
        Timing(10, tr("Play the last three rounds of a game."), core=False),
        Timing(8, tr("Check, and read out two answers to the “why?” question.")),
    ],
    projector=tr(
        "At “Predict”, open “Teacher: count a show of hands”. At “Roll many”, open “Use"
        " real dice” and tap in the results that children call out."
    ),
    pooled=tr(
        "“Our smallest and biggest results” pools everyone’s rolls. Ask whether a smaller"
        " or a bigger one is possible before you reveal it."
    ),
    sampled=["experiment"],
    pools=[
        Pool(
            "extremes",
            tr("Our smallest and biggest results"),
            extremes,
            tr("Reveal what is possible"),
        )
    ],
    ask=[
        tr("Can five dice ever show all six faces? So can the result be 0?"),
        tr("What happens to the result if a new die repeats a face?"),
        tr("Is there more than one way to make 7?"),
    ],
    wrong={
        tr("“[2 2 3 5 6] is 21 − 18 = {wrong}.”", wrong=21 - 18): tr(
            "The 2 was taken away twice. Lay out cards 1 to 6 and turn over each face seen:"
            " a card turns only once. The result is {result}.",
            result=score([2, 2, 3, 5, 6]),
        ),
        tr("“Bigger dice give a bigger result.”"): tr(
            "Compare five ones with five sixes. The more you see, the less is missing."
        ),
    },
    easier=tr("Use only the first way, and cover the seen faces on a strip numbered 1 to 6."),
    harder=tr(
        "Find all the ways in which missing faces can make 9. Then try with eight-sided dice:"
        " what replaces 21?"
    ),
    check=[
        OneOf(
            result_of(*faces)
            for faces in [(1, 3, 3, 4, 6), (2, 2, 4, 5, 6), (1, 2, 2, 5, 6), (1, 1, 3, 4, 5)]
        ),
        OneOf(map(from_shown, (8, 9, 12, 13, 14))),
        WHY_AGREE,
        OneOf(
            [hidden_die((1, 2, 2, 6), 4), hidden_die((1, 3, 3, 5), 6), hidden_die((2, 4, 4, 6), 3)]
        ),
    ],
    worksheet=[
        Activity(
            tr("Roll five dice six times. Work out each result in both ways."),
            blanks(
                [
                    trc("column of numbered rolls", "Roll"),
                    tr("The dice"),
                    tr("Missing faces"),
                    tr("Their sum"),
                    tr("21 − faces seen"),
                ],
                range(1, 7),
            ),
            tr("The last two columns always match."),
        ),
        result_of(1, 2, 4, 4, 6),
        result_of(3, 3, 3, 5, 5),
        from_shown(11),
        Number(
            tr("What is the biggest result that five dice can make?"),
            score([1] * 5),
            solution=tr("Five ones hide every other face."),
        ),
        hidden_die((2, 2, 3, 6), 5),
        WHY_AGREE,
    ],
)


def steps() -> list[Step]:
    guess = ChoicePrediction(
        tr("Which roll has the **bigger** result?"),
        ["[1 1 1 1 1]", "[6 6 6 6 6]", tr("They are the same")],
    )
    return [
        Step(
            "warm-up",
            tr("Warm up"),
            tr("A die has six faces: [1 2 3 4 5 6]."),
            PLAN.reminder,
            result_of(1, 2, 4, 5, 5),
        ),
        Step("predict", tr("Predict"), guess),
        Step(
            "practise",
            tr("Try three rolls"),
            tr("Find the missing faces, then add them."),
            Practice(3),
        ),
        Step(
            "experiment",
            tr("Roll many"),
            tr("Now let the computer roll. What is the biggest result you can get? The smallest?"),
            Experiment(),
        ),
        Step(
            "explain",
            tr("Less is more"),
            guess.recall,
            tr(
                """
            [1 1 1 1 1] leaves out [missing 2 3 4 5 6]. That makes **{ones}**.

            [6 6 6 6 6] leaves out [missing 1 2 3 4 5]. That makes **{sixes}**.

            > When small faces show, the big ones are missing. So small dice make a big result.
            """,
                ones=explain([1]).result,
                sixes=explain([6]).result,
            ),
        ),
        Step(
            "methods",
            tr("A second way"),
            tr("""All six faces add up to **21**. Take away the faces you see.
            Count each face only once. Roll, and see both ways agree."""),
            Methods([2, 3, 5, 5, 6]),
        ),
        Step("quicker", tr("Which is quicker?"), QUICKER),
        Step(
            "build",
            tr("Build a roll"),
            tr("Change the dice until they make the number."),
            Build([1, 7, 18]),
            extra=True,
        ),
        Step(
            "play",
            trc("step", "Play"),
            tr("Three boxes are left. Do you need a face to be missing? Reroll it."),
            Play(Game([tr("Player")], [ending(6, 9, 11)])),
            extra=True,
        ),
        *checks(PLAN.check),
    ]
