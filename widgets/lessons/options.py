"""The answers to choose from."""

from collections.abc import Iterable

from oddice.base.markup import Child, Html, h
from oddice.base.messages import local
from oddice.drawing.prose import plain

_BRIEF = 22


def option_list(buttons: Child, options: Iterable[str]) -> Html:
    """Brief options share a line, which keeps what follows them on a phone's screen."""
    brief = all(len(local(plain(option))) <= _BRIEF for option in options)
    return h("div", buttons, class_=["od-options", brief and "od-brief"])
