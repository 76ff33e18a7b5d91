"""Where a notebook is running."""

import sys
from typing import Any

from .context import context

_uses_jupyter = True


def do_without_jupyter() -> None:
    """Before any widget is imported: this process will show them through plain messages."""
    global _uses_jupyter
    _uses_jupyter = False


def uses_jupyter() -> bool:
    return _uses_jupyter


def is_dashboard() -> bool:
    """Whether the notebook runs as a page on which no code is shown."""
    return context().is_dashboard


def shell() -> Any:
    """IPython's shell, or None outside one."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def request() -> dict[str, Any]:
    """What the front end sent with the cell that is running."""
    message: Any = getattr(shell(), "get_parent", dict)()
    return dict(message.get("content", {}))


def running_cell() -> tuple[str, str]:
    """The ids of the cell and of the request to run it, which only JupyterLab gives."""
    message = getattr(shell(), "parent_header", None) or {}
    cell = message.get("metadata", {}).get("cellId", "")
    return (cell, message["header"]["msg_id"]) if cell else ("", "")
