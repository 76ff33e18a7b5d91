"""A student's device without a browser: what page.js, view.js and calls.js do, at little cost."""

import asyncio
import gzip
import html
import json
import random
import re
import secrets
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

RESEND_SECONDS = 2.5
PULSE_SECONDS = 15
PATIENCE_SECONDS = 60


class Device:
    """It caches assets, answers timers, takes pushed drawings, sends again and reconnects.

    `identity` is the `member` or `teacher` that it gives in its hello.
    """

    def __init__(self, url: str, **identity: str) -> None:
        self.url, self._identity = url, identity
        self.html = ""
        self.drawings = self.restarts = 0
        self._cached: set[str] = set()
        self._http: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None
        self._socket: ClientConnection | None = None
        self._tasks: list[asyncio.Task[None]] = []
        self._sending: set[asyncio.Task[None]] = set()
        self._drawn = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._watchdog: asyncio.TimerHandle | None = None

    async def open(self, route: str) -> None:
        """Returns once the widget has answered, which is when a page can be used."""
        await self._close_page()
        document = await self._get(f"/{route}")
        for asset in re.findall(r'"(/assets/[^"]+)"', document):
            if asset not in self._cached:
                await self._get(asset)
                self._cached.add(asset)
        address = "ws" + self.url[4:] + re.findall(r'data-socket="([^"]+)', document)[0]
        self._key = self._view = self.html = ""
        self._stored: Any = None
        self._seq = self._taken = 0
        self._unanswered: dict[str, Any] | None = None
        self._is_ready = self._is_usable = False
        jobs = self._stay(address), self._pulse(), self._listen_for_calls()
        self._tasks = [asyncio.create_task(job) for job in jobs]
        await self.until(lambda: self._is_usable)

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not condition():
                self._drawn.clear()
                await self._drawn.wait()

    async def usable(self) -> None:
        await self.until(lambda: self._is_usable)

    async def act(self, action: str, value: object = None) -> bool:
        """Whether the page took it. It doesn't if its worker has died meanwhile."""
        self._seq += 1
        view, seq = self._view, self._seq
        action = html.unescape(action)
        self._unanswered = {"view": view, "seq": seq, "action": action, "value": value}
        self._say(self._unanswered)
        await self.until(lambda: self._unanswered is None)
        return self._view == view and self._taken == seq

    async def click(self, label: str) -> bool:
        end = self.html.index(f">{label}<")
        start = self.html.rindex("<", 0, end)
        return await self.act(re.findall(r'data-click="([^"]+)', self.html[start:end])[0])

    async def submit(self, fields: dict[str, str]) -> bool:
        return await self.act(re.findall(r'data-submit="([^"]+)', self.html)[0], fields)

    async def leave(self) -> None:
        await self._close_page()
        if self._http:
            self._http[1].close()
            self._http = None

    async def _close_page(self) -> None:
        for job in (*self._tasks, self._timer, self._watchdog):
            if job:
                job.cancel()
        if self._socket:
            await self._socket.close(1001)

    async def _get(self, path: str) -> str:
        address = urlsplit(self.url)
        if not self._http or self._http[0].at_eof():
            self._http = await asyncio.open_connection(address.hostname, address.port)
        reader, writer = self._http
        request = f"GET {path} HTTP/1.1\r\nHost: {address.netloc}\r\nAccept-Encoding: gzip\r\n\r\n"
        writer.write(request.encode())
        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
        if not head.startswith("http/1.1 200"):
            raise ConnectionError(head.splitlines()[0])
        body = await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        if not path.startswith("/assets/"):
            return (gzip.decompress(body) if "encoding: gzip" in head else body).decode()
        return ""

    async def _stay(self, address: str) -> None:
        failures = 0
        while True:
            with suppress(OSError, WebSocketException):
                self._socket = await connect(
                    address, proxy=None, ping_interval=None, open_timeout=16, max_size=None
                )
                await self._socket.send(self._key)
                async for text in self._socket:
                    self._hear(json.loads(text))
            failures = 1 if self._is_ready else failures + 1
            self._is_ready = self._is_usable = False
            await asyncio.sleep(min(failures, 6) * random.uniform(0.25, 0.75))

    async def _listen_for_calls(self) -> None:
        """As calls.js does, on a connection of its own."""
        code, _, token = self._identity.get("member", "").partition(".")
        address, seen = urlsplit(self.url), ""
        while token:
            with suppress(OSError, asyncio.IncompleteReadError):
                reader, writer = await asyncio.open_connection(address.hostname, address.port)
                with closing(writer):
                    while True:
                        body = json.dumps({"seen": seen})
                        writer.write(
                            f"POST /api/calls/{code} HTTP/1.1\r\nHost: {address.netloc}\r\n"
                            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
                            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
                        )
                        head = (await reader.readuntil(b"\r\n\r\n")).decode().lower()
                        size = int(re.findall(r"content-length: (\d+)", head)[0])
                        news = json.loads(await reader.readexactly(size))
                        seen = news["seen"]
                        await asyncio.sleep(news["pause"])
            await asyncio.sleep(random.uniform(2.5, 7.5))

    async def _pulse(self) -> None:
        while True:
            await asyncio.sleep(PULSE_SECONDS)
            await self._send("")

    def _hear(self, message: dict[str, Any]) -> None:
        self._key = message.get("key", self._key)
        if "widgets" in message:
            self.restarts += bool(self._view)
            self._view, self._seq, self._taken = secrets.token_hex(5), 0, 0
            self._unanswered = None
        if "widgets" in message or message.get("resumed"):
            self._is_ready = True
            self._say_again()
        if "state" in message:
            self._obey(message["state"])
        self._drawn.set()

    def _obey(self, state: dict[str, Any]) -> None:
        signal = state["_signal"]
        self.html, self._is_usable = state.get("_html", self.html), True
        self.drawings += 1
        self._stored = signal.get("store", self._stored)
        self._taken = signal.get("taken", [self._view, self._taken])[1]
        if signal["seen"].get(self._view, 0) >= self._seq:
            self._unanswered = None
            if self._watchdog:
                self._watchdog.cancel()
        if self._timer:
            self._timer.cancel()
        if signal["wait"] is not None:
            tick = {"kind": "tick", "count": signal["count"]}
            self._timer = asyncio.get_running_loop().call_later(signal["wait"], self._say, tick)

    def _say_again(self) -> None:
        hello = {"kind": "hello", "saved": self._stored, "own": True, "page": self._view}
        self._say(self._unanswered or hello | {"root": self.url, **self._identity})

    def _say(self, message: dict[str, Any]) -> None:
        if self._watchdog:
            self._watchdog.cancel()
        self._watchdog = asyncio.get_running_loop().call_later(RESEND_SECONDS, self._say_again)
        sending = asyncio.create_task(self._send(json.dumps([0, message])))
        self._sending.add(sending)
        sending.add_done_callback(self._sending.discard)

    async def _send(self, text: str) -> None:
        if self._socket and self._is_ready:
            with suppress(OSError, WebSocketException):
                await self._socket.send(text)
