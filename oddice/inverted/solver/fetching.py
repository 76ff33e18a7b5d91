"""In a browser a table is not built but fetched, from the site that serves the page."""

import os
from pathlib import Path
from typing import Any

from oddice.base.messages import tr
from oddice.inverted.solver.storage import TableUnavailable, is_whole, path


def route(file: Path) -> str:
    """Where the site keeps a table, under an extension that every web server knows."""
    return f"tables/{file.stem}.bin"


class Fetcher:
    """Does in a browser what `Builders` does elsewhere."""

    def __init__(self) -> None:
        self._requests: dict[str, Any] = {}
        self._failures: dict[str, str] = {}

    def start(self, name: str) -> None:
        """Start fetching the table, or store it if it has come."""
        self._failures.pop(name, None)
        try:
            if name not in self._requests:
                self._requests[name] = _request(path(name), wait=False)
            request = self._requests[name]
            if request.readyState == request.DONE:
                _store(path(name), self._requests.pop(name))
        except TableUnavailable as error:
            self._failures[name] = str(error)

    def progress(self, name: str) -> float:
        """The share that has come. Raises `TableUnavailable` if the last try failed."""
        if name in self._failures:
            raise TableUnavailable(self._failures[name])
        return float(self._requests[name].share) if name in self._requests else 0.0

    def fetch_now(self, name: str) -> None:
        _store(path(name), _request(path(name), wait=True))


def _request(file: Path, wait: bool) -> Any:
    import js  # type: ignore[import-not-found]

    if file != path("points"):
        raise TableUnavailable(
            tr(
                "This site holds only the table for points under the published rules. "
                "The others need oddice to be installed."
            )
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
        raise TableUnavailable(tr("The coach's table could not be fetched. Check the connection."))
