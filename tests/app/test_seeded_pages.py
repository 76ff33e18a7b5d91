import os
import re
from pathlib import Path

from tests.helpers.light_client import LightClient, run


def test_a_tests_pages_roll_the_same_dice_on_every_run_but_not_as_each_other(server):
    async def dice():
        client = await LightClient(server.url).open("dice-lab")
        await client.click("Roll 100")
        await client.leave()
        return re.findall(r'aria-label="[^"]*"', client.state["_html"])

    file = Path(os.environ["TEST_SEED_FILE"])
    start = file.read_text("utf-8")
    first, second = run(dice()), run(dice())
    file.write_text(start, "utf-8")
    assert run(dice()) == first != second
