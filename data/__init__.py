"""Example games and positions, puzzles, and sample class files."""
