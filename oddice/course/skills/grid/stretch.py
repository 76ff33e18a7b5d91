"""Cells that can't happen, and backwards from a chance."""

from fractions import Fraction
from itertools import product as pairs

from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.chance.trials.words import any_of
from oddice.chance.workings.sums import minus, number, product
from oddice.course.making import asking, pictures
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import ask_getting
from oddice.course.questions import Question
from oddice.course.skills.grid.common import (
    DRAW_IT,
    EXTRA,
    MISSED,
    ODICEY,
    RULES,
    SCORES,
    SUM,
    Game,
    at_the_edge,
    draw_wanted,
    some_numbers,
    spinners,
    two_dice,
    typical_mistakes,
)


def two_cards(draw: Draw) -> Question:
    cards = some_numbers(draw, draw.between(4, 5), 9)
    opening = tr("Two of these cards are taken at random. The first is not put back.")
    titles = tr("First card"), tr("Second card")
    game = Game(cards, cards, draw.one_of(RULES[:2]), opening, titles, has_one_pile=True)
    wanted = draw_wanted(draw, game, 5)
    fits = wanted.event.term.values(list(pairs(cards, cards)))
    reply = tr("No card can be taken twice, so {n} of the cells can’t happen.", n=len(cards))
    mistakes = [
        (Fraction(sum(fits), len(fits)), EXTRA.reply(reply)),
        *typical_mistakes(game, wanted)[1:],
    ]
    return asking.chance(
        sentences(game.story, ask_getting(wanted.name)),
        wanted.event,
        mistakes,
        sentences(DRAW_IT, tr("Can every cell happen?")),
        worked=game.worked(wanted.event),
        picture=pictures.cards(cards),
        sketch=True,
    )


def hidden_number(draw: Draw) -> Question:
    start, (hidden, *known) = draw.between(1, 5), draw.some(draw.between(3, 4), range(1, 10))
    game = Game(range(start, start + 4), [*sorted(known), hidden])
    # Some of its cells fit and some don't, so no other number gives the same chance.
    edge = hidden + draw.one_of(game.rows[:-1])
    event = game.score > edge
    lit = game.cells(event)
    own = sum(column == len(known) for _, column in lit)
    prompt = sentences(
        tr(
            "Fair spinner A has the numbers {a}. Fair spinner B has {b} and one more whole number,"
            " which is hidden. Each is spun once.",
            a=listed(game.rows),
            b=", ".join(map(str, sorted(known))),
        ),
        SUM.words,
        tr(
            "The probability of a score of more than {n} is {p}. What is the hidden number?",
            n=edge,
            p=event.chance,
        ),
    )
    cells = tr("That is how many cells of the hidden column fit. Which number does that?")
    mistakes = [(hidden - 1, at_the_edge(edge)), (own, MISSED.reply(cells))]
    last_out = game.rows[-own - 1]
    worked = asking.in_steps(
        tr("What is the hidden number?"),
        product([number(event.chance), number(len(game.scores))]).step(
            tr("Multiply the probability by the number of cells, to find how many fit.")
        ),
        minus(number(len(lit)), number(len(lit) - own)).step(
            tr("Take away those in the known columns. The rest are in the hidden one.")
        ),
        minus(number(edge), number(last_out)).step(
            tr(
                "So {next} fits with the hidden number, but {last} does not: it makes exactly {n}.",
                next=last_out + 1,
                last=last_out,
                n=edge,
            )
        ),
        diagram=game.grid(lit),
    )
    hint = tr("Draw the grid with one empty column. How many of all its cells must fit?")
    return asking.number(prompt, hidden, mistakes, hint, worked, sketch=True)


def higher_wins(draw: Draw) -> Question:
    game = spinners(draw, draw.between(3, 4), draw.between(4, 5), 9, SUM)
    a, b = game.space
    wins, settled = (a > b).named(tr("A wins")), (a != b).named(tr("the numbers differ"))
    lit, ties = game.cells(wins), game.cells(~settled)
    need(lit, ties, game.cells(a < b))
    ask = tr(
        "The higher number wins. If the numbers are equal, both are spun again until they differ."
        " What is the probability that A wins?"
    )
    again = tr("Equal numbers are spun again, so not all {n} cells count.", n=len(game.scores))
    even = tr("There are two possible winners, but they are not equally likely. Count cells.")
    mistakes = [(wins.chance, EXTRA.reply(again)), (Fraction(1, 2), SCORES.reply(even))]
    grid = game.grid(lit, has_scores=False)._replace(ruled_out=ties)
    return asking.chance(
        sentences(game.opening, ask),
        wins,
        mistakes,
        sentences(DRAW_IT, tr("Which cells end the game?")),
        given=settled,
        worked=asking.working(wins, "grid", settled, diagram=grid),
        sketch=True,
    )


def odicey_two_ways(draw: Draw) -> Question:
    game, singles, (a, b) = (
        two_dice(),
        some_numbers(draw, draw.between(1, 3), 6),
        some_numbers(draw, 2, 6),
    )
    space = game.space
    one, both = space.count(singles) >= 1, (space.count(a) == 1) & (space.count(b) == 1)
    wins = (one | both).named(tr("a win"))
    rule = tr(
        "You win if at least one die shows {faces}. You also win if one die shows {a} and the other"
        " {b}. What is the probability that this roll wins?",
        faces=any_of(singles),
        a=a,
        b=b,
    )
    twice = EXTRA.reply(
        tr("You counted some rolls twice. Mark the winning cells, and count each once.")
    )
    if (one & both).chance:
        mistakes = [(one.chance + both.chance, twice)]
    else:
        either = MISSED.reply(tr("The {n} can be on the first die or on the second.", n=a))
        mistakes = [(one.chance + both.chance / 2, either)]
    if len(singles) < 3:
        mistakes.append((Fraction(2 * len(singles), 6) + both.chance, twice))
    worked = game.worked(wins, has_scores=False)
    return asking.chance(
        sentences(ODICEY, rule), wins, mistakes, DRAW_IT, worked=worked, sketch=True
    )


SETTINGS = (two_cards, hidden_number, higher_wins, odicey_two_ways)
