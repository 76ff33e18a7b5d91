"""A tree with its chances on its branches, and the bag that each stage draws from.

A frequency tree has its names on its branches, and its counts in ovals where the names would be.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from oddice.base.markup import Child, h, join
from oddice.base.messages import tr
from oddice.chance.diagrams import Box, Branch, Tree
from oddice.chance.lab.faces import COLOURS
from oddice.drawing import canvas, things
from oddice.drawing.blocks import Block, beside, card, from_corner, stacked, words
from oddice.drawing.labels import LIT, PLAIN, box, label, tick
from oddice.drawing.spots import spot

_MOST_COUNTERS = 12


class _Node(NamedTuple):
    weight: Block
    name: Block
    bag: Block
    end: Block
    then: Sequence["_Node"]
    is_lit: bool
    leads_to_lit: bool
    above: float
    below: float
    """How far it reaches from the height of its name, with all that follows it."""


def tree(diagram: Tree, to_tap: bool = False) -> Block:
    """One that is `to_tap` has a box to tick at the end of each path."""
    has_counts = diagram.total != ""
    root = _node(
        Branch("", then=diagram.branches, bag=diagram.bag), has_counts, count(1) if to_tap else None
    )
    if has_counts:
        total = _count(diagram.total)
        oval = _oval(total.width + 18, total.height + 10, total.shapes, **PLAIN)
        root = root._replace(bag=oval)
    is_whole = diagram.grown is None
    stages = list(_stages(root.then))
    titles = [words(title, 14, 120, colour=canvas.MUTED) for title in diagram.titles]
    titles += [Block()] * len(stages)
    weights = [max(node.weight.width for node in stage) + 16 for stage in stages]
    names = [max(max(node.name.width + 18, 40) for node in stage) for stage in stages]
    # A tree of many stages, or with boxes, has tight forks, to fit a phone.
    fork = 28 if _has_boxes(diagram.branches) else max(96 / max(len(stages), 1.5), 26)
    starts = [root.bag.width + (0 if has_counts else 6)]
    for stage, weight, name, title in zip(stages, weights, names, titles, strict=False):
        overhang = max(0, *((node.bag.width - name) / 2 for node in stage))
        starts.append(starts[-1] + max(fork + weight + name + overhang, title.width + 8))

    def drawn(node: _Node, depth: int, x: float, y: float) -> Iterator[Child]:
        """What follows a node, whose name ends at x, y."""
        if not is_whole and (depth == diagram.grown or not node.then):
            return
        if not node.then:
            yield node.end.at(starts[-1] + 10 + node.end.width / 2, y)
            if node.end.width and starts[-1] - x > 30:
                course = f"M{x + 8:.1f} {y:.1f}H{starts[-1]:.1f}"
                yield canvas.line(course, canvas.MUTED, 1.5, stroke_dasharray="0 6")
            return
        start, weight, name = starts[depth], weights[depth], names[depth]
        flat = start + fork
        places = zip(node.then, _heights(node.then), strict=True)
        # The heavy lines go on top.
        for child, offset in sorted(places, key=lambda place: place[0].leads_to_lit):
            to_y, middle, bend = y + offset, flat + weight + name / 2, start + fork / 2
            course = (
                f"M{x:.1f} {y:.1f}H{start:.1f}"
                f"C{bend:.1f} {y:.1f} {bend:.1f} {to_y:.1f} {flat:.1f} {to_y:.1f}H{middle:.1f}"
            )
            pen = (canvas.INK, 3.5) if child.leads_to_lit and is_whole else ("#8a8270", 1.5)
            yield canvas.line(course, *pen)
            if child.weight.width:
                gap = card(child.weight.width + 6, 8, child.weight.shapes, fill=canvas.PAPER, rx=0)
                yield gap.at(flat + weight / 2 - 3, to_y)
            height = child.name.height + 10
            yield from drawn(child, depth + 1, middle + name / 2, to_y)
            look = LIT if child.is_lit and is_whole else PLAIN
            shape = _oval if has_counts else card
            yield shape(name, height, child.name.shapes, **look).at(middle, to_y)
            yield child.bag.at(middle, to_y + (height + child.bag.height) / 2 + 5)

    heading = max((title.height + 6 for title in titles if title.height), default=0)
    above, below = (max(reach, root.bag.height / 2) for reach in (root.above, root.below))
    y = heading + above
    ends = max((node.end.width for stage in stages for node in stage), default=0)
    return from_corner(
        starts[-1] + (ends and ends + 10),
        y + below,
        (
            title.at(stop - max(name, title.width) / 2, heading / 2 - 3)
            for title, stop, name in zip(titles, starts[1:], names, strict=False)
        ),
        root.bag.at(root.bag.width / 2, y),
        drawn(root, 0, starts[0], y),
        not has_counts and h("circle", cx=starts[0], cy=y, r=4, fill=canvas.INK),
    )


def _has_boxes(branches: Sequence[Branch]) -> bool:
    return any(
        isinstance(one.weight, Box) or isinstance(one.end, Box) or _has_boxes(one.then)
        for one in branches
    )


def _count(number: object) -> Block:
    """With the room that an oval needs round it. A box covers its oval."""
    if isinstance(number, Box):
        oval = box(number, is_oval=True)
        return Block(oval.width - 18, oval.height - 10, oval.shapes)
    inside = label(number, 17, 120)
    return Block(max(inside.width + 10, 40), max(inside.height + 4, 26), inside.shapes)


def _oval(width: float, height: float, inside: Child, /, **look: object) -> Block:
    return card(width, height, inside, **look, rx=height / 2)


def _tick_box(place: int, is_lit: bool) -> Block:
    square = card(
        30, 30, is_lit and tick(20).shapes, **(LIT if is_lit else PLAIN | {"stroke": canvas.INK})
    )
    # A tap on the path's last name counts too.
    return Block(30, 48, join(square.shapes, spot(place, 120, 56, x=-40)))


def _node(branch: Branch, has_counts: bool, places: Iterator[int] | None) -> _Node:
    then = [_node(child, has_counts, places) for child in branch.then]
    weight, name = label(branch.weight, 17, 120), label(branch.name, 16, 104)
    if has_counts:
        weight, name = name, _count(branch.weight)
    end = beside([tick(15) if branch.lit else Block(15), label(branch.end, 17, 170, branch.lit)], 6)
    if then or not (branch.lit or branch.end != ""):
        end = Block()
    if places and not then:
        end = beside([_tick_box(next(places), branch.lit), label(branch.end, 17, 170)], 8)
    bag = _bag(branch.bag)
    above = below = max(weight.height, name.height + 10, end.height) / 2 + 6
    if bag.height and branch.name:
        below = max(below, name.height / 2 + bag.height + 18)
    if then:
        heights = _heights(then)
        above = max(above, then[0].above - heights[0])
        below = max(below, then[-1].below + heights[-1])
    leads_to_lit = branch.lit or any(child.leads_to_lit for child in then)
    return _Node(weight, name, bag, end, then, branch.lit, leads_to_lit, above, below)


def _heights(siblings: Sequence[_Node]) -> list[float]:
    """From their parent, which is halfway between the first and the last."""
    heights, y = [], -siblings[0].above
    for node in siblings:
        heights.append(y + node.above)
        y += node.above + node.below
    return [height - heights[-1] / 2 for height in heights]


def _stages(nodes: Sequence[_Node]) -> Iterator[Sequence[_Node]]:
    while nodes:
        yield nodes
        nodes = [child for node in nodes for child in node.then]


def contents(bag: Mapping[str, int]) -> list[str]:
    # Translators: what a bag holds, as in "red: 4".
    return [tr("{kind}: {n}", kind=kind, n=n) for kind, n in bag.items()]


def _bag(bag: Mapping[str, int]) -> Block:
    """Its counters, or how many there are if they can't be told apart at a glance."""
    if not bag:
        return Block()
    total = sum(bag.values())
    if total <= _MOST_COUNTERS and set(bag) <= set(COLOURS):
        counters = [
            Block(13, 13, things.placed(0, 0, 14, things.counter(kind)))
            for kind, n in bag.items()
            for _ in range(n)
        ]
        rows = [beside(counters[at : at + 4], 1) for at in range(0, total, 4)]
        inside = stacked(reversed(rows))
    else:
        inside = label(total, 16, 46, bold=True)
    outline = "M-9-21-15-30H15L9-21C42-14 40 29 22 29H-22C-40 29-42-14-9-21Z"
    shapes = join(
        h("path", d=outline, fill=canvas.SAND, stroke=canvas.GOLD_DARK, stroke_width=1.5),
        canvas.line("M-10-21H10", canvas.GOLD_DARK, 3),
        inside.at(0, 7),
    )
    return stacked([Block(72, 62, shapes), *(words(line, 14, 96) for line in contents(bag))])
