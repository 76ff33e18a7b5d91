"""The Markdown that lessons are written in, with dice and formulas. HTML in it stays text."""

import re
from functools import lru_cache
from inspect import cleandoc

from oddice.base.language import cached_by_language
from oddice.base.markup import Html
from oddice.base.messages import changed, local
from oddice.drawing import markdown

# A lesson is drawn again at every click.
_blocks = cached_by_language(512)(markdown.blocks)
_line = cached_by_language(512)(markdown.line)
_words = lru_cache(512)(markdown.words)


def prose(text: str) -> Html:
    """Paragraphs, headings, lists, tables, fenced code, images and key ideas (`> `)."""
    if isinstance(text, Html):
        return text
    text = local(text)
    # An image's file may have changed since it was last drawn.
    draw = markdown.blocks if "![" in text else _blocks
    # Indented by less than Python's four spaces, a line belongs to the list item above it.
    is_nested = re.match(r"(-|\d+\.) ", text) and re.search(r"\n {1,3}\S", text)
    return draw(text if is_nested else cleandoc(text))


def inline(text: str) -> Html:
    """Emphasis, code, links, `$5/16$`, dice as `[2 3 5]` and ghost dice as `[missing 1 4]`."""
    return text if isinstance(text, Html) else _line(_one_line(local(text)))


def plain(text: str) -> str:
    """The same words with no markup, for a marksheet or a screen reader."""
    return changed(text, lambda said: _words(_one_line(said)))


@lru_cache(maxsize=1024)
def _one_line(text: str) -> str:
    """A space that must not break, as in 7 776, stays one."""
    return re.sub(r"[^\S\u00a0\u202f]+", " ", text).strip()
