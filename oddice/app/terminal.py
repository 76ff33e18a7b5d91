"""Printing to a terminal whose encoding may lack some letters."""

import sys


def say(*lines: str) -> None:
    encoding = sys.stdout.encoding or "utf-8"
    print("\n".join(lines).encode(encoding, "replace").decode(encoding))
