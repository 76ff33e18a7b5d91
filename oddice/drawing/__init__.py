"""Pure functions from values to SVG, HTML and matplotlib figures."""
