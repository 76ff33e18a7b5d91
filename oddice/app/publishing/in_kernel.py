"""What a warm kernel does before it runs a published notebook."""

import logging
import os
import re
import sys
from importlib import import_module
from typing import Any

_APOLOGY = "This part of the page didn’t work. The terminal that runs oddice says why."


def enter(notebook: str, environment: dict[str, str]) -> None:
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    folder, name = os.path.split(notebook)
    os.chdir(folder)
    # Last, so that a teacher's random.py or statistics.py hides nothing.
    sys.path.append(folder)
    os.environ.update(environment, MPLBACKEND="module://matplotlib_inline.backend_inline")
    shell.config.InlineBackend.figure_formats = {"retina"}
    # ipywidgets does this on import, but a warm kernel imported it before there was a shell.
    import_module("ipywidgets").register_comm_target()
    # Jupyter's front end draws a harmless "No such comm" warning on most visits.
    logging.getLogger("Comm").setLevel(logging.ERROR)
    _keep_errors_for_the_teacher(shell, name)


def _keep_errors_for_the_teacher(shell: Any, name: str) -> None:
    """Tracebacks and warnings quote the code, and an Output widget would show them to anyone."""
    sys.stderr = sys.__stderr__
    shell.colors = "nocolor"
    publish = shell._showtraceback

    def show(kind: object, error: object, lines: list[str]) -> None:
        # IPython's numbers are not the cells' places in the notebook, and would mislead.
        text = re.sub(r"Cell In\[\d+\]", "In a cell", "\n".join(lines))
        print(f"oddice: An error in {name}:\n{text}", file=sys.stderr, flush=True)
        publish(RuntimeError, RuntimeError(_APOLOGY), [_APOLOGY])

    # IPython names this method as the one to override, to send tracebacks elsewhere.
    shell._showtraceback = show
