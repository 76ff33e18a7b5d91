"""In the browser: runs a page's cells, and passes messages to and from its widgets."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any


def run(cells: list[str], post: Callable[[str], object]) -> Callable[[int, str], None]:
    """Posts how many widgets there are, then their states. Returns a way to send to them."""
    from pyodide.code import eval_code  # type: ignore[import-not-found]

    namespace: dict[str, Any] = {}
    outputs = [eval_code(cell, namespace) for cell in cells]
    widgets = [output for output in outputs if hasattr(output, "_listener")]

    def publish(index: int, state: dict[str, Any]) -> None:
        post(json.dumps({"index": index, "state": state}))

    for index, widget in enumerate(widgets):
        widget._listener = partial(publish, index)
    post(json.dumps({"widgets": len(widgets)}))
    return lambda index, message: widgets[index]._receive(json.loads(message))
