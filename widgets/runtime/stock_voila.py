"""Stock Voilà runs every cell. This spares it those tagged `notebook-only`, which CSS then hides.

A kernel is told neither a cell's tags nor its notebook's name. But it starts in the notebook's
folder, so the tags can be looked up from a cell's text. So can the title, which goes beside the
switch between languages.
"""

import json
import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from oddice.base import catalogues
from oddice.base.language import speaking
from oddice.base.markup import h, join
from oddice.base.messages import known

from .context import NOTEBOOK_ONLY, request, shell
from .switch import switch


def _is_the_host() -> bool:
    return "VOILA_REQUEST_URL" in os.environ and "ODDICE_PAGES" not in os.environ


def with_bar(signal: dict[str, Any]) -> dict[str, Any]:
    """Adds what scripts/language.js puts above the page, whenever the widget's language is new."""
    if not _is_the_host():
        return signal
    if "notices" in signal:
        with speaking(catalogues.named(signal["language"][0])):
            signal = signal | {"bar": str(join(_title() and h("h1", known(_title())), switch()))}
    return signal | {"isStock": True}


@cache
def _title() -> str:
    """That of a notebook which is one of our pages. It is first asked for while a cell runs."""
    found = _notebooks(Path.cwd(), request().get("code", ""))
    titles = {title for title, _ in found}
    return titles.pop() if len(titles) == 1 else ""


def skip_notebook_only_cells() -> None:
    if not _is_the_host():
        return
    skipped = notebook_only(Path.cwd(), request().get("code", ""))
    if skipped:
        shell().input_transformers_cleanup.insert(
            0, lambda lines: [] if "".join(lines).strip() in skipped else lines
        )


def notebook_only(folder: Path, running: str) -> set[str]:
    """The cells that are tagged in every notebook here that has them and the running cell."""
    tagged, untagged = set[str](), set[str]()
    for _, cells in _notebooks(folder, running):
        for text, tags in cells:
            (tagged if NOTEBOOK_ONLY in tags else untagged).add(text)
    return tagged - untagged


def _notebooks(folder: Path, running: str) -> Iterator[tuple[str, list[tuple[str, list[str]]]]]:
    """The page's title and the code cells of each notebook that has the running cell."""
    for path in folder.glob("*.ipynb"):
        try:
            notebook = json.loads(path.read_bytes())
            title = str(notebook.get("metadata", {}).get("oddice", {}).get("title", ""))
            cells = [
                ("".join(cell["source"]).strip(), cell["metadata"].get("tags", []))
                for cell in notebook["cells"]
                if cell["cell_type"] == "code"
            ]
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            continue
        if any(text == running.strip() for text, _ in cells):
            yield title, cells
