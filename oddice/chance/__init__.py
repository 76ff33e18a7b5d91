"""Dice, distributions, intervals and tests of fit."""
