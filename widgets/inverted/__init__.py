"""The panels of Inverted Dice."""
