"""Chances, distributions, intervals and tournaments, for either game."""
