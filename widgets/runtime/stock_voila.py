"""Stock Voilà runs every cell. This spares it those tagged `notebook-only`, which CSS then hides.

A kernel is told neither a cell's tags nor its notebook's name. But it starts in the notebook's
folder, so the tags can be looked up from a cell's text.
"""

import json
import os
from collections.abc import Iterator
from pathlib import Path

from oddice.app.pages import NOTEBOOK_ONLY

from .hosts import request, shell


def skip_notebook_only_cells() -> None:
    if "VOILA_REQUEST_URL" not in os.environ or "ODDICE_PAGES" in os.environ:
        return
    skipped = notebook_only(Path.cwd(), request().get("code", ""))
    if skipped:
        shell().input_transformers_cleanup.insert(
            0, lambda lines: [] if "".join(lines).strip() in skipped else lines
        )


def notebook_only(folder: Path, running: str) -> set[str]:
    """The cells that are tagged in every notebook here that has them and the running cell."""
    tagged, untagged = set[str](), set[str]()
    for cells in _notebooks(folder):
        if any(text == running.strip() for text, _ in cells):
            for text, tags in cells:
                (tagged if NOTEBOOK_ONLY in tags else untagged).add(text)
    return tagged - untagged


def _notebooks(folder: Path) -> Iterator[list[tuple[str, list[str]]]]:
    for path in folder.glob("*.ipynb"):
        try:
            yield [
                ("".join(cell["source"]).strip(), cell["metadata"].get("tags", []))
                for cell in json.loads(path.read_bytes())["cells"]
                if cell["cell_type"] == "code"
            ]
        except (OSError, ValueError, KeyError, TypeError):
            continue
