"""Pictures for counting: a list, a grid, a tree, a Venn diagram and a table."""

from collections.abc import Sequence
from itertools import accumulate, product
from math import sqrt

from oddice.base.markup import Child, Html, h, join
from oddice.base.messages import tr
from oddice.chance.diagrams import Box, Diagram, Grid, Listing, Table, Tree, Venn
from oddice.drawing import canvas
from oddice.drawing.blocks import Block, beside, card, from_corner, stacked, words
from oddice.drawing.diagram_words import described
from oddice.drawing.labels import BOX_WIDTH, LIT, box, cell, die_block, label, tick
from oddice.drawing.spots import spot
from oddice.drawing.trees import tree

_WIDE = 430
"""A picture that is no wider can be read on a phone."""
_MARGIN = 8


def draw(diagram: Diagram, description: str = "", to_tap: bool = False) -> Html:
    """An SVG that needs no stylesheet. Without a `description`, it gets its own.

    In one that is `to_tap`, all that can be lit has room for a finger, and a spot by its place.
    """
    return laid_out(diagram, to_tap).picture(description or described(diagram), _MARGIN)


def laid_out(diagram: Diagram, to_tap: bool = False) -> Block:
    """To go in a larger picture."""
    match diagram:
        case Listing():
            return _listing(diagram, to_tap)
        case Grid():
            return _grid(diagram, to_tap)[0]
        case Tree():
            return tree(diagram, to_tap)
        case Venn():
            return _venn(diagram, to_tap)
        case Table():
            return _table(diagram)


def cells_inset(grid: Grid) -> str:
    """Where the cells lie in a grid's picture, as CSS, for buttons to be laid over them."""
    whole, left, top = _grid(grid)
    width, height = whole.width + 2 * _MARGIN, whole.height + 2 * _MARGIN
    sides = (top + _MARGIN) / height, _MARGIN / width, _MARGIN / height, (left + _MARGIN) / width
    return "inset:" + " ".join(f"{side:.2%}" for side in sides)


def _faces(faces: Sequence[object], of_dice: bool, size: float, room: float) -> list[Block]:
    """A die with more than six sides has numerals on all of them."""
    numerals = any(isinstance(face, int) and not 1 <= face <= 6 for face in faces)
    return [
        die_block(face, size, numerals)
        if of_dice and isinstance(face, int)
        else label(face, 16, room, bold=True)
        for face in faces
    ]


