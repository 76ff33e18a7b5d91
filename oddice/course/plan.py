"""What goes with a lesson's notebook: its questions, its teacher's notes and its worksheet."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from oddice.base.markup import Child, Html, Redrawn, h, table
from oddice.base.messages import tr
from oddice.chance.diagrams import Diagram, Grid
from oddice.chance.dice import FACES
from oddice.course.pools import ROLLS, Pool
from oddice.course.questions import OneOf, Question
from oddice.course.shown import printed_figure
from oddice.drawing.diagrams import draw
from oddice.drawing.prose import inline, prose
from oddice.inverted.card import Card
from oddice.inverted.rules import BOXES

THE_RULE = tr("""
    In Inverted Dice you add the faces that you **can’t see**. The dice [2 3 5 5 6] leave out
    [missing 1 4], so their **result** is 1 + 4 = 5.
""")


class Timing(NamedTuple):
    minutes: int
    words: str
    core: bool = True


class Activity(NamedTuple):
    """A worksheet task with real dice. `expect` is for the key, and so is the `solved` space."""

    task: str
    space: Html
    expect: str
    solved: Diagram | None = None


@dataclass(frozen=True, kw_only=True)
class Plan:
    title: str
    ages: str
    topic: str
    standards: str
    skills: Sequence[str] = ()
    """The ids of those whose practice follows it, the main one first."""
    aim: str
    prior: str
    materials: str
    timings: Sequence[Timing]
    projector: str = ""
    """How to teach it with no student devices. Words in “quotes” name a step or a control."""
    pooled: str = ""
    """What to project of the class's data in a room. Words in “quotes” name a picture."""
    sampled: Sequence[str] = ()
    """The steps whose parts send a room their `sample`."""
    pools: Sequence[Pool] = ROLLS
    """The pictures that the projector makes of those."""
    ask: Sequence[str]
    wrong: Mapping[str, str]
    easier: str
    harder: str
    """A link in the notes may lead from the home page, as in `[lesson 9](lessons/9)`."""
    check: Sequence[Question | OneOf]
    reminder: str = THE_RULE
    idea: str = ""
    """What the worksheet needs defined."""
    worksheet: Sequence[Activity | Question]


def on_worksheet(item: Question | Activity) -> Child:
    if isinstance(item, Activity):
        return [prose(item.task), item.space]
    return [item.printed(), item.printed_space()]


def in_key(item: Question | Activity) -> Child:
    if isinstance(item, Activity):
        solved = item.solved and printed_figure(draw(item.solved))
        expect = h("p", h("strong", tr("Expect:"), " "), inline(item.expect))
        return h("div", prose(item.task), expect, solved, class_="od-in-key")
    return h("div", item.printed(), item.printed_key(), class_="od-in-key")


def ending(*open_boxes: int, crossed: Iterable[int] = ()) -> Card:
    """A card late in a game: all is scored but for these open and crossed-out boxes."""
    lost = set(crossed)
    return Card(set(BOXES) - set(open_boxes) - lost, lost)


def dice(faces: Iterable[int]) -> str:
    """Dice as the lessons' markup writes them."""
    return f"[{' '.join(map(str, faces))}]"


def blanks(header: Sequence[Child], rows: Iterable[Child]) -> Html:
    """A table to fill in, with the first cell of each row given."""
    cells = [[first, *[""] * (len(header) - 1)] for first in rows]
    return Redrawn(lambda: table(header, cells, tr("To fill in"), "od-blanks"))


def two_dice_grid(
    label: Callable[[int, int], object] | None = None,
    lit: Callable[[int, int], bool] | None = None,
) -> Grid:
    """The 36 rolls. `label` and `lit` are given the first die and the second."""
    rolls = {(a - 1, b - 1): (a, b) for a in FACES for b in FACES}
    return Grid(
        FACES,
        FACES,
        frozenset(cell for cell, roll in rolls.items() if lit and lit(*roll)),
        {cell: label(*roll) for cell, roll in rolls.items() if label},
        titles=(tr("the first die"), tr("the second die")),
        of_dice=(True, True),
    )


def blank_grid() -> Html:
    """The 36 rolls of two dice, to fill in."""
    grid = two_dice_grid()._replace(to_fill_in=True)
    return Redrawn(lambda: h("div", draw(grid), class_="od-blank-grid"))
