"""Stands in for the anywidget on the static site's pages, which run without Jupyter."""

from collections.abc import Callable
from typing import Any


class Transport:
    def __init__(self) -> None:
        self._shown = ""
        self._listener: Callable[[dict[str, Any]], object] = lambda state: None

    def _publish(self, html: str, signal: dict[str, Any], whole: bool = False) -> None:
        changed = {"_html": html} if whole or html != self._shown else {}
        self._shown = html
        self._listener(changed | {"_signal": signal})
