"""Which of the files beside a notebook are images that its page shows."""

import ast
import inspect
import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from oddice.app.voila import prose
from oddice.app.voila.cells import Cell

TYPES = {
    ".avif": "image/avif",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
}


def in_cells(cells: Iterable[Cell]) -> set[str]:
    """In Markdown cells, and in the HTML and Markdown that code spells out for its widgets."""
    names: set[str] = set()
    for cell in cells:
        if cell.is_code:
            for text in _strings(cell.text):
                names |= _in_html(text) | _in_html(prose.to_html(inspect.cleandoc(text)))
        else:
            names |= _in_html(cell.text)
    return names


def in_outputs(outputs: Iterable[dict[str, Any]]) -> set[str]:
    names: set[str] = set()
    for output in outputs:
        data = output.get("data", {})
        names |= _in_html(data.get("text/html", ""))
        names |= _in_html(prose.to_html(data.get("text/markdown", "")))
    return names


def locate(folder: Path, name: str) -> Path | None:
    """The file, if it is an image and lies in the folder or below, wherever links lead."""
    try:
        path = (folder / name).resolve()
        is_image = path.suffix.lower() in TYPES and path.is_file()
    except (OSError, ValueError):
        return None
    return path if is_image and path.is_relative_to(folder.resolve()) else None


def _in_html(html: str) -> set[str]:
    addresses = (re.split("[?#]", address)[0] for address in prose.Outline(html).images)
    return {posixpath.normpath(unquote(address)) for address in addresses if ":" not in address}


def _strings(code: str) -> Iterator[str]:
    without_magics = re.sub(r"(?m)^[%!].*", "", code)
    try:
        tree = ast.parse(without_magics)
    except (SyntaxError, ValueError):
        return
    for node in ast.walk(tree):
        text = node.value if isinstance(node, ast.Constant) else None
        if isinstance(text, str) and ("<img" in text or "![" in text):
            yield text
