"""A working: its steps beside its picture, for a page or as one SVG."""

from oddice.base.markup import Html, h
from oddice.base.messages import sentences
from oddice.chance.workings.working import Working
from oddice.drawing import canvas, diagrams, formulas, typesetting
from oddice.drawing.blocks import Block, beside, card, from_corner, stacked, words
from oddice.drawing.diagram_words import described

_COLUMN = 380


def html(working: Working, shown: int | None = None) -> Html:
    """The steps after those `shown` keep their room, so nothing jumps, and they are printed."""
    steps = (
        h(
            "li",
            h("p", step.text),
            h("p", formulas.arithmetic(line), class_="od-arithmetic"),
            aria_hidden=shown is not None and place >= shown and "true",
            data_reveal=place > 0 and place + 1 == shown and f"step {shown}",
        )
        for place, (step, line) in enumerate(zip(working.steps, working.equations, strict=True))
    )
    picture = None
    if working.diagram is not None:
        block = diagrams.laid_out(working.diagram)
        picture = h(
            "div",
            block.picture(described(working.diagram)),
            class_="od-diagram",
            style=f"--od-drawn:{block.width + 24:.0f}",
            tabindex=0,
        )
    return h(
        "div",
        h("div", h("p", working.question), class_="od-prose"),
        h("div", picture, h("ol", steps), class_="od-worked"),
        class_="od-box od-working",
    )


def svg(working: Working) -> Html:
    steps = _steps(working)
    body, description = steps, working.describe()
    if working.diagram is not None:
        body = beside([diagrams.laid_out(working.diagram), steps], 28, flush_top=True)
        description = sentences(description, described(working.diagram))
    heading = words(working.question, 20, body.width, bold=True, flush_left=True)
    return stacked([heading, body], 16, flush_left=True).picture(description, 20)


def _steps(working: Working) -> Block:
    rows = []
    for n, (step, line) in enumerate(zip(working.steps, working.equations, strict=True), 1):
        is_answer = n == len(working.steps)
        sums = typesetting.arithmetic(line, 19, _COLUMN - 20, bold=is_answer)
        if is_answer:
            look = {"fill": canvas.GOLD_PALE, "stroke": canvas.GOLD_DARK, "stroke_width": 1.5}
            sums = card(sums.width + 20, sums.height + 14, sums.shapes, **look)
        said = stacked([words(step.text, 16, _COLUMN, flush_left=True), sums], 7, flush_left=True)
        number = words(str(n), 14, bold=True, colour="#ffffff")
        badge = card(24, 24, number.shapes, fill=canvas.TEAL, rx=12)
        shapes = badge.at(12, 10), said.at(34 + said.width / 2, said.height / 2)
        rows.append(from_corner(34 + _COLUMN, said.height, shapes))
    return stacked(rows, 16)