def _listing(listing: Listing, to_tap: bool) -> Block:
    shown = list(dict.fromkeys(face for outcome in listing.outcomes for face in outcome))
    faces = dict(zip(shown, _faces(shown, listing.of_dice, 34, 130), strict=True))
    if any(len(outcome) > 1 for outcome in listing.outcomes):
        # Each part has a column, down which the eye can run.
        widest = max(face.width for face in faces.values())
        faces = {face: block._replace(width=widest) for face, block in faces.items()}
    rule = Block(3) if listing.of_dice else Block(15, 18, canvas.line("M0-9V9", canvas.MUTED, 1))
    outcomes = [
        beside([one for face in outcome for one in (rule, faces[face])][1:]).fitted(_WIDE - 110)
        for outcome in listing.outcomes
    ]
    notes = dict(enumerate(label(note, 16, 130) for note in listing.notes))
    named = max((outcome.width for outcome in outcomes), default=0)
    noted = max((note.width + 12 for note in notes.values()), default=0)
    height = max((one.height for one in [*outcomes, *notes.values()]), default=0) + 14
    height = max(height, 46) if to_tap else height
    cards = []
    for place, outcome in enumerate(outcomes):
        parts = [
            tick(14) if place in listing.lit else Block(14),
            outcome._replace(width=named + 12),
            notes.get(place, Block())._replace(width=noted),
        ]
        marks = place in listing.lit, place in listing.ruled_out
        inside = join(beside(parts).shapes, to_tap and spot(place + 1, named + noted + 40, height))
        cards.append(cell(named + noted + 40, height, inside, *marks))
    most = max(int((_WIDE - 90 if to_tap else _WIDE) // (named + noted + 46)), 1)
    # Full rows show the pattern in the outcomes.
    across = next((n for n in range(most, most // 2, -1) if len(cards) % n == 0), most)
    rows = (beside(cards[at : at + across], 6) for at in range(0, len(cards), across))
    return stacked(rows, 6, flush_left=True)


def _grid(grid: Grid, to_tap: bool = False) -> tuple[Block, float, float]:
    """With how far from the left and the top its cells begin."""
    most = max(len(grid.rows), len(grid.columns))
    side, size = (52, 16) if most <= 8 else (36, 15) if most <= 12 else (27, 14)
    # Dice any smaller would be harder to read than their numbers.
    rows, columns = (
        _faces(faces, of_dice and most <= 12, min(side - 4, 36), 104)
        for faces, of_dice in zip((grid.rows, grid.columns), grid.of_dice, strict=True)
    )
    room = max(side, min(_WIDE / max(len(columns), 1) - 12, 110))
    if any(column.width > 1.25 * room for column in columns):
        columns = [column.turned() for column in columns]
    columns = [column.fitted(room - 3) for column in columns]
    labels = {
        place: label(text, size, 110, bold=place in grid.lit).fitted(room - 7)
        for place, text in grid.labels.items()
        if not isinstance(text, Box)
    }
    if len(labels) < len(grid.labels):
        side = max(side, 52 if len(columns) > 4 else BOX_WIDTH)
    wide = max(side, *(one.width + 3 for one in columns), *(n.width + 7 for n in labels.values()))
    wide *= 2 if grid.to_fill_in else 1
    tall = max(side, *(one.height + 6 for one in [*rows, *labels.values()]))
    width, height = wide * len(columns), tall * len(rows)
    down, along = (
        words(title, 15, max(length, 160), colour=canvas.MUTED)
        for title, length in zip(grid.titles, (height, width), strict=True)
    )
    left = (down.height and down.height + 6) + max(row.width for row in rows) + 5
    top = (along.height and along.height + 6) + max(column.height for column in columns) + 5
    shapes = [down.turned().at(down.height / 2, top + height / 2)]
    shapes.append(along.at(left + width / 2, along.height / 2))
    for n, row in enumerate(rows):
        shapes.append(row.at(left - 5 - row.width / 2, top + tall * (n + 0.5)))
    for n, column in enumerate(columns):
        shapes.append(column.at(left + wide * (n + 0.5), top - 5 - column.height / 2))
    for place in product(range(len(rows)), range(len(columns))):
        inside = labels.get(place, tick(0.4 * side) if place in grid.lit else Block())
        marked = join(
            inside.shapes, to_tap and spot(place[0] * len(columns) + place[1] + 1, wide, tall)
        )
        drawn = cell(wide - 4, tall - 4, marked, place in grid.lit, place in grid.ruled_out)
        if isinstance(marker := grid.labels.get(place), Box):
            drawn = box(marker, wide - 6, tall - 6)
        shapes.append(drawn.at(left + wide * (place[1] + 0.5), top + tall * (place[0] + 0.5)))
    return from_corner(left + width, top + height, shapes), left, top


def _venn(venn: Venn, to_tap: bool) -> Block:
    names = [label(name, 17, 180, bold=True) for name in (venn.left, venn.right)]
    heading = max(name.height for name in names) + 22
    radius, apart, width, height = 90, 48, 404, heading + 196
    # A box needs more of the corner than a number does.
    height += 22 if isinstance(venn.regions[3], Box) else 0
    middle, y = width / 2, heading + radius
    rise = sqrt(radius**2 - apart**2)

    def region(there: str, back: str) -> str:
        """Two arcs between the points where the circles cross, each with its two flags."""
        arc = f"A{radius} {radius} 0"
        top, bottom = f"{middle} {y - rise:.1f}", f"{middle} {y + rise:.1f}"
        return f"M{top}{arc} {there} {bottom}{arc} {back} {top}Z"

    def fill(place: int) -> str:
        return canvas.GOLD if place in venn.lit else "#ffffff"

    shapes: list[Child] = [
        h("rect", width=width, height=height, rx=10, fill=fill(3), stroke=canvas.MUTED),
        canvas.shape(region("1 0", "0 1"), fill(0)),
        canvas.shape(region("0 0", "0 0"), fill(1)),
        canvas.shape(region("1 1", "0 0"), fill(2)),
    ]
    pens = {"stroke": canvas.INK}, {"stroke": canvas.BLUE, "stroke_dasharray": "10 5"}
    for side, name, pen in zip((-1, 1), names, pens, strict=True):
        x = middle + side * 96
        shapes += [
            h(
                "circle",
                cx=middle + side * apart,
                cy=y,
                r=radius,
                fill="none",
                stroke_width=3,
                **pen,
            ),
            h(
                "path",
                d=f"M{x} {heading - 10}v24",
                stroke_width=2,
                stroke=pen["stroke"],
            ),
            name.at(x, heading - 12 - name.height / 2),
        ]
    centres = (middle - radius, y), (middle, y), (middle + radius, y), (width - 48, height - 32)
    for place, (count, centre) in enumerate(zip(venn.regions, centres, strict=True)):
        number = label(count, 24, 300, bold=True).fitted(70)
        if place in venn.lit:
            number = number if number.width else tick(24)._replace(height=28)
            look = LIT | {"fill": "#ffffff"}
            number = card(max(number.width + 10, 40), number.height + 6, number.shapes, **look)
        shapes += [number.at(*centre), to_tap and spot(place + 1, 64, 60, *centre)]
    if to_tap:
        shapes += [
            spot("around 4", width, height, middle, height / 2),
            spot("around 1", 2 * radius, 2 * radius, middle - apart, y),
            spot("around 3", 2 * radius, 2 * radius, middle + apart, y),
            spot("around 2", 2 * (radius - apart) - 4, 2 * rise - 8, middle, y),
        ]
    whole = from_corner(width, height, shapes)
    if venn.total == "":
        return whole
    total = [words(tr("Total:"), 17, bold=True), label(venn.total, 20, 120, bold=True)]
    return stacked([whole, beside(total, 12)], 10)


def _table(table: Table) -> Block:
    room = max((_WIDE - 130) / max(len(table.header) - 1, 1), 84)
    lines = [[label(name, 15, room, bold=True) for name in table.header]]
    for row, (name, *values) in enumerate(table.rows):
        entries = (
            label(value, 18, 170, bold=(row, column) in table.lit | table.ringed)
            for column, value in enumerate(values, 1)
        )
        lines.append([label(name, 15, 130, bold=True), *entries])
    widths = [max(max(one.width for one in column) + 22, 58) for column in zip(*lines, strict=True)]
    heights = [max(max(one.height for one in line) + 14, 42) for line in lines]
    xs, ys = [0, *accumulate(widths)], [0, *accumulate(heights)]
    rules = [f"M{x:.1f} 0V{ys[-1]:.1f}" for x in xs[1:-1]]
    rules += [f"M0 {y:.1f}H{xs[-1]:.1f}" for y in ys[1:-1]]
    frame = {"width": xs[-1], "height": ys[-1], "rx": 8}
    shapes = [
        h("rect", fill=canvas.SAND, **frame),
        h(
            "rect",
            x=xs[1],
            y=ys[1],
            width=xs[-1] - xs[1],
            height=ys[-1] - ys[1],
            rx=8,
            fill="#ffffff",
        ),
        canvas.line("".join(rules), canvas.LINE, 1),
        canvas.line(f"M0 {ys[1]:.1f}H{xs[-1]:.1f}", canvas.MUTED, 1.5),
        h("rect", fill="none", stroke=canvas.MUTED, **frame),
    ]
    for row, column in product(range(len(lines)), range(len(widths))):
        entry, width, height = lines[row][column], widths[column] - 6, heights[row] - 6
        if (row - 1, column) in table.lit:
            entry = card(width, height, entry.shapes, **LIT)
        if (row - 1, column) in table.ringed:
            ring = {"fill": "none", "stroke": canvas.BLUE, "stroke_width": 3, "rx": height / 2}
            entry = Block(shapes=[entry.shapes, card(width - 4, height - 4, None, **ring).shapes])
        shapes.append(entry.at(xs[column] + widths[column] / 2, ys[row] + heights[row] / 2))
    return from_corner(xs[-1], ys[-1], shapes)
