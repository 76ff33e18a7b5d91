"""A visitor without a browser, who speaks Voilà's HTTP and kernel websocket."""

import asyncio
import html
import json
import re
import uuid
from concurrent.futures import ThreadPoolExecutor

from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect


def run(coroutine):
    """In a thread of its own, since Playwright keeps a loop running in the main one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


class LightClient:
    def __init__(self, url):
        self.url, self.socket = url, None

    async def fetch(self, route, **options):
        client = AsyncHTTPClient(force_instance=True)
        try:
            return await client.fetch(self.url + route, request_timeout=180, **options)
        finally:
            client.close()

    async def open(self, route, **hello):
        """Returns once the widget has answered, which is when a page can be used."""
        self.document = (await self.fetch(route)).body.decode()
        self.kernel = re.search(r'(?:data-kernel=|"kernelId": )"([\w-]+)', self.document)[1]
        self.widget = re.search(r'(?:data-widget=|"model_id": )"(\w+)', self.document)[1]
        await self.connect()
        self.state, self.heard, self._seq = {}, [], 0
        await self._ask({"kind": "hello", **hello})
        return self

    async def connect(self):
        address = f"ws{self.url[4:]}api/kernels/{self.kernel}/channels?session_id={uuid.uuid4()}"
        self._inbox = asyncio.Queue()
        self.socket = await websocket_connect(
            address,
            compression_options={},
            connect_timeout=120,
            on_message_callback=self._inbox.put_nowait,
        )

    async def hear(self):
        return await asyncio.wait_for(self._inbox.get(), 120)

    def send_raw(self, kind, content):
        header = {
            "msg_id": uuid.uuid4().hex,
            "msg_type": kind,
            "session": "light",
            "version": "5.3",
        }
        message = {"channel": "shell", "header": header, "parent_header": {}, "metadata": {}}
        self.socket.write_message(json.dumps(message | {"content": content}))

    async def _ask(self, content):
        self.send_raw(
            "comm_msg", {"comm_id": self.widget, "data": {"method": "custom", "content": content}}
        )
        while True:
            text = await self.hear()
            self.heard = [*self.heard[-20:], text]
            state = json.loads(text)["content"].get("data", {}).get("state", {})
            self.state |= state
            if "_signal" in state:
                return

    async def act(self, action, value=None):
        self._seq += 1
        await self._ask(
            {"view": "light", "seq": self._seq, "action": html.unescape(action), "value": value}
        )

    async def click(self, label):
        await self.act(re.search(rf'data-click="([^"]+)"[^>]*>{label}<', self.state["_html"])[1])

    async def submit(self, fields):
        await self.act(re.search(r'data-submit="([^"]+)"', self.state["_html"])[1], fields)

    async def tick(self):
        await self._ask({"kind": "tick", "count": self.state["_signal"]["count"]})

    async def leave(self):
        self.socket.close()
        await self.fetch(f"api/kernels/{self.kernel}/leave", method="POST", body="")
