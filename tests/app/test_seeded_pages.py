import os
import re
import subprocess
import sys

from tests.helpers import serving
from tests.helpers.light_client import LightClient, run
from tests.helpers.paths import ROOT


def _draw_in_another_process(file):
    """As a server does, at no fixed time, when it finds a tournament in the database."""
    env = {"TEST_SEED_FILE": str(file), "PYTHONPATH": str(ROOT / "tests/helpers/seeded")}
    before, code = file.read_text("utf-8"), "import secrets; secrets.randbits(8)"
    subprocess.run([sys.executable, "-c", code], env=os.environ | env, check=True)
    assert file.read_text("utf-8") != before


def test_a_tests_pages_roll_the_same_dice_on_every_run_but_not_as_each_other(tmp_path):
    async def dice():
        client = await LightClient(server.url).open("dice-lab")
        await client.click("Roll 100")
        await client.leave()
        return re.findall(r'aria-label="[^"]*"', client.state["_html"])

    # The servers and kernels of earlier tests may still draw from the usual file.
    file = tmp_path / "seed"
    with serving.serve(env={"TEST_SEED_FILE": str(file)}) as server:
        file.write_text("a test", "utf-8")
        first, second = run(dice()), run(dice())
        file.write_text("a test", "utf-8")
        _draw_in_another_process(file)
        assert run(dice()) == first != second
