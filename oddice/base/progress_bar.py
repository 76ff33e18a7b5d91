"""A progress bar that appears only when the work turns out to be long."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_DELAY = 1.5


@contextmanager
def progress_bar(label: str, enabled: bool = True) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with the share of the work that is done."""
    if not enabled or sys.platform == "emscripten":
        yield lambda done: None
        return
    from tqdm import tqdm

    layout = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"
    with tqdm(total=1000, desc=label, delay=_DELAY, bar_format=layout) as bar:

        def show(done: float) -> None:
            bar.update(round(1000 * done) - bar.n)

        yield show
