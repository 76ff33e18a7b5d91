"""Bringing earlier versions of the rooms' database, and of a room's file, up to date."""
