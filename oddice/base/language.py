"""The language in which words are being drawn. Each page has its own, and a notebook has one."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from typing import Any, ParamSpec, Self, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

ABOUT = " about "
"""A compiled catalogue holds its `Language`'s fields under this, which is no message's key."""
WITH_A_POINT = {
    *("es-419", "es-br", "es-bz", "es-cu", "es-do", "es-gt", "es-hn"),
    *("es-mx", "es-ni", "es-pa", "es-pe", "es-pr", "es-sv", "es-us"),
}
"""The regions whose Spanish has no decimal comma. Babel knows them, but the site has no Babel."""
_NUMBER = re.compile(r"(?<![\w.])(\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.(\d+))?(%)?")


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    """In the language itself."""
    marks: Sequence[str] = (",", ".", "%")
    """Between thousands, before decimals, and after a percentage."""
    direction: str = "ltr"
    size: int = 0
    """How many messages it translates."""
    translations: NullTranslations = field(default_factory=NullTranslations, repr=False)
    """Each message is under its `key`."""

    @classmethod
    def from_mo(cls, mo: bytes) -> Self:
        translations = GNUTranslations(BytesIO(mo))
        return cls(**json.loads(translations.gettext(ABOUT)), translations=translations)

    def figures(self, english: str) -> str:
        """The same text, with its numbers spelled in this language."""
        return english if self is ENGLISH else _NUMBER.sub(self._spelled, english)

    def _spelled(self, number: re.Match[str]) -> str:
        (units, decimals, percent), (thousands, point, sign) = number.groups(), self.marks
        digits = units.replace(",", thousands) + (point + decimals if decimals else "")
        return digits + sign if percent else digits


ENGLISH = Language("en", "English")

_of_this_page: ContextVar[Language] = ContextVar("language")
_of_this_notebook: Language | None = None
_locales: ContextVar[Sequence[str]] = ContextVar("locales", default=())
after_choosing: list[Callable[[], object]] = []
"""Widgets that are already shown are drawn again from here."""


@lru_cache(maxsize=8192)
def key(template: str) -> str:
    """How a message is wrapped or indented in the source makes no difference."""
    return " ".join(template.split())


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


def speak(language: Language) -> None:
    """For the rest of this task, and for those that it starts."""
    _of_this_page.set(language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    token = _of_this_page.set(language)
    try:
        yield
    finally:
        _of_this_page.reset(token)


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
