"""The memory and processor time of a server with all its children."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from tests.helpers import serving


@contextmanager
def cold_server() -> Iterator[serving.Process]:
    with tempfile.TemporaryDirectory() as home, serving.serve(env={"ODDICE_HOME": home}) as server:
        yield server
        if "Traceback" in server.log:
            print(server.log)


def family(server: serving.Process) -> list[psutil.Process]:
    return [psutil.Process(server.process.pid), *server.children()]


def megabytes(server: serving.Process) -> float:
    """PSS, which counts shared memory once."""
    total = 0
    for process in family(server):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_full_info().pss
    return total / 1e6


class Work:
    """Processor time from now on. It varies less than waiting does, so it is what to tune by."""

    def __init__(self, server: serving.Process) -> None:
        self._server = server
        self._before = self._spent()

    def each(self, count: int) -> str:
        spent = zip(self._spent(), self._before, strict=True)
        server, workers, clients = (1e3 * (now - then) / count for now, then in spent)
        return f"{server:.1f} ms in the server, {workers:.1f} in workers, {clients:.1f} in clients"

    def _spent(self) -> tuple[float, float, float]:
        server, *workers = (sum(process.cpu_times()[:2]) for process in family(self._server))
        return server, sum(workers), time.process_time()
