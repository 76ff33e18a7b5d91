"""Where a notebook is running."""

import os
import sys
from typing import Any


def is_dashboard() -> bool:
    """Whether the notebook runs as a page on which no code is shown."""
    return "ODDICE_PAGES" in os.environ or "VOILA_REQUEST_URL" in os.environ


def shell() -> Any:
    """IPython's shell, or None outside one."""
    ipython = sys.modules.get("IPython")
    return ipython and ipython.get_ipython()


def request() -> dict[str, Any]:
    """What the front end sent with the cell that is running."""
    message: Any = getattr(shell(), "get_parent", dict)()
    return dict(message.get("content", {}))
