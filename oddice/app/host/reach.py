"""Who can reach the server: this computer alone, or a class. That can change while it runs."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any
from weakref import WeakSet

from tornado.iostream import IOStream
from tornado.netutil import add_accept_handler

from oddice.app.server import network
from oddice.base.errors import OddiceError
from oddice.base.messages import tr
from oddice.rooms.client import is_local

EVERYWHERE = "0.0.0.0"
_LOOK_EVERY = 20

Receiver = Callable[[IOStream, Any], None]


class Reach:
    """Holds the listening sockets. `local` and `public` are the home page's addresses."""

    def __init__(self, host: str, port: int | None, root: str = "/", public_url: str = "") -> None:
        first = network.claim(host, port)
        self._own_address, self._port = first.getsockname()[:2]
        self._host, self._root, self._public_url = host, root, public_url
        self._sockets = {host: first}
        self._stop_accepting: dict[str, Callable[[], None]] = {}
        self._from_outside: WeakSet[IOStream] = WeakSet()
        self._receive: Receiver = lambda stream, _: stream.close()
        self.on_change: Callable[[], None] = lambda: None
        self.behind_proxy = bool(public_url) or root != "/"
        self.can_choose = network.is_loopback(host) and not self.behind_proxy
        self.for_a_class = bool(public_url) or not network.is_loopback(host)
        self.local = self._url(network.local_host(host))
        self.public = self._look()

    @property
    def has_a_network(self) -> bool:
        return not is_local(self.public)

    @property
    def listens_on_loopback(self) -> bool:
        return network.is_loopback(network.local_host(self._host))

    def address_once_open(self) -> str:
        """The class's address, even before the host has let the class in."""
        return self._url(network.network_host(EVERYWHERE)) if self.can_choose else self.public

    def start(self, receive: Receiver) -> None:
        self._receive = receive
        self._accept_on(self._host)

    def close(self) -> None:
        for host in list(self._sockets):
            self._stop_listening(host)

    async def choose(self, for_a_class: bool) -> None:
        if not self.can_choose:
            raise OddiceError(tr("The command that started oddice has set who can reach it."))
        if for_a_class == self.for_a_class:
            return
        if for_a_class:
            self._widen()
        else:
            self._narrow()
        self.for_a_class = for_a_class
        self.public = await asyncio.to_thread(self._look)
        self.on_change()

    async def tend(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_EVERY)
            await self.follow_the_network()

    async def follow_the_network(self) -> None:
        """A laptop may join the school's Wi-Fi after oddice has started."""
        was_for_a_class = self.for_a_class
        found = await asyncio.to_thread(self._look)
        if found != self.public and was_for_a_class == self.for_a_class:
            self.public = found
            self.on_change()

    def _look(self) -> str:
        host = EVERYWHERE if self.can_choose and self.for_a_class else self._host
        return self._public_url or self._url(network.network_host(host))

    def _url(self, host: str) -> str:
        return f"http://{host}:{self._port}{self._root}"

    def _widen(self) -> None:
        # Two IPv4 sockets can't share a port. Connections outlast the socket that accepted them.
        if self._sockets[self._host].family == socket.AF_INET:
            self._stop_listening(self._host)
        try:
            self._listen(EVERYWHERE)
        except OSError:
            self._listen(self._host)
            words = tr(
                "This computer won’t let oddice use port {port} on the network. Another program"
                " may have it. Stop that program, or close oddice and start it again.",
                port=str(self._port),
            )
            raise OddiceError(words) from None

    def _narrow(self) -> None:
        self._stop_listening(EVERYWHERE)
        self._listen(self._host)
        for stream in list(self._from_outside):
            stream.close()

    def _listen(self, host: str) -> None:
        if host not in self._sockets:
            self._sockets[host] = network.listen(host, self._port)
            self._accept_on(host)

    def _accept_on(self, host: str) -> None:
        self._sockets[host].setblocking(False)
        self._stop_accepting[host] = add_accept_handler(self._sockets[host], self._accepted)

    def _stop_listening(self, host: str) -> None:
        if stop := self._stop_accepting.pop(host, None):
            stop()
        self._sockets.pop(host).close()

    def _accepted(self, connection: socket.socket, address: Any) -> None:
        stream = IOStream(connection)
        if connection.getsockname()[0] != self._own_address:
            self._from_outside.add(stream)
        self._receive(stream, address)
