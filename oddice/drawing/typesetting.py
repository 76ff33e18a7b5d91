"""Arithmetic in an SVG. An image can hold no MathML, so this lays out what `formulas` makes."""

from xml.etree.ElementTree import Element, fromstring

from oddice.base.markup import join
from oddice.drawing import canvas, formulas
from oddice.drawing.blocks import Block, beside, stacked, words


def arithmetic(line: str, size: float = 16, room: float = 1000, bold: bool = False) -> Block:
    """On as many lines as its `room` needs."""
    lines: list[list[Block]] = [[]]
    for piece in formulas.arithmetic(line):
        block = _laid_out(fromstring(piece), size, bold).fitted(room)
        if lines[-1] and block.width + sum(one.width for one in lines[-1]) > room:
            lines.append([])
        lines[-1].append(block)
    return stacked(map(beside, lines), size / 3, flush_left=True)


def _laid_out(node: Element, size: float, bold: bool, is_power: bool = False) -> Block:
    """Each block is centred on the height of a fraction bar, so that they line up."""
    if node.tag == "msup":
        power = _laid_out(node[1], 0.72 * size, bold, is_power=True)
        return _raised(_laid_out(node[0], size, bold), power, size)
    if node.tag == "mfrac":
        top, bottom = (_laid_out(part, 0.94 * size, bold) for part in node)
        if node.find(".//mfrac") is not None:
            # The main bar of a fraction of fractions is the longest.
            top = top._replace(width=max(top.width, bottom.width) + size)
        return _over(top, bottom, 0 if node.get("linethickness") else size / 12)
    if not len(node):
        token = words(node.text or "", size, bold=bold)
        is_spaced = node.tag == "mo" and not is_power
        return token._replace(width=token.width + (0.45 * size if is_spaced else 0))
    inside = beside(_laid_out(part, size, bold, is_power) for part in node if not part.get("fence"))
    return _bracketed(inside, size) if node[0].get("fence") else inside


def _raised(base: Block, power: Block, size: float) -> Block:
    lift = base.height / 2 - 0.25 * size
    shapes = join(base.at(-power.width / 2, 0), power.at(base.width / 2, -lift))
    return Block(base.width + power.width, max(base.height, 2 * lift + 0.7 * power.height), shapes)


def _over(top: Block, bottom: Block, bar: float) -> Block:
    width = max(top.width, bottom.width) + 4
    shapes = join(
        top.at(0, -top.height / 2),
        bar > 0 and canvas.line(f"M{1 - width / 2:.1f} 0h{width - 2:.1f}", canvas.INK, bar),
        bottom.at(0, bottom.height / 2 + bar),
    )
    return Block(width + 4 * bar, 2 * max(top.height, bottom.height), shapes)


def _bracketed(inside: Block, size: float) -> Block:
    x, y, bulge = inside.width / 2 + 1, inside.height / 2 - 2, 0.5 * size
    curves = "".join(
        f"M{side * x:.1f} {-y:.1f}q{side * bulge:.1f} {y:.1f} 0 {2 * y:.1f}" for side in (-1, 1)
    )
    shapes = join(inside.shapes, canvas.line(curves, canvas.INK, size / 12))
    return Block(inside.width + 0.75 * size, inside.height, shapes)
