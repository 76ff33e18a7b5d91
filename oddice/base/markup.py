"""HTML and SVG in which text is escaped unless it is already markup."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from html import escape
from typing import Any, Self, TypeAlias

from oddice.base.language import ENGLISH, Language, current, speaking
from oddice.base.messages import Text, local

VOID = frozenset({"br", "col", "hr", "img", "input", "link", "meta"})
_SHORT_TEXT = 32
_NUMBERS = (int, float, bool)
# Tuples and lists are named first because the test for any iterable is slow.
_SEVERAL = (tuple, list, Iterable)


class Html(str):
    """Markup that is safe as it stands. Never wrap a user's text in it."""

    __slots__ = ()


class Redrawn(Html, Text):
    """For markup with words in it that is made ahead of time: `Redrawn(lambda: table(…))`.

    As a string it is the English. It is drawn again, once, for each language in which it is shown.
    """

    _draw: Callable[[], Html]
    _drawn: dict[Language, Html]

    def __new__(cls, draw: Callable[[], Html]) -> Self:
        with speaking(ENGLISH):
            english = join(draw())
        markup = super().__new__(cls, english)
        markup._draw, markup._drawn = draw, {ENGLISH: english}
        return markup

    def parts(self, language: Language) -> Iterable[str]:
        if language not in self._drawn:
            with speaking(language):
                self._drawn[language] = join(self._draw())
        return [self._drawn[language]]


Child: TypeAlias = "str | int | float | bool | Iterable[Child] | None"


def join(*children: Child) -> Html:
    """Children side by side. Iterables are flattened, and None and booleans are left out."""
    return Html(_joined(children))


def h(tag: str, /, *children: Child, **attributes: object) -> Html:
    """An element: `h("p", name, class_="note", aria_hidden="true")`.

    An attribute that is None or False is left out, True stands alone, and a list is joined by
    spaces, less its empty items.
    """
    start = tag
    for name, value in attributes.items():
        if value is None:
            continue
        if name == "data_key" and isinstance(value, Text):
            # An element stays the same one, open or typed in, when the language changes.
            value = str(value)
        elif type(value) is list:
            value = " ".join([str(item) for item in value if item])
        # Most of a drawing's time goes here, on the same few sizes, colours and classes.
        # A page's own actions and keys would only crowd those out.
        is_short = type(value) is str and len(value) <= _SHORT_TEXT
        if (is_short and "data_" not in name) or type(value) in _NUMBERS:
            start += _common_attribute(name, value)
        else:
            start += _attribute(name, value)
    if tag in VOID:
        return Html(f"<{start}>")
    return Html(f"<{start}>{_joined(children)}</{tag}>")


def table(
    header: Iterable[Child], rows: Iterable[Iterable[Any]], label: str, look: str = ""
) -> Html:
    head = h("thead", h("tr", (h("th", name, scope="col") for name in header)))
    body = h("tbody", (h("tr", (h("td", cell) for cell in cells)) for cells in rows))
    return h(
        "div",
        h("table", head, body),
        class_=["od-table", look],
        tabindex=0,
        role="group",
        aria_label=label,
    )


def _joined(children: Iterable[Child]) -> str:
    parts: list[str] = []
    for child in children:
        if type(child) is Html:
            parts.append(child)
        elif type(child) is str:
            parts.append(escape(child, False))
        elif child is None or child is False:
            continue
        elif isinstance(child, Text):
            language = current()
            is_as_is = language is ENGLISH and child.is_plain
            parts.append(escape(str(child), False) if is_as_is else _joined(child.parts(language)))
        elif isinstance(child, Html):
            parts.append(child)
        elif isinstance(child, str):
            parts.append(escape(str(child), quote=False))
        elif isinstance(child, _SEVERAL):
            parts.append(_joined(child))
        elif isinstance(child, float):
            parts.append(current().figures(str(child)))
        elif child is not True:
            parts.append(escape(str(child), quote=False))
    return "".join(parts)


@lru_cache(maxsize=4096, typed=True)
def _common_attribute(name: str, value: str | float) -> str:
    # The cache takes -0.0 for 0.0, so both are written alike.
    return _attribute(name, 0 if type(value) is float and value == 0 else value)


@lru_cache(maxsize=256)
def _spelled(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def _attribute(name: str, value: object) -> str:
    if value is None or value is False:
        return ""
    name = _spelled(name)
    if value is True:
        return f' {name}=""'
    if isinstance(value, list):
        value = " ".join(str(item) for item in value if item)
    elif isinstance(value, Text):
        value = local(value)
    elif isinstance(value, float):
        value = f"{round(value, 3):.10g}"
    return f' {name}="{escape(str(value))}"'
