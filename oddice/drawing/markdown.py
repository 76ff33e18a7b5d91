"""mistune, taught the lessons' dice and formulas. Use it through `oddice.drawing.prose`."""

import re
from base64 import b64encode
from collections.abc import Iterable
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from mistune import BlockParser, BlockState, InlineParser, InlineState, Markdown
from mistune.plugins.formatting import strikethrough
from mistune.plugins.table import table, table_in_list, table_in_quote
from mistune.renderers.html import HTMLRenderer

from oddice.base.markup import Html, h, join
from oddice.base.messages import tr, trc
from oddice.base.words import listed
from oddice.drawing.dice import die
from oddice.drawing.formulas import formula, spelled

MAX_IMAGE = 1_000_000
_IMAGE_TYPES = {
    ".gif": "gif",
    ".jpeg": "jpeg",
    ".jpg": "jpeg",
    ".png": "png",
    ".svg": "svg+xml",
    ".webp": "webp",
}
_DICE = r"\[(?:missing )?[1-6?](?:\s[1-6?])*\]"
_DISPLAY = (
    r"(?:\$\$(?:[^$\\]|\\[\s\S])+\$\$"
    r"|\\begin\{(?P<environment>[A-Za-z]+\*?)\}"
    r"(?:(?!\\end\{(?P=environment)\})[\s\S])*\\end\{(?P=environment)\})"
)
# Money is told from a formula by the second dollar sign. It opens a price or another formula if
# a digit follows it, or if it comes after a space or a bracket and a word follows it.
_FORMULA = (
    r"\$(?:(?![\s$])|(?=\s+\\))(?:[^$\\]|\\[\s\S])+"
    r"(?:(?<![\s(])\$(?![\d\\])|(?<=\s)\$(?![^\s.,;:!?)])(?![\s.]*\d))"
)


class _Renderer(HTMLRenderer):
    def text(self, text: str) -> str:
        return join(_decoded(text))

    def heading(self, text: str, level: int, **attrs: Any) -> str:
        """A step's title is the second level."""
        return h(f"h{min(level + 2, 6)}", Html(text))

    def block_quote(self, text: str) -> str:
        return h("blockquote", Html(text), class_="od-key-idea")

    def block_code(self, code: str, info: str | None = None) -> str:
        return h("pre", h("code", code), tabindex=0)

    def link(self, text: str, url: str, title: str | None = None) -> str:
        """It opens in a new tab, so that the student keeps their place."""
        return (
            super().link(text, url, title).replace("<a ", '<a target="_blank" rel="noopener" ', 1)
        )

    def image(self, text: str, url: str, title: str | None = None) -> str:
        """A file travels inside the page, so it shows in any host. No other host is asked."""
        if url.startswith("data:image/"):
            return super().image(text, url, title)
        if re.match(r"[a-zA-Z][\w+.-]+:|//", url):
            return self.link(text or join(url), url, title)
        path = Path(unquote(url))
        kind = _IMAGE_TYPES.get(path.suffix.lower())
        if not kind or not path.is_file():
            return h("em", tr("There is no image {path}.", path=path))
        if path.stat().st_size > MAX_IMAGE:
            most = MAX_IMAGE // 10**6
            return h(
                "em", tr("The image {path} is over the limit of {most} MB.", path=path, most=most)
            )
        source = f"data:image/{kind};base64,{b64encode(path.read_bytes()).decode()}"
        return h("img", src=source, alt=unescape(re.sub("<[^>]*>", "", text)), title=title)

    def table(self, text: str) -> str:
        return h("div", h("table", Html(text)), class_="od-table", tabindex=0)

    def formula(self, text: str) -> str:
        return formula(text)

    def display(self, text: str) -> str:
        return formula(text, display=True)

    def dice(self, text: str) -> str:
        ghosts, faces = text.startswith("missing"), text.removeprefix("missing").split()
        look: Any = "missing" if ghosts else "plain"
        pictures = (die(None if face == "?" else int(face), look) for face in faces)
        label = listed(tr("any face") if face == "?" else face for face in faces)
        if ghosts:
            # Translators: describes ghost dice, as in "missing 1 and 4".
            label = trc("ghost dice", "missing {faces}", faces=label)
        return h("span", pictures, class_="od-inline-dice", role="img", aria_label=label)


def _decoded(text: str) -> str:
    return re.sub(r"&#?\w+;", lambda entity: unescape(entity[0]), text)


def _token(parser: object, found: re.Match[str], state: InlineState | BlockState) -> int:
    kind, text = str(found.lastgroup), found[0].strip()
    inside = text.removeprefix("$$").removesuffix("$$") if kind == "display" else text[1:-1]
    state.append_token({"type": kind, "raw": re.sub(r"[ \t\n]+", " ", inside).strip()})
    return found.end()


def _parser() -> Markdown:
    block, inline = BlockParser(), InlineParser()
    # HTML is only text. Text in Python strings is often indented, so only fences make code.
    for rules in (block.rules, block.list_rules, block.block_quote_rules):
        rules[:] = [rule for rule in rules if rule not in ("raw_html", "indent_code")]
    inline.rules.remove("inline_html")
    block.specification["ref_link"] = f"(?! *{_DICE})" + block.specification["ref_link"]
    block.register("display", rf"^ {{0,3}}{_DISPLAY}[ \t]*\n", _token, before="list")
    inline.register("dice", _DICE + r"(?!\()", _token, before="link")
    inline.register("display", _DISPLAY, _token)
    inline.register("formula", _FORMULA, _token)
    plugins = [strikethrough, table, table_in_list, table_in_quote]
    return Markdown(_RENDERER, block, inline, plugins)


_RENDERER = _Renderer()
_MARKDOWN = _parser()


def blocks(text: str) -> Html:
    return Html(str(_MARKDOWN(text)).strip())


def line(text: str) -> Html:
    return Html(_RENDERER(_MARKDOWN.inline(text, {"ref_links": {}}), BlockState()))


def words(text: str) -> str:
    return _words(_MARKDOWN.inline(text, {"ref_links": {}}))


def _words(tokens: Iterable[dict[str, Any]]) -> str:
    def said(token: dict[str, Any]) -> str:
        if "children" in token:
            return _words(token["children"])
        text: str = token.get("raw", " ")
        if token["type"] in ("formula", "display"):
            return spelled(text)
        return text.removeprefix("missing ") if token["type"] == "dice" else _decoded(text)

    return "".join(map(said, tokens))
