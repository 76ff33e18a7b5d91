"""Starting a process that a Ctrl-C in the terminal leaves alone."""

import sys
from typing import Any

_CREATE_NEW_PROCESS_GROUP = 0x200

DEAF_TO_CTRL_C: dict[str, Any] = (
    {"creationflags": _CREATE_NEW_PROCESS_GROUP}
    if sys.platform == "win32"
    else {"start_new_session": True}
)
"""Keyword arguments for `subprocess.Popen`."""
