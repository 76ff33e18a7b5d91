import os
import shutil
import tempfile

import pytest
from hypothesis import settings

from tests import serving

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


def pytest_configure(config):
    """One fresh home for every worker, so that each solver table is built once."""
    os.environ["MPLBACKEND"] = "agg"
    os.environ.pop("ODDICE_DATABASE_URL", None)
    if not hasattr(config, "workerinput"):
        home = os.environ["ODDICE_HOME"] = tempfile.mkdtemp(prefix="oddice-tests-")
        config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
            # A wait can run out on a busy machine. A failed assertion is never tried again.
            item.add_marker(pytest.mark.flaky(reruns=1, only_rerun=["TimeoutError"]))


@pytest.fixture(scope="session")
def server():
    with serving.serve() as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    serving.needs(serving.chromium_path(), "Chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield serving.chromium(playwright)


@pytest.fixture
def visitor(browser):
    """Makes visitors, each with storage of their own. No page may fail or ask another host."""
    from tests.browser.visitor import Visitor

    made = []

    def make(**options):
        made.append(Visitor(browser, **options))
        return made[-1]

    yield make
    for one in made:
        one.leave()
    assert [fault for one in made for fault in one.faults] == []
