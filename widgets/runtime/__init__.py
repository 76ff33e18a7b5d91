"""How a panel reaches a browser, with Jupyter or without."""
