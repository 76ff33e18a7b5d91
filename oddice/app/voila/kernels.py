"""One pool of warm kernels for Voilà's pages, with a cap on how many there are."""

# mypy: allow-untyped-calls

import asyncio
import os
import sys
import time
from collections import Counter
from contextlib import suppress
from typing import Any

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager

from oddice.app.server import processes

KERNEL = "python3"
ALWAYS_WARM = 2
WARM_FOR = 20 * 60
ABANDONED_AFTER = 5 * 60
"""Seconds for which a kernel waits for a tablet that has dropped off the network."""
_CONNECTING = 30
_RUSH = 1.5


class Full(Exception):
    """Every kernel has a browser connected to it."""


class OwnKernel(KernelSpecManager):
    """Whatever kernels the user has installed, pages run in this Python."""

    def find_kernel_specs(self) -> dict[str, str]:
        return {KERNEL: ""}

    def get_all_specs(self) -> dict[str, Any]:
        return {KERNEL: {"resource_dir": "", "spec": self.get_kernel_spec(KERNEL).to_dict()}}

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        argv = [sys.executable, "-P", "-m", "oddice.app.voila.kernel", "-f", "{connection_file}"]
        return KernelSpec(argv=argv, language="python", display_name="oddice", name=KERNEL)


class Kernels(AsyncMappingKernelManager):
    def __init__(self, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.allowed_message_types = [
            "comm_close",
            "comm_info_request",
            "comm_msg",
            "comm_open",
            "kernel_info_request",
        ]
        self.buffer_offline_messages = False
        self.limit = self.class_size = 0
        self.page_environment: dict[str, str] = {}
        self._warm: list[str] = []
        self._last_connected: dict[str, float] = {}
        self._browsers = Counter[str]()
        self._arriving = 0
        self._class_expected_until = self._last_visit = 0.0

    @property
    def in_use(self) -> int:
        return len(self._last_connected)

    def expect_a_class(self) -> None:
        self._class_expected_until = time.monotonic() + WARM_FOR

    async def make_room(self) -> bool:
        """Whether there is a place for one more visitor, if need be that of one who has gone."""
        while self.in_use + self._arriving >= self.limit:
            if not (absent := self._absent(_CONNECTING)):
                return False
            await self.release(absent[0])
        return True

    def is_live(self, kernel_id: str) -> bool:
        return kernel_id in self._last_connected and kernel_id in self

    async def start_kernel(self, **_: Any) -> str:  # type: ignore[override]
        """What Voilà calls for each visitor."""
        if not await self.make_room():
            raise Full
        self._last_visit = time.monotonic()
        self._arriving += 1
        try:
            kernel_id = self._warm.pop() if self._warm else await self._launch()
        finally:
            self._arriving -= 1
        self._last_connected[kernel_id] = time.monotonic()
        return kernel_id

    def keep(self, kernel_id: str) -> None:
        """Its visitor is still waiting for the page, and so can't have connected yet."""
        if kernel_id in self._last_connected:
            self._last_connected[kernel_id] = time.monotonic()

    async def release(self, kernel_id: str) -> None:
        self._last_connected.pop(kernel_id, None)
        if kernel_id in self:
            await self.shutdown_kernel(kernel_id, now=True)

    def notify_connect(self, kernel_id: str) -> None:
        super().notify_connect(kernel_id)
        self._browsers[kernel_id] += 1

    def notify_disconnect(self, kernel_id: str) -> None:
        super().notify_disconnect(kernel_id)
        self._browsers -= Counter([kernel_id])
        if kernel_id in self._last_connected:
            # It has been seen to connect, so it may be evicted without waiting for that.
            self._last_connected[kernel_id] = time.monotonic() - _CONNECTING

    async def tend(self) -> None:
        """For ever: end abandoned kernels, and keep enough warm without slowing a rush."""
        while True:
            for kernel_id in self._absent(ABANDONED_AFTER):
                await self.release(kernel_id)
            self._warm = [kernel_id for kernel_id in self._warm if kernel_id in self]
            now = time.monotonic()
            coming = self.class_size - self.in_use if now < self._class_expected_until else 0
            places = self.limit - self.in_use
            wanted = min(ALWAYS_WARM + max(coming, 0), places)
            if self._warm and len(self._warm) > min(wanted + ALWAYS_WARM, places):
                await self.release(self._warm.pop())
            elif len(self._warm) < wanted and now - self._last_visit > _RUSH:
                at_once = min(wanted - len(self._warm), os.cpu_count() or 1)
                await asyncio.gather(*(self._warm_one() for _ in range(at_once)))
            else:
                await asyncio.sleep(0.25)

    def _absent(self, seconds: float) -> list[str]:
        """Kernels that no browser has been connected to for so long, the longest first."""
        before = time.monotonic() - seconds
        alone = (k for k in self._last_connected if not self._browsers[k])
        return sorted(
            (k for k in alone if self._last_connected[k] <= before),
            key=self._last_connected.__getitem__,
        )

    async def _launch(self) -> str:
        environment = processes.environment() | {"ODDICE_PAGES": "served"} | self.page_environment
        kernel_id: str = await super().start_kernel(kernel_name=KERNEL, env=environment)
        return kernel_id

    async def _warm_one(self) -> None:
        kernel_id = await self._launch()
        client: Any = self.get_kernel(kernel_id).client()
        client.start_channels(hb=False, stdin=False, control=False)
        try:
            with suppress(RuntimeError):
                await client.wait_for_ready(timeout=60)
                self._warm.append(kernel_id)
                return
            self.log.error("A kernel did not start.")
            await self.release(kernel_id)
            await asyncio.sleep(5)
        finally:
            client.stop_channels()
