"""The colours of every picture, and the frame around one."""

from oddice.base.markup import Child, Html, h

INK = "#1f2a37"
MUTED = "#55606e"
LINE = "#d9cfbb"
PAPER = "#fffdf8"
SAND = "#f6efe0"
FELT = "#14594f"
TEAL = "#0b6b62"
GOLD = "#f2b632"
GOLD_PALE = "#fff0c2"
GOLD_DARK = "#8a5a00"
RED = "#c0362c"
BLUE = "#1d5fb8"
SEA = "#b7e7e6"
FONT = "system-ui, -apple-system, 'Segoe UI', Roboto, 'Noto Sans', sans-serif"


def picture(width: float, height: float, description: str, *shapes: Child) -> Html:
    """A whole SVG on its own paper, so that it reads on light and dark pages alike."""
    return h(
        "svg",
        h("title", description),
        h("rect", width=width, height=height, rx=12, fill=PAPER),
        shapes,
        xmlns="http://www.w3.org/2000/svg",
        viewBox=f"0 0 {width:g} {height:g}",
        width=width,
        height=height,
        role="img",
        aria_label=description,
        font_family=FONT,
        class_="od-picture",
    )


def text(x: float, y: float, words: Child, size: float = 16, **attributes: object) -> Html:
    """Text centred on x, with its baseline at y, unless the attributes say otherwise."""
    style = {"font_size": size, "fill": INK, "text_anchor": "middle"} | attributes
    return h("text", words, x=x, y=y, **style)


def shape(outline: str, colour: str) -> Html:
    """An SVG path, filled."""
    return h("path", d=outline, fill=colour)


def line(course: str, colour: str, width: float, **attributes: object) -> Html:
    """An SVG path, as a line with round ends."""
    pen = {"stroke": colour, "stroke_width": width, "stroke_linecap": "round"}
    return h("path", d=course, fill="none", **pen, **attributes)
