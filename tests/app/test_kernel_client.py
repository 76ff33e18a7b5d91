import asyncio
from concurrent.futures import ThreadPoolExecutor

from jupyter_client.manager import AsyncKernelManager

from oddice.app.publishing.client import WakefulClient
from oddice.app.voila.kernels import OwnKernel


def test_a_kernel_that_was_restarted_counts_as_dead():
    async def look_twice():
        kernel = AsyncKernelManager(kernel_spec_manager=OwnKernel())
        kernel.client_factory = WakefulClient
        await kernel.start_kernel()
        client = kernel.client()
        client.start_channels(hb=False)
        try:
            before = await client.is_alive()
            await kernel.restart_kernel(now=True)
            return before, await kernel.is_alive(), await client.is_alive()
        finally:
            client.stop_channels()
            await kernel.shutdown_kernel(now=True)

    # Playwright may have a loop running in this thread.
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(asyncio.run, look_twice()).result() == (True, True, False)
