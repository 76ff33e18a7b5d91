"""Rooms: the store and its rules, which only the server opens, and the client that others use."""
