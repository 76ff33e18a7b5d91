"""Rooms: the client, and what it and the server agree on."""
