"""One spinner, die or bag, with small numbers."""

from oddice.base.messages import tr
from oddice.chance.diagrams import Table
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import number, product, ratio
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking, goes
from oddice.course.making.draw import Draw, need
from oddice.course.questions import Question
from oddice.course.skills.expected_count.common import (
    COLOUR,
    EQUALLY,
    EXPECTED,
    HINT,
    HOW_MANY,
    chance_only,
    equally,
    opposite,
    whole_count,
    worked_out,
)


def fair_spinner(draw: Draw) -> Question:
    size, kinds = draw.one_of([4, 5, 6, 8, 10]), draw.between(2, 3)
    sectors = goes.colours(draw, kinds, size)
    go = goes.with_a_spinner(sectors, draw.one_of(sectors))
    spins, chance = size * draw.one_of([3, 4, 5, 6, 9, 10, 12]), go.event.chance
    need(spins % kinds == 0)
    prompt = tr(
        "This fair spinner is spun {n} times. How many times would you expect it to land on"
        " “{colour}”?",
        n=spins,
        colour=go.name,
    )
    mistakes = [equally(spins, kinds), chance_only(chance, spins)]
    worked, picture = worked_out(go.event, spins), goes.spinner(draw, sectors)
    return asking.number(prompt, chance * spins, mistakes, HINT, worked, picture=picture)


def fair_die(draw: Draw) -> Question:
    go = goes.with_a_die(draw, draw.one_of([6, 6, 8, 10]))
    need(go.fit > 1)
    rolls, chance = go.out_of * draw.one_of([3, 4, 5, 6, 10, 20]), go.event.chance
    prompt = tr(
        "A fair die numbered 1 to {sides} is rolled {n} times. How many times would you expect to"
        " get {event}?",
        sides=go.out_of,
        n=rolls,
        event=go.name,
    )
    one_face = tr(
        "{n} ÷ {sides} is how often to expect one face. How many faces fit?",
        n=rolls,
        sides=go.out_of,
    )
    mistakes = [
        (rolls // go.out_of, EQUALLY.reply(one_face)),
        chance_only(chance, rolls),
        opposite(chance, rolls),
    ]
    return asking.number(prompt, chance * rolls, mistakes, HINT, worked_out(go.event, rolls))


def table_of_a_bag(draw: Draw) -> Question:
    held = draw.between(6, 12)
    bag, draws = goes.colours(draw, 3, held), held * draw.one_of([2, 3, 4, 5, 6, 10])
    need(draws % 3 == 0, len(set(bag.values())) == 3)
    drawn = Space.draw(bag)[0]
    counts = {colour: whole_count((drawn == colour).chance, draws) for colour in bag}
    first, *others = bag
    header = [COLOUR, tr("In the bag"), EXPECTED]
    rows: list[list[object]] = [[colour, bag[colour], counts[colour]] for colour in bag]
    blanks = [
        [
            one,
            bag[one],
            Blank(counts[one], mistakes=asking.apart(counts[one], [equally(draws, 3)])),
        ]
        for one in others
    ]
    prompt = tr(
        "A bag holds {held} counters. One is taken at random and put back, {n} times in all."
        " Complete the table to show how often to expect each colour.",
        held=held,
        n=draws,
    )
    steps = (
        product([ratio(bag[one], held), number(draws)]).step(
            tr("For “{colour}”, multiply its probability by the number of draws.", colour=one)
        )
        for one in others
    )
    return Complete(
        prompt,
        Table(header, [rows[0], *blanks]),
        hint=tr(
            "The first row is {share} of {n}. Do the same for the others.",
            share=f"{bag[first]}/{held}",
            n=draws,
        ),
        worked=asking.in_steps(HOW_MANY, *steps, diagram=Table(header, rows)),
    )


SETTINGS = (fair_spinner, fair_die, table_of_a_bag)
