"""Small grids that are given, whole or in part."""

from collections.abc import Iterable

from oddice.base.messages import sentences, tr
from oddice.chance.diagrams import Grid
from oddice.chance.workings.sums import number
from oddice.course.making import asking, pictures
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import ask_getting
from oddice.course.questions import Question
from oddice.course.skills.grid.common import (
    COUNT_CELLS,
    DIE,
    MISSED,
    ODICEY,
    RULES,
    SUM,
    at_the_edge,
    completing,
    draw_wanted,
    spinners,
    two_dice,
    typical_mistakes,
)
from oddice.course.tapping import Select


def small_grid(draw: Draw) -> Question:
    game = spinners(draw, 3, draw.between(3, 4), 6, draw.one_of(RULES[:2]))
    return completing(game, draw.some(4, game.scores), draw_wanted(draw, game))


def tap_the_cells(draw: Draw) -> Question:
    game = spinners(draw, 3, 4, 6, SUM)
    wanted = draw_wanted(draw, game)
    lit = game.cells(wanted.event)
    need(len(lit) <= 6)
    if wanted.blurred is None:
        more = MISSED.reply(tr("More than one cell gives {event}.", event=wanted.name))
        wrong = [(game.grid([cell]), more) for cell in sorted(lit)]
    else:
        wrong = [(game.grid(game.cells(wanted.blurred)), at_the_edge(wanted.edge))]
    prompt = sentences(game.story, tr("Mark every cell that gives {event}.", event=wanted.name))
    return _tapping(prompt, game.grid(lit), wrong, wanted.name)


def _tapping(prompt: str, grid: Grid, wrong: Iterable[tuple[Grid, str]], name: str) -> Question:
    step = number(len(grid.lit)).step(tr("Count the outcomes that fit “{event}”.", event=name))
    worked = asking.in_steps(tr("Which cells fit?"), step, diagram=grid)
    hint = tr("Go along each row in turn, and check every cell.")
    return Select(prompt, grid, wrong=tuple(wrong), hint=hint, worked=worked)


def read_a_grid(draw: Draw) -> Question:
    game = spinners(draw, draw.between(3, 4), 4, 6, draw.one_of(RULES))
    wanted = draw_wanted(draw, game)
    return asking.chance(
        sentences(game.story, ask_getting(wanted.name)),
        wanted.event,
        typical_mistakes(game, wanted),
        COUNT_CELLS,
        worked=game.worked(wanted.event),
        picture=pictures.diagram(game.grid()),
    )


def odicey_cells(draw: Draw) -> Question:
    game, (a, b) = two_dice(), draw.some(2, DIE)
    first, second = game.space
    if draw.between(0, 3):
        need(a < b)
        rule = tr(
            "A line has two gaps, and you win if one die shows {a} and the other {b}.", a=a, b=b
        )
        wins = ((first == a) & (second == b)) | ((first == b) & (second == a))
    else:
        rule = tr("A line has one gap, and you win if at least one die shows {a}.", a=a)
        wins = (first == a) | (second == a)
    either = MISSED.reply(tr("The {n} can be on the first die or on the second.", n=a))
    wrong = [
        (game.grid(game.cells(wins & (die == a)), has_scores=False), either) for die in game.space
    ]
    prompt = sentences(ODICEY, rule, tr("Mark every roll that wins."))
    return _tapping(prompt, game.grid(game.cells(wins), has_scores=False), wrong, tr("a win"))


SETTINGS = (small_grid, tap_the_cells, read_a_grid, odicey_cells)
