"""Runs a page's cells without Jupyter, in one of the server's workers or in Pyodide.

A browser sends `[index, message]` for the widget at that index. It is sent `{"widgets": signals}`
once, and then `{"index": index, "state": state}` for each drawing. All of it is JSON text.
"""

import ast
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from types import CodeType
from typing import Any

from . import context
from .context import Context, open_page

context.do_without_jupyter()


class OpenPage:
    """The widgets of one visit, with a namespace and a context that no other visit shares."""

    def __init__(
        self,
        cells: Iterable[str],
        post: Callable[[str], object],
        server: str = "",
        ask_server: Callable[[dict[str, Any]], dict[str, Any]] | None = None,
    ) -> None:
        self._post = post
        self._context = Context(server=server, ask_server=ask_server)
        namespace: dict[str, Any] = {}
        with self._entered():
            outputs = [_run(cell, namespace) for cell in cells]
        self._widgets = [output for output in outputs if hasattr(output, "attach")]
        signals = [
            widget.attach(partial(self._publish, index))
            for index, widget in enumerate(self._widgets)
        ]
        post(json.dumps({"widgets": signals}))

    def from_browser(self, text: str | bytes) -> None:
        """Anything but a message for one of the page's widgets is ignored."""
        try:
            index, message = json.loads(text)
            widget, kind = self._widgets[index], message.get("kind")
        except (ValueError, TypeError, IndexError, AttributeError, RecursionError):
            return
        if kind != "news":
            with self._entered():
                widget.deliver(message)

    def from_server(self, text: str | bytes) -> None:
        with self._entered():
            for widget in self._widgets:
                widget.deliver(json.loads(text))

    def _publish(self, index: int, state: dict[str, Any]) -> None:
        self._post(json.dumps({"index": index, "state": state}))

    @contextmanager
    def _entered(self) -> Iterator[None]:
        token = open_page.set(self._context)
        try:
            yield
        finally:
            open_page.reset(token)


def _run(cell: str, namespace: dict[str, Any]) -> Any:
    statements, output = _compiled(cell)
    exec(statements, namespace)
    return eval(output, namespace)


@cache
def _compiled(cell: str) -> tuple[CodeType, CodeType]:
    """A cell's statements, and the expression at its end that gives its output."""
    tree = ast.parse(cell)
    output = ast.parse("None", mode="eval")
    if tree.body and isinstance(last := tree.body[-1], ast.Expr):
        output.body = last.value
        tree.body.pop()
    return compile(tree, "<cell>", "exec"), compile(output, "<cell>", "eval")
