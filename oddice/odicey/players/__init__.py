"""The computer players, and the hints and matches that use them."""
