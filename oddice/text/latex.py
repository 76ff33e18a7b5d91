"""Formulas in LaTeX, drawn as MathML or spelled out on one line."""

import re
from html import unescape
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element

from oddice.drawing.markup import Html, h
from oddice.text.mathml import name

__all__ = ["drawn", "spelled"]

# The converter also passes on links and styles, which a lesson's text may not set.
_LAYOUT = re.compile(
    r"accent|columnalign|columnspacing|depth|displaystyle|fence|form|height|largeop|linethickness"
    r"|[lr]space|mathvariant|(max|min)size|movablelimits|notation|rowspacing|scriptlevel|stretchy"
    r"|width"
)
_SPELLINGS = {
    "mfrac": "{}/{}",
    "msup": "{}^{}",
    "msub": "{}_{}",
    "msubsup": "{}_{}^{}",
    "munderover": "{}_{}^{}",
    "mroot": "{}^(1/{})",
}


def drawn(source: str, display: bool = False) -> Html:
    """What can't be read as LaTeX is shown as it was typed."""
    if (tree := _parsed(source, display)) is None:
        return h("code", source)
    return h("math", map(_markup, tree), displaystyle="true", display="block" if display else None)


def spelled(source: str) -> str:
    r"""As on a calculator: `\frac{1}{6}` is `1/6`."""
    tree = _parsed(source, display=False)
    return source if tree is None else _spelling(tree)


def _parsed(source: str, display: bool) -> Element | None:
    # In LaTeX a bare % starts a comment, but in a lesson it is a percentage.
    source = re.sub(r"(?<!\\)%", r"\\%", source)
    try:
        tree = convert_to_element(source, display="block" if display else "inline")
    except Exception:  # The converter's errors have no base class of their own.
        return None
    unknown = any(re.match(r"\\[a-zA-Z]", node.text or "") for node in tree.iter("mi"))
    incomplete = any(
        len(node) != _SPELLINGS[tag].count("{}") for tag in _SPELLINGS for node in tree.iter(tag)
    )
    return None if unknown or incomplete else tree


def _markup(node: Element) -> Html:
    if node.tag == "mroot":
        # The stylesheet draws a root sign where no font has one, but only for a square root.
        base, index = map(_markup, node)
        return h("mrow", h("msup", h("mspace", height="1ex"), index), h("msqrt", base))
    if node.tag == "mi" and not node.attrib and (text := unescape(node.text or "")).isalpha():
        return name(text)
    layout = {key: value for key, value in node.attrib.items() if _LAYOUT.fullmatch(key)}
    return h(node.tag, unescape(node.text or ""), map(_markup, node), **layout)


def _spelling(node: Element) -> str:
    terms = [_spelling(child) for child in node]
    if node.get("linethickness") == "0":
        return " choose ".join(terms)
    if node.tag in _SPELLINGS:
        return _SPELLINGS[node.tag].format(*map(_bracketed, terms))
    if node.tag == "msqrt":
        return "√" + _bracketed("".join(terms))
    return unescape(node.text or "").replace("\N{NO-BREAK SPACE}", " ") + "".join(terms)


def _bracketed(term: str) -> str:
    return term if re.fullmatch(r"[\w.]+|\([^()]*\)|.", term) else f"({term})"
