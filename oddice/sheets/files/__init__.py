"""From a spreadsheet's bytes to its cells, and back."""
