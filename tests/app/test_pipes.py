import asyncio
import subprocess
import sys

import pytest

from oddice.app.workers.pipes import Pipes, ThreadPipes
from oddice.app.workers.wire import Kind, Packet
from tests.helpers.light_client import run

ECHO = """
import sys
for _ in range(int(sys.argv[1])):
    header = sys.stdin.buffer.read(13)
    sys.stdout.buffer.write(header + sys.stdin.buffer.read(int.from_bytes(header[9:], "little")))
sys.stdout.buffer.write(header)
"""


@pytest.mark.parametrize("kind", dict.fromkeys([Pipes, ThreadPipes]))
def test_packets_of_any_size_come_whole_and_in_order_and_a_cut_one_never(kind):
    sizes = [0, 5, 1_000_000, 0, 65_523, 65_536, 1]
    sent = [Packet(Kind.BROWSER, n, bytes([n]) * size) for n, size in enumerate(sizes)]
    heard = []

    async def echo():
        command, ended = [sys.executable, "-c", ECHO, str(len(sent))], asyncio.Event()
        child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        pipes = kind(child.stdout, child.stdin, heard.append, ended.set)
        for packet in sent:
            pipes.send(packet)
        await asyncio.wait_for(ended.wait(), 20)
        child.wait()
        pipes.send(sent[2])
        pipes.stop_sending()
        pipes.send(sent[1])

    run(echo())
    assert heard == sent
