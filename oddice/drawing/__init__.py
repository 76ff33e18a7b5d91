"""Pure functions from values to SVG, and matplotlib figures."""
