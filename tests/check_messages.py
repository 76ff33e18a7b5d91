"""Finds each message that is turned into plain English: python -m tests.check_messages.

It reads the whole source, as mypy does, and `.ci/run` runs them together.
"""

import sys

from oddice.base import extraction
from tests.helpers.message_flow import Flow

PUT_MESSAGES_INTO_WORDS = ("oddice/base/messages.py", "oddice/base/markup.py")
ADVICE = "Write one whole message, or use `joined`. If English is meant, use `str` or `!s`."

sources = {name: path.read_text("utf-8") for name, path in extraction.sources()}
lost = sorted(loss for loss in Flow(sources).losses if loss[0] not in PUT_MESSAGES_INTO_WORDS)
for path, line, code in lost:
    print(f"{path}:{line}: {code}")
sys.exit(ADVICE if lost else 0)
