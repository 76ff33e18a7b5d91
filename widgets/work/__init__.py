"""Keeping a student's work, on the device and in a room."""
