"""Interactive dice, games and lessons. Each is one line in a notebook."""

import lazy_loader

# Each name in __init__.pyi is imported at first use, so that a page pays only for what it shows.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
