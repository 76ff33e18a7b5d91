"""The server: plain pages, rooms, our pages in workers, and Voilà for those that need it."""

import asyncio
import logging
import re
import signal
import sys
import tempfile
import webbrowser
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from tornado.web import Application, RedirectHandler, RequestHandler

from oddice.app import handlers, network, papers
from oddice.app.capacity import Capacity, CappedServer
from oddice.app.home_page import home
from oddice.app.pages import Page
from oddice.app.rooms.routes import room_routes
from oddice.app.rooms.service import RoomService
from oddice.app.workers import memory, sockets
from oddice.app.workers.pool import Pool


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
    max_pages: int = 1000,
) -> None:
    """Until Ctrl-C. With a `public_url`, a proxy on this computer is taken to stand in front.

    Voilà serves the notebooks in the folder `own_pages`. With `real_voila`, it serves `pages` too.
    """
    needs_voila = real_voila or own_pages is not None
    capacity = _capacity(0 if real_voila else max_pages, max_kernels if needs_voila else 0)
    network.allow_many_files()
    handlers.pin_media_types()
    listener = network.listen(host, port)
    listener.setblocking(False)
    port = listener.getsockname()[1]
    local = f"http://{network.local_host(host)}:{port}{root}"
    public = public_url or f"http://{network.network_host(host)}:{port}{root}"
    for_a_class = bool(public_url) or not network.is_loopback(host)
    behind_proxy = bool(public_url) or root != "/"

    async def run(scratch: str) -> None:
        rooms = RoomService(public, behind_proxy=behind_proxy)
        routes, chores = room_routes(rooms), [rooms.tend]
        settings: dict[str, Any] = {"base_url": root}
        teachers_pages: Callable[[], list[Page]] = list
        if needs_voila:
            # Importing Jupyter would double the time that every other server takes to start.
            from oddice.app.publishing.service import Publisher

            publisher = Publisher(list(pages) if real_voila else [], own_pages, root, scratch)
            publisher.kernels.limit, publisher.kernels.class_size = capacity.kernels, class_size
            publisher.kernels.page_environment = {"ODDICE_SERVER": local}
            settings, teachers_pages = publisher.settings, publisher.own_pages
            routes += publisher.routes
            chores.append(publisher.tend)
        if not real_voila:
            pool = Pool(rooms, local, capacity.pages)
            routes += sockets.routes(pages, pool, behind_proxy)
            chores.append(pool.tend)
            await pool.started()
        routes = _plain_routes(lambda: [*pages, *teachers_pages()]) + routes
        server = CappedServer(
            _application(routes, root, settings),
            most=capacity.connections,
            max_body_size=2_000_000,
            idle_connection_timeout=75,
        )
        server.add_socket(listener)
        running = [asyncio.create_task(chore()) for chore in chores]
        memory.settle_in()
        _announce(local, public if for_a_class else "")
        if browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, local)
        await _interrupted()
        server.stop()
        for chore in running:
            chore.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    logging.basicConfig(level=logging.ERROR)
    scratch = tempfile.TemporaryDirectory(prefix="oddice-", ignore_cleanup_errors=True)
    # Tornado and ZeroMQ need the selector loop, which is not the default on Windows.
    with listener, scratch, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(run(scratch.name))


def _capacity(pages: int, kernels: int) -> Capacity:
    capacity = Capacity.within(pages, kernels)
    if capacity.pages < pages:
        print(f"This system can hold {capacity.pages} pages at once.", file=sys.stderr)
    if capacity.kernels < kernels:
        print(f"This system can hold {capacity.kernels} of Voilà's pages at once.", file=sys.stderr)
    return capacity


def _application(routes: list[Any], root: str, settings: dict[str, Any]) -> Application:
    return Application(
        [(re.escape(root) + pattern, *rest) for pattern, *rest in routes]
        + [(re.escape(root[:-1]), RedirectHandler, {"url": root})],
        **settings,
        default_handler_class=handlers.Missing,
        compress_response=True,
        log_function=_log_failures,
    )


def _plain_routes(listed: Callable[[], list[Page]]) -> list[Any]:
    drawn: dict[str, Callable[..., Any]] = {
        "": lambda root: home(listed(), root),
        **papers.pages(),
    }
    routes: list[Any] = [
        (f"{route}/?", handlers.Plain, {"draw": draw}) for route, draw in drawn.items()
    ]
    return [*routes, (r"assets/\w+/([\w.-]+)", handlers.Asset)]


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
