"""Formulas in LaTeX, drawn as MathML or spelled out on one line."""

from __future__ import annotations

import re
from html import unescape
from itertools import pairwise, zip_longest
from typing import TYPE_CHECKING

from oddice.base.markup import Html, h

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

# The converter also passes on links and styles, which a lesson's text may not set.
_LAYOUT = re.compile(
    r"accent|columnalign|columnspacing|depth|displaystyle|fence|form|height|largeop|linethickness"
    r"|[lr]space|mathvariant|(max|min)size|movablelimits|notation|rowspacing|scriptlevel|stretchy"
    r"|width"
)
# The converter runs the rows of these together, so each becomes one that it lays out.
_ENVIRONMENTS = [
    (
        re.compile(rf"\\begin\{{(?:{names})\*?\}}{options}"),
        re.compile(rf"\\end\{{(?:{names})\*?\}}"),
        known,
        columns,
    )
    for names, options, known, columns in (
        ("aligned|alignedat|alignat|flalign", r"(?:\[[tcb]\])?(?:\{\d+\})?", "align*", ""),
        ("gathered|gather|multline", r"(?:\[[tcb]\])?", "array", "{c}"),
        ("eqnarray", "", "array", "{rcl}"),
        ("dcases", "", "cases", ""),
    )
]
_OURS = ("data_open", "data_close", "data_drawn", "data_line_after", "data_line_below")
_BRACKETS = {
    "(": "round",
    ")": "round",
    "[": "square",
    "]": "square",
    "{": "curly",
    "}": "curly",
    "|": "straight",
}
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


def variable(letters: str) -> Html:
    """A browser swaps a lone letter for a maths font's italic one, unless it is called normal."""
    return h("mi", letters, mathvariant="normal", class_=len(letters) == 1 and "od-variable")


def _parsed(source: str, display: bool) -> Element | None:
    # In LaTeX a bare % starts a comment, but in a lesson it is a percentage.
    source = re.sub(r"(?<!\\)%", r"\\%", source)
    # Only the converter's own tables know that [4pt] is a gap, and that no row follows the last.
    source = re.sub(r"(?<=\\\\)\[-?[\d.]+[a-z]{2}\]|\\\\\s*(?=\\end\b|$)", "", source)
    for begin, end, known, columns in _ENVIRONMENTS:
        source = begin.sub(rf"\\begin{{{known}}}{columns}", source)
        source = end.sub(rf"\\end{{{known}}}", source)
    tree = _converted(source, display)
    if tree is not None and _has_loose_rows(tree):
        tree = _converted(rf"\begin{{array}}{{c}}{source}\end{{array}}", display)
    if tree is None or _has_loose_rows(tree):
        return None
    unknown = any(re.match(r"\\[a-zA-Z]|&$", node.text or "") for node in tree.iter("mi"))
    incomplete = any(
        len(node) != _SPELLINGS[tag].count("{}") for tag in _SPELLINGS for node in tree.iter(tag)
    )
    return None if unknown or incomplete else tree


def _converted(source: str, display: bool) -> Element | None:
    # Most pages have no LaTeX, and start sooner without the converter.
    from latex2mathml.converter import convert_to_element

    try:
        return convert_to_element(source, display="block" if display else "inline")
    except Exception:  # The converter's errors have no base class of their own.
        return None


def _has_loose_rows(tree: Element) -> bool:
    """Browsers ignore a line break that is not in a table."""
    return any(space.get("linebreak") for space in tree.iter("mspace"))


def _markup(node: Element) -> Html:
    if node.tag == "mtable":
        _hand_down_lines(node)
    _hand_brackets_to_tables(node)
    if node.tag == "mroot":
        # The stylesheet draws a root sign where no font has one, but only for a square root.
        base, index = map(_markup, node)
        return h("mrow", h("msup", h("mspace", height="1ex"), index), h("msqrt", base))
    if node.tag == "mi" and not node.attrib and (text := unescape(node.text or "")).isalpha():
        return variable(text)
    layout = {
        key: value for key, value in node.attrib.items() if _LAYOUT.fullmatch(key) or key in _OURS
    }
    return h(node.tag, unescape(node.text or ""), map(_markup, node), **layout)


def _hand_down_lines(table: Element) -> None:
    """Chromium draws no lines in a table, so each cell tells the stylesheet of its own."""
    across, down = (table.attrib.pop(name, "").split() for name in ("rowlines", "columnlines"))
    for row, below in zip_longest(table, across[: len(table) - 1]):
        for cell, after in zip_longest(row, down[: max(len(row) - 1, 0)]):
            for side, line in (("data_line_below", below), ("data_line_after", after)):
                if line not in (None, "none"):
                    cell.set(side, "")


def _hand_brackets_to_tables(row: Element) -> None:
    """With no maths font a bracket can't grow, so the stylesheet draws it on the table."""
    for first, second in pairwise(row):
        for sign, table, side, signs in (
            (first, second, "data_open", "([{|"),
            (second, first, "data_close", ")]}|"),
        ):
            while table.tag == "mrow" and len(table) == 1:
                table = table[0]
            if table.tag == "mtable" and (text := unescape(sign.text or "")) in list(signs):
                table.set(side, _BRACKETS[text])
                sign.set("data_drawn", "")


def _spelling(node: Element) -> str:
    terms = [_spelling(child) for child in node]
    if node.get("linethickness") == "0":
        return " choose ".join(terms)
    if node.tag == "mtable":
        return "; ".join(terms)
    if node.tag == "mtr":
        # The two sides of an aligned equation are one expression, where other cells are a list.
        cells = [term.strip().rstrip(",") for term in terms if term.strip()]
        return re.sub(r", (?=[=<>≈≤≥≠])|(?<=[=<>≈≤≥≠]), ", "", ", ".join(cells))
    if node.tag in _SPELLINGS:
        return _SPELLINGS[node.tag].format(*map(_bracketed, terms))
    if node.tag == "msqrt":
        return "√" + _bracketed("".join(terms))
    return unescape(node.text or "").replace("\N{NO-BREAK SPACE}", " ") + "".join(terms)


def _bracketed(term: str) -> str:
    return term if re.fullmatch(r"[\w.]+|\([^()]*\)|.", term) else f"({term})"
