"""The server: plain pages, rooms, our pages in workers, and Voilà for those that need it."""

import asyncio
import logging
import re
import signal
import sys
import tempfile
import webbrowser
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Any

from tornado.web import Application, RedirectHandler, RequestHandler

from oddice.app.host import routes as hosts_pages
from oddice.app.host.commands import keys_for_a_class
from oddice.app.host.keys import TeachersPaper
from oddice.app.host.reach import Reach
from oddice.app.pages import papers, units
from oddice.app.pages.notebooks import Page, built_in
from oddice.app.room_pages import calling, checking, joining, opening, printing, room_files
from oddice.app.room_pages.api import Inside
from oddice.app.server import handlers, network, processes
from oddice.app.server.capping import CappedServer
from oddice.app.server.limits import Capacity
from oddice.app.server.room_service import INSIDE, RoomService
from oddice.app.workers import sockets
from oddice.app.workers.pool import Pool
from oddice.base.terminal import say
from oddice.rooms.protocol import SETTINGS


def serve(
    *,
    host: str,
    port: int | None,
    root: str,
    public_url: str,
    browser: bool,
    own_pages: Path | None,
    real_voila: bool,
    max_pages: int,
    max_kernels: int,
    class_size: int,
    later_class_size: int,
    last_lines: Callable[[str], list[str]] = lambda address: ["Press Ctrl-C to stop."],
) -> None:
    """Until Ctrl-C. With a `public_url`, a proxy on this computer is taken to stand in front.

    Voilà serves the notebooks in the folder `own_pages`. With `real_voila`, it serves ours too.
    It warms `class_size` kernels, or `later_class_size` once the host has chosen "For a class".
    `last_lines` is called with its address once it can be reached, and ends what it prints.
    """
    pages = built_in()
    needs_voila = real_voila or own_pages is not None
    capacity = _capacity(0 if real_voila else max_pages, max_kernels if needs_voila else 0)
    network.allow_many_files()
    handlers.pin_media_types()
    reach = Reach(host, port, root, public_url)
    local, behind_proxy = reach.local, reach.behind_proxy
    # After a click in a Windows console, printing waits for a key. The class must not wait too.
    terminal = ThreadPoolExecutor(1)

    async def run(scratch: str) -> None:
        rooms = RoomService(reach.public, behind_proxy=behind_proxy)
        routes, chores = room_routes(rooms), [rooms.tend, reach.tend]
        settings: dict[str, Any] = {"base_url": root}
        publisher = None
        teachers_pages: Callable[[], list[Page]] = list
        if needs_voila:
            # Importing Jupyter would double the time that every other server takes to start.
            from oddice.app.voila.service import Publisher

            publisher = Publisher(pages if real_voila else [], own_pages, root, scratch)
            publisher.kernels.limit, publisher.kernels.class_size = capacity.kernels, class_size
            publisher.kernels.page_environment = {"ODDICE_SERVER": local}
            settings, teachers_pages = publisher.settings, publisher.own_pages
            rooms.own_lessons = publisher.own_lessons
            routes += publisher.routes
            chores.append(publisher.tend)
        if not real_voila:
            pool = Pool(rooms, local, capacity.pages)
            routes += sockets.routes(pages, pool, behind_proxy)
            chores.append(pool.tend)
            await pool.started()
        routes += hosts_pages.routes(reach, rooms, lambda: [*pages, *teachers_pages()])
        settings = settings | {"behind_proxy": behind_proxy}

        def follow_the_address() -> None:
            rooms.public_url = reach.public
            rooms.news.announce_everywhere({SETTINGS})
            if publisher and reach.can_choose:
                publisher.kernels.class_size = later_class_size if reach.for_a_class else class_size
            terminal.submit(_announce, *_who_can_reach(reach))

        reach.on_change = follow_the_address
        server = CappedServer(
            _application(_plain_routes() + routes, root, settings),
            most=capacity.connections,
            max_body_size=2_000_000,
            idle_connection_timeout=75,
        )
        reach.start(server.handle_stream)
        running = [asyncio.create_task(chore()) for chore in chores]
        processes.settle_in()
        _announce(f"oddice is running at {local}", *_who_can_reach(reach), *last_lines(local))
        if browser:
            asyncio.get_running_loop().run_in_executor(None, webbrowser.open, local)
        await _interrupted()
        reach.close()
        for chore in running:
            chore.cancel()
        await asyncio.gather(*running, return_exceptions=True)

    logging.basicConfig(level=logging.ERROR)
    scratch = tempfile.TemporaryDirectory(prefix="oddice-", ignore_cleanup_errors=True)
    # Tornado and ZeroMQ need the selector loop, which is not the default on Windows.
    with scratch, asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner, closing(reach):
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


def _plain_routes() -> list[Any]:
    routes = [
        (
            f"{route}/?",
            TeachersPaper if papers.is_for_teachers(route) else handlers.Plain,
            {"draw": draw},
        )
        for route, draw in (papers.pages() | units.pages()).items()
    ]
    key = r"papers/([\w.-]+)/key/?", TeachersPaper, {"draw": papers.paper_key}
    return [(r"assets/\w+/([\w.-]+)", handlers.Asset), *routes, key]


def _log_failures(handler: RequestHandler) -> None:
    """No visit is logged: an address may hold a room's code or a kernel's id."""
    # Stopping the server cancels the requests that it holds open, which Tornado answers with 500.
    task = asyncio.current_task()
    if handler.get_status() == 500 and not (task and task.cancelling()):
        logging.getLogger("oddice").error("%s failed.", type(handler).__name__)


def _who_can_reach(reach: Reach) -> Iterator[str]:
    if reach.for_a_class and not (reach.has_a_network or reach.behind_proxy):
        yield "This computer is on no network that a class can reach. Join the school's."
    elif reach.for_a_class:
        yield f"Give your class this address: {reach.public}"
        yield f"To see whether their devices can reach it, open {reach.local}check"
    elif reach.can_choose:
        yield f"Only this computer can reach it. For a class, open {reach.local}host"
    if reach.for_a_class or reach.behind_proxy:
        yield from keys_for_a_class()


def _announce(*lines: str) -> None:
    say(*lines)
    sys.stdout.flush()


async def _interrupted() -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    await stop.wait()


def room_routes(service: RoomService) -> list[Any]:
    return [
        *opening.routes(service),
        *joining.routes(service),
        *printing.routes(service),
        *room_files.routes(service),
        *checking.routes(service),
        *calling.routes(service),
        (f"api/rooms/{INSIDE}", Inside, {"service": service}),
    ]
