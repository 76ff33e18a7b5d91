"""The notebooks that are pages. Each says so in its metadata, under `oddice`."""

import json
from dataclasses import dataclass
from importlib.resources import files
from pathlib import Path
from typing import Any

from oddice.base.errors import InvalidInput
from oddice.base.messages import known
from oddice.widgets.runtime.context import NOTEBOOK_ONLY


@dataclass(frozen=True)
class Page:
    """`route` has no slash at either end. A page without a `section` is not on the home page."""

    path: Path
    route: str
    title: str
    blurb: str = ""
    section: str = ""
    order: int = 0
    needs_server: bool = False

    @property
    def expects_a_class(self) -> bool:
        return self.route.startswith(("lessons/", "room/", "own/"))

    def notebook(self) -> dict[str, Any]:
        """Without the cells that a dashboard leaves out."""
        notebook: dict[str, Any] = json.loads(self.path.read_text("utf-8"))
        cells = notebook["cells"]
        notebook["cells"] = [c for c in cells if NOTEBOOK_ONLY not in c["metadata"].get("tags", ())]
        return notebook

    def code(self) -> list[str]:
        cells = self.notebook()["cells"]
        return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def folder(package: str) -> Path:
    return Path(str(files(f"oddice.{package}")))


def notebooks(root: Path) -> list[Path]:
    return sorted(path for path in root.rglob("*.ipynb") if ".ipynb_checkpoints" not in path.parts)


def built_in() -> list[Page]:
    found = ((path, _metadata(path)) for path in notebooks(folder("notebooks")))
    return sorted((Page(path, **data) for path, data in found if data), key=lambda page: page.order)


def _metadata(path: Path) -> dict[str, Any]:
    try:
        page = dict(json.loads(path.read_text("utf-8"))["metadata"].get("oddice", {}))
        return page | {name: known(page[name]) for name in ("title", "blurb") if name in page}
    except (ValueError, KeyError, TypeError):
        raise InvalidInput(f"{path} is not a notebook.") from None
