"""The tabs of the teacher's page."""
