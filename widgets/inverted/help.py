"""How to play Inverted Dice, under any rules."""

from functools import lru_cache

from oddice.drawing.markup import Html
from oddice.inverted.card import group_name
from oddice.inverted.rules import BOXES, PUBLISHED, Rules, boxes_in_words
from oddice.inverted.scoring import explain
from oddice.text.prose import prose
from oddice.text.words import counted, listed

OUT_OF_REACH = "Four dice can’t make 1 or 2, so those boxes can only be crossed out."

_NUMBERS = {4: "four", 5: "five", 6: "six"}
_TIMES = {1: "once", 2: "up to twice", 3: "up to three times", 4: "up to four times"}
_EXAMPLES = {4: (2, 3, 5, 6), 5: (2, 3, 5, 5, 6), 6: (2, 3, 3, 5, 5, 6)}
_REROLLED = {4: "1 1 2 6", 5: "1 1 2 2 6", 6: "1 1 1 2 2 6"}


@lru_cache(maxsize=16)
def how_to_play(rules: Rules) -> Html:
    example = explain(_EXAMPLES[rules.dice])
    dice, missing = (" ".join(map(str, faces)) for faces in (example.dice, example.missing))
    paragraphs = [
        f"**Your result is the sum of the faces that you can’t see.** The dice [{dice}] leave out"
        f" [missing {missing}], so they make {example.method_1}.",
        "\n".join(f"{number}. {step}" for number, step in enumerate(_steps(rules), 1)),
        " ".join(_misses(rules)),
        " ".join(_ending(rules)),
    ]
    return prose("\n\n".join(filter(None, paragraphs)))


def _steps(rules: Rules) -> list[str]:
    miss = "Any other result earns nothing, and you **cross out** a box of your choice."
    roll = f"Roll {_NUMBERS[rules.dice]} dice."
    if rules.rolls == 1:
        return [
            f"{roll} There are no rerolls. If the result is an open box on your card, you **score**"
            " it. A box is worth its own number.",
            miss,
        ]
    return [
        f"{roll} If the result is an open box on your card, you may **score** it. A box is worth"
        " its own number.",
        f"Or tap some dice and **reroll** them, {_TIMES[rules.rolls - 1]}. From"
        f" [{_REROLLED[rules.dice]}], a new 1 or 2 in place of the 6 would leave out"
        " [missing 3 4 5 6] and make 18.",
        f"After the last roll you must score an open result. {miss}",
    ]


def _misses(rules: Rules) -> list[str]:
    sentences = []
    if len(rules.boxes) < len(BOXES):
        sentences.append(f"The card has only {boxes_in_words(rules.boxes)}.")
        sentences.append("Any other result is a miss.")
    if rules.dice == 6:
        sentences.append("Six dice can show every face. That makes 0, which is a miss.")
    if rules.dice == 4 and rules.boxes[0] < 3:
        sentences.append(OUT_OF_REACH)
    return sentences


def _ending(rules: Rules) -> list[str]:
    sentences = [f"The game lasts {counted(len(rules.boxes), 'round')}."]
    groups = listed((f"all of {group_name(group)}" for group in rules.groups), "or")
    if not rules.bonus or not rules.groups:
        sentences.append("There is no bonus.")
    elif len(rules.groups) == 1:
        sentences.append(f"Scoring {groups} earns a **bonus of {rules.bonus}**.")
    else:
        sentences.append(f"Scoring {groups} earns a **bonus of {rules.bonus}** each.")
    sentences.append("The highest total wins.")
    if rules.is_published:
        sentences.append("Reach 290 to be an Inverted Master, or 360 to be a Grandmaster.")
    else:
        sentences.append(
            "These are house rules, not the inventor’s, so no title can be earned. The published"
            f" game has {PUBLISHED.describe()}."
        )
    return sentences
