"""The teacher's and the students' views of a room."""
