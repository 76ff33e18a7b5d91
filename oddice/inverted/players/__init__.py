"""The computer players, and many games played by them."""
