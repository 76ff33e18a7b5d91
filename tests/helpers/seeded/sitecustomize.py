"""Seeds the dice of every Python that a test starts, with no help from the product.

NumPy and the lessons both take their fresh seeds from `secrets.randbits`. Keys and ids don't.
"""

import os
import random
import secrets
import sys

_streams = {}


def _page():
    """In a worker, the context of the page that is being handled."""
    module = sys.modules.get("oddice.widgets.runtime.context")
    return module and module.open_page.get(None)


def _randbits(bits):
    """The file names the test, and gains a mark for each page or process, so no two roll alike.

    Each kind is counted apart, as a server may draw for its tournaments at any time.
    """
    page = _page()
    # NumPy draws once as it is imported, and a worker warms up, at no fixed time.
    is_import = sys._getframe(1).f_code.co_filename.startswith("<frozen importlib")
    if is_import or (page and not page.ask_server):
        return 0
    streams = vars(page).setdefault("test_streams", {}) if page else _streams
    mark = "." if page else ","
    with open(os.environ["TEST_SEED_FILE"], "a+", encoding="utf-8") as file:
        file.seek(0)
        written = file.read()
        if (test := written.rstrip(".,")) not in streams:
            file.write(mark)
            earlier = written.count(mark, len(test))
            streams[test] = random.Random(test + mark * (earlier if page else earlier + 1))
    return streams[test].getrandbits(bits)


# JupyterHub passes PYTHONPATH on to its services, but not this.
if "TEST_SEED_FILE" in os.environ:
    secrets.randbits = _randbits
    # As in conftest.py, this spares each Jupyter server over a second.
    sys.modules["rfc3987_syntax"] = None
