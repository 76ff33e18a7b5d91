"""A panel as a Jupyter widget."""

import os
from collections import Counter
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from .panel import Panel
from .screen import Screen

if TYPE_CHECKING or os.environ.get("ODDICE_PAGES") != "bare":
    from .transport import Transport
else:
    from .bare import Transport

P = TypeVar("P", bound=Panel)


def is_dashboard() -> bool:
    """Whether the notebook runs as a page on which no code is shown."""
    return "ODDICE_PAGES" in os.environ or "VOILA_REQUEST_URL" in os.environ


class View(Transport, Generic[P]):
    _made: ClassVar[Counter[str]] = Counter()

    def __init__(self, panel: P, resumes: bool = True, key: str = "") -> None:
        name = type(self).__name__
        View._made[name] += 1
        notebook = "" if is_dashboard() else os.environ.get("JPY_SESSION_NAME", "")
        self._panel = panel
        self._screen = Screen(panel, f"{notebook}|{key or name + str(View._made[name])}", resumes)
        super().__init__()
        self._publish(self._screen.html, self._screen.signal)

    def _receive(self, message: dict[str, Any]) -> None:
        before = self._screen.signal
        if not isinstance(message, dict):
            return
        self._screen.receive(message)
        if self._screen.signal is not before:
            whole = message.get("kind") in ("show", "hello")
            self._publish(self._screen.html, self._screen.signal, whole)

    def _redraw(self) -> None:
        self._screen.draw()
        self._publish(self._screen.html, self._screen.signal)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} widget: run this cell to use it>"
