"""Where a notebook is running, and what one open page knows of its host."""

import os
import sys
from collections import Counter
from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

NOTEBOOK_ONLY = "notebook-only"
"""The tag of a cell that a dashboard leaves out."""


@dataclass(frozen=True)
class Context:
    is_dashboard: bool = True
    """Whether the notebook runs as a page on which no code is shown."""

    notebook: str = ""
    """Tells apart the work that a browser keeps for different notebooks in JupyterLab."""

    server: str = ""
    """The address of the oddice server that serves the page, if one does."""

    ask_server: Callable[[dict[str, Any]], dict[str, Any]] | None = None
    """A worker's direct line to that server, which can also send the page news."""

    views_made: Counter[str] = field(default_factory=Counter)


open_page: ContextVar[Context] = ContextVar("open_page")
_views_of_this_kernel = Counter[str]()
_uses_jupyter = True


def context() -> Context:
    """That of the page whose cell or message is being handled."""
    return open_page.get(None) or _of_this_kernel()


def _of_this_kernel() -> Context:
    is_dashboard = "ODDICE_PAGES" in os.environ or "VOILA_REQUEST_URL" in os.environ
    notebook = "" if is_dashboard else os.environ.get("JPY_SESSION_NAME", "")
    server = os.environ.get("ODDICE_SERVER", "")
    return Context(is_dashboard, notebook, server, views_made=_views_of_this_kernel)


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
