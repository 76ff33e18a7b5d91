"""The slips, and what the levels share."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import product as pairs
from typing import NamedTuple

from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.chance.diagrams import Grid
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.quantities import Quantity
from oddice.chance.spaces.space import Space
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking
from oddice.course.making.asking import Exact, Mistakes, Worked
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import ask_getting
from oddice.course.making.skill import Slip
from oddice.course.questions import Question

SCORES = Slip("scores-equally-likely", tr("Took the scores as equally likely"))
RULE = Slip("wrong-rule", tr("Filled in a cell by another rule"))
EDGE = Slip("boundary", tr("Put the boundary on the wrong side"))
MISSED = Slip("missed-cells", tr("Missed some of the cells"))
EXTRA = Slip("extra-cells", tr("Counted cells that don’t belong"))
SLIPS = (SCORES, RULE, EDGE, MISSED, EXTRA)

Cell = tuple[int, int]
DIE = range(1, 7)
_SPINNERS, _DICE = (tr("Spinner A"), tr("Spinner B")), (tr("First die"), tr("Second die"))
COUNT_CELLS = tr("Each cell of the grid is equally likely. Count the cells that fit.")
DRAW_IT = tr("Draw a grid that has a cell for each pair of results.")
_COMPLETE = tr("Complete the grid of scores, and then use it.")
_PRIMES = 2, 3, 5, 7, 11, 13, 17, 19
ODICEY = tr("In Odicey you roll two fair dice, and try to complete a line with them.")


class _Rule(NamedTuple):
    words: str
    score: Callable[[Space], Quantity]


SUM = _Rule(tr("The score is the sum of the two numbers."), lambda s: s[0] + s[1])
_PRODUCT = _Rule(tr("The score is the product of the two numbers."), lambda s: s[0] * s[1])
DIFFERENCE = _Rule(
    tr("The score is the larger number minus the smaller, or 0 if they are equal."),
    lambda s: abs(s[0] - s[1]),
)
INVERTED = _Rule(
    tr("The score is the sum of the faces that neither die shows."), lambda s: s.inverted()
)
RULES = SUM, _PRODUCT, DIFFERENCE


@dataclass(frozen=True)
class Game:
    """`has_one_pile` where both parts are cards from one set."""

    rows: Sequence[int]
    columns: Sequence[int]
    rule: _Rule = SUM
    opening: str = ""
    titles: tuple[str, str] = _SPINNERS
    of_dice: tuple[bool, bool] = (False, False)
    has_one_pile: bool = False

    @cached_property
    def space(self) -> Space:
        return Space.draw(self.rows, 2) if self.has_one_pile else Space(self.rows, self.columns)

    @cached_property
    def score(self) -> Quantity:
        return self.rule.score(self.space).named(tr("the score"))

    @cached_property
    def scores(self) -> dict[Cell, int]:
        return self.values(self.score)

    @property
    def story(self) -> str:
        return sentences(self.opening, self.rule.words)

    def values(self, what: Quantity | Event) -> dict[Cell, int]:
        every = pairs(range(len(self.rows)), range(len(self.columns)))
        cells = [(row, column) for row, column in every if row != column or not self.has_one_pile]
        outcomes = [(self.rows[row], self.columns[column]) for row, column in cells]
        return dict(zip(cells, what.term.values(outcomes), strict=True))

    def cells(self, event: Event) -> frozenset[Cell]:
        return frozenset(cell for cell, fits in self.values(event).items() if fits)

    def grid(self, lit: Iterable[Cell] = (), *, has_scores: bool = True) -> Grid:
        twice = frozenset((n, n) for n in range(len(self.rows)) if self.has_one_pile)
        labels = self.scores if has_scores else {}
        return Grid(
            self.rows, self.columns, frozenset(lit), labels, twice, self.titles, self.of_dice
        )

    def worked(self, event: Event, *, has_scores: bool = True) -> Worked:
        def grid() -> Grid:
            return self.grid(self.cells(event), has_scores=has_scores)

        return lambda: replace(event.working("grid"), diagram=grid())


class _Wanted(NamedTuple):
    """`blurred` takes in the boundary too, where there is one."""

    name: str
    event: Event
    blurred: Event | None = None
    edge: int = 0


def some_numbers(draw: Draw, count: int, most: int) -> list[int]:
    return sorted(draw.some(count, range(1, most + 1)))


def spinners(draw: Draw, down: int, along: int, most: int, rule: _Rule) -> Game:
    rows, columns = some_numbers(draw, down, most), some_numbers(draw, along, most)
    opening = tr(
        "Fair spinner A has the numbers {a}. Fair spinner B has the numbers {b}. Each is spun"
        " once.",
        a=listed(rows),
        b=listed(columns),
    )
    return Game(rows, columns, rule, opening)


def two_dice(rule: _Rule = SUM, opening: str = "") -> Game:
    return Game(DIE, DIE, rule, opening, _DICE, (True, True))


def draw_wanted(draw: Draw, game: Game, kinds: int = 3) -> _Wanted:
    """Up to 5 `kinds`, the plainest first."""
    score, n = game.score, draw.one_of(sorted(set(game.scores.values()))[1:-1])
    wanted = draw.one_of(
        [
            _Wanted(tr("a score of {n}", n=n), score == n),
            _Wanted(tr("a score of more than {n}", n=n), score > n, score >= n, n),
            _Wanted(tr("a score of less than {n}", n=n), score < n, score <= n, n),
            _Wanted(tr("an odd score"), score % 2 == 1),
            _Wanted(tr("a score that is a prime number"), score.isin(_PRIMES)),
        ][:kinds]
    )
    need(1 < len(game.cells(wanted.event)) < len(game.scores))
    return wanted._replace(event=wanted.event.named(wanted.name))


def at_the_edge(edge: int) -> str:
    return EDGE.reply(tr("A score of exactly {n} does not count.", n=edge))


def typical_mistakes(game: Game, wanted: _Wanted) -> list[tuple[Exact, str]]:
    every = set(game.scores.values())
    fit = {game.scores[cell] for cell in game.cells(wanted.event)}
    reply = tr(
        "There are {n} different scores, but they are not equally likely. Count cells.",
        n=len(every),
    )
    mistakes: list[tuple[Exact, str]] = [(Fraction(len(fit), len(every)), SCORES.reply(reply))]
    if wanted.blurred is not None:
        mistakes.append((wanted.blurred.chance, at_the_edge(wanted.edge)))
    return mistakes


def _cell_mistakes(game: Game, cell: Cell) -> Mistakes:
    a, b = game.rows[cell[0]], game.columns[cell[1]]
    if game.rule is INVERTED and a == b:
        return [(21 - a - b, RULE.reply(tr("Only one face shows, so take away {n} once.", n=a)))]
    value, sign = (a * b, "×") if game.rule is SUM else (a + b, "+")
    reply = tr("That is {sum}. Read again how the score is made.", sum=f"{a} {sign} {b}")
    return [] if value == game.scores[cell] else [(value, RULE.reply(reply))]


def completing(game: Game, gaps: Iterable[Cell], wanted: _Wanted) -> Question:
    blanks = {c: Blank(game.scores[c], mistakes=dict(_cell_mistakes(game, c))) for c in gaps}
    chance = wanted.event.chance
    last = Blank(
        chance,
        mistakes=asking.apart(chance, typical_mistakes(game, wanted)),
        written=f"{len(game.cells(wanted.event))}/{len(game.scores)}",
    )
    return Complete(
        sentences(game.story, _COMPLETE),
        game.grid()._replace(labels={**game.scores, **blanks}),
        then={ask_getting(wanted.name): last},
        hint=sentences(tr("A cell’s score comes from its row and its column."), COUNT_CELLS),
        worked=game.worked(wanted.event),
    )
