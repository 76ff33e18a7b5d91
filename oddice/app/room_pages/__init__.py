"""The plain pages that lead into a room, and their requests."""
