import gc
import hashlib
import os
import shutil
import sys
import tempfile
from pathlib import Path

import pytest

from tests.helpers import serving

# Before the plugins import NumPy. Its idle threads spin, on cores that other workers need.
os.environ["OPENBLAS_NUM_THREADS"] = "1"

pytest_plugins = [
    "tests.helpers.school",
    "tests.helpers.practising",
    "tests.helpers.practising_class",
]

LONGEST = """
    site windows made_up publishing jupyter lessons pages
    log_properties room_file old_copies lesson_records notebooks widgets
""".split()  # noqa: SIM905


def pytest_configure(config):
    """One fresh home for every worker, so that each solver table is built once."""
    os.environ["MPLBACKEND"] = "agg"
    os.environ.pop("ODDICE_DATABASE_URL", None)
    # Or each of hundreds of servers, workers and kernels would compile the package afresh.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    # jsonschema takes over a second to import this, for a format that no notebook has.
    sys.modules["rfc3987_syntax"] = None
    if not hasattr(config, "workerinput"):
        home = os.environ["ODDICE_HOME"] = tempfile.mkdtemp(prefix="oddice-tests-")
        config.add_cleanup(lambda: shutil.rmtree(home, ignore_errors=True))
        kept = _kept_tables(config)
        serving.lend_tables(kept, home)
        config.add_cleanup(lambda: serving.lend_tables(home, kept))
    os.environ["TEST_SEED_FILE"] = f"{os.environ['ODDICE_HOME']}/seed-{os.getpid()}"
    _seed_with("")


def pytest_sessionstart():
    from hypothesis import settings

    settings.register_profile(
        "quick", derandomize=True, deadline=None, max_examples=50, database=None
    )
    settings.load_profile("quick")


def _kept_tables(config):
    """Tables last from run to run, until the code that builds them changes."""
    names = "card game rules scoring solver/coach solver/goals odds/hands solver/induction"
    names += " solver/crew solver/halves solver/precompute solver/storage solver/totals"
    folder = config.rootpath / "oddice/inverted"
    code = b"".join((folder / f"{name}.py").read_bytes() for name in names.split())
    kept = config.rootpath / ".pytest_cache/d/tables" / hashlib.sha256(code).hexdigest()[:12]
    for stale in set(kept.parent.glob("*")) - {kept}:
        shutil.rmtree(stale, ignore_errors=True)
    return kept


def _seed_with(words):
    Path(os.environ["TEST_SEED_FILE"]).write_text(f"{words} {os.environ.get('SEED', 0)}", "utf-8")


def pytest_runtest_setup(item):
    _seed_with(item.name)


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("browser")
    items.sort(key=_turn)


def _turn(item):
    """Long files go first, so that no worker is left with one at the end."""
    name = item.path.stem.removeprefix("test_")
    return item.path.parent.name != "browser", name not in LONGEST


def pytest_xdist_auto_num_workers():
    """Tests often wait for a server or a browser, so one more than there are cores."""
    return os.cpu_count() + 1


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported now lasts, so the garbage collector need never look through it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()


@pytest.fixture(scope="module", autouse=True)
def closed_widgets():
    """ipywidgets keeps every widget until it is closed, which slows the garbage collector."""
    yield
    if ipywidgets := sys.modules.get("ipywidgets"):
        ipywidgets.Widget.close_all()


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
