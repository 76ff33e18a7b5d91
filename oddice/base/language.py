"""The language in which words are being drawn. Each page has its own, and a notebook has one."""

from __future__ import annotations

import gettext
import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import asdict, dataclass, field
from functools import cache, lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

_NUMBER = re.compile(r"(?<![\w.])(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.(\d+))?(%)?")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    """In the language itself."""
    entries: Mapping[str, Sequence[str]] = field(default_factory=dict, repr=False)
    """The forms of each message, by its `key`."""
    plural_rule: str = "n != 1"
    """Which form the count `n` takes, as in a .po file's Plural-Forms."""
    marks: Sequence[str] = (",", ".", "%")
    """Between thousands, before decimals, and after a percentage."""
    direction: str = "ltr"

    def form(self, key: str, count: int | None) -> str | None:
        if not (forms := self.entries.get(key)):
            return None
        if count is None:
            return forms[0]
        index = plural_picker(self.plural_rule)(abs(count))
        return forms[index] if 0 <= index < len(forms) else forms[-1]

    def figures(self, english: str) -> str:
        """The same text, with its numbers spelled in this language."""
        return english if self is ENGLISH else _NUMBER.sub(self._spelled, english)

    def _spelled(self, number: re.Match[str]) -> str:
        (units, decimals, percent), (thousands, point, sign) = number.groups(), self.marks
        digits = units.replace(",", thousands) + (point + decimals if decimals else "")
        return digits + sign if percent else digits

    def to_json(self) -> str:
        return json.dumps(asdict(self), ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes) -> Language:
        return cls(**json.loads(text))


ENGLISH = Language("en", "English")

_of_this_page: ContextVar[Language] = ContextVar("language")
_of_this_notebook: Language | None = None
after_choosing: list[Callable[[], object]] = []
"""Widgets that are already shown are drawn again from here."""


def current() -> Language:
    return _of_this_page.get(_of_this_notebook or ENGLISH)


def chosen_in_code() -> Language | None:
    return _of_this_notebook


def choose(language: Language | None) -> None:
    """For all that is drawn outside `speaking`."""
    global _of_this_notebook
    _of_this_notebook = language
    for follow in after_choosing:
        follow()


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _of_this_page.set(language)
    try:
        yield
    finally:
        _of_this_page.reset(token)


def speak(language: Language) -> None:
    """For the rest of this task, and for those that it starts."""
    _of_this_page.set(language)


@cache
def plural_picker(rule: str) -> Callable[[int], int]:
    """gettext's parser takes only `n`, numbers and operators, and raises ValueError otherwise."""
    return gettext.c2py(rule)


@lru_cache(maxsize=8192)
def key(template: str, context: str | None = None) -> str:
    """How a message is wrapped or indented in the source makes no difference."""
    words = " ".join(template.split())
    return f"{context}\x04{words}" if context else words


def cached_by_language(size: int) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """`lru_cache` for a function that draws words or numbers."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        @lru_cache(maxsize=size, typed=True)
        def kept(language: Language, /, *args: Any, **kwargs: Any) -> R:
            return function(*args, **kwargs)

        @wraps(function)
        def cached(*args: P.args, **kwargs: P.kwargs) -> R:
            return kept(current(), *args, **kwargs)  # type: ignore[arg-type]

        return cached

    return decorate


WITH_A_POINT = {
    *("es-419", "es-br", "es-bz", "es-cu", "es-do", "es-gt", "es-hn"),
    *("es-mx", "es-ni", "es-pa", "es-pe", "es-pr", "es-sv", "es-us"),
}
"""The regions whose Spanish has no decimal comma."""

_locales: ContextVar[Sequence[str]] = ContextVar("locales", default=())


@contextmanager
def reading_in(locales: Sequence[str]) -> Iterator[None]:
    """`locales` are the browser's, such as es-MX, with the most wanted first."""
    token = _locales.set(locales)
    try:
        yield
    finally:
        _locales.reset(token)


def decimal_mark() -> str:
    """That of the page's language, in the first region that the browser names for it."""
    language, tags = current(), map(str.lower, _locales.get())
    locale = next((tag for tag in tags if tag.startswith(f"{language.code}-")), "")
    return "," if language.marks[1] == "," and locale not in WITH_A_POINT else "."
