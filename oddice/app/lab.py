"""`oddice lab`: the notebooks in a folder of the user's, in JupyterLab."""

import os
import posixpath
import re
from pathlib import Path
from typing import Any

from oddice.app.pages.notebooks import folder, notebooks
from oddice.course.exercises import has_solutions, student_version

DEFAULT_FOLDER = "oddice-notebooks"
ASSIGNMENTS = "assignments"
_LINK = re.compile(r"(?<=\]\()[\w./-]+\.ipynb(?=\))")


def copy_notebooks(target: Path, solutions: bool = False) -> list[Path]:
    """Copies what is not there yet, and says what that was.

    A lab's student version goes in `assignments/`. With `solutions`, the whole lab keeps its place.
    """
    originals, data = _originals(), folder("data")
    labs = {name: lab for name, whole in originals.items() if (lab := student_version(whole))}
    moved = {name: f"{ASSIGNMENTS}/{posixpath.basename(name)}" for name in labs}
    wanted = {moved[name]: _relinked(lab, name, moved) for name, lab in labs.items()}
    if solutions:
        wanted |= originals
    else:
        others = (name for name in originals if name not in labs)
        wanted |= {name: _relinked(originals[name], name, moved) for name in others}
    samples = (path for path in data.glob("*/*") if path.parent.name != "__pycache__")
    wanted |= {f"data/{path.relative_to(data).as_posix()}": path.read_bytes() for path in samples}
    new = [name for name in wanted if not os.path.lexists(target / name)]
    for name in new:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(wanted[name])
    return [Path(name) for name in new]


def solutions_in(target: Path) -> list[str]:
    """The labs there that hold their solutions, whenever they were copied."""
    copies = (name for name in _originals() if (target / name).is_file())
    return [name for name in copies if has_solutions((target / name).read_bytes())]


def _originals() -> dict[str, bytes]:
    source = folder("notebooks")
    return {path.relative_to(source).as_posix(): path.read_bytes() for path in notebooks(source)}


def _relinked(notebook: bytes, name: str, moved: dict[str, str]) -> bytes:
    """Its links to other notebooks follow those that have `moved`, as it may have itself."""

    def followed(link: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(name), link[0]))
        here = posixpath.dirname(f"/{moved.get(name, name)}")
        return posixpath.relpath(f"/{moved.get(other, other)}", here)

    return _LINK.sub(followed, notebook.decode()).encode()


def open_lab(target: Path, options: list[str]) -> None:
    from jupyterlab.labapp import LabApp

    # Otherwise a user's own "python3" kernel, which lacks oddice, would be chosen over ours.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    arguments = [
        f"--ServerApp.root_dir={target.absolute()}",
        "--LabApp.default_url=/lab/tree/home.ipynb",
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        *(["--allow-root"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
        *options,
    ]
    settings = {"page_config_hook": _without_news}
    LabApp.initialize_server(arguments, tornado_settings=settings).start()


def _without_news(handler: object, config: dict[str, Any]) -> dict[str, Any]:
    """With no feed to read, JupyterLab would still ask whether to read it."""
    news = "@jupyterlab/apputils-extension:announcements"
    return config | {"disabledExtensions": [*config.get("disabledExtensions", ()), news]}
