"""Reading a student's log of practice: its attempts, rounds and standings."""
