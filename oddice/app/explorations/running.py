"""Runs a notebook in this Python, and keeps what a reader may see of it."""

# mypy: allow-untyped-calls

import os
import tempfile
from copy import deepcopy
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError

from oddice.app.publishing.client import WakefulClient
from oddice.base.errors import OddiceError
from oddice.base.paths import cache_dir
from oddice.course.exercises import student_version

_FIRST = "from oddice.app.explorations.charts import describe_all; describe_all()"
_SECONDS_A_CELL = 600


@dataclass(frozen=True)
class Cell:
    """`widgets` has the state of each, by its id, as it was when this cell had run."""

    is_code: bool
    source: str
    outputs: list[dict[str, Any]] = field(default_factory=list)
    widgets: dict[str, dict[str, Any]] = field(default_factory=dict)


def for_readers(path: Path) -> bytes:
    """A lab has no solutions and no hidden tests."""
    return student_version(path.read_bytes()) or path.read_bytes()


def run(path: Path) -> list[Cell]:
    """A lab runs with its solutions. A cell that holds one, or a hidden test, keeps no output."""
    whole, public = nbformat.read(path, 4), nbformat.reads(for_readers(path).decode(), 4)
    widgets = _execute(whole, path.name)
    return [
        Cell(True, shown.source, ran.outputs, widgets.get(number, {}))
        if ran.cell_type == "code" and ran.source == shown.source
        else Cell(ran.cell_type == "code", shown.source)
        for number, (ran, shown) in enumerate(zip(whole.cells[1:], public.cells, strict=True), 1)
        if ran.cell_type != "raw" and shown.source.strip()
    ]


def _execute(notebook: Any, name: str) -> dict[int, dict[str, dict[str, Any]]]:
    """Puts a cell of our own first, and fills in the outputs. Gives the widgets after each cell."""
    notebook.cells.insert(0, nbformat.v4.new_code_cell(_FIRST))
    # With no folders to look in, the only kernel is this Python's own.
    manager = AsyncKernelManager(
        kernel_spec_manager=KernelSpecManager(kernel_dirs=[]), client_factory=WakefulClient
    )
    client = NotebookClient(notebook, manager, timeout=_SECONDS_A_CELL)
    client.extra_arguments = ["--HistoryManager.enabled=False", "--log-level=ERROR"]
    widgets = {}

    def failure(why: str) -> OddiceError:
        return OddiceError(f"The notebook {name} failed, so the site was left as it was.\n{why}")

    def note(cell: Any, cell_index: int, **_: object) -> None:
        drawn = {id: deepcopy(one.outputs) for id, one in client.comm_objects.items()}
        # An error in a picture or in `interact` is only an output, and stops no cell.
        for output in (one for outputs in (cell.outputs, *drawn.values()) for one in outputs):
            if output["output_type"] == "error":
                raise failure(f"Cell {cell_index}: {output['ename']}: {output['evalue']}")
        widgets[cell_index] = {
            id: state | {"outputs": drawn.get(id, [])} for id, state in client.widget_state.items()
        }

    client.on_cell_executed = note
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        settings = {
            "IPYTHONDIR": scratch,
            "MPLBACKEND": "module://matplotlib_inline.backend_inline",
            "ODDICE_HOME": str(cache_dir()),
        }
        try:
            client.execute(cwd=scratch, env=os.environ | settings, cleanup_kc=True)
        except CellTimeoutError:
            raise failure(f"A cell took more than {_SECONDS_A_CELL // 60} minutes.") from None
        except DeadKernelError:
            raise failure("Its Python stopped.") from None
    return widgets
