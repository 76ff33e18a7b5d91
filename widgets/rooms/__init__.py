"""A student's pages in a room, and what they share with the teacher's."""
