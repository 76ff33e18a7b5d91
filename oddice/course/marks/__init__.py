"""A class's work as its teacher reads it: the grid, the gradebook and hand-ins."""
