"""The little markup that lessons are written in. Anything else in the text stays text."""

import re
from inspect import cleandoc

from oddice.course.formulas import formula
from oddice.drawing.dice import die
from oddice.drawing.markup import Child, Html, h, join
from oddice.words import listed

__all__ = ["inline", "plain", "prose"]

_MARK = re.compile(
    r"\*\*(?P<bold>.+?)\*\*|\*(?P<italic>\w[^*]*?)\*|`(?P<code>[^`]+)`"
    r"|\$(?P<formula>[^$\s][^$]*?)\$|\[(?P<ghosts>missing )?(?P<dice>[1-6?](?: [1-6?])*)\]"
)
_ITEM = re.compile(r"^(?:-|\d+\.) ", re.MULTILINE)


def prose(text: str) -> Html:
    """Paragraphs, lists (`- ` or `1. `) and key ideas (`> `), with blank lines between them."""
    if isinstance(text, Html):
        return text
    return join(_block(block) for block in re.split(r"\n\s*\n", cleandoc(text)) if block)


def inline(text: str) -> Html:
    """`**bold**`, `*italic*`, `$5/16$`, dice as `[2 3 5]` and ghost dice as `[missing 1 4]`."""
    if isinstance(text, Html):
        return text
    text = " ".join(text.split())
    parts: list[Child] = []
    at = 0
    for mark in _MARK.finditer(text):
        parts += [text[at : mark.start()], _marked(mark)]
        at = mark.end()
    return join(parts, text[at:])


def plain(text: str) -> str:
    """The same words with no markup, for a marksheet or a screen reader."""

    def unmarked(mark: re.Match[str]) -> str:
        words = mark[mark.lastgroup or 0]
        return plain(words) if mark["bold"] or mark["italic"] else words.replace('"', "")

    return _MARK.sub(unmarked, " ".join(text.split()))


def _block(block: str) -> Html:
    if _ITEM.match(block):
        items = [h("li", inline(item)) for item in _ITEM.split(block)[1:]]
        return h("ul" if block.startswith("-") else "ol", items)
    if block.startswith("> "):
        return h("p", inline(re.sub(r"(?m)^> ", "", block)), class_="od-key-idea")
    return h("p", inline(block))


def _marked(mark: re.Match[str]) -> Html:
    if mark["bold"]:
        return h("strong", inline(mark["bold"]))
    if mark["italic"]:
        return h("em", inline(mark["italic"]))
    if mark["code"]:
        return h("code", mark["code"])
    if mark["formula"]:
        return formula(mark["formula"])
    faces = mark["dice"].split()
    dice = (
        die(None if face == "?" else int(face), "missing" if mark["ghosts"] else "plain")
        for face in faces
    )
    label = (mark["ghosts"] or "") + listed("any face" if face == "?" else face for face in faces)
    return h("span", dice, class_="od-inline-dice", role="img", aria_label=label)
