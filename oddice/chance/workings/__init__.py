"""How a chance is worked out, as a teacher would on the board."""
