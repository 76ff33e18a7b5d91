"""What a warm kernel does before it runs a published notebook."""

import logging
import os
import re
import sys
import traceback
from importlib import import_module
from typing import Any

from oddice.base import catalogues
from oddice.base.language import choose
from oddice.base.messages import local, tr

_CELL = r'File "[^"]*ipykernel_\d+[^"]*"'
_APOLOGY = tr("This part of the page didn’t work. The terminal that runs oddice says why.")


def enter(notebook: str, environment: dict[str, str]) -> None:
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()
    folder, name = os.path.split(notebook)
    os.chdir(folder)
    # Last, so that a teacher's random.py or statistics.py hides nothing.
    sys.path.append(folder)
    os.environ.update(environment, MPLBACKEND="module://matplotlib_inline.backend_inline")
    # For pictures, which are drawn before any browser has spoken.
    choose(catalogues.find([environment.get("ODDICE_LANGUAGE", "")]))
    shell.config.InlineBackend.figure_formats = {"retina"}
    # ipywidgets does this on import, but a warm kernel imported it before there was a shell.
    import_module("ipywidgets").register_comm_target()
    # Jupyter's front end draws a harmless "No such comm" warning on most visits.
    logging.getLogger("Comm").setLevel(logging.ERROR)
    _keep_errors_for_the_teacher(shell, name)


def _keep_errors_for_the_teacher(shell: Any, name: str) -> None:
    """Tracebacks and warnings quote the code, and an Output widget would show them to anyone."""
    sys.stderr = sys.__stderr__

    def show(exc_tuple: Any = None, *_: object, **__: object) -> None:
        error = exc_tuple[1] if isinstance(exc_tuple, tuple) else sys.exception()
        if isinstance(error, KeyboardInterrupt):
            return  # The server interrupts a kernel whose visitor has left.
        # IPython's names for cells are not their places in the notebook, and would mislead.
        text = re.sub(_CELL, "In a cell", "".join(traceback.format_exception(error)))
        print(f"oddice: An error in {name}:\n{text}", file=sys.stderr, flush=True)
        words = local(_APOLOGY)
        apology = {"ename": "RuntimeError", "evalue": words, "traceback": [words]}
        shell.kernel.send_response(shell.kernel.iopub_socket, "error", apology)

    shell.showtraceback = shell.showsyntaxerror = show
