"""Dice to roll, explain and experiment with."""
