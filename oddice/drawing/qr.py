"""A link as a QR code."""

from oddice.base.language import cached_by_language
from oddice.base.markup import Html, h
from oddice.base.messages import tr
from oddice.drawing import canvas


@cached_by_language(128)
def qr_code(link: str) -> Html:
    import segno

    rows = segno.make_qr(link).matrix
    dots = (
        f"M{x + 4} {y + 4}h1v1h-1z"
        for y, row in enumerate(rows)
        for x, dark in enumerate(row)
        if dark
    )
    size = len(rows) + 8
    return h(
        "svg",
        h("rect", width=size, height=size, fill="#ffffff"),
        h("path", d="".join(dots), fill=canvas.INK, shape_rendering="crispEdges"),
        viewBox=f"0 0 {size} {size}",
        role="img",
        aria_label=tr("A QR code for {link}", link=link),
        class_="od-qr",
    )
