"""The one anywidget, through which every panel reaches the browser."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

_HERE = Path(__file__).parent


class Transport(anywidget.AnyWidget):
    _esm = (_HERE / "view.js").read_text("utf-8")
    _css = "\n".join(file.read_text("utf-8") for file in sorted((_HERE / "styles").glob("*.css")))
    _html = traitlets.Unicode().tag(sync=True)
    _signal = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(lambda _, message, __: self._receive(message))

    def _receive(self, message: dict[str, Any]) -> None:
        raise NotImplementedError

    def _publish(self, html: str, signal: dict[str, Any], whole: bool = False) -> None:
        if whole and html == self._html:
            self.send_state("_html")
        with self.hold_sync():
            self._html, self._signal = html, signal
