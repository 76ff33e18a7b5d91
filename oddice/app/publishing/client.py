"""The kernel client with which Voilà runs a notebook."""

import math
import time
from queue import Empty
from typing import Any

from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.channels import AsyncZMQSocketChannel
from traitlets import Type

_LOOK_AGAIN = 0.25


class WakefulChannel(AsyncZMQSocketChannel):
    """For an Output widget, nbclient sends on this socket while it waits there for a reply.

    That send can swallow ZeroMQ's only signal that the reply has come, so look again now and then.
    """

    async def get_msg(self, timeout: float | None = None) -> dict[str, Any]:  # type: ignore[override]
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        while (left := deadline - time.monotonic()) > _LOOK_AGAIN:
            try:
                return await super().get_msg(_LOOK_AGAIN)
            except Empty:
                continue
        return await super().get_msg(max(left, 0))


class WakefulClient(AsyncKernelClient):
    shell_channel_class = Type(WakefulChannel)
    _first_process: int | None = None

    def start_channels(self, *args: Any, **kwargs: Any) -> None:
        self._first_process = self._process()
        super().start_channels(*args, **kwargs)

    async def is_alive(self) -> bool:
        """Jupyter may restart a dead kernel between two looks, and the new one owes us no reply."""
        return self._process() == self._first_process and await super().is_alive()

    def _process(self) -> int | None:
        return getattr(getattr(self.parent, "provisioner", None), "pid", None)
