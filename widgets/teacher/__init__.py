"""The teacher's page of a room, with a module for each tab."""
