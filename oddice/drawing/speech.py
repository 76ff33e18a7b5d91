"""The words for what a voice would read badly: dice, signs and the parts of a formula.

The browser puts them together as it reads, so that a drawing carries nothing for the voice.
"""

from typing import Any

from oddice.base.messages import local, tr, trc

_FACES = (
    trc("a die's face, aloud", "one"),
    trc("a die's face, aloud", "two"),
    trc("a die's face, aloud", "three"),
    trc("a die's face, aloud", "four"),
    trc("a die's face, aloud", "five"),
    trc("a die's face, aloud", "six"),
)
_SIGNS = {
    "+": trc("a sign, aloud", "plus"),
    "−": trc("a sign, aloud", "minus"),
    "×": trc("a sign, aloud", "times"),
    "÷": trc("a sign, aloud", "divided by"),
    "±": trc("a sign, aloud", "plus or minus"),
    "=": trc("a sign, aloud", "equals"),
    "≈": trc("a sign, aloud", "is about"),
    "≠": trc("a sign, aloud", "is not equal to"),
    "<": trc("a sign, aloud", "is less than"),
    ">": trc("a sign, aloud", "is more than"),
    "≤": trc("a sign, aloud", "is at most"),
    "≥": trc("a sign, aloud", "is at least"),
    "%": trc("a sign, aloud", "per cent"),
    "⋯": trc("a sign, aloud", "and so on"),
    "|": trc("a sign, aloud", "given"),
    "\N{INTERSECTION}": trc("a sign, aloud", "and"),
    "\N{UNION}": trc("a sign, aloud", "or"),
}
# Most are named for their MathML elements. The browser fills in {a} and {b}.
_PHRASES = {
    "mfrac": trc("a formula, aloud", "{a} over {b}"),
    "msup": trc("a formula, aloud", "{a} to the power {b}"),
    "squared": trc("a formula, aloud", "{a} squared"),
    "msqrt": trc("a formula, aloud", "the square root of {a}"),
    "choose": trc("a formula, aloud", "{a} choose {b}"),
    "brackets": trc("a formula, aloud", "open bracket, {a}, close bracket"),
    "chance": trc("a formula, aloud", "the probability of {a}"),
    "range": trc("a formula, aloud", "{a} to {b}"),
}


def spoken_words() -> dict[str, Any]:
    return {
        "button": local(tr("Read aloud")),
        "faces": [local(face) for face in _FACES],
        "signs": {sign: local(words) for sign, words in _SIGNS.items()},
        "phrases": {name: local(words) for name, words in _PHRASES.items()},
    }
