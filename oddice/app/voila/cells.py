"""Reading a notebook that anyone may have written, and may be saving at this moment."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oddice.app.voila import prose
from oddice.base.errors import InvalidInput
from oddice.widgets.runtime.context import NOTEBOOK_ONLY

_LESSON = re.compile(r"""\bLesson\([^,()]+,\s*(?:title\s*=\s*)?(["'])(.+?)\1\s*[,)]""")


@dataclass(frozen=True)
class Cell:
    """`number` counts every cell from the top. The `text` of a Markdown cell is HTML."""

    number: int
    is_code: bool
    text: str
    tags: tuple[str, ...]


@dataclass(frozen=True)
class Notebook:
    """`cells` are those that a dashboard has. `title` is empty if the notebook gives none."""

    title: str
    blurb: str
    cells: tuple[Cell, ...]


def read(path: Path) -> Notebook:
    try:
        content = json.loads(path.read_text("utf-8-sig"))
        cells = [
            _cell(number, cell)
            for number, cell in enumerate(content["cells"], 1)
            if cell["cell_type"] in ("code", "markdown")
        ]
        metadata = content["metadata"]
        ours = metadata.get("oddice", {})
        title = ours.get("title") or metadata.get("title") or _first_heading(cells)
        title = title or _lesson_title(cells)
        shown = tuple(cell for cell in cells if NOTEBOOK_ONLY not in cell.tags)
        return Notebook(" ".join(str(title).split()), str(ours.get("blurb", "")), shown)
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InvalidInput(f"{path} is not a notebook.") from None
    except OSError as error:
        raise InvalidInput(f"{path} can't be read: {error.strerror}.") from None


def _cell(number: int, cell: dict[str, Any]) -> Cell:
    is_code, source = cell["cell_type"] == "code", "".join(cell["source"])
    text = source if is_code else prose.to_html(source, cell.get("attachments"))
    return Cell(number, is_code, text, tuple(map(str, cell.get("metadata", {}).get("tags", ()))))


def _first_heading(cells: list[Cell]) -> str:
    outlines = (prose.Outline(cell.text) for cell in cells if not cell.is_code)
    return next((heading for outline in outlines for heading in outline.headings), "")


def _lesson_title(cells: list[Cell]) -> str:
    found = (_LESSON.search(cell.text) for cell in cells if cell.is_code)
    return next((lesson[2] for lesson in found if lesson), "")
