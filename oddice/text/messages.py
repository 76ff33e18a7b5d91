"""Sentences for people: whole, with named placeholders, so that they can be translated."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any


class Message(str):
    """As a string it is the English, which is what gets stored, compared and logged."""

    template: str
    plural: str | None
    values: Mapping[str, Any]

    def __new__(cls, template: str, plural: str | None, values: Mapping[str, Any]) -> Message:
        form = template if plural is None or values["n"] == 1 else plural
        words = {name: f"{v:,}" if type(v) is int else v for name, v in values.items()}
        message = super().__new__(cls, form.format_map(words) if values else form)
        message.template, message.plural, message.values = template, plural, values
        return message

    def __getnewargs__(self) -> Any:
        return self.template, self.plural, self.values


def tr(template: str, /, **values: object) -> Message:
    """`tr("{name} has joined.", name=name)`. Whole numbers get their thousands marked."""
    return Message(template, None, values)


def trn(one: str, many: str, n: int, /, **values: object) -> Message:
    """`trn("{n} roll", "{n} rolls", count)`."""
    return Message(one, many, {"n": int(n), **values})
