"""Words for people: whole sentences with named placeholders, translated only when they are drawn.

As a string, each is its English, which is what gets stored, compared and logged. So a constant can
hold one, and a page can change its language with nothing built again. An f-string, `+` or
`str.join` would give plain English, so a test refuses them: use `tr`, `joined` or `changed`. Where
English is meant, as in a terminal, say so with `str(message)` or `{message!s}`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from gettext import NullTranslations
from numbers import Integral
from typing import Any

from oddice.base.language import ENGLISH, Language, current, key

PLACEHOLDER = re.compile(r"\{([a-z][a-z0-9_]*)\}")


class Text(str):
    """A string that can also be said in another language."""

    is_plain = False
    """Whether it holds no markup, so that in English it can be drawn as the string that it is."""

    def parts(self, language: Language) -> Iterable[str]:
        """Side by side they say it. Markup that was given as a value stays a part of its own."""
        raise NotImplementedError

    def __reduce__(self) -> Any:
        return str, (str(self),)

    def __copy__(self) -> Text:
        return self

    def __deepcopy__(self, memo: object) -> Text:
        return self


class Message(Text):
    template: str
    plural: str | None
    context: str | None
    values: Mapping[str, Any]

    def __new__(
        cls, template: str, plural: str | None, context: str | None, values: Mapping[str, Any]
    ) -> Message:
        form = template if plural is None or values["n"] == 1 else plural
        english = _filled(form, values, ENGLISH) if values else [form]
        message = super().__new__(cls, "".join(english))
        message.is_plain = _are_plain(english)
        message.template, message.plural = template, plural
        message.context, message.values = context, values
        return message

    def parts(self, language: Language) -> Iterable[str]:
        form = self._form(language.translations)
        return _filled(form, self.values, language) if self.values else [form]

    def _form(self, translations: NullTranslations) -> str:
        english = self.plural if self.plural and self.values["n"] != 1 else self.template
        if not (words := key(self.template)):
            return english  # gettext keeps its header under the empty key.
        if self.plural:
            form = translations.ngettext(words, english, abs(self.values["n"]))
        elif self.context:
            form = translations.pgettext(self.context, words)
        else:
            form = translations.gettext(words)
        # With no translation, gettext hands back the key, which has lost its line breaks.
        return english if form is words else form


class _Worked(Text):
    """Worked out afresh for each language."""

    work: Callable[[Language], Iterable[str]]

    def __new__(cls, work: Callable[[Language], Iterable[str]]) -> _Worked:
        english = list(work(ENGLISH))
        text = super().__new__(cls, "".join(english))
        text.work, text.is_plain = work, _are_plain(english)
        return text

    def parts(self, language: Language) -> Iterable[str]:
        return self.work(language)


def tr(template: str, /, **values: object) -> str:
    """`tr("{name} has joined.", name=name)`. A value is a number, a text, or markup."""
    return Message(template, None, None, values)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """`trn("{n} roll", "{n} rolls", count)`."""
    return Message(one, many, None, {"n": int(n), **values})


def trc(context: str, template: str, /, **values: object) -> str:
    """For English that has two meanings: `trc("button", "Roll")`."""
    return Message(template, None, context, values)


def known(english: str) -> Message:
    """One of our own messages that has been stored or sent as plain text. Never a user's."""
    return english if isinstance(english, Message) else Message(english, None, None, {})


def figures(english: str) -> str:
    """Numbers and signs with no words: `figures(f"{share:.1%}")` is 12,5 % in French."""
    return _Worked(lambda language: [language.figures(english)])


def joined(separator: str, texts: Iterable[object]) -> str:
    items = list(texts)

    def work(language: Language) -> Iterable[str]:
        for place, item in enumerate(items):
            if place:
                yield from _said(separator, language)
            yield from _said(item, language)

    return _Worked(work)


def sentences(*texts: str | bool | None) -> str:
    """Whole sentences, one after another. Those that are empty, None or False are left out."""
    return joined(" ", filter(None, texts))


def changed(text: str, change: Callable[[str], str]) -> str:
    """`changed(name, str.upper)` is in capitals in every language."""
    if not isinstance(text, Text):
        return change(text)
    return _Worked(lambda language: [change("".join(_said(text, language)))])


def local(text: str) -> str:
    """In the current language, for words that leave otherwise than through `markup`."""
    return "".join(_said(text, current())) if isinstance(text, Text) else text


def _filled(form: str, values: Mapping[str, Any], language: Language) -> list[str]:
    parts: list[str] = []
    for place, piece in enumerate(_pieces(form)):
        if place % 2 == 0:
            parts.append(piece)
        elif piece in values:
            parts += _said(values[piece], language)
        else:
            parts.append(f"{{{piece}}}")
    return parts


def _are_plain(parts: list[str]) -> bool:
    return {*map(type, parts)} <= {str}


@lru_cache(maxsize=8192)
def _pieces(form: str) -> list[str]:
    """Words and the names of placeholders, in turn."""
    return PLACEHOLDER.split(form)


def _said(value: object, language: Language) -> Iterable[str]:
    if isinstance(value, Text):
        return [str(value)] if language is ENGLISH and value.is_plain else value.parts(language)
    if isinstance(value, str):
        return [value]
    if isinstance(value, (int, Integral)):
        return [language.figures(f"{int(value):,}")]
    return [language.figures(f"{value:g}") if isinstance(value, float) else str(value)]
