"""A notebook's Markdown as Jupyter reads it, with its formulas set and its code highlighted."""

# mypy: allow-untyped-calls

import re
from collections.abc import Callable
from html import unescape
from typing import Any

from nbconvert.filters.highlight import Highlight2HTML
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from oddice.base.markup import Html, h
from oddice.drawing import latex

Address = Callable[[str], str | None]
"""Where a link leads on the site. None if the site has no such page."""


class _Renderer(IPythonRenderer):
    def __init__(self, address: Address) -> None:
        super().__init__(escape=False)
        self._address = address

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        name = "-".join(re.findall(r"\w+", words(text).lower()))
        return h(f"h{level}", Html(text), id=name)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        address = self._address(url)
        return text if address is None else super().link(text, address, title)

    def block_code(self, code: str, info: str | None = None) -> str:
        return highlighted(code, info or "text")

    def table(self, text: str) -> str:
        return h("div", h("table", Html(text)), class_="od-output", tabindex=0)

    def inline_math(self, body: str) -> str:
        return latex.drawn(body)

    def block_math(self, body: str) -> str:
        return h("span", latex.drawn(body, display=True), class_="od-formula", tabindex=0)

    def latex_environment(self, name: str, body: str) -> str:
        return self.block_math(rf"\begin{{{name}}}{body}\end{{{name}}}")


def drawn(markdown: str, address: Address) -> Html:
    return Html(MarkdownWithMath(renderer=_Renderer(address)).render(markdown))


def highlighted(code: str, language: str = "ipython3") -> Html:
    return Html(Highlight2HTML()(code, language).replace("<pre>", '<pre tabindex="0">', 1))


def words(html: str) -> str:
    return unescape(re.sub("<[^>]*>", "", html))
