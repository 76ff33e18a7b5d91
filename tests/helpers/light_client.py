"""Visitors without a browser: one for our own pages, and one for Voilà's."""

import asyncio
import html
import json
import re
import uuid
from concurrent.futures import ThreadPoolExecutor

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect


def run(coroutine):
    """In a thread of its own, since Playwright keeps a loop running in the main one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


class Client:
    """`state` holds the first widget's `_html` and `_signal`, and `heard` the latest messages."""

    def __init__(self, url):
        self.url, self.socket = url, None
        self.state, self.heard, self._seq = {}, [], 0

    async def fetch(self, route, **options):
        client = AsyncHTTPClient(force_instance=True)
        try:
            return await client.fetch(self.url + route, request_timeout=180, **options)
        finally:
            client.close()

    async def dial(self, route, **headers):
        self._inbox = asyncio.Queue()
        request = HTTPRequest(f"ws{self.url[4:]}{route}", headers=headers, connect_timeout=120)
        request.request_timeout = 120
        self.socket = await websocket_connect(
            request, compression_options={}, on_message_callback=self._inbox.put_nowait
        )

    async def hear(self):
        """The next message, or None if the socket has closed."""
        if (text := await asyncio.wait_for(self._inbox.get(), 120)) is None:
            self.socket.close()
        return text

    async def drawing(self):
        """Waits for the next one, whether or not it was asked for."""
        while True:
            if (text := await self.hear()) is None:
                raise ConnectionError("The socket closed.")
            self.heard = [*self.heard[-20:], text]
            state = self._state_in(json.loads(text))
            self.state |= state
            if "_signal" in state:
                return

    async def ask(self, message):
        self.send(message)
        await self.drawing()

    async def act(self, action, value=None):
        """Returns once the action is acknowledged, whatever else was drawn meanwhile."""
        self._seq += 1
        # A one-tap start sends the set-up form with it.
        value = {} if value is None else value
        self.send(
            {"view": "light", "seq": self._seq, "action": html.unescape(action), "value": value}
        )
        while self.state["_signal"]["seen"].get("light", 0) < self._seq:
            await self.drawing()

    def action(self, label):
        return re.search(rf'data-click="([^"]+)"[^>]*>{label}<', self.state["_html"])[1]

    async def click(self, label):
        await self.act(self.action(label))

    async def submit(self, fields):
        await self.act(re.search(r'data-submit="([^"]+)"', self.state["_html"])[1], fields)

    async def tick(self):
        await self.ask({"kind": "tick", "count": self.state["_signal"]["count"]})


class Refused(Exception):
    """With the server's own words."""


class LightClient(Client):
    """For our own pages. `stored` and `shelf` are what a browser would keep."""

    key, stored = "", None

    def __init__(self, url):
        super().__init__(url)
        self.shelf = {}

    async def open(self, route, **hello):
        """Returns once the widget has answered, which is when a page can be used."""
        self.document = (await self.fetch(route)).body.decode()
        self.route = re.search(r'data-socket="([^"]+)', self.document)[1]
        self._hello, self.stored = hello, hello.get("saved")
        self.shelf = hello.get("shelf", {})
        await self.connect()
        return self

    async def connect(self, **headers):
        """As page.js does, also after a cut. Says whether the server still had the page."""
        await self.dial(self.route, **headers)
        self.socket.write_message(self.key)
        welcome = json.loads(await self.hear() or "{}")
        if "refused" in welcome:
            self.socket.close()
            raise Refused(welcome["refused"])
        if not welcome:
            raise ConnectionError("The socket closed.")
        self.key = welcome["key"]
        if not welcome["resumed"]:
            self._seq, self._load = 0, uuid.uuid4().hex[:10]
        kept = {"saved": self.stored, "shelf": self.shelf}
        await self.ask({"kind": "hello", "page": self._load, **self._hello, **kept})
        return welcome["resumed"]

    def send(self, message):
        self.socket.write_message(json.dumps([0, message]))

    def _state_in(self, message):
        if "refused" in message:
            raise Refused(message["refused"])
        state = message.get("state", {})
        self.stored = state.get("_signal", {}).get("store", self.stored)
        items = self.shelf | state.get("_signal", {}).get("shelf", {})
        self.shelf = {name: value for name, value in items.items() if value is not None}
        return state

    async def leave(self):
        self.socket.close(1000)
        while await self.hear() is not None:
            pass


class VoilaClient(Client):
    """For a page with a kernel, from `--pages`, `--voila` or stock Voilà."""

    async def open(self, route, **hello):
        self.document = (await self.fetch(route)).body.decode()
        self.kernel = re.search(r'(?:data-kernel=|"kernelId": )"([\w-]+)', self.document)[1]
        self.widget = re.search(r'"model_id": "(\w+)', self.document)[1]
        await self.connect()
        await self.ask({"kind": "hello", **hello})
        return self

    async def connect(self, **headers):
        await self.dial(f"api/kernels/{self.kernel}/channels?session_id={uuid.uuid4()}", **headers)

    def send_raw(self, kind, content):
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": kind,
            "session": "light",
            "version": "5.3",
        }
        message = {"channel": "shell", "header": header, "parent_header": {}, "metadata": {}}
        self.socket.write_message(json.dumps(message | {"content": content}))

    def send(self, message):
        data = {"method": "custom", "content": message}
        self.send_raw("comm_msg", {"comm_id": self.widget, "data": data})

    def _state_in(self, message):
        return message["content"].get("data", {}).get("state", {})

    async def leave(self):
        self.socket.close()
        await self.fetch(
            f"api/kernels/{self.kernel}/leave", method="POST", body="", raise_error=False
        )
