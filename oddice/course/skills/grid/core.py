"""Larger grids, and grids that the student draws."""

from oddice.base.messages import figures, sentences, tr
from oddice.base.words import listed
from oddice.chance.workings.sums import number
from oddice.course.making import asking
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import ask_getting
from oddice.course.questions import Question
from oddice.course.skills.grid.common import (
    DIE,
    DIFFERENCE,
    DRAW_IT,
    INVERTED,
    MISSED,
    RULES,
    SCORES,
    SUM,
    Game,
    completing,
    draw_wanted,
    some_numbers,
    spinners,
    two_dice,
    typical_mistakes,
)


def _spinner_and_die(draw: Draw) -> Game:
    rows = some_numbers(draw, draw.between(3, 4), 8)
    opening = tr(
        "A fair spinner has the numbers {a}. It is spun once, and a fair six-sided die is rolled.",
        a=listed(rows),
    )
    return Game(rows, DIE, draw.one_of(RULES), opening, (tr("Spinner"), tr("Die")), (False, True))


def larger_grid(draw: Draw) -> Question:
    game = _spinner_and_die(draw)
    return completing(game, draw.some(4, game.scores), draw_wanted(draw, game, 5))


def own_grid(draw: Draw) -> Question:
    game = spinners(draw, draw.between(3, 4), draw.between(4, 5), 9, draw.one_of(RULES))
    wanted = draw_wanted(draw, game, 5)
    prompt, worked = sentences(game.story, ask_getting(wanted.name)), game.worked(wanted.event)
    mistakes = typical_mistakes(game, wanted)
    return asking.chance(prompt, wanted.event, mistakes, DRAW_IT, worked=worked, sketch=True)


def likeliest_score(draw: Draw) -> Question:
    game = spinners(draw, 4, 4, 7, draw.one_of([SUM, DIFFERENCE]))
    ways = game.score.distribution.ways
    best, second, *rest = sorted(ways, key=lambda score: -ways[score])
    need(ways[best] > ways[second])
    even = tr("The 16 cells are equally likely, but some scores fill more cells than others.")
    wrong = [(tr("All the scores are equally likely"), SCORES.reply(even))]
    for score in (second, draw.one_of(rest)):
        fewer = tr("Another score fills more cells than {n} does.", n=score)
        wrong.append((figures(str(score)), MISSED.reply(fewer)))
    prompt = sentences(game.story, tr("Which score is the most likely?"))
    lit = game.cells(game.score == best)
    worked = asking.in_steps(
        tr("Which score is the most likely?"),
        number(len(lit)).step(tr("Fill in the grid, and count the cells of the commonest score.")),
        number(best).step(tr("No other score fills as many, so this is the most likely.")),
        diagram=game.grid(lit),
    )
    return asking.choice(draw, prompt, figures(str(best)), wrong, DRAW_IT, worked, sketch=True)


def inverted_grid(draw: Draw) -> Question:
    game = two_dice(INVERTED, tr("Inverted Dice is played here with two fair six-sided dice."))
    double = draw.between(0, 5)
    gaps = [(double, double), *draw.some(3, [cell for cell in game.scores if cell[0] != cell[1]])]
    return completing(game, gaps, draw_wanted(draw, game))


SETTINGS = (larger_grid, own_grid, likeliest_score, inverted_grid)
