"""Stands in for the anywidget and its traits on pages that run without Jupyter."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

Got = TypeVar("Got")
Given = TypeVar("Given")


class Trait(Generic[Got, Given]):
    def __init__(self, help: str, read_only: bool = False) -> None:
        self.read_only = read_only

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, widget: Any, owner: type) -> Any:
        return self if widget is None else widget._read(self.name)

    def __set__(self, widget: Any, value: Given) -> None:
        if self.read_only:
            raise AttributeError(f"{self.name} is read only.")
        widget._assign(self.name, value)


class Transport:
    def __init__(self, **kwargs: Any) -> None:
        self._shown = ""
        self._signal: dict[str, Any] = {}
        self._listener: Callable[[dict[str, Any]], object] = lambda state: None

    def attach(self, listener: Callable[[dict[str, Any]], object]) -> dict[str, Any]:
        """From now on the listener gets each drawing. Returns the latest signal."""
        self._listener = listener
        return self._signal

    def deliver(self, message: dict[str, Any]) -> None:
        self._receive(message)

    def _read(self, trait: str) -> Any:
        raise NotImplementedError

    def _assign(self, trait: str, value: object) -> None:
        raise NotImplementedError

    def _receive(self, message: dict[str, Any]) -> None:
        raise NotImplementedError

    def _publish(self, html: str, signal: dict[str, Any], whole: bool = False) -> None:
        changed = {"_html": html} if whole or html != self._shown else {}
        self._shown, self._signal = html, signal
        self._listener(changed | {"_signal": signal})


class Valued:
    pass
