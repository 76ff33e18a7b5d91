"""The static site: the same pages, with Python running in the browser."""
