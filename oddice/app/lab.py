"""`oddice lab`: the notebooks in a folder of the user's, in JupyterLab."""

import os
from pathlib import Path
from typing import Any

from oddice.app.pages import folder, notebooks
from oddice.course.assignments import student_version

DEFAULT_FOLDER = "oddice-notebooks"


def copy_notebooks(target: Path) -> list[Path]:
    """Copies what is not there yet, with the labs' student versions, and says what that was."""
    source, data = folder("notebooks"), folder("data")
    wanted = {path.relative_to(source): path.read_bytes() for path in notebooks(source)}
    for name, content in list(wanted.items()):
        if assignment := student_version(content):
            wanted[Path("assignments", name.name)] = assignment
    samples = (path for path in data.glob("*/*") if path.parent.name != "__pycache__")
    wanted |= {"data" / path.relative_to(data): path.read_bytes() for path in samples}
    new = [name for name in wanted if not os.path.lexists(target / name)]
    for name in new:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        (target / name).write_bytes(wanted[name])
    return new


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
