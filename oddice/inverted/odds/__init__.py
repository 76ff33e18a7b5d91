"""The chances of a roll and of a turn, counted exactly or simulated."""
