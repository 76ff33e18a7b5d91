"""JupyterLite beside the pages, on the same copy of Pyodide."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from oddice.app.pages.notebooks import Page, folder
from oddice.app.site.hosts import LOADER
from oddice.app.site.runtime import run

_EXTENSIONS = (
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "anywidget",
)
_NOT_IN_LITE = "not-in-lite"
_GUARD = "own-workers.js"
_KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"


def for_lite(path: Path) -> dict[str, Any]:
    """The notebook without the cells that need pandas or matplotlib."""
    notebook: dict[str, Any] = json.loads(path.read_text("utf-8"))
    cells = notebook["cells"]
    notebook["cells"] = [c for c in cells if _NOT_IN_LITE not in c["metadata"].get("tags", ())]
    return notebook


def build_lite(site: Path, runtime: str, pages: Iterable[Page]) -> None:
    """Only notebooks that are pages: the others need pandas or matplotlib, which have no wheel."""
    from jupyter_core.paths import jupyter_path

    places = [
        Path(sys.prefix, "share/jupyter/labextensions"),
        *map(Path, jupyter_path("labextensions")),
    ]
    extensions = [
        next(str(p / name) for p in places if (p / name).is_dir()) for name in _EXTENSIONS
    ]
    with tempfile.TemporaryDirectory() as name:
        project = Path(name)
        for page in pages:
            copy = project / "files" / page.path.relative_to(folder("notebooks"))
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(json.dumps(for_lite(page.path)), "utf-8")
        options = {
            "apps": ["lab"],
            "no_sourcemaps": True,
            "ignore_sys_prefix": ["federated_extensions"],
            "federated_extensions": extensions,
        }
        (project / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": options}))
        run("Building JupyterLite", [sys.executable, "-m", "jupyterlite_core", "build"], project)
        shutil.copytree(project / "_output", site / "lite")
    shutil.copy(Path(__file__).with_name(_GUARD), site / "lite")
    lab = site / "lite" / "lab" / "index.html"
    guarded = f'<script src="../{_GUARD}"></script></head>'
    lab.write_text(lab.read_text("utf-8").replace("</head>", guarded, 1), "utf-8")
    file = site / "lite" / "jupyter-lite.json"
    config = json.loads(file.read_text("utf-8"))
    kernel = (
        config["jupyter-config-data"].setdefault("litePluginSettings", {}).setdefault(_KERNEL, {})
    )
    kernel |= {"pyodideUrl": f"./../{runtime}{LOADER}", "disablePyPIFallback": True}
    file.write_text(json.dumps(config), "utf-8")
