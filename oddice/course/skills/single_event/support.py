"""Level 1."""

from oddice.base.messages import sentences, tr
from oddice.chance.diagrams import Listing
from oddice.chance.spaces.space import Space
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking, pictures, singles
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import NAMES, PLAIN_COLOURS
from oddice.course.questions import Question
from oddice.course.skills.single_event.common import (
    ask_chance,
    ask_colour,
    at_the_edge,
    by_kinds,
    over_unwanted,
)

_SPELLED = (
    *("BARBARA", "ISABELLA", "MOHAMMED", "NATALIA", "ALEXANDRA", "EMMANUEL", "SAMANTHA"),
    *("ANASTASIA", "FERNANDO", "ABDULLAH", "SALVADOR", "MARIANNE", "LEONARDO", "CASSANDRA"),
)


def bag_in_sight(draw: Draw) -> Question:
    colours = draw.some(draw.between(2, 3), PLAIN_COLOURS)
    held = {colour: draw.between(1, 5) for colour in colours}
    colour = draw.one_of(colours)
    need(sum(held.values()) > 3)
    return ask_chance(
        sentences(singles.AT_RANDOM, ask_colour(colour)),
        (Space.draw(held)[0] == colour).named(colour),
        sum(held.values()),
        by_kinds(len(held)),
        picture=pictures.bag(held),
    )


def number_spinner(draw: Draw) -> Question:
    numbers = draw.some(draw.one_of((4, 5, 6, 8)), range(1, 10))
    kind = draw.one_of(singles.easy_kinds(draw.one_of(numbers)))
    return ask_chance(
        sentences(singles.SPUN, singles.ask_getting(kind.name)),
        kind.among(numbers),
        len(numbers),
        *at_the_edge(kind, numbers),
        picture=pictures.spinner(numbers),
    )


def name_cards(draw: Draw) -> Question:
    letters = list(draw.one_of(_SPELLED))
    letter = draw.one_of(letters)
    prompt = tr(
        "These cards are mixed up. One is taken at random. What is the probability that it shows"
        " the letter {letter}?",
        letter=letter,
    )
    return ask_chance(
        prompt,
        (Space.draw(letters)[0] == letter).named(tr("the letter {letter}", letter=letter)),
        len(letters),
        by_kinds(len(set(letters))),
        picture=pictures.cards(letters),
    )


def die_in_steps(draw: Draw) -> Question:
    sides = draw.one_of((6, 6, 8, 10))
    faces = range(1, sides + 1)
    kind = draw.one_of(singles.easy_kinds(draw.between(2, sides - 1)))
    event = kind.among(faces)
    fit, total = Blank(int(event.chance * sides)), Blank(sides)
    chance = (fit / total).but(
        mistakes=asking.apart(event.chance, [over_unwanted(int(fit.answer), sides)]),
        written=f"{fit.answer}/{sides}",
    )
    return Complete(
        sentences(
            singles.fair_die(sides),
            tr("{name} wins by getting {event}.", name=draw.one_of(NAMES), event=kind.name),
        ),
        Listing([(face,) for face in faces], frozenset(), of_dice=True),
        then={
            tr("How many faces are there?"): total,
            tr("How many of them win?"): fit,
            tr("What is the probability of winning?"): chance,
        },
        hint=tr("Write the faces that win over all the faces, as a fraction."),
        worked=asking.working(event, "list"),
    )


SETTINGS = bag_in_sight, number_spinner, name_cards, die_in_steps
