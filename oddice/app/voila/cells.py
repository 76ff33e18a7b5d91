"""Reading a notebook that anyone may have written, and may be saving at this moment."""

import ast
import json
import re
import warnings
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from oddice.app.voila import prose
from oddice.base.errors import InvalidInput
from oddice.widgets.runtime.context import NOTEBOOK_ONLY

_MAGIC = re.compile(r"^([ \t]*)[%!](?=[%\w]).*", re.MULTILINE)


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
    lesson: tuple[str, str]
    """The name and title of its first `Lesson`. Each is empty unless it is written out there."""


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
        shown = tuple(cell for cell in cells if NOTEBOOK_ONLY not in cell.tags)
        lesson = _lesson(shown)
        title = " ".join(str(title or lesson[1]).split())
        return Notebook(title, str(ours.get("blurb", "")), shown, lesson)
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


def _lesson(cells: tuple[Cell, ...]) -> tuple[str, str]:
    sources = (cell.text for cell in cells if cell.is_code and "Lesson" in cell.text)
    for node in (node for source in sources for node in _parsed(source)):
        match node:
            case ast.Call(func=ast.Name(id="Lesson") | ast.Attribute(attr="Lesson")):
                given = dict(zip(("name", "title"), node.args, strict=False))
                given |= {word.arg: word.value for word in node.keywords if word.arg}
                return _written(given.get("name")), _written(given.get("title"))
    return "", ""


def _parsed(source: str) -> list[ast.AST]:
    """Nothing is run. A cell that can't be read says so on its own page."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(_MAGIC.sub(r"\1pass", source))))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def _written(node: ast.expr | None) -> str:
    match node:
        case ast.Constant(value=str(value) | int(value)):
            return str(value).encode(errors="replace").decode()
    return ""
