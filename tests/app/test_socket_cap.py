"""The cap on connections, which only Windows needs, seen from real sockets."""

import asyncio
import socket
import time
from contextlib import AsyncExitStack, asynccontextmanager, closing

import pytest
from tornado.web import Application, RequestHandler
from tornado.websocket import websocket_connect

from oddice.app.room_pages.checking import Echo
from oddice.app.server import capping, network
from tests.helpers.light_client import run


class Hello(RequestHandler):
    def get(self):
        self.finish("Hello")

    post = get


@pytest.fixture(autouse=True)
def no_wait_for_the_idle(monkeypatch):
    monkeypatch.setattr(capping, "IDLE_AFTER", 0.1)


@asynccontextmanager
async def capped(most):
    """Gives a function that sends a request on a new connection, and one that opens a websocket."""
    listener = network.listen("127.0.0.1", 0)
    listener.setblocking(False)
    server = capping.CappedServer(Application([("/", Hello), ("/echo", Echo)]), most=most)
    server.add_socket(listener)
    host, port = listener.getsockname()

    async def ask(request=b"GET / HTTP/1.1\r\nHost: here\r\n\r\n"):
        # Its start is sent before the server, which shares this loop, can look.
        connection = socket.create_connection((host, port))
        connection.sendall(request[:1000])
        reader, writer = await asyncio.open_connection(sock=connection)
        stack.callback(writer.close)
        writer.write(request[1000:])
        return reader, writer

    async def dial():
        return stack.enter_context(closing(await websocket_connect(f"ws://{host}:{port}/echo")))

    async with asyncio.timeout(60), AsyncExitStack() as stack:
        yield ask, dial
    server.stop()
    await server.close_all_connections()
    await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})


def test_a_websockets_handshake_is_one_that_a_browser_accepts():
    async def visit():
        async with capped(1) as (_, dial):
            return (await dial()).headers["Connection"]

    assert run(visit()) == "Upgrade"


def test_a_rush_past_the_cap_queues_and_idle_connections_make_way():
    async def visit():
        async with capped(3) as (ask, _):
            silent, _ = await ask(b"")
            readers = [(await ask())[0] for _ in range(12)]
            replies = [await reader.readuntil(b"Hello") for reader in readers]
            return replies, await silent.read(), await readers[0].read()

    replies, *closed = run(visit())
    assert all(b" 200 " in reply for reply in replies) and closed == [b"", b""]


def test_a_request_under_way_keeps_its_place_and_the_busy_reply_arrives_whole(monkeypatch):
    monkeypatch.setattr(capping, "PATIENCE", 0.5)
    monkeypatch.setattr(capping, "IDLE_AFTER", 0)
    post = b"POST / HTTP/1.1\r\nHost: here\r\nContent-Length: %d\r\n\r\n"

    async def visit():
        async with capped(1) as (ask, _):
            slow, sending = await ask(post % 2 + b"a")
            refused, uploading = await ask(post % 10_000_000 + bytes(10_000_000))
            await uploading.drain()
            refusal = await refused.read()
            sending.write(b"b")
            return refusal, await slow.readuntil(b"Hello")

    refusal, answer = run(visit())
    assert b" 503 " in refusal and refusal.endswith(b"</html>") and b" 200 " in answer


def test_a_request_that_a_stalled_server_has_yet_to_read_is_not_taken_for_idleness(monkeypatch):
    monkeypatch.setattr(capping, "IDLE_AFTER", 60)

    async def visit():
        async with capped(1) as (ask, _):
            first, asking = await ask()
            await first.readuntil(b"Hello")
            second, _ = await ask()
            await asyncio.sleep(0.1)
            asking.write(b"GET / HTTP/1.1\r\nHost: here\r\n\r\n")
            monkeypatch.setattr(capping, "IDLE_AFTER", 0)
            time.sleep(0.1)
            return [await reader.readuntil(b"Hello") for reader in (first, second)]

    assert all(b" 200 " in reply for reply in run(visit()))


def test_a_quiet_websocket_keeps_its_place_until_it_closes(monkeypatch):
    async def visit():
        async with capped(1) as (ask, dial):
            page = await dial()
            with monkeypatch.context() as patch:
                patch.setattr(capping, "PATIENCE", 0.5)
                refusal = await (await ask())[0].read()
            page.close()
            return refusal, await (await ask())[0].readuntil(b"Hello")

    refusal, answer = run(visit())
    assert b"will try again" in refusal and b" 200 " in answer
