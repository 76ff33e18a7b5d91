"""How to play Inverted Dice, under any rules."""

from oddice.base.language import cached_by_language
from oddice.base.markup import Html
from oddice.base.messages import joined, sentences, tr, trn
from oddice.base.words import listed
from oddice.drawing.prose import prose
from oddice.inverted.card import group_name
from oddice.inverted.rules import BOXES, NUMBER_WORDS, PUBLISHED, Rules, is_a_run
from oddice.inverted.scoring import explain

OUT_OF_REACH = tr("Four dice can’t make 1 or 2, so those boxes can only be crossed out.")

_REROLLS = {
    1: tr("Or tap some dice and **reroll** them, once."),
    2: tr("Or tap some dice and **reroll** them, up to twice."),
    3: tr("Or tap some dice and **reroll** them, up to three times."),
    4: tr("Or tap some dice and **reroll** them, up to four times."),
}
_EXAMPLES = {4: (2, 3, 5, 6), 5: (2, 3, 5, 5, 6), 6: (2, 3, 3, 5, 5, 6)}
_REROLLED = {4: "[1 1 2 6]", 5: "[1 1 2 2 6]", 6: "[1 1 1 2 2 6]"}


@cached_by_language(32)
def how_to_play(rules: Rules) -> Html:
    example = explain(_EXAMPLES[rules.dice])
    dice, missing = (" ".join(map(str, faces)) for faces in (example.dice, example.missing))
    steps = (sentences(f"{number}.", step) for number, step in enumerate(_steps(rules), 1))
    paragraphs = [
        # Translators: {dice} and {missing} are pictures of dice, and {working} is "1 + 4 = 5".
        tr(
            "**Your result is the sum of the faces that you can’t see.** The dice {dice} leave out"
            " {missing}, so they make {working}.",
            dice=f"[{dice}]",
            missing=f"[missing {missing}]",
            working=example.method_1,
        ),
        joined("\n", steps),
        _misses(rules),
        _ending(rules),
    ]
    return prose(joined("\n\n", filter(None, paragraphs)))


def _steps(rules: Rules) -> list[str]:
    miss = tr("Any other result earns nothing, and you **cross out** a box of your choice.")
    roll = tr("Roll {count} dice.", count=NUMBER_WORDS[rules.dice])
    worth = tr("A box is worth its own number.")
    if rules.rolls == 1:
        must = tr(
            "There are no rerolls. If the result is an open box on your card, you **score** it."
        )
        return [sentences(roll, must, worth), miss]
    may = tr("If the result is an open box on your card, you may **score** it.")
    example = tr(
        "From {dice}, a new 1 or 2 in place of the 6 would leave out [missing 3 4 5 6] and make"
        " 18.",
        dice=_REROLLED[rules.dice],
    )
    return [
        sentences(roll, may, worth),
        sentences(_REROLLS[rules.rolls - 1], example),
        sentences(tr("After the last roll you must score an open result."), miss),
    ]


def _misses(rules: Rules) -> str:
    is_short = len(rules.boxes) < len(BOXES)
    return sentences(
        is_short and _only(rules.boxes),
        is_short and tr("Any other result is a miss."),
        rules.dice == 6 and tr("Six dice can show every face. That makes 0, which is a miss."),
        rules.dice == 4 and rules.boxes[0] < 3 and OUT_OF_REACH,
    )


def _only(boxes: tuple[int, ...]) -> str:
    if len(boxes) == 1:
        return tr("The card has only box {box}.", box=boxes[0])
    if is_a_run(boxes):
        return tr("The card has only boxes {first} to {last}.", first=boxes[0], last=boxes[-1])
    return tr("The card has only boxes {boxes}.", boxes=listed(boxes))


def _ending(rules: Rules) -> str:
    if rules.is_published:
        titles = tr("Reach 290 to be an Inverted Master, or 360 to be a Grandmaster.")
    else:
        titles = tr(
            "These are house rules, not the inventor’s, so no title can be earned. The published"
            " game has {rules}.",
            rules=PUBLISHED.describe(),
        )
    return sentences(
        trn("The game lasts {n} round.", "The game lasts {n} rounds.", len(rules.boxes)),
        _bonus(rules),
        tr("The highest total wins."),
        titles,
    )


def _bonus(rules: Rules) -> str:
    if not rules.bonus or not rules.groups:
        return tr("There is no bonus.")
    groups = listed((tr("all of {group}", group=group_name(one)) for one in rules.groups), "or")
    # Translators: {groups} is like "all of 1–5, all of 6–15 or all of 16–20".
    return trn(
        "Scoring {groups} earns a **bonus of {bonus}**.",
        "Scoring {groups} earns a **bonus of {bonus}** each.",
        len(rules.groups),
        groups=groups,
        bonus=rules.bonus,
    )
