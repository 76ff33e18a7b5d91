"""Lesson 1: both methods, and why they agree."""

from oddice.course.plan import Activity, Plan, Timing, blanks, dice, ending
from oddice.course.questions import Choice, Number, OneOf, Why
from oddice.course.steps import Step, Task, checks, recall
from oddice.inverted import Game, explain, score
from oddice.inverted.practice import mistakes
from oddice.inverted.scoring import added


def result_of(*faces: int) -> Number:
    steps = explain(faces)
    return Number(
        f"What is the result of {dice(faces)}?",
        steps.result,
        mistakes=mistakes(faces),
        hint="Say the faces from 1 to 6. Which ones can’t you find?",
        solution=f"{steps.method_1}. The other way: {steps.method_2}.",
    )


def from_shown(shown: int) -> Number:
    return Number(
        f"The faces that you can see, each counted once, add up to {shown}. What is the result?",
        21 - shown,
        mistakes={
            shown: "That is what you can see. The result is what you can’t.",
            21 + shown: "Take away from 21. Don’t add to it.",
        },
        hint="All six faces together make 21.",
        solution=f"21 − {shown} = {21 - shown}.",
    )


def hidden_die(seen: tuple[int, ...], hidden: int) -> Number:
    before, after = explain(seen), score([*seen, hidden])
    return Number(
        f"Five dice are rolled, and one is hidden under a cup: {dice(seen)[:-1]} ?]. The result is"
        f" {after}. What does the hidden die show?",
        hidden,
        hint="Work out the result of the four dice first. How much too big is it?",
        solution=(
            f"The four dice leave out {added(before.missing)} = {before.result}. That is {hidden}"
            f" too many, so the hidden die shows {hidden}."
        ),
        exam=True,
    )


QUICKER = Choice(
    "Which way has less adding for [4 4 4 4 4]?",
    {
        "Add the missing faces": "Five faces are missing. That is a long sum!",
        "Take the faces you see from 21": "",
    },
    "Take the faces you see from 21",
    hint="How many faces are missing? How many different faces can you see?",
    solution=(
        f"{explain([4]).method_2} is one step. When you see many different faces, adding the"
        " missing ones is quicker."
    ),
)
WHY_AGREE = Why(
    "Why do the two ways always give the same result?",
    hint="What do you get if you add the faces you see to the faces you don’t?",
    solution=(
        "Every face is either seen or missing, and all six make 21. So taking the seen ones from 21"
        " leaves the missing ones."
    ),
)

PLAN = Plan(
    title="What is missing?",
    ages="8–12",
    topic="Mental arithmetic: two ways to one answer",
    standards="Mental arithmetic; complements to 21",
    aim="Find a roll’s result in two ways, say why they agree, and choose the quicker.",
    prior="Adding and subtracting within 21.",
    materials="Five dice for each pair, and the worksheet. Cards numbered 1 to 6 help.",
    timings=[
        Timing(2, "Warm up. Hold up a die and name its six faces."),
        Timing(4, "Predict: five ones or five sixes? Let both sides argue, and settle nothing."),
        Timing(
            8, "Experiment. Children work out three rolls themselves, then let the computer roll."
        ),
        Timing(8, "Explain. Return to the prediction, then show that seen and missing make 21."),
        Timing(10, "Build a roll for a given result, on screen or with real dice.", core=False),
        Timing(10, "Play the last three rounds of a game.", core=False),
        Timing(8, "Check, and read out two answers to the “why?” question."),
    ],
    projector=(
        "At “Predict”, open “Teacher: count a show of hands”. At “Roll many”, open “Use real "
        "dice” and tap in the results that children call out."
    ),
    pooled=(
        "“Our smallest and biggest results” pools everyone’s rolls. Ask whether a smaller or a"
        " bigger one is possible before you reveal it."
    ),
    ask=[
        "Can five dice ever show all six faces? So can the result be 0?",
        "What happens to the result if a new die repeats a face?",
        "Is there more than one way to make 7?",
    ],
    wrong={
        f"“[2 2 3 5 6] is 21 − 18 = {21 - 18}.”": (
            "The 2 was taken away twice. Lay out cards 1 to 6 and turn over each face seen: a card"
            f" turns only once. The result is {score([2, 2, 3, 5, 6])}."
        ),
        "“Bigger dice give a bigger result.”": (
            "Compare five ones with five sixes. The more you see, the less is missing."
        ),
    },
    easier="Use only the first way, and cover the seen faces on a strip numbered 1 to 6.",
    harder=(
        "Find every set of missing faces that makes 9. Then try with eight-sided dice: what"
        " replaces 21?"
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
            "Roll five dice six times. Work out each result in both ways.",
            blanks(
                ["Roll", "The dice", "Missing faces", "Their sum", "21 − faces seen"], range(1, 7)
            ),
            "The last two columns always match.",
        ),
        result_of(1, 2, 4, 4, 6),
        result_of(3, 3, 3, 5, 5),
        from_shown(11),
        Number(
            "What is the biggest result that five dice can make?",
            score([1] * 5),
            solution="Five ones hide every other face.",
        ),
        hidden_die((2, 2, 3, 6), 5),
        WHY_AGREE,
    ],
)


def steps() -> list[Step]:
    guess = Task(
        "ChoicePrediction",
        "Which roll has the **bigger** result?",
        ["[1 1 1 1 1]", "[6 6 6 6 6]", "They are the same"],
    )
    return [
        Step(
            "warm-up",
            "Warm up",
            "A die has six faces: [1 2 3 4 5 6].",
            PLAN.reminder,
            result_of(1, 2, 4, 5, 5),
            formerly="Warm up",
        ),
        Step("predict", "Predict", guess, formerly="Predict"),
        Step(
            "practise",
            "Try three rolls",
            "Find the missing faces, then add them.",
            Task("Practice", 3),
            formerly="Try three rolls",
        ),
        Step(
            "experiment",
            "Roll many",
            "Now let the computer roll. What is the biggest result you can get? The smallest?",
            Task("Experiment"),
            formerly="Roll many",
        ),
        Step(
            "explain",
            "Less is more",
            recall(guess),
            f"""
            [1 1 1 1 1] leaves out [missing 2 3 4 5 6]. That makes **{explain([1]).result}**.

            [6 6 6 6 6] leaves out [missing 1 2 3 4 5]. That makes **{explain([6]).result}**.

            > When small faces show, the big ones are missing. So small dice make a big result.
            """,
            formerly="Less is more",
        ),
        Step(
            "methods",
            "A second way",
            """All six faces add up to **21**. So you can take the faces you see away from 21.
            A repeated face counts only once. Roll, and watch both ways agree.""",
            Task("Methods", [2, 3, 5, 5, 6]),
            formerly="A second way",
        ),
        Step("quicker", "Which is quicker?", QUICKER, formerly="Which is quicker?"),
        Step(
            "build",
            "Build a roll",
            "Change the dice until they make the number.",
            Task("Build", [1, 7, 18]),
            extra=True,
            formerly="Build a roll",
        ),
        Step(
            "play",
            "Play",
            "Three boxes are left. Reroll the dice that show a face you want to be missing.",
            Task("Play", Game(["Player"], [ending(6, 9, 11)])),
            extra=True,
            formerly="Play",
        ),
        *checks(PLAN.check),
    ]
