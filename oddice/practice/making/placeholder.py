"""Stands in for a skill that has no settings yet."""

from fractions import Fraction

from oddice.base.messages import tr
from oddice.chance.lab.faces import COLOURS
from oddice.chance.spaces.space import Space
from oddice.course.questions import Question
from oddice.practice.making import asking
from oddice.practice.making.draw import Draw
from oddice.practice.making.skill import Slip

ODDS = Slip("wanted-over-unwanted", tr("Wanted over unwanted"))


def counters(draw: Draw) -> Question:
    red, blue = draw.some(2, range(2, 13))
    bag = Space.draw({COLOURS[0]: red, COLOURS[1]: blue})
    prompt = tr(
        "A bag holds {red} red counters and {blue} blue ones. One is taken at random. What is the"
        " probability that it is red?",
        red=red,
        blue=blue,
    )
    reply = tr("{blue} is only the blue ones. Divide by all the counters.", blue=blue)
    mistakes = [(Fraction(red, blue), ODDS.reply(reply))]
    return asking.chance(prompt, bag[0] == COLOURS[0], mistakes, tr("How many are there in all?"))


SETTINGS = dict.fromkeys((1, 2, 3), (counters,))
