"""Formulas in LaTeX or as on a calculator, drawn as MathML, which needs no download."""

import re

from oddice.base.language import current
from oddice.base.markup import Html, h, join
from oddice.base.messages import figures, local
from oddice.drawing import latex

_TOKEN = re.compile(r'"[^"]*"|\d+(?:,\d{3})*(?:\.\d+)?%?|[^\W\d_]+|\S')
_COMMA_TOKEN = re.compile(
    r'"[^"]*"|\d+(?:[.\u00a0\u202f]\d{3})*(?:[,.]\d+)?(?:[\u00a0\u202f]?%)?|[^\W\d_]+|\S'
)
_LATEX = re.compile(r"[\\{]")
_SIGNS = {"-": "−", "*": "×"}
_SHORT_SIDE = 26


def formula(text: str, display: bool = False) -> Html:
    """`5/16`, `(5/6)^5`, `(a + b)/2`, `x_1`, `sqrt(n)`, `C(5, 2)` and `"words in quotes"`.

    With a backslash or a brace in it, it is LaTeX. A `display` has a line to itself.
    """
    if _LATEX.search(text):
        return latex.drawn(text, display)
    _, point, _ = current().marks
    tokens = (_COMMA_TOKEN if point == "," else _TOKEN).findall(text)[::-1]
    parts = [_row(tokens)]
    while tokens:
        parts += [h("mo", tokens.pop(), stretchy="false"), _row(tokens)]
    return h("math", parts, displaystyle="true", display="block" if display else None)


def arithmetic(line: str) -> list[Html]:
    """An equation whose numbers are in English, in pieces between which a line may break."""
    line = re.sub(r"(?<=C\()(\d+),\s*", r"\1, ", line)
    line = re.sub(r"(?<![\d.])\d{4,}", lambda digits: f"{int(digits[0]):,}", line)
    sides = filter(str.strip, re.split(r"(?=[=≈<>])", local(figures(line))))
    return [formula(piece) for side in sides for piece in _terms(side)]


def _terms(side: str) -> list[str]:
    """A long side may break after a sign that is outside all brackets."""
    terms, depth = [""], 0
    for letter in side:
        terms[-1] += letter
        depth += (letter == "(") - (letter == ")")
        if letter in "+-*" and not depth and len(side) > _SHORT_SIDE:
            terms.append("")
    return terms


def spelled(text: str) -> str:
    """A formula as plain text."""
    if _LATEX.search(text):
        return latex.spelled(text)
    return text.replace('"', "")


def _row(tokens: list[str]) -> Html:
    parts = []
    while tokens and tokens[-1] != ")":
        whole, bare = _power(tokens)
        while _take(tokens, "/"):
            whole = bare = h("mfrac", bare, _power(tokens)[1])
        parts.append(whole)
    return h("mrow", parts)


def _power(tokens: list[str]) -> tuple[Html, Html]:
    """A term as it stands, and without the brackets that a fraction bar makes needless."""
    whole, bare = _atom(tokens)
    for sign, tag in (("_", "msub"), ("^", "msup")):
        if _take(tokens, sign):
            whole = bare = h(tag, whole, _atom(tokens)[1])
    return whole, bare


def _atom(tokens: list[str]) -> tuple[Html, Html]:
    token = tokens.pop() if tokens else ""
    if token == "(":
        inside = _row(tokens)
        closing = h("mo", ")", fence="true") if _take(tokens, ")") else None
        return h("mrow", h("mo", "(", fence="true"), inside, closing), inside
    if token == "C" and tokens[-1:-6:-2] == ["(", ",", ")"]:
        _, n, _, k, _ = (tokens.pop() for _ in range(5))
        stack = h("mfrac", _atom([n])[1], _atom([k])[1], linethickness="0")
        atom = h("mrow", h("mo", "(", fence="true"), stack, h("mo", ")", fence="true"))
    elif token == "sqrt":
        atom = h("msqrt", _atom(tokens)[1])
    elif token.startswith('"'):
        atom = h("mtext", token.strip('"').replace(" ", "\N{NO-BREAK SPACE}"))
    elif token[:1].isdigit():
        atom = h("mn", token)
    else:
        atom = latex.variable(token) if token.isalpha() else h("mo", _SIGNS.get(token, token))
    return join(atom), atom


def _take(tokens: list[str], token: str) -> bool:
    return bool(tokens and tokens[-1] == token and tokens.pop())
