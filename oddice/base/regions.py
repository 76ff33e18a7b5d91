"""Where a page's reader is, which decides how their spreadsheet spells a number."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar

from oddice.base.language import current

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
