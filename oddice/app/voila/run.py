"""One visitor's run of a notebook: what Voilà is given to run, and how far it got."""

# mypy: allow-untyped-calls

import logging
import re
import sys
from collections.abc import Callable
from typing import Any

from nbformat import v4
from traitlets.config import Config

from oddice.app.pages.notebooks import Page
from oddice.app.publishing.client import WakefulClient
from oddice.app.voila import cells, images, prose
from oddice.app.voila.kernels import KERNEL, Kernels
from oddice.base.markup import Html, h
from oddice.base.messages import tr

_NUMBER = "oddice_cell"
_OPENING_HEADING = re.compile(r"\s*<h1\b.*?</h1>", re.DOTALL)


class Run:
    """Voilà's contents manager and kernel manager for one visit, so no folder is open to it."""

    def __init__(
        self,
        page: Page,
        kernels: Kernels,
        environment: dict[str, str],
        note_images: Callable[[set[str]], None],
    ) -> None:
        self._page, self._kernels, self._environment = page, kernels, environment
        self._note_images = note_images
        self._cells = cells.read(page.path).cells
        self.kernel_id = ""
        self.has_begun = False
        self._unfinished: int | None = None
        self._error: dict[str, Any] | None = None

    def get(self, **_: object) -> dict[str, Any]:
        enter = "__import__('importlib').import_module('oddice.app.voila.in_kernel').enter"
        call = f"{enter}({str(self._page.path)!r}, {self._environment!r})"
        notebook = v4.new_notebook()
        notebook.metadata.kernelspec = {"name": KERNEL, "display_name": "", "language": "python"}
        notebook.cells = [v4.new_code_cell(call, metadata={_NUMBER: 0})]
        for cell in self._cells:
            if cell.is_code:
                tags = sorted({"raises-exception", "skip-execution"}.intersection(cell.tags))
                metadata = {_NUMBER: cell.number, "tags": tags}
                notebook.cells.append(v4.new_code_cell(cell.text, metadata=metadata))
            elif html := self._without_title(cell).strip():
                notebook.cells.append(v4.new_markdown_cell(html))
        return {"type": "notebook", "content": notebook}

    async def start_kernel(self, **_: object) -> str:
        self.kernel_id = await self._kernels.start_kernel()
        return self.kernel_id

    def get_kernel(self, kernel_id: str) -> Any:
        kernel = self._kernels.get_kernel(kernel_id)
        kernel.client_factory = WakefulClient
        return kernel

    def hooks(self) -> Config:
        """Plain functions, since traitlets would copy a bound method's object."""

        def starting(cell: Any, **_: object) -> None:
            self.has_begun = True
            if self._unfinished is None:
                self._unfinished = cell.metadata[_NUMBER]

        def finished(cell: Any, **_: object) -> None:
            if self._unfinished == cell.metadata[_NUMBER]:
                self._unfinished = None
            self._note_images(images.in_outputs(cell.outputs))

        def failed(cell: Any, execute_reply: dict[str, Any], **_: object) -> None:
            reply = execute_reply["content"]
            if "raises-exception" not in cell.metadata.get("tags", ()):
                self._unfinished, self._error = cell.metadata[_NUMBER], reply

        hooks = {"on_cell_execute": starting, "on_cell_executed": finished, "on_cell_error": failed}
        return Config(VoilaExecutor=hooks)

    @property
    def failed(self) -> bool:
        return self._unfinished is not None

    @property
    def kernel_answers(self) -> bool:
        return not self.failed or self._error is not None

    def report(self, too_slow: bool) -> Html:
        """Tells the terminal everything, and returns what any visitor may know."""
        cause, detail = self._cause(too_slow), ""
        if self._error and not too_slow:
            detail = f"\n  Why: {self._error.get('evalue', '')}"
        for cell in self._cells:
            if cell.number == self._unfinished:
                detail += f"\n  The cell begins: {cell.text.strip().splitlines()[0]}"
        tell_the_teacher(f"{self._page.path.name}: {cause!s}{detail}")
        failure = h("b", tr("This page could not be prepared."))
        return h(
            "div",
            h("p", failure, " ", tr("Please tell your teacher.")),
            h("p", cause, " ", tr("The terminal that runs oddice says more.")),
            class_="od-failure",
            role="alert",
        )

    def _cause(self, too_slow: bool) -> str:
        cell = self._unfinished
        if too_slow and cell:
            return tr("Cell {cell} took too long.", cell=cell)
        if too_slow:
            return tr("The kernel took too long.")
        if self._error:
            error = self._error.get("ename", "Exception")
            if cell:
                return tr("Cell {cell} stopped with {error}.", cell=cell, error=error)
            return tr("The kernel stopped with {error}.", error=error)
        if cell:
            return tr("Cell {cell} made Python quit.", cell=cell)
        return tr("The kernel made Python quit.")

    def _without_title(self, cell: cells.Cell) -> str:
        """The page's header shows the title already, though it can't set a formula."""
        first = next(other for other in self._cells if not other.is_code)
        opening = cell is first and _OPENING_HEADING.match(cell.text)
        if not opening or "$" in self._page.title:
            return cell.text
        is_title = prose.Outline(opening[0]).headings[0].split() == self._page.title.split()
        return cell.text[opening.end() :] if is_title else cell.text


def tell_the_teacher(words: str) -> None:
    print(f"oddice: {words}", file=sys.stderr, flush=True)


def is_unreported(record: logging.LogRecord) -> bool:
    """A log filter. Voilà would bury `Run.report` under its own account of a failed cell."""
    if record.msg == "Kernel died while waiting for execute reply.":
        return False
    cell = record.args
    return not (isinstance(cell, dict) and _NUMBER in cell.get("metadata", {}))
