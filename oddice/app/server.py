"""Voilà, with our routes in place of its file browser."""

import asyncio
import logging
import os
import re
import signal
import tempfile
import webbrowser
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.web import Application, RedirectHandler, RequestHandler
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration

from oddice.app import handlers, network, papers, room_pages
from oddice.app.home_page import home
from oddice.app.kernels import Kernels, OwnKernel
from oddice.app.pages import Page
from oddice.app.publishing import dashboard
from oddice.app.publishing.folder import Folder
from oddice.app.room_api import RoomService

_KERNEL = r"api/kernels/([0-9a-f-]{36})"
_IDLE = 2 * 60 * 60


def serve(
    pages: Sequence[Page],
    host: str,
    port: int | None,
    root: str = "/",
    public_url: str = "",
    max_kernels: int = 60,
    class_size: int = 0,
    browser: bool = False,
    own_pages: Path | None = None,
    real_voila: bool = False,
) -> None:
    """Until Ctrl-C. With a `public_url`, a proxy on this computer is taken to stand in front.

    The notebooks in the folder `own_pages` get Voilà's own front end. With `real_voila`, so do
    `pages`.
    """
    folder = Folder(own_pages) if own_pages else None
    network.allow_many_files()
    handlers.pin_media_types()
    listener = network.listen(host, port)
    listener.setblocking(False)
    port = listener.getsockname()[1]
    local = f"http://{network.local_host(host)}:{port}{root}"
    public = public_url or f"http://{network.network_host(host)}:{port}{root}"
    for_a_class = bool(public_url) or not network.is_loopback(host)
    rooms = RoomService(public, behind_proxy=bool(public_url) or root != "/")

    async def run(scratch: str) -> None:
        voila = _voila(root, scratch)
        settings = voila.init_settings()
        kernels: Kernels = voila.kernel_manager
        kernels.limit, kernels.class_size = max_kernels, class_size
        kernels.page_environment = {"ODDICE_SERVER": local}
        routes = [
            *rooms.routes(),
            *_plain_routes(pages, folder, public),
            *_kernel_routes([] if real_voila else pages, voila),
            *dashboard.routes(list(pages) if real_voila else [], folder),
        ]
        application = Application(
            [(re.escape(root) + pattern, *rest) for pattern, *rest in routes]
            + [(re.escape(root[:-1]), RedirectHandler, {"url": root})],
            **settings,
            default_handler_class=handlers.Missing,
            compress_response=True,
            log_function=_log_failures,
        )
        server = HTTPServer(application, max_body_size=2_000_000, idle_connection_timeout=75)
        server.add_socket(listener)
        chores = [asyncio.create_task(rooms.tend()), asyncio.create_task(kernels.tend())]
        _announce(local, public if for_a_class else "")
        if browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, local)
        await _interrupted()
        server.stop()
        for chore in chores:
            chore.cancel()
        await asyncio.gather(*chores, return_exceptions=True)
        await kernels.shutdown_all(now=True)

    logging.basicConfig(level=logging.ERROR)
    Voila._init_asyncio_patch(None)  # type: ignore[arg-type]
    with tempfile.TemporaryDirectory(prefix="oddice-", ignore_cleanup_errors=True) as scratch:
        asyncio.run(run(scratch))


def _voila(root: str, scratch: str) -> Any:
    config = Config()
    config.VoilaConfiguration.update(
        multi_kernel_manager_class=Kernels,
        kernel_spec_manager_class=OwnKernel,
        allow_template_override="NO",
        allow_theme_override="NO",
        http_keep_alive_timeout=120,
    )
    config.MappingKernelManager.update(cull_idle_timeout=_IDLE, cull_connected=True)
    # Sockets in a private folder are safer than ports, but their paths must be short.
    if os.name == "posix" and len(scratch) < 45:
        config.KernelManager.transport = "ipc"
    voila = Voila(config=config, base_url=root, root_dir=scratch, log_level=logging.ERROR)
    voila.identity_provider_class = handlers.Anonymous
    voila.connection_dir = scratch
    voila.voila_configuration = VoilaConfiguration(parent=voila)
    voila.template_paths = [str(Path(__file__).parent / "template")]
    return voila


def _plain_routes(pages: Sequence[Page], folder: Folder | None, public: str) -> list[Any]:
    drawn: dict[str, Callable[..., Any]] = {
        "": lambda root: home([*pages, *(folder.pages() if folder else ())], root),
        r"join(?:/(\w{1,12}))?": room_pages.join,
        "room": room_pages.open_a_room,
        "check": partial(room_pages.connection_check, public=public),
        "check/device": room_pages.device_check,
        "check/it-note": partial(room_pages.it_note, public=public),
        **papers.pages(),
    }
    routes: list[Any] = [
        (f"{route}/?", handlers.Plain, {"draw": draw}) for route, draw in drawn.items()
    ]
    return [*routes, (r"assets/\w+/([\w.-]+)", handlers.Asset)]


def _kernel_routes(pages: Sequence[Page], voila: Any) -> list[Any]:
    shared = {
        name: getattr(voila, name) for name in ("template_paths", "config", "voila_configuration")
    }
    return [
        *((f"{page.route}/?", handlers.Dashboard, shared | {"page": page}) for page in pages),
        (f"{_KERNEL}(?:/leave)?", handlers.KernelStatus),
        (f"{_KERNEL}/channels", handlers.Channels),
    ]


def _log_failures(handler: RequestHandler) -> None:
    """No visit is logged: an address may hold a room's code or a kernel's id."""
    if handler.get_status() == 500:
        logging.getLogger("oddice").error("%s failed.", type(handler).__name__)


def _announce(local: str, public: str) -> None:
    print(f"oddice is running at {local}")
    if public:
        print(f"Give your class this address: {public}")
        print(f"To see whether their devices can reach it, open {local}check")
    print("Press Ctrl-C to stop.", flush=True)


async def _interrupted() -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    await stop.wait()
