"""A notebook's Markdown as Jupyter reads it, and the headings and images in it."""

# mypy: allow-untyped-calls

from html.parser import HTMLParser
from typing import Any

from nbconvert.filters.markdown_mistune import InvalidNotebook, IPythonRenderer, MarkdownWithMath

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")


class _Renderer(IPythonRenderer):
    def image(self, text: str, url: str, title: str | None = None) -> str:
        try:
            return super().image(text, url, title)
        except InvalidNotebook:
            # A pasted picture that is lost is a broken image, as in JupyterLab.
            return super().image(text, "", title)


def to_html(markdown: str, attachments: dict[str, Any] | None = None) -> str:
    """Formulas are left for the browser to set."""
    renderer = _Renderer(escape=False, attachments=attachments, exclude_anchor_links=True)
    return str(MarkdownWithMath(renderer=renderer).render(markdown))


class Outline(HTMLParser):
    """The text of each heading in some HTML, and the address of each image."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.headings: list[str] = []
        self.images: list[str] = []
        self._in_heading = False
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _HEADINGS:
            self._in_heading = True
            self.headings.append("")
        elif tag == "img" and (address := dict(attrs).get("src")):
            self.images.append(address)

    def handle_endtag(self, tag: str) -> None:
        if tag in _HEADINGS:
            self._in_heading = False

    def handle_data(self, data: str) -> None:
        if self._in_heading:
            self.headings[-1] += data
