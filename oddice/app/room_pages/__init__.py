"""Rooms on the server: their API, and the plain pages that lead into them."""
