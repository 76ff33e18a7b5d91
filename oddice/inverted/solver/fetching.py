"""In a browser a table is not built but fetched, from the site that serves the page."""

import os
from pathlib import Path
from typing import Any

from oddice.inverted.solver.storage import TableUnavailable, is_whole

_requests: dict[Path, Any] = {}


def route(file: Path) -> str:
    """Where the site keeps a table, under an extension that every web server knows."""
    return f"tables/{file.stem}.bin"


def fetch(file: Path) -> float:
    """Start fetching the table, or store it if it has come. Returns how far it has got."""
    request = _requests[file] = _requests.get(file) or _request(file, wait=False)
    if request.readyState != request.DONE:
        return float(request.share)
    _store(file, _requests.pop(file))
    return 1.0


def fetch_now(file: Path) -> None:
    _store(file, _request(file, wait=True))


def _request(file: Path, wait: bool) -> Any:
    import js  # type: ignore[import-not-found]

    if not file.name.startswith("points"):
        raise TableUnavailable(
            "This site holds only the table for points. The others need oddice to be installed."
        )
    # JupyterLite's kernel is not told where the site is, but it runs from the site's lite/ folder.
    site = os.environ.get("ODDICE_SITE") or js.location.href.rpartition("lite/extensions/")[0]
    request = js.XMLHttpRequest.new()
    request.open("GET", site + route(file), not wait)
    request.responseType, request.share = "arraybuffer", 0
    request.onprogress = js.Function.new(
        "event", "this.share = event.loaded / (event.total || 4e7)"
    )
    request.send()
    return request


def _store(file: Path, request: Any) -> None:
    if request.status == 200:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(request.response.to_bytes())
    if not is_whole(file):
        raise TableUnavailable("The coach's table could not be fetched. Check the connection.")
