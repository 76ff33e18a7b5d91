"""A room's own words on their way to a page, which may be in another process."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

from oddice.base.language import ENGLISH, Language, current
from oddice.base.messages import Message, Text, known, local


class _Heard(Text):
    """As the room said it in the asker's language, and made again for any other."""

    code: str
    said: str
    message: Message

    def __new__(cls, code: str, said: str, message: Message) -> _Heard:
        text = super().__new__(cls, message)
        text.code, text.said, text.message = code, said, message
        return text

    def parts(self, language: Language) -> Iterable[str]:
        return [self.said] if language.code == self.code else self.message.parts(language)


def sent(name: str, words: str) -> dict[str, Any]:
    """Fields for a reply. `name` has the words in the asker's language, which a script can show."""
    said = str(local(words))
    if said == words and not (isinstance(words, Message) and words.values):
        return {name: said}
    return {name: said, f"{name}_source": [current().code, _packed(words)]}


def heard(name: str, reply: Mapping[str, Any]) -> str:
    """The message that `sent` put in a reply, or nothing."""
    said = str(reply.get(name) or "")
    code, packed = reply.get(f"{name}_source", (ENGLISH.code, said))
    return said and _Heard(code, said, known(_unpacked(packed)))


def _packed(value: object) -> object:
    if isinstance(value, Message):
        values = {name: _packed(one) for name, one in value.values.items()}
        return [value.template, value.plural, value.context, values]
    return value if isinstance(value, int | float) else str(value)


def _unpacked(packed: Any) -> Any:
    if not isinstance(packed, list):
        return packed
    template, plural, context, values = packed
    return Message(template, plural, context, {name: _unpacked(v) for name, v in values.items()})
