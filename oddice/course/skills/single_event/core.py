"""Level 2."""

from fractions import Fraction

from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.chance.diagrams import Table
from oddice.chance.spaces.space import Space
from oddice.chance.workings.outcomes import DIVIDE
from oddice.chance.workings.sums import added, number, ratio
from oddice.course.making import asking, pictures, singles
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import PLAIN_COLOURS
from oddice.course.questions import Question
from oddice.course.skills.single_event.common import (
    MISCOUNTED,
    ask_chance,
    ask_colour,
    at_the_edge,
    by_kinds,
)

_TAKEN = tr("One counter is taken at random.")


def bag_in_words(draw: Draw) -> Question:
    held = {colour: draw.between(2, 9) for colour in draw.some(3, PLAIN_COLOURS)}
    first, second = draw.some(2, held)
    taken = Space.draw(held)[0]
    either = listed([first, second], "or")
    unlike = tr("What is the probability that the counter is **not** {colour}?", colour=first)
    ask, event, wanted = draw.one_of(
        [
            (ask_colour(first), (taken == first).named(first), 1),
            (ask_colour(either), taken.isin({first, second}).named(either), 2),
            (unlike, (taken != first).named(tr("not {colour}", colour=first)), 2),
        ]
    )
    prompt = sentences(singles.bag_holds(held), _TAKEN, ask)
    return ask_chance(prompt, event, sum(held.values()), by_kinds(3, wanted))


def tickets(draw: Draw) -> Question:
    most = draw.one_of((12, 15, 16, 18, 20, 24, 25, 30))
    kind, numbers = draw.one_of(singles.harder_kinds(draw, most)), range(1, most + 1)
    story = tr("A hat holds {n} tickets, numbered 1 to {n}. One is taken at random.", n=most)
    return ask_chance(
        sentences(story, singles.ask_getting(kind.name)),
        kind.among(numbers),
        most,
        *at_the_edge(kind, numbers),
    )


def class_survey(draw: Draw) -> Question:
    title, answers = draw.one_of(
        [
            (tr("Way to school"), (tr("On foot"), tr("By bus"), tr("By car"), tr("By bike"))),
            (tr("Favourite fruit"), (tr("Apple"), tr("Banana"), tr("Mango"), tr("Peach"))),
        ]
    )
    counts = {answer: draw.between(2, 11) for answer in answers}
    total, place = sum(counts.values()), draw.between(0, 3)
    need(20 <= total <= 32)
    answer, table = answers[place], Table((title, tr("Students")), list(counts.items()))
    ask = tr("What is the probability that this student answered “{answer}”?", answer=answer)
    story = tr("Each student in a class gave one answer. One student is picked at random.")
    worked = asking.in_steps(
        ask,
        added(map(number, counts.values())).step(tr("Add up all the students.")),
        ratio(counts[answer], total).step(DIVIDE),
        diagram=table._replace(lit=frozenset({(place, 1)})),
        is_a_chance=True,
    )
    event = Space.draw(counts)[0] == answer
    picture = pictures.diagram(table)
    return ask_chance(
        sentences(story, ask), event, total, by_kinds(4), picture=picture, worked=worked
    )


def odicey_swap(draw: Draw) -> Question:
    on_board = [draw.between(1, 6) for _ in range(draw.between(3, 5))]
    need(1 < len(set(on_board)) < len(on_board))
    prompt = sentences(singles.ODICEY_SWAP, tr("What is the probability that your die can swap?"))
    words = tr("There are {n} dice, but some match. Count the different numbers.", n=len(on_board))
    return ask_chance(
        prompt,
        Space(range(1, 7))[0].isin(on_board).named(tr("it can swap")),
        6,
        (Fraction(len(on_board), 6), MISCOUNTED.reply(words)),
        picture=pictures.roll(on_board),
    )


SETTINGS = bag_in_words, tickets, class_survey, odicey_swap
