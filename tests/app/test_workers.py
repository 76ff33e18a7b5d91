"""Pages in workers: apart from each other, within limits, and back after a failure."""

import asyncio
import json
import re
import threading
from queue import SimpleQueue
from types import SimpleNamespace

import psutil
import pytest

from oddice.app.pages import notebooks
from oddice.app.server import limits
from oddice.app.workers import pool, sockets, worker
from oddice.app.workers.wire import Kind, Packet
from tests.helpers import serving
from tests.helpers.light_client import LightClient, Refused, run


async def rolling(server):
    client = await LightClient(server.url).open("play/inverted-dice")
    fields = re.findall(r'<input[^>]* name="(\w+)"[^>]* value="([^"]*)"', client.state["_html"])
    await client.submit(dict(fields))
    return client


def test_a_get_is_the_same_frame_for_everyone(server):
    first, second = (serving.fetch(f"{server.url}lessons/2") for _ in range(2))
    title = next(page.title for page in notebooks.built_in() if page.route == "lessons/2")
    assert first == second and f"<h1>{title}</h1>" in first[1]


def test_no_page_is_changed_by_what_others_of_its_kind_do(server):
    async def visit(route):
        # Pages are dealt to the workers in turn, so some of these share the bystander's.
        bystander, *others = [await LightClient(server.url).open(route) for _ in range(3)]
        before = bystander.state["_html"], bystander.stored, bystander.shelf
        assert {other.state["_signal"]["key"] for other in others} == {
            bystander.state["_signal"]["key"]
        }
        for other in others:
            for turn in range(4):
                offered = re.findall(r'data-click="([^"]+)"', other.state["_html"]) or [""]
                await other.act(offered[-turn % len(offered)])
            for action in re.findall(r'data-click="([^"]+)"', before[0])[:3]:
                await other.act(action)
        await bystander.ask({"kind": "show"})
        assert (bystander.state["_html"], bystander.stored, bystander.shelf) == before, route
        for client in (bystander, *others):
            await client.leave()

    for page in notebooks.built_in():
        run(visit(page.route))


def test_a_click_sent_again_after_a_cut_is_played_once(server):
    async def visit():
        client = await rolling(server)
        click = {"view": "light", "seq": 2, "action": client.action("Roll[^<]*")}
        await client.ask(click)
        rolled = client.shelf
        assert "roll " in str(rolled)
        client.socket.close(4000)
        assert await client.connect()
        await client.ask(click)
        assert client.shelf == rolled and client.state["_signal"]["seen"] == {"light": 2}
        await client.leave()
        assert not await client.connect(), "A page that says goodbye is freed"
        assert client.shelf == rolled
        await client.leave()

    run(visit())


def test_junk_and_forged_news_are_ignored(server):
    async def visit():
        client = await LightClient(server.url).open("explain")
        count = client.state["_signal"]["count"]
        junk = ["{", "7", "[9, {}]", '["0", {}]', "[0, 1]", "[" * 100_000, '[0, {"kind": "news"}]']
        for text in junk:
            client.socket.write_message(text)
        client.socket.write_message(b"\xff\xfe\x00", binary=True)
        await client.ask({"kind": "show"})
        assert client.state["_signal"]["count"] == count + 1
        await client.leave()

    run(visit())
    assert "Traceback" not in server.log


def test_a_flood_is_refused_politely_and_the_page_then_goes_on(server):
    async def visit():
        client = await LightClient(server.url).open("explain")
        for _ in range(3 * limits.MESSAGES_AT_ONCE):
            client.socket.write_message("")
        with pytest.raises(Refused, match="too much at once"):
            await client.drawing()
        await asyncio.sleep(0.3)
        client.send({"kind": "show"})
        while "state" not in json.loads(await client.hear()):
            pass
        await client.leave()

    run(visit())


