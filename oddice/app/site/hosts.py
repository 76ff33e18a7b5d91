"""Names that stock web servers know: nginx has no type for `.mjs`, and IIS refuses `.whl` too."""

import hashlib
import json
from collections.abc import Collection
from pathlib import Path

LOADER = "loader.js"
PAGES_LOCK = "pages-lock.json"
_LIBRARY = "pages/python_stdlib.zip"
CORE = (LOADER, "pyodide.js", "pyodide.asm.js", "pyodide.asm.wasm", _LIBRARY, PAGES_LOCK)

_TYPES = {
    "runtime": {".wasm": "application/wasm"},
    "explore": {".ipynb": "application/json"},
    "lite": {
        ".ipynb": "application/json",
        ".webmanifest": "application/manifest+json",
        ".whl": "application/zip",
        ".woff2": "font/woff2",
    },
}


def rename_runtime(runtime: Path, for_pages: Collection[str]) -> dict[str, str]:
    """Returns the file of each wheel `for_pages`. The pages' own lock file lists only those."""
    for module in list(runtime.glob("*.mjs")):
        module.rename(module.with_suffix(".js"))
    (runtime / LOADER).write_bytes(Path(__file__).with_name(LOADER).read_bytes())
    lock = json.loads((runtime / "pyodide-lock.json").read_text("utf-8"))
    for entry in lock["packages"].values():
        wheel = runtime / entry["file_name"]
        entry["file_name"] = wheel.rename(wheel.with_suffix(".zip")).name
    (runtime / "pyodide-lock.json").write_text(json.dumps(lock), "utf-8")
    few = {name: lock["packages"][name] | {"depends": []} for name in for_pages}
    for entry in few.values():
        lean = runtime / "pages" / entry["file_name"]
        if lean.with_suffix(".whl").exists():
            lean.with_suffix(".whl").rename(lean)
            entry["file_name"] = f"pages/{lean.name}"
            entry["sha256"] = hashlib.sha256(lean.read_bytes()).hexdigest()
    (runtime / PAGES_LOCK).write_text(json.dumps(lock | {"packages": few}), "utf-8")
    return {name: entry["file_name"] for name, entry in few.items()}


def declare_types(site: Path) -> None:
    """Tells IIS of the names that can't be changed. Its older versions don't know `.wasm`."""
    for folder, types in _TYPES.items():
        rules = "".join(
            f'<remove fileExtension="{end}"/><mimeMap fileExtension="{end}" mimeType="{kind}"/>\n'
            for end, kind in types.items()
        )
        (site / folder / "web.config").write_text(
            f"<configuration><system.webServer><staticContent>\n{rules}"
            "</staticContent></system.webServer></configuration>\n",
            "utf-8",
        )
