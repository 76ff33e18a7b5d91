import re

import pytest


@pytest.fixture
def reader(visitor, request):
    """Stock Voilà and nbconvert ask the internet for files, which the test browser can't reach."""
    one = visitor(locale=getattr(request, "param", "en-US"))
    yield one
    one.faults[:] = [f for f in one.faults if not re.match(r"https://(cdn|unpkg)", f)]
