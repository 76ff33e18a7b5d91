"""The files of Voilà's front end: a fixed list, compressed once, which browsers may keep."""

# mypy: allow-untyped-calls

import asyncio
import gzip
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from jupyterlab_server.config import get_federated_extensions
from tornado.web import HTTPError
from voila.paths import collect_static_paths
from voila.utils import get_voila_labextensions_path

from oddice.app.server.handlers import Framed

UNWANTED_EXTENSIONS = ["@jupyterlite/pyodide-kernel-extension"]
# Not the system's table of types, which on Windows may call a script plain text.
_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".eot": "application/vnd.ms-fontobject",
    ".gif": "image/gif",
    ".jpg": "image/jpeg",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".otf": "font/otf",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".wasm": "application/wasm",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}


@cache
def files() -> dict[str, Path]:
    """Voilà's own, and those of every installed widget library, by name."""
    found: dict[str, Path] = {}
    for folder in reversed(collect_static_paths(["voila", "nbconvert"], "lab")):
        found.update(_below(Path(folder), "static"))
    for name, extension in get_federated_extensions(get_voila_labextensions_path()).items():
        if name not in UNWANTED_EXTENSIONS:
            found.update(_below(Path(extension["ext_path"], "static"), f"extensions/{name}/static"))
    return found


@cache
def address() -> str:
    """It changes when any of the files does."""
    stamps = sorted((name, path.stat().st_mtime_ns) for name, path in files().items())
    return f"front-end/{zlib.crc32(repr(stamps).encode()):08x}/"


def page_config(config: dict[str, Any], base_url: str, **_: object) -> dict[str, Any]:
    """Voilà's `page_config_hook`, which tells its front end where the files are."""
    return config | {
        "fullStaticUrl": f"{base_url}{address()}static",
        "fullLabextensionsUrl": f"{base_url}{address()}extensions",
    }


class File(Framed):
    async def get(self, name: str) -> None:
        if name not in files():
            raise HTTPError(404)
        path = files()[name]
        self.set_header("Content-Type", _TYPES[path.suffix])
        self.set_header("Cache-Control", "public, max-age=31536000, immutable")
        if "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.finish(await asyncio.to_thread(_compressed, path))
        else:
            self.finish(path.read_bytes())


def _below(folder: Path, prefix: str) -> Iterator[tuple[str, Path]]:
    for path in folder.rglob("*"):
        if path.suffix in _TYPES and path.is_file():
            yield f"{prefix}/{path.relative_to(folder).as_posix()}", path


@cache
def _compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=6, mtime=0)
