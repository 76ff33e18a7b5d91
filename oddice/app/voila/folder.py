"""A teacher's folder of notebooks, which may change while it is served."""

import re
import zlib
from dataclasses import dataclass, field
from pathlib import Path

from oddice.app.pages.notebooks import Page
from oddice.app.voila import cells, images
from oddice.base.errors import InvalidInput
from oddice.course import number_of
from oddice.rooms.limits import LESSON_NAME
from oddice.rooms.own_lessons import OwnLesson


@dataclass
class _Version:
    """What is known of a notebook until it is next saved."""

    stamp: tuple[int, int]
    title: str = ""
    blurb: str = ""
    images: set[str] = field(default_factory=set)
    lesson: tuple[str, str] = "", ""


class Folder:
    def __init__(self, root: Path) -> None:
        if not root.is_dir():
            raise InvalidInput(f"There is no folder {root}.")
        self._root = root.absolute()
        self._versions: dict[Path, _Version] = {}
        for path in self._paths():
            cells.read(path)

    def pages(self) -> list[Page]:
        pages: dict[str, Page] = {}
        for path in self._paths():
            route = "own/" + re.sub("[^a-z0-9]", "-", path.stem.lower())
            if route in pages:
                # No file's own route has a "_", and this ending doesn't depend on other files.
                route += f"_{zlib.crc32(path.name.encode(errors='replace')):08x}"
            version = self._version(path)
            title = version.title or path.stem.replace("-", " ").capitalize()
            pages[route] = Page(path, route, title, version.blurb, section="own")
        return list(pages.values())

    def lessons(self) -> dict[str, OwnLesson]:
        """By name. Of notebooks that share one, the shortest address wins: a copy's is longer."""
        found: dict[str, OwnLesson] = {}
        for page in sorted(self.pages(), key=lambda page: len(page.route)):
            name, title = self._version(page.path).lesson
            if 0 < len(name) <= LESSON_NAME and not number_of(name):
                found.setdefault(name, OwnLesson(title.strip() or page.title, page.route))
        return dict(sorted(found.items(), key=lambda item: item[1].title.casefold()))

    def find(self, route: str) -> Page | None:
        return next((page for page in self.pages() if page.route == route), None)

    def note_images(self, page: Page, names: set[str]) -> None:
        """For images that only running the notebook has brought to light."""
        self._version(page.path).images.update(names)

    def image(self, name: str) -> Path | None:
        """The file of that name, if a page shows it."""
        if any(name in self._version(path).images for path in self._paths()):
            return images.locate(self._root, name)
        return None

    def _paths(self) -> list[Path]:
        found = self._root.glob("*.ipynb")
        return sorted(path for path in found if not path.name.startswith(".") and path.is_file())

    def _version(self, path: Path) -> _Version:
        try:
            status = path.stat()
            stamp = (status.st_mtime_ns, status.st_size)
            if path not in self._versions or self._versions[path].stamp != stamp:
                notebook = cells.read(path)
                shown = images.in_cells(notebook.cells)
                self._versions[path] = _Version(
                    stamp, notebook.title, notebook.blurb, shown, notebook.lesson
                )
        except (InvalidInput, OSError):
            # Its own page says what is wrong, and the others go on working.
            return _Version((0, 0))
        return self._versions[path]
