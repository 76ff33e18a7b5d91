"""The pages, lessons and exploration notebooks."""