def test_an_upload_of_5_mb_arrives_and_a_message_past_the_limit_does_not(server):
    async def visit():
        client = await rolling(server)
        action = re.search(r'data-files="([^"]+)"', client.state["_html"])[1]
        await client.act(action, {"files": [["spaces.json", "ICAg" * (5_000_000 // 3)]]})
        assert "od-problem" in client.state["_html"]
        await client.ask({"view": "light", "seq": 3, "action": action, "too_big": True})
        assert "The limit is 8 MB" in client.state["_html"]
        with pytest.raises(ConnectionError):
            await client.ask({"kind": "show", "padding": " " * limits.MESSAGE_BYTES})
        assert await client.connect()
        await client.leave()

    run(visit())


def test_a_browser_that_reads_nothing_is_cut_off():
    handler = object.__new__(sockets.PageSocket)
    handler.initialize(None, "explain", False)
    closed, written = [], []
    handler.close = closed.append
    never_sent = SimpleNamespace(add_done_callback=lambda _: None)
    handler.write_message = lambda text: written.append(len(text)) or never_sent
    seat = handler._seat = pool.Seat(1, None, "", handler)
    while seat.browser and len(written) < 100:
        seat.browser.post(" " * 1_000_000)
    assert closed and sum(written) <= limits.UNSENT_BYTES + 1_000_000


def test_a_page_whose_browser_never_returns_is_freed(monkeypatch):
    async def wait():
        forgotten = asyncio.Queue()
        workers = pool.Pool(SimpleNamespace(forget=forgotten.put_nowait), "", max_pages=5)
        await workers.started()
        tending = asyncio.create_task(workers.tend())
        gone, recent = workers.open("explain", ""), workers.open("explain", "")
        gone.heard_at -= limits.CUT_OFF_SECONDS
        assert await asyncio.wait_for(forgotten.get(), 30) is gone
        assert (workers.find(gone.key), workers.find(recent.key)) == (None, recent)
        tending.cancel()
        await asyncio.wait([tending])

    monkeypatch.setattr(pool, "_ROUND_SECONDS", 0.3)
    run(wait())


def test_a_stuck_worker_gets_no_new_page_and_is_then_replaced(monkeypatch):
    async def until(condition):
        await asyncio.to_thread(serving.wait_until, condition, 20)

    async def wait():
        others = set(psutil.Process().children())
        workers = pool.Pool(SimpleNamespace(forget=lambda seat: None), "", max_pages=9)
        await workers.started()
        tending = asyncio.create_task(workers.tend())
        started = set(psutil.Process().children()) - others
        seats = [workers.open("explain", "") for _ in started]
        frozen = started.pop()
        frozen.suspend()
        await until(lambda: sum(seat.worker.missed_pulses > 20 for seat in seats) == 1)
        stuck = max(seats, key=lambda seat: seat.worker.missed_pulses)
        assert stuck.worker not in [workers.open("explain", "").worker for _ in seats]
        stuck.worker.missed_pulses = pool._PULSES_MISSED
        await until(lambda: not workers.find(stuck.key))
        assert [seat for seat in seats if not workers.find(seat.key)] == [stuck]
        now = set(psutil.Process().children()) - others
        assert frozen not in now and len(now) == len(seats)
        tending.cancel()
        await asyncio.wait([tending])

    monkeypatch.setattr(pool, "_ROUND_SECONDS", 0.05)
    monkeypatch.setattr(pool, "_PULSES_LATE", 20)
    monkeypatch.setattr(pool, "_PULSES_MISSED", 10_000)
    run(wait())


class Host:
    """A worker whose pages note each message. At "slow" one waits to be released."""

    def __init__(self):
        self.sent, self.begun, self.release = SimpleQueue(), SimpleQueue(), threading.Event()
        self.worker = worker.Worker("", SimpleNamespace(send=lambda *packet: self.sent.put(packet)))
        self.worker.open = lambda *_: SimpleNamespace(from_browser=self._step)
        for page in (1, 2):
            self.worker.take(Packet(Kind.OPEN, page))

    def _step(self, text):
        self.begun.put(text)
        if text == b"slow":
            self.release.wait()
        elif text == b"failing":
            raise ValueError(text)

    def send(self, page, *texts):
        for text in texts:
            self.worker.take(Packet(Kind.BROWSER, page, text))

    def next_step(self):
        return self.begun.get(timeout=20)

    def has_pulse(self):
        self.worker.take(Packet(Kind.PULSE))
        return not self.sent.empty() and self.sent.get() == (Kind.PULSE,)


@pytest.fixture
def host(monkeypatch):
    # The runner would make this whole process do without Jupyter.
    monkeypatch.setattr(worker, "import_module", lambda name: None)
    host = Host()
    yield host
    host.release.set()
    for page in (1, 2):
        host.worker.take(Packet(Kind.CLOSE, page))
        assert host.sent.get(timeout=20) == (Kind.CLOSE, page)


def test_a_worker_gives_no_pulse_while_a_page_is_stuck(host, monkeypatch):
    host.send(1, b"slow")
    assert host.next_step() == b"slow" and host.has_pulse()
    monkeypatch.setattr(limits, "STUCK_SECONDS", -1)
    assert not host.has_pulse()
    host.release.set()
    serving.wait_until(host.has_pulse, 20)


def test_a_slow_page_holds_up_its_own_messages_and_no_others(host):
    host.send(1, b"slow", b"second", b"third")
    assert host.next_step() == b"slow"
    host.send(2, b"quick")
    assert host.next_step() == b"quick"
    host.release.set()
    assert [host.next_step(), host.next_step()] == [b"second", b"third"]


def test_a_page_carries_on_after_a_step_that_fails(host, caplog):
    host.send(1, b"failing", b"next")
    assert [host.next_step(), host.next_step()] == [b"failing", b"next"]
    assert "A page failed" in caplog.text


def test_a_busy_page_keeps_only_so_many_messages_waiting(host, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_MESSAGES", 1)
    host.send(1, b"slow")
    assert host.next_step() == b"slow"
    host.send(1, b"kept", b"dropped")
    host.release.set()
    assert host.next_step() == b"kept"
    host.send(1, b"later")
    assert host.next_step() == b"later"


@pytest.mark.linux
def test_neither_the_server_nor_a_worker_loads_jupyter_pandas_or_matplotlib(server):
    for process in (psutil.Process(server.process.pid), *server.children()):
        libraries = " ".join(part.path for part in process.memory_maps())
        assert "numpy" in libraries and not re.search("zmq|pandas|matplotlib", libraries)


def test_a_dead_worker_is_replaced_and_a_killed_server_leaves_no_process():
    async def visit(server):
        client = await rolling(server)
        await client.click("Roll[^<]*")
        rolled, workers = client.shelf, server.children()
        for process in workers:
            process.kill()
        assert await client.hear() is None
        await asyncio.to_thread(psutil.wait_procs, workers, 10)
        await asyncio.sleep(0.1)
        assert not await client.connect()
        assert client.shelf == rolled and "Roll 1 of 3" in client.state["_html"]
        assert len(server.children()) == len(workers)
        await client.leave()

    with serving.serve() as server:
        run(visit(server))
        workers = server.children()
        server.kill()
        serving.wait_until(lambda: not any(map(is_alive, workers)), seconds=10)
        assert "Traceback" not in server.log


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_page_that_is_loading_says_nothing_about_python():
    assert [page.route for page in notebooks.built_in() if "`" in page.blurb] == []
