import asyncio
import time

import zmq
import zmq.asyncio
from jupyter_client.session import Session

from oddice.app.publishing.client import WakefulChannel
from tests.light_client import run


def test_a_reply_is_found_though_a_send_swallowed_its_signal():
    async def exchange(context):
        session = Session()
        with context.socket(zmq.PAIR) as ours, context.socket(zmq.PAIR) as kernel:
            ours.bind("inproc://shell")
            kernel.connect("inproc://shell")
            channel = WakefulChannel(ours, session)
            waiting = asyncio.ensure_future(channel.get_msg())
            await asyncio.sleep(0.05)
            session.send(kernel, "execute_reply", {})
            time.sleep(0.05)
            channel.send(session.msg("comm_msg", {}))
            return await asyncio.wait_for(waiting, 10)

    with zmq.asyncio.Context() as context:
        assert run(exchange(context))["msg_type"] == "execute_reply"
