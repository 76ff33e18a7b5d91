"""Between a page and a room: requests, answers, topics of news, and the room's words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass
from typing import Any

from oddice.base.language import ENGLISH, Language, current
from oddice.base.messages import Message, Text, known, local, tr
from oddice.rooms import limits
from oddice.rooms.limits import Refused

SETTINGS = "settings"
LOBBY = "lobby"
POOL = "pool"
WORK = "work"
TRIALS = "trials"
NEWS = "news"
"""The item of a request for work that brings none. It is a POST, as its body names the lesson."""


@dataclass(frozen=True)
class Request:
    method: str
    code: str
    subject: str
    item: str
    secret: str
    body: dict[str, Any]

    @property
    def writes(self) -> bool:
        return self.method != "GET" and self.item != NEWS


@dataclass(frozen=True)
class Answer:
    reply: dict[str, Any]
    read: Set[str] = frozenset({SETTINGS})
    changed: Set[str] = frozenset()
    """Told within about a second."""
    changed_urgently: Set[str] = frozenset()


def calls_topic(student: int | None) -> str:
    return f"calls to {student}"


def game_topic(game_id: str) -> str:
    return f"game {game_id}"


def rolls_topic(student: int | None) -> str:
    return f"rolls of {student}"


def work_topic(student: int | None) -> str:
    return f"work of {student}"


def unknown() -> Refused:
    return Refused(tr("A room can't do that."), limits.NO_ROOM)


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
