"""What both labs have: buttons that repeat a trial, and downloads of what came up."""

from collections.abc import Callable, Mapping

from oddice.base.markup import Child, Html
from oddice.base.messages import tr
from oddice.sheets.files.writing import CSV_TYPE, XLSX_TYPE, to_csv, to_xlsx

from ..controls.elements import Action, button, fold, row
from ..runtime.panel import download, on

Rows = list[list[object]]

_FIGURES = {"png": tr("Figure (PNG)"), "svg": tr("Figure (SVG)")}


def repeats(labels: Mapping[int, str], action: Callable[[int], Action], main: int | None) -> Child:
    """A button for each number of trials."""
    return [button(label, action(n), "main" if n == main else "") for n, label in labels.items()]


class Downloads:
    """`tables` has a button's label for each content and kind of file: "xlsx" or "csv"."""

    def __init__(
        self,
        name: str,
        title: str,
        tables: Mapping[tuple[str, str], str],
        rows: Callable[[str], Rows],
        figure: Callable[[], Html],
    ) -> None:
        self._name, self._title, self._rows, self._figure = name, title, rows, figure
        self._files = {**tables, **{("figure", kind): label for kind, label in _FIGURES.items()}}

    def render(self) -> Child:
        files = self._files.items()
        buttons = (button(label, on("click", self._download, *file)) for file, label in files)
        return fold(tr("Download"), row(buttons))

    def _download(self, content: str, kind: str) -> None:
        file = f"{self._name}-{content}.{kind}"
        if content == "figure":
            download(file, self._figure(), "image/png" if kind == "png" else "image/svg+xml")
        elif kind == "csv":
            download(file, to_csv(self._rows(content)), CSV_TYPE)
        else:
            download(file, to_xlsx({self._title: self._rows(content)}), XLSX_TYPE)
