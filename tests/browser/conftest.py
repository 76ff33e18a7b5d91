import re

import pytest

from tests.browser.jupyter import Lab, jupyter


@pytest.fixture
def reader(visitor, request):
    """Stock Voilà and nbconvert ask the internet for files, which the test browser can't reach."""
    one = visitor(locale=getattr(request, "param", "en-US"))
    yield one
    one.faults[:] = [f for f in one.faults if not re.match(r"https://(cdn|unpkg)", f)]


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    with jupyter(home, "oddice", "lab", home / "mine") as running:
        yield Lab(running.url, home / "mine")
