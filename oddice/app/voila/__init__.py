"""Notebooks as dashboards with Voilà's own front end, for `--pages` and `--voila`."""
