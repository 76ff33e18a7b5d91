"""Seeds the dice of every Python that a test starts, with no help from the product.

NumPy and the lessons both take their fresh seeds from `secrets.randbits`. Keys and ids don't.
"""

import os
import random
import secrets
import sys

_streams = {}


def _randbits(bits):
    """The file names the test, and gains a dot for each process, so that no two roll alike."""
    if sys._getframe(1).f_code.co_filename.startswith("<frozen importlib"):
        # NumPy draws once as it is imported, which a warm kernel does at no fixed time.
        return 0
    with open(os.environ["TEST_SEED_FILE"], "a+", encoding="utf-8") as file:
        file.seek(0)
        seed = file.read()
        if (test := seed.rstrip(".")) not in _streams:
            file.write(".")
            _streams[test] = random.Random(seed)
    return _streams[test].getrandbits(bits)


secrets.randbits = _randbits
