"""Voilà's page handler, inside our frame and on our pool of kernels."""

# mypy: allow-untyped-calls

import logging
import time
from pathlib import Path
from typing import Any

from tornado.iostream import StreamClosedError
from tornado.web import HTTPError
from traitlets.config import Config
from traitlets.log import get_logger
from voila.configuration import VoilaConfiguration
from voila.paths import collect_template_paths
from voila.tornado.handler import TornadoVoilaHandler

from oddice.app.pages import layout
from oddice.app.pages.notebooks import Page
from oddice.app.server.handlers import OF_THE_PAGE, Framed
from oddice.app.voila import front_end, images
from oddice.app.voila.channels import WithKernels
from oddice.app.voila.folder import Folder
from oddice.app.voila.kernels import Full
from oddice.app.voila.run import Run, is_unreported, tell_the_teacher
from oddice.base.errors import InvalidInput
from oddice.base.language import current
from oddice.base.markup import Html, h
from oddice.base.messages import tr

PATIENCE = 5 * 60
"""Seconds that a notebook may take to run."""
_CELLS = Html("<!--cells-->")
_HEARTBEAT = "<script>window.voila_heartbeat()</script>\n"
# JupyterLab's libraries compile code, and anywidget imports a widget's script as a blob.
_POLICY = (
    "default-src 'self' data: blob:; script-src 'self' blob: 'unsafe-eval'{scripts}; "
    "style-src 'self' blob: 'unsafe-inline'; object-src 'none'; base-uri 'none'; "
    "connect-src 'self' data: blob: ws://{host} wss://{host}"
)


def routes(pages: list[Page], folder: Folder | None) -> list[Any]:
    logging.getLogger(get_logger().name).addFilter(is_unreported)
    template = str(Path(__file__).parent / "template")
    settings = {
        "template_paths": [template, *collect_template_paths(["voila", "nbconvert"], "lab")],
        "voila_configuration": VoilaConfiguration(
            config=Config(),
            allow_template_override="NO",
            allow_theme_override="NO",
            extension_denylist=front_end.UNWANTED_EXTENSIONS,
            http_keep_alive_timeout=5,
            page_config_hook=front_end.page_config,
        ),
    }
    found: list[Any] = [(f"{p.route}/?", BuiltIn, settings | {"page": p}) for p in pages]
    if folder:
        found.append((r"(own/[\w-]+)/?", TeachersOwn, settings | {"folder": folder}))
        found.append((r"own/(.+)", Image, {"folder": folder}))
    return [*found, (r"front-end/\w+/(.+)", front_end.File)]


class Dashboard(WithKernels, TornadoVoilaHandler):
    _inline_scripts = False
    _visitor_left = False
    _run: Run

    @property
    def contents_manager(self) -> Any:
        return self._run

    @property
    def kernel_manager(self) -> Any:
        return self._run

    def set_default_headers(self) -> None:
        super().set_default_headers()
        scripts = " 'unsafe-inline'" if self._inline_scripts else ""
        policy = _POLICY.format(scripts=scripts, host=self.request.host)
        self.set_header("Content-Security-Policy", policy)

    def note_images(self, page: Page, names: set[str]) -> None:
        """Our own pages have no files beside them."""

    async def show(self, page: Page) -> None:
        if OF_THE_PAGE in self.request.headers:
            # The switch asks only for the frame's words, which need no kernel.
            self.finish(self._frame(page))
            return
        if page.expects_a_class:
            self.kernels.expect_a_class()
        environment = {
            "QUERY_STRING": self.request.query,
            "SCRIPT_NAME": self.request.path,
            "VOILA_REQUEST_URL": self.request.full_url(),
            "ODDICE_LANGUAGE": current().code,
        }
        try:
            self._run = Run(page, self.kernels, environment, lambda n: self.note_images(page, n))
        except InvalidInput as error:
            tell_the_teacher(str(error))
            self.set_status(500)
            words = tr("This page’s notebook can’t be read. Please tell your teacher.")
            self.finish(layout.message(page.title, self.root, words))
            return
        self.notebook_path, self.traitlet_config = page.path.name, self._run.hooks()
        try:
            await self._stream(page)
        except Full:
            self.send_error(503)

    async def _stream(self, page: Page) -> None:
        """The frame goes out at once. The kernel's id goes last, when its code has all run."""
        run, deadline = self._run, time.monotonic() + PATIENCE
        opening, ending = self._frame(page).split(_CELLS)
        cells: list[str] = []
        too_slow = False
        async for html in self.get_generator():
            self.kernels.keep(run.kernel_id)
            if opening:
                self.set_header("Content-Type", "text/html; charset=utf-8")
                await self._send(opening)
                opening = ""
            if html == _HEARTBEAT:
                await self._send("\n")
            else:
                cells.append(html)
            too_slow = time.monotonic() > deadline
            # Voilà takes it badly if a kernel ends while it is still starting.
            if too_slow or (self._visitor_left and run.has_begun):
                break
        if not self._visitor_left:
            notice = str(run.report(too_slow)) if too_slow or run.failed else ""
            usable = run.kernel_answers and not too_slow
            await self._send(notice + ("".join(cells) if usable else "") + ending)
            if usable and not self._visitor_left:
                return
        await self.kernels.release(run.kernel_id)

    async def _send(self, html: str) -> None:
        """Any write keeps a proxy waiting, and shows whether the visitor is still there."""
        try:
            self.write(html)
            await self.flush()
        except StreamClosedError:
            self._visitor_left = True

    def _frame(self, page: Page) -> str:
        static = f"{self.root}{front_end.address()}static/"
        styles = (f"{static}theme-light.css", f"{self.root}{layout.asset_folder()}voila-page.css")
        head = [
            [h("link", rel="stylesheet", href=address) for address in styles],
            h("script", src=f"{static}voila-style.js", defer=True),
        ]
        body = (layout.loading(), _CELLS)
        return str(layout.document(page.title, self.root, *body, script="voila-page.js", head=head))


class BuiltIn(Dashboard):
    def initialize(self, page: Page, **kwargs: Any) -> None:  # type: ignore[override]
        super().initialize(**kwargs)
        self._page = page

    async def get(self, path: None = None) -> None:
        await self.show(self._page)


class TeachersOwn(Dashboard):
    # A notebook's outputs may bring scripts of their own, as a matplotlib animation does.
    _inline_scripts = True

    def initialize(self, folder: Folder, **kwargs: Any) -> None:  # type: ignore[override]
        super().initialize(**kwargs)
        self._folder = folder

    def note_images(self, page: Page, names: set[str]) -> None:
        self._folder.note_images(page, names)

    async def get(self, path: str = "") -> None:
        page = self._folder.find(path)
        if page is None:
            self.send_error(404)
        elif self.request.path.endswith("/"):
            # Otherwise the browser would look for the page's images one folder too deep.
            query = self.request.query and f"?{self.request.query}"
            self.redirect(self.root + page.route + query)
        else:
            await self.show(page)


class Image(Framed):
    def initialize(self, folder: Folder) -> None:
        self._folder = folder

    def get(self, name: str) -> None:
        path = self._folder.image(name)
        if path is None:
            raise HTTPError(404)
        self.set_header("Content-Type", images.TYPES[path.suffix.lower()])
        self.set_header("Cache-Control", "no-cache")
        self.finish(path.read_bytes())
